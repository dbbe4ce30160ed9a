"""The command line."""

import atexit
import gc
import os
import re
import sys
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path

import click

from webpanel.cli.commands import agents, doctor, state, tools, verify, watching
from webpanel.cli.terminal import listed


def _one_address(context: click.Context, option: click.Parameter, value: str | None) -> str | None:
    with suppress(ValueError):
        if value is None or not ip_address(value).is_unspecified:
            return value and str(ip_address(value))
    raise click.BadParameter("give one of this machine's own IP addresses, such as 192.168.1.20")


def _host_names(context: click.Context, option: click.Parameter, names: tuple[str, ...]) -> tuple[str, ...]:
    if not all(re.fullmatch(r"[a-z0-9]([a-z0-9.-]*[a-z0-9])?", name, re.IGNORECASE) for name in names):
        raise click.BadParameter("give a host name alone, such as game.example.com: no scheme, port or wildcard")
    return tuple(name.lower() for name in names)


@click.group(
    invoke_without_command=True,
    subcommand_metavar="[COMMAND]",
    epilog=listed(("", "--demo", "verify --test", "call --help")),
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.option(
    "--demo", is_flag=True, help="Also start three simulated Editors, one for each bridge, with a small game."
)
@click.option(
    "--project",
    "projects",
    multiple=True,
    type=click.Path(path_type=Path),
    help="Add and remember a Unity project that is not found by itself. Can be repeated.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    help="The port; 0 takes any.  [default: 8770, or the next free one]",
)
@click.option("--no-browser", is_flag=True, help="Only print the link.")
@click.option(
    "--share-host", metavar="ADDRESS", callback=_one_address, help="The address that share links are served on."
)
@click.option("--share-port", type=click.IntRange(0, 65535), help="Their port.  [default: 8800, or the next free one]")
@click.option(
    "--allow-host",
    "names",
    metavar="NAME",
    multiple=True,
    callback=_host_names,
    help="Another name that guests may use, such as a reverse proxy's. Can be repeated.",
)
@click.version_option(package_name="webpanel")
def main(
    demo: bool,
    projects: tuple[Path, ...],
    port: int | None,
    no_browser: bool,
    share_host: str | None,
    share_port: int | None,
    names: tuple[str, ...],
) -> None:
    """A control panel for running Unity Editors, in your browser. Ctrl+C stops it."""
    # At the default, starting up or reading a large scene spends much of its time collecting, and so does exiting.
    gc.set_threshold(50_000, 20, 20)
    atexit.register(gc.freeze)
    for name, mode in (("stdin", "r"), ("stdout", "w")):
        # Python has no stream for one that was closed.
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115
    context = click.get_current_context()
    if context.invoked_subcommand is None:
        from webpanel.cli import serving  # slow to load

        options = serving.Options(demo, projects, port, not no_browser, share_host, share_port, names)
        with serving.claimed_state_folder() as (folder, is_first):
            (serving.run if is_first else serving.join)(folder, options)
    elif any(map(bool, context.params.values())):
        # Ignoring --project here would send the command to another Editor.
        raise click.UsageError(f"Put options after the command: webpanel {context.invoked_subcommand} --project …")


for command in (
    *(state.projects, state.health, tools.tools, tools.call, verify.verify, state.jobs),
    *(state.play, state.pause, state.resume, state.step, state.stop, state.wait),
    *(watching.logs, watching.screenshot, agents.mcp, agents.setup, doctor.doctor),
):
    main.add_command(command)
