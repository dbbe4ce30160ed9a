"""Status never contradicts a reply that came before it."""

from tests.support.debugging import DAMAGE, ENEMY, in_debug


def test_status_says_paused_straight_after_a_reply_that_did(panel, open_unity):
    editor = panel.add(in_debug(open_unity()).project)
    editor.post("arm-pause-point", file=ENEMY, line=DAMAGE, mode="continuous")
    slime = editor.target("Slime")["point"]
    for _ in range(2):
        assert not editor.get("state")["paused"]
        assert editor.input("click", **slime)["warning"].startswith("Paused at")
        assert editor.get("state")["paused"]
        editor.post("resume")
