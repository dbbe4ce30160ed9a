"""`webpanel doctor`."""

from contextlib import closing

import click

from webpanel.cli.remote import Remote
from webpanel.cli.session import open_direct
from webpanel.cli.terminal import listed, reporting, say
from webpanel.system.state_folder import StateFolder


@click.command(epilog=listed(("doctor",)))
@reporting()
def doctor() -> None:
    """Say what was found, and check each running Editor. It changes nothing, and exits 1 if a check fails."""
    state = StateFolder()
    if panel := state.running():
        # Its Editors still have one scheduler each that way.
        found = Remote(panel.port, state.token()).ask("GET", "diagnose", {"check": 1})
    else:
        with closing(open_direct(state)) as direct:
            found = direct.diagnose()
    say(found["text"].rstrip())
    click.get_current_context().exit(0 if found["ok"] else 1)
