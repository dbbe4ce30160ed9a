"""`webpanel verify`."""

from collections.abc import Iterator
from typing import Any

import click

from webpanel.cli.remote import Json
from webpanel.cli.session import Session
from webpanel.cli.terminal import FAILED, command, say, seconds_option, show, warn
from webpanel.core.errors import Failure

ERRORS_WITH_SOURCE = 5


@command("verify", "verify --test --filter Inventory", "verify --no-compile --test --mode play", "verify --raw")
@click.option("--test", "tests", is_flag=True, help="Run tests too. Any of their options implies it.")
@click.option("--filter", metavar="REGEX", help="Only tests whose full names match.")
@click.option("--assembly", metavar="NAME", help="Only this assembly's tests.")
@click.option("--category", metavar="NAME", help="Only this category's tests.")
@click.option("--mode", type=click.Choice(["edit", "play"]), help="Which tests.  [default: edit]")
@click.option("--no-compile", is_flag=True, help="Only run the tests.")
@click.option(
    "--logs", type=click.IntRange(0, 100_000), default=0, metavar="N", help="Print the Console's newest N errors too."
)
@seconds_option("--timeout", 300, "How long to wait for all of it.")
@click.option("--raw", is_flag=True, help="The verdict as JSON.")
def verify(
    session: Session, tests: bool, no_compile: bool, logs: int, timeout: float, raw: bool, **choice: Any
) -> None:
    """Leave Play Mode, compile, wait through the reload, run tests if asked, and give one verdict.

    It exits 1 on a compile error, a failed or inconclusive test, or a filter that matches none. Skipped tests and
    errors in the Console do not count.
    """
    given = {**choice, "tests": tests or any(choice.values()), "compile": not no_compile}
    try:
        verdict = session.finish("verify", given | {"timeout": max(timeout, 600)}, timeout, warn)
    except Failure as failure:
        if raw:
            show({"ok": False, "error": {"code": failure.code, "message": str(failure), "details": failure.details}})
        raise
    errors = session.get("logs", levels=["error"], limit=logs)["entries"] if logs else []
    if raw:
        show(verdict | ({"logs": errors} if logs else {}))
    else:
        say("\n".join([*_lines(verdict), *(f"  {entry['message']}" for entry in errors)]))
    if not verdict["ok"]:
        click.get_current_context().exit(FAILED)


def _lines(verdict: Json) -> Iterator[str]:
    compiled, tested = verdict["compile"], verdict["tests"]
    for number, it in enumerate(compiled["errors"] + compiled["warnings"] if compiled else []):
        place = f"{it['file']}({it['line']},{it['column']}): " if it["file"] else ""
        yield f"{place}{it['level']} {it['message']}"
        if it["level"] == "error" and it["source"] and number < ERRORS_WITH_SOURCE:
            for line in it["source"]["lines"]:
                if abs(line["number"] - it["line"]) <= 1:
                    yield f"{'>' if line['number'] == it['line'] else ' '} {line['number']:>5} | {line['text']}"
    for it in tested["failures"] if tested else []:
        yield f"{it['outcome']}: {it['name']}"
        yield from (f"    {line}" for line in [*it["message"].splitlines(), *it["stack"].splitlines()[:3]])
    for part in filter(None, (compiled, tested)):
        yield from filter(None, [part["note"], part["truncated"] and "Unity did not list them all."])
    if tested and not (tested["total"] or tested["failures"]):
        yield "tests: none matched"
    yield verdict["summary"]
    if verdict["console_errors"] is not None:
        yield f"Errors in the Console, which may be old: {verdict['console_errors']}"
