"""`webpanel doctor`."""

from contextlib import closing, suppress

import click

from webpanel.cli.remote import Json, Remote
from webpanel.cli.session import Session, open_direct
from webpanel.cli.terminal import FAILED, INTERRUPTED, listed, reporting, say, warn
from webpanel.core.errors import Failure
from webpanel.system.state_folder import StateFolder

# Every step has a limit of its own.
LONGEST = 3600.0


@click.command(epilog=listed(("doctor", "doctor --play", "doctor --play --project SkyGarden --use-running-game")))
@click.option("--play", is_flag=True, help="Play the game on one Editor, and measure the picture, stream and input.")
@click.option("--project", metavar="PROJECT", help="With --play: its path or name.  [default: the one you are in]")
@click.option("--use-running-game", is_flag=True, help="With --play: check a game that is playing. It pauses briefly.")
@click.option(
    "--seconds", type=click.FloatRange(0.1, 600), help="With --play: how long each rate is measured.  [default: 5]"
)
@reporting()
def doctor(play: bool, project: str | None, use_running_game: bool, seconds: float | None) -> None:
    """Say what was found, and check each running Editor. It exits 1 if a check fails.

    It changes nothing. With --play it starts the game and the stream, and then puts everything back.
    """
    if play:
        with closing(Session(project)) as session:
            found = _play_check(session, {"use_running_game": use_running_game, "seconds": seconds})
    elif project is not None or use_running_game or seconds:
        raise click.UsageError("Those options go with --play.")
    else:
        found = _diagnosis()
    say(found["text"].rstrip())
    click.get_current_context().exit(0 if found["ok"] else INTERRUPTED if found.get("cancelled") else FAILED)


def _diagnosis() -> Json:
    state = StateFolder()
    if panel := state.running():
        # Its Editors still have one scheduler each that way.
        return dict(Remote(panel.port, state.token()).ask("GET", "diagnose", {"check": 1}))
    with closing(open_direct(state)) as direct:
        return dict(direct.diagnose())


def _play_check(session: Session, given: Json) -> Json:
    warn("Keep this window in front of Unity, with Unity's Game tab still visible. Ctrl+C puts everything back.")
    reply: Json = session.act("POST", "play-check", given, wait=0)
    if set(reply) != {"job"}:
        return reply
    id = reply["job"]["id"]
    try:
        return dict(session.follow(id, LONGEST, warn))
    except KeyboardInterrupt:
        warn("Putting everything back")
        # It is refused when the check has got that far by itself.
        with suppress(Failure):
            session.post("cancel-job", id=id)
        return {**session.follow(id, LONGEST, lambda step: None), "ok": False, "cancelled": True}
