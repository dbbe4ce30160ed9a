"""The bridge's own tools."""

from itertools import groupby
from typing import BinaryIO, cast

import click

from webpanel.cli.arguments import from_words, object_in
from webpanel.cli.remote import Json
from webpanel.cli.session import Session
from webpanel.cli.terminal import command, say, seconds_option, show, warn
from webpanel.core.errors import BadInput

MAX_FOUND = 10
MAX_FILE_BYTES = 8_000_000


@command("tools", "tools get-logs", "tools --search screenshot", "tools --group custom --long")
@click.argument("names", nargs=-1)
@click.option("--search", metavar="WORDS", help=f"The {MAX_FOUND} best matches in names, descriptions and parameters.")
@click.option("--group", metavar="GROUP", help="Only these groups, with commas between them.")
@click.option("--long", is_flag=True, help="Describe every tool and its parameters.")
@click.option("--raw", is_flag=True, help="The catalog as JSON.")
def tools(
    session: Session, names: tuple[str, ...], search: str | None, group: str | None, long: bool, raw: bool
) -> None:
    """List the bridge's tools by group, or describe those that are named."""
    if names:
        found = [session.get("tool", name=name) for name in names]
    else:
        found = session.get("tools", q=search, group=group)["tools"][: MAX_FOUND if search else None]
    if raw:
        show({"tools": found})
    elif not found:
        warn("No tool matches. Try fewer words.")
    elif names or long or search:
        say("\n\n".join(map(_described, found)))
    else:
        for name, members in groupby(found, lambda tool: tool["group"]):
            say(f"{name}: {' '.join(tool['name'] for tool in members)}")


def _described(tool: Json) -> str:
    lines = [
        f"{tool['name']} ({tool['group']})",
        *(f"  {tool[key]}" for key in ("description", "caution") if tool[key]),
    ]
    for it in tool["parameters"]:
        kind = "|".join(map(str, it["choices"])) if it["choices"] else it["type"]
        status = ", required" if it["required"] else "" if it["default"] is None else f", default {it['default']}"
        lines.append(f"  --{it['name']} <{kind}{status}>  {it['description']}".rstrip())
    return "\n".join(lines)


@command(
    "call get-logs --MaxCount 20",
    'call scene_browse_hierarchy --json \'{"name": "Player"}\'',
    "call inspect_write --object_path /Player --component_type Mover --values.speed 45",
    "call execute_code --file snippet.cs",
    ignore_unknown_options=True,
    help_option_names=["--help"],
)
@click.argument("tool")
@click.argument("words", nargs=-1, type=click.UNPROCESSED, metavar="[--NAME VALUE]...")
@click.option(
    "--json", "inline", metavar="OBJECT", help="Arguments as JSON. Use it for names that this command has too."
)
@click.option("--args-file", type=click.File("rb"), help="Arguments as a JSON file. The command line overrides it.")
@click.option(
    "--file", metavar="FILENAME", help="C# for the tool's code parameter, sent exactly; or else its own file parameter."
)
@click.option("--yes", is_flag=True, help="Confirm a call that is refused without it.")
@click.option("--no-wait", is_flag=True, help="Print the job, and leave it to the running panel.")
@seconds_option("--wait-timeout", 120, "How long to wait. The call itself goes on.")
@click.option("--raw", is_flag=True, help="The whole reply, with the next page's arguments, not only its result.")
def call(
    session: Session,
    tool: str,
    words: tuple[str, ...],
    inline: str | None,
    args_file: BinaryIO | None,
    file: str | None,
    yes: bool,
    no_wait: bool,
    wait_timeout: float,
    raw: bool,
) -> None:
    """Call one of the bridge's tools, at most once.

    Each --NAME VALUE is typed by the tool's schema. Repeat it for an array, and write --NAME.KEY for an object's key.
    """
    if tool.startswith("-"):
        raise click.UsageError("Name the tool first. webpanel tools lists them.")
    arguments = object_in(_text_in(args_file), "--args-file") if args_file else {}
    arguments |= {} if inline is None else object_in(inline, "--json")
    if words or file is not None:
        schema = session.get("tool", name=tool, fresh=False)
        arguments |= from_words([*words, *([] if file is None else [_file_word(file, schema)])], schema)
    given = {"name": tool, "arguments": arguments, "confirm": yes, "timeout": 1800, "settle": True}
    if no_wait and session.has_panel:
        reply = session.act("POST", "call", given, wait=0)
    else:
        if no_wait:
            warn("No panel is running to take the call over, so this waits for it.")
        reply = session.finish("call", given, wait_timeout, warn)
    show(reply if raw or "result" not in reply else reply.get("editor", reply["result"]))


def _file_word(file: str, tool: Json) -> str:
    names = {parameter["name"].casefold() for parameter in tool["parameters"]}
    if "code" not in names:
        # The panel refuses it if the tool has no such parameter either, and lists those that it has.
        return f"--file={file}"
    return f"--code={_text_in(cast(BinaryIO, click.File('rb').convert(file, None, click.get_current_context())))}"


def _text_in(file: BinaryIO) -> str:
    data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise BadInput(f"{file.name} is over {MAX_FILE_BYTES:,} bytes. Send less at once.")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise BadInput(f"{file.name} is not UTF-8. Save it as UTF-8: Windows PowerShell's > writes UTF-16.") from None
