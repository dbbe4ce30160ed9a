"""Following what is done to an Editor, and cancelling long work."""

import time
from typing import Annotated

from msgspec import Meta, Struct

from webpanel.actions.table import Arguments, action
from webpanel.bridges.jobs import EditorJob, EditorJobs
from webpanel.connection.state import obstacle
from webpanel.core.callers import Role
from webpanel.core.errors import Failure, NotFound
from webpanel.editor import Editor
from webpanel.features.activity.activity import ActivityEntry
from webpanel.features.jobs.jobs import JobError, JobProgress

# Keeps the Editor's ids apart from the panel's.
UNITY = "unity:"


class WhichJob(Arguments, frozen=True):
    id: Annotated[str, Meta(min_length=1, max_length=200)]


class Since(Arguments, frozen=True):
    after: Annotated[int, Meta(ge=0)] = 0


class JobListing(Struct):
    jobs: list[JobProgress]
    unity_jobs: list[JobProgress]
    cancel_warning: str = ""  # about Unity's jobs
    unlisted: str | None = None  # why Unity's could not be listed


class JobOutcome(Struct):
    job: JobProgress
    result: object
    error: JobError | None


def _unity_jobs(editor: Editor) -> EditorJobs:
    theirs, now = editor.connection.get(EditorJobs), editor.connection.recent(1.5)
    if not (now.answering or now.state in ("blocked", "compiling")):
        raise obstacle(now)
    return theirs


def _progress(job: EditorJob) -> JobProgress:
    started, is_running = time.time() - job.age, job.state == "running"
    return JobProgress(
        UNITY + job.id,
        "unity",
        job.tool,
        started,
        job.state,
        can_cancel=is_running,
        problem=job.problem,
        ok=None if is_running else job.state == "done",
    )


def _missing() -> NotFound:
    return NotFound("There is no such job. The panel keeps the newest few of each kind until it stops.")


@action("GET", "activity", Role.OWNER)
def activity(editor: Editor, arguments: Since) -> dict[str, list[ActivityEntry]]:
    """The last 500 things done to this Editor, oldest first, or those whose `revision` is past `after`."""
    return {"entries": [entry for entry in editor.activity.entries if entry.revision > arguments.after]}


@action("GET", "jobs", Role.OWNER)
def jobs(editor: Editor) -> JobListing:
    """The panel's jobs and Unity's own, newest first."""
    ours = [job.progress for job in editor.jobs.all]
    try:
        theirs = _unity_jobs(editor)
        listed = theirs.all()
    except Failure as failure:
        return JobListing(ours, [], unlisted=str(failure))
    # With one slot, what is running may be the panel's own call.
    is_ours = editor.connection.bridge.turns_clients_away and not editor.connection.state.rival
    return JobListing(ours, [] if is_ours else [_progress(job) for job in listed], theirs.cancel_warning)


@action("GET", "job", Role.OWNER)
def job(editor: Editor, arguments: WhichJob) -> JobOutcome:
    """One job, with its result or error once it has ended."""
    if arguments.id.startswith(UNITY):
        theirs = _unity_jobs(editor).one(arguments.id.removeprefix(UNITY))
        error = JobError(theirs.state, theirs.problem or f"The job was {theirs.state}.")
        return JobOutcome(_progress(theirs), theirs.result, None if theirs.state in ("running", "done") else error)
    if ours := editor.jobs.get(arguments.id):
        return JobOutcome(ours.progress, ours.result, ours.error)
    raise _missing()


@action("POST", "cancel-job", Role.OWNER)
def cancel_job(editor: Editor, arguments: WhichJob) -> dict[str, str]:
    """Asks a job to stop, where its present step allows."""
    if arguments.id.startswith(UNITY):
        _unity_jobs(editor).cancel(arguments.id.removeprefix(UNITY))
    elif ours := editor.jobs.get(arguments.id):
        ours.cancel()
    else:
        raise _missing()
    return {"id": arguments.id}
