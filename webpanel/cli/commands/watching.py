"""The log and the picture."""

import time
from pathlib import Path
from typing import Any

import click
import msgspec

from webpanel.cli.session import Session
from webpanel.cli.terminal import command, say, show, warn
from webpanel.core.errors import BadInput, Failure
from webpanel.system import disk
from webpanel.system.paths import canonical, text_of

BATCH = 5000
FOLLOW_SECONDS = 0.125


@command("logs", "logs --level error --stacks", "logs --follow --search Player", "logs --raw --after 120")
@click.option("--follow", "-f", is_flag=True, help="Go on printing new lines, until Ctrl+C.")
@click.option("--search", "q", metavar="TEXT", help="Only lines that hold this, in any case.")
@click.option("--regex", is_flag=True, help="The search is a regular expression.")
@click.option("--level", "levels", multiple=True, type=click.Choice(["log", "warning", "error", "panel"]))
@click.option(
    "--limit", type=click.IntRange(1), metavar="N", default=100, show_default=True, help="How many lines to start with."
)
@click.option("--after", type=click.IntRange(0), metavar="SEQ", help="Start past this line, not at the newest.")
@click.option("--stacks", is_flag=True, help="Print stack traces too, and search them.")
@click.option("--raw", is_flag=True, help="JSON; with --follow, one entry a line.")
def logs(session: Session, follow: bool, levels: tuple[str, ...], stacks: bool, raw: bool, **query: Any) -> None:
    """Print the Console's newest lines."""
    query.update(levels=list(levels), stacks=stacks)
    page = session.get("logs", **query)
    if page["unread"] and not follow:
        warn(f"These lines may not be the newest. {page['unread']}")
    if raw and not follow:
        show(page)
        return
    reported: list[str] = []
    while True:
        shown = [entry["message"] for entry in page["entries"] if entry["level"] == "panel"]
        for gap in page["gaps"]:
            if gap not in reported + shown:
                warn(gap)
        reported = page["gaps"]
        if entries := page["entries"]:
            say("\n".join(_line(entry, stacks, raw) for entry in entries))
        if not follow:
            return
        is_behind = len(entries) == query["limit"]
        query.update(after=entries[-1]["seq"] if is_behind else page["last_seq"], limit=BATCH)
        history, started = page["history"], time.monotonic()
        page = session.get("logs", **query)
        if page["history"] != history:
            warn("The panel has started or stopped, so the Console is read anew. Some lines may repeat.")
            page = session.get("logs", **{**query, "after": 0})
        if not page["entries"]:
            # Each look reads Unity's Console, so it is given four times as long to itself.
            time.sleep(max(FOLLOW_SECONDS, min(4 * (time.monotonic() - started), 5)))


def _line(entry: dict[str, Any], stacks: bool, raw: bool) -> str:
    if raw:
        return msgspec.json.encode(entry).decode()
    stack = "".join(f"\n    {line}" for line in entry["stack"].splitlines()) if stacks else ""
    return f"{time.strftime('%H:%M:%S', time.localtime(entry['time']))} {entry['level']:<7} {entry['message']}{stack}"


@command("screenshot", "screenshot shot.png", "screenshot - > shot.png")
@click.argument("file", required=False, type=click.Path(dir_okay=False, allow_dash=True, path_type=Path))
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
def screenshot(session: Session, file: Path | None, force: bool) -> None:
    """Save a PNG of the running game: to FILE, or else among the project's files."""
    if file is None:
        show({"path": session.post("save-screenshot")["path"]})
    elif file == Path("-"):
        click.echo(session.get("screenshot"), nl=False)
    elif file.exists() and not file.is_file():
        raise BadInput(f"{file} is not a plain file. Give a file's name, or - for standard output.")
    elif file.exists() and not force:
        raise Failure(f"{file} exists. Give another name, or --force.", code="exists")
    else:
        disk.replace(file := canonical(file), session.get("screenshot"))
        show({"path": text_of(file)})
