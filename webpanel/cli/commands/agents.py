"""Serving MCP, and telling a coding agent how to start it."""

import json
import os
import re
import shlex
import sys
from contextlib import closing
from importlib.util import find_spec

import click

from webpanel.cli.session import Session
from webpanel.cli.terminal import listed, reporting, say, warn
from webpanel.core.errors import Failure
from webpanel.system.paths import text_of
from webpanel.system.state_folder import StateFolder

NEEDS_EXTRA = "webpanel mcp needs the mcp extra. Install the panel again as webpanel[mcp]: see docs/installing.md."
AGENTS = ("claude-code", "codex", "claude-desktop")

project_option = click.option(
    "--project", metavar="PROJECT", help="Its path or whole name.  [default: the one you are in]"
)


def join_for_windows(words: list[str]) -> str:
    """For cmd and PowerShell alike. PowerShell would swallow a bare --, and both act on a bare & or bracket."""
    return " ".join(word if re.fullmatch(r"-?\w[\w.:\\-]*", word) else f'"{word}"' for word in words)


@click.command(epilog=listed(("mcp --project ~/Unity/MyGame",)))
@project_option
@reporting()
def mcp(project: str | None) -> None:
    """Serve one project to a coding agent, over stdio. It may start before Unity does."""
    if not find_spec("mcp"):
        raise Failure(NEEDS_EXTRA)
    from webpanel.cli.mcp.server import serve

    serve(Session(project, "mcp"))


@click.command(epilog=listed(("setup", "setup --agent codex --project MyGame")))
@project_option
@click.option("--agent", type=click.Choice(AGENTS), help="Only for this one.")
@reporting()
def setup(project: str | None, agent: str | None) -> None:
    """Print how to register webpanel mcp with a coding agent. It edits no file."""
    from webpanel.discovery.choosing import WantedEditor, folder_meant

    with closing(Session(project, "mcp")) as session:
        folder = folder_meant(WantedEditor(**session.wanted))
        path = text_of(folder) if folder else session.get("state")["path"]
    # An agent starts it without this shell's PATH or variables.
    arguments = ["-P", "-m", "webpanel", "mcp", "--project", path]
    env = {"WEBPANEL_HOME": text_of(StateFolder().folder)} if os.environ.get("WEBPANEL_HOME") else {}
    join = join_for_windows if sys.platform == "win32" else shlex.join
    tail = ["webpanel", *(f"--env={name}={value}" for name, value in env.items()), "--", sys.executable, *arguments]
    server = {"command": sys.executable, "args": arguments, **({"env": env} if env else {})}
    texts = (
        f"Claude Code: run this in the project's folder.\n\n{join(['claude', 'mcp', 'add', *tail])}",
        f"Codex: run this.\n\n{join(['codex', 'mcp', 'add', *tail])}",
        "Claude Desktop: add this to claude_desktop_config.json (Settings > Developer > Edit Config).\n\n"
        + json.dumps({"mcpServers": {"webpanel": server}}, indent=2, ensure_ascii=False),
    )
    say("\n\n".join(text for name, text in zip(AGENTS, texts, strict=True) if agent in (None, name)))
    if not find_spec("mcp"):
        warn(NEEDS_EXTRA)
