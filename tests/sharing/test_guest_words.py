import pytest

from webpanel.core.callers import OWNER, Caller, Role
from webpanel.sharing.guest_words import worded_for

PLAYER, WATCHER = Caller(Role.PLAY, "ana"), Caller(Role.WATCH, "ben")


@pytest.mark.parametrize(
    "advice",
    [
        "Look for a dialog in its window, then try again.",
        "If it stays so, switch to Unity and restart its bridge.",
        "Update the package.",
        "Turn on Run In Background in Player Settings. With uloop, Stop and then Play here also keeps it running.",
        "Resume the game, click Unity's window, or turn on Run In Background in Player Settings.",
        "Use the Step button in Unity.",
        "Choose Polite or Smooth.",
        "Is it in Safe Mode?",
    ],
)
def test_the_owners_steps_are_left_out(advice):
    assert worded_for(PLAYER, f"It failed. {advice}") == "It failed. Ask the owner."
    assert worded_for(OWNER, f"It failed. {advice}") == f"It failed. {advice}"


@pytest.mark.parametrize("advice", ["Try again in a moment.", "Turn off regular expressions.", "Press Play."])
def test_a_players_own_steps_stay(advice):
    assert worded_for(PLAYER, f"It failed. {advice}") == f"It failed. {advice}"


def test_a_watcher_is_not_told_to_play():
    assert worded_for(WATCHER, "The game is stopped. Press Play.") == "The game is stopped. Ask the owner."
