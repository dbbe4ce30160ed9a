"""One run of a person's C#: sent at most once, and in the history before it is sent."""

from contextlib import suppress
from functools import partial
from typing import Any

import msgspec
from msgspec.structs import replace

from webpanel.bridges.errors import NeverRan
from webpanel.bridges.scripting import CodeOutcome, CodeRunner, CodeStopping, Logged, State
from webpanel.connection.connection import Connection
from webpanel.core.errors import BadInput, Cancelled, Failure, Refused, StorageError
from webpanel.core.texts import shortened
from webpanel.features.console.log import ConsoleLog
from webpanel.features.jobs.cancelling import running_in_unity, waiting_for_unity
from webpanel.features.jobs.jobs import Job, Jobs
from webpanel.outputs.code_history import CodeHistory, CodeRun
from webpanel.outputs.saved_code import stamp

MAX_ROWS = 200
MAX_TEXT = 4000
MAX_VALUE = 256_000
UNFINISHED = CodeOutcome("unknown", note="The panel stopped before Unity answered, so it may have run.")


def run_code(
    connection: Connection, console: ConsoleLog, history: CodeHistory, job: Job, code: str, timeout: float
) -> CodeRun:
    # Written first, because a snippet can take Unity or the whole machine down.
    run = CodeRun(1, stamp(), job.progress.started, connection.bridge.id, code, UNFINISHED)
    _record(history, run)
    began = connection.clock.now()
    try:
        outcome = _bounded(_send(connection, console, job, code, timeout))
    except Failure as failure:
        _record(history, replace(run, outcome=CodeOutcome(_state_after(failure), note=str(failure))))
        raise
    return _record(history, replace(run, outcome=outcome, seconds=round(connection.clock.now() - began, 3)))


def under_way(jobs: Jobs) -> set[float]:
    """The `started` of each run that the history holds as unknown only because it has not ended."""
    return {job.progress.started for job in jobs.all if job.is_running and job.progress.kind == "run-code"}


def _send(connection: Connection, console: ConsoleLog, job: Job, code: str, timeout: float) -> CodeOutcome:
    runner = connection.get(CodeRunner)
    stop = None if connection.lacks(CodeStopping) else connection.get(CodeStopping).stop

    def call() -> CodeOutcome:
        with running_in_unity(job, stop):
            return runner.run(code, timeout)

    waiting_for_unity(job)
    if runner.reports_logs:
        return connection.ask("a C# snippet", call)
    console.catch_up_if_calm()
    mark = console.history.last_seq if console.has_read else None
    outcome = connection.ask("a C# snippet", call)
    if mark is None or outcome.state == "compile-error":
        return outcome
    # It has run, so a cancel that comes now is too late.
    with suppress(Cancelled):
        job.step("Reading the Console")
    console.catch_up_if_calm()
    entries = console.history.between(mark, console.history.last_seq + 1)
    return replace(outcome, logs=[Logged(entry.level, entry.message) for entry in entries if entry.level != "panel"])


def _state_after(failure: Failure) -> State:
    if isinstance(failure, Cancelled):
        return "cancelled"
    return "not-run" if isinstance(failure, NeverRan | Refused | BadInput) else "unknown"


def _record(history: CodeHistory, run: CodeRun) -> CodeRun:
    """A project that cannot be written to still runs C#."""
    try:
        history.record(run)
    except StorageError as error:
        note = f"{run.outcome.note}\nThis run is not in the history. {error}".strip()
        return replace(run, outcome=replace(run.outcome, note=note))
    return run


def _bounded(outcome: CodeOutcome) -> CodeOutcome:
    cut = partial(shortened, limit=MAX_TEXT, counted=True)
    notes = [cut(outcome.note)]
    for rows, noun in ((outcome.logs, "log lines"), (outcome.diagnostics, "messages")):
        if len(rows) > MAX_ROWS:
            notes.append(f"Only the first {MAX_ROWS} of {len(rows):,} {noun} are kept.")
    return CodeOutcome(
        outcome.state,
        _bounded_value(outcome.value),
        [replace(it, message=cut(it.message), detail=cut(it.detail)) for it in outcome.diagnostics[:MAX_ROWS]],
        [replace(it, message=cut(it.message)) for it in outcome.logs[:MAX_ROWS]],
        "\n".join(filter(None, notes)),
    )


def _bounded_value(value: Any) -> Any:
    text = value if isinstance(value, str) else msgspec.json.encode(value).decode()
    return value if len(text) <= MAX_VALUE else shortened(text, MAX_VALUE, counted=True)
