"""Rewrites the generated parts of docs/: the API's actions, the commands and the MCP tools."""

from pathlib import Path

import click
import msgspec.inspect

from webpanel.actions import ACTIONS
from webpanel.cli.main import main
from webpanel.cli.mcp.tools import TOOLS

DOCS = Path(__file__).parent.parent / "docs"
SHARED_OPTIONS = ("project", "compact")


def arguments_of(action):
    shape = msgspec.inspect.type_info(action.arguments)
    if not isinstance(shape, msgspec.inspect.StructType):
        return "see below"
    return ", ".join(f"`{field.name}{'' if field.required else '?'}`" for field in shape.fields)


def actions():
    for name, action in ACTIONS.items():
        yield f"`{action.method} {name}`", action.role.name.lower(), arguments_of(action), action.run.__doc__


def commands():
    for name, command in main.commands.items():
        context = click.Context(command)
        words = [it.make_metavar(context) for it in command.params if isinstance(it, click.Argument)]
        options = [
            it.get_help_record(context)
            for it in command.params
            if isinstance(it, click.Option) and it.name not in SHARED_OPTIONS
        ]
        listed = ", ".join(f"`{option[0]}`".replace("|", "\\|") for option in options if option)
        yield f"`{' '.join([name, *words])}`", listed, command.help.partition("\n")[0]


def mcp_tools():
    for name, tool in TOOLS.items():
        arguments = ", ".join(f"`{it}{'' if it in tool.required else '?'}`" for it in tool.properties)
        yield f"`{name}`", arguments, tool.description


TABLES = {
    DOCS / "api.md": ("| Action | Role | Arguments | What it does |\n|---|---|---|---|\n", actions),
    DOCS / "commands.md": ("| Command | Options | What it does |\n|---|---|---|\n", commands),
    DOCS / "mcp.md": ("| Tool | Arguments | What the agent is told |\n|---|---|---|\n", mcp_tools),
}


def current(page):
    head, rows = TABLES[page]
    before, _, rest = page.read_text("utf-8").partition(head)
    return "".join([before, head, *(f"| {' | '.join(row)} |\n" for row in rows()), rest[rest.index("\n## ") :]])


if __name__ == "__main__":
    for page in TABLES:
        page.write_text(current(page), "utf-8", newline="\n")
