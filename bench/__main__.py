"""The command. The table goes to stdout; progress and failures go to stderr."""

import os
import sys
import time
import traceback

import click

from bench import chromium, machine, table
from bench.setup import BenchRun
from bench.suites import SUITES


@click.command(epilog=f"Names: {', '.join(SUITES)}.")
@click.argument("names", nargs=-1, type=click.Choice(list(SUITES)), metavar="[NAME]...")
@click.option("--quick", is_flag=True, help="Take few samples, in about a third of the time.")
@click.option("--use-seconds", type=click.FloatRange(2), help="How long `use` runs. An hour is 3600.  [default: 60]")
def main(names: tuple[str, ...], quick: bool, use_seconds: float | None) -> None:
    """Measures the speed goals and prints a Markdown table. Fails if a benchmark breaks, not if a goal is missed."""
    # An installed panel starts from cached bytecode, so the processes that are timed must be able to write it.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    rows: list[table.ResultRow] = []
    broken = []
    with chromium.started() as browser:
        heading = machine.describe(browser.version, quick=quick)
        for name in names or SUITES:
            started = time.monotonic()
            try:
                rows.extend(SUITES[name](BenchRun(browser, quick, use_seconds or (6 if quick else 60))))
            except Exception:
                traceback.print_exc()
                broken.append(name)
            click.echo(f"{name}: {time.monotonic() - started:.0f} s", err=True)
    click.echo(f"{heading}\n\n{table.markdown(rows)}")
    if broken:
        sys.exit(f"These did not finish, so their rows are missing: {', '.join(broken)}.")


if __name__ == "__main__":
    main(prog_name="python -m bench")
