"""An Editor's state, as a pure function of what its bridge said and what the panel has under way."""

from typing import NamedTuple

from msgspec.structs import replace

from webpanel.bridges.errors import Busy, NeverRan, NoAnswer, OutcomeUnknown, Stalled
from webpanel.bridges.model import Status
from webpanel.connection.budget import Rank
from webpanel.connection.scheduler import Workload
from webpanel.connection.state import Snapshot
from webpanel.core.errors import Failure

TICKING_SECONDS, BLOCKED_SECONDS = 1.0, 5.0
LONG_ACTION_SECONDS = 0.3
LONGEST_RELOAD = 180.0
LOOK_FOR_DIALOG = "Unity is not answering. Look for a dialog in its window."


class Answered(NamedTuple):
    status: Status
    foreign: bool  # the tool that it names is another client's
    stuck_for: float = 0.0  # how long it has reported a stall of `BLOCKED_SECONDS`
    is_stale: bool = False  # the main thread was asked, and has yet to answer


class Absent(NamedTuple):
    """Nothing of this project listens."""

    gone_for: float = 0.0
    is_open: bool = False  # Unity itself still runs
    install_hint: str | None = None  # if the project has no bridge
    loss: str | None = None  # if its folder is no longer a project


class Silent(NamedTuple):
    """Something listens, but gave no status."""

    detail: str = LOOK_FOR_DIALOG
    main_thread_only: bool = False


Observation = Answered | Absent | Silent


def observed_failure(failure: Failure) -> Absent | Silent:
    if isinstance(failure, NoAnswer):
        return Silent()
    return Absent() if isinstance(failure, NeverRan | OutcomeUnknown) else Silent(str(failure))


def completed(partial: Status, probed: Status | Failure, work: Workload, foreign: bool, now: float) -> Observation:
    """A status that needed no main thread, with what the main thread last said."""
    if isinstance(probed, Busy) and probed.status:
        return Answered(probed.status, foreign=True)
    if isinstance(probed, NoAnswer | Stalled) and not partial.dialog:
        return Silent(main_thread_only=True)
    if isinstance(probed, Failure):
        if not (partial.dialog or partial.tool):
            return observed_failure(probed)
        probed = Status(starting=True)
    # A background call that has not come back is the sign of a stall.
    stalled = max(partial.stalled_seconds, now - work.turn.started if work.turn and work.turn.is_background else 0.0)
    tool = partial.tool if foreign or not work.turn else work.turn.label
    return Answered(
        replace(probed, tool=tool, stalled_seconds=stalled, dialog=partial.dialog, pid=partial.pid), foreign
    )


def state_of(seen: Observation, work: Workload, before: Snapshot, now: float) -> Snapshot:
    """While Unity cannot say whether the game plays, that stays as it was `before`."""
    match seen:
        case Answered(status=status):
            found = _answered(seen, work, now)
            if not status.starting:
                # Unity's pause flag can be set outside Play Mode too.
                return _with_job(replace(found, playing=status.playing, paused=status.paused and status.playing), work)
        case Absent():
            found = _absent(seen)
        case Silent():
            found = Snapshot("blocked" if seen.main_thread_only else "not-responding", seen.detail)
    if isinstance(seen, Absent) and found.state != "reloading":
        return found
    return _with_job(Snapshot(found.state, found.detail, before.playing, before.paused, dialog=found.dialog), work)


def following(before: Snapshot, found: Snapshot, unix_time: float) -> Snapshot:
    """The found state, with its age and its epoch."""
    returned = found.answering and not before.answering
    is_new = returned or found.playing != before.playing or (found.answering and found.bridge != before.bridge)
    return replace(found, since=before.since if found.state == before.state else unix_time, epoch=before.epoch + is_new)


def _answered(seen: Answered, work: Workload, now: float) -> Snapshot:
    status, turn = seen.status, work.turn
    rival = status.tool if seen.foreign and not (status.compiling or status.importing) else None
    is_asked_for = turn and turn.rank == Rank.ACTION and not turn.is_background
    if status.dialog:
        found = Snapshot("blocked", f"Unity is waiting on a dialog: {status.dialog.title}", dialog=status.dialog)
    elif seen.stuck_for >= 1:
        found = Snapshot("blocked", f"Unity is stuck during {rival}. Look for a dialog." if rival else LOOK_FOR_DIALOG)
    elif status.compiling or status.importing:
        found = Snapshot("compiling", "Unity is compiling scripts." if status.compiling else "Unity is importing.")
    elif rival:
        found = Snapshot("busy", f"Another client is running {rival}.")
    elif status.starting:
        found = Snapshot("reloading", "Unity is starting up.")
    elif status.tool and turn and is_asked_for and now - turn.started > LONG_ACTION_SECONDS:
        found = Snapshot("busy", f"Running {turn.label}.")
    elif status.tool and not turn and work.job:
        found = Snapshot("busy", f"Running {work.job}.")
    else:
        found = Snapshot("ready")
    return replace(found, ticking=status.stalled_seconds < TICKING_SECONDS and not seen.is_stale, rival=rival)


def _absent(seen: Absent) -> Snapshot:
    if not seen.is_open:
        then = "The panel connects by itself."
        if seen.install_hint:
            then = f"It also needs a bridge package, and the panel has found none in it. {seen.install_hint}"
        return Snapshot("not-running", seen.loss or f"Open this project in Unity. {then}")
    if seen.install_hint:
        return Snapshot("no-bridge", f"This project has no bridge package. {seen.install_hint}")
    if seen.gone_for > LONGEST_RELOAD:
        return Snapshot("not-responding", "Unity is open, but its bridge is not listening. Is it in Safe Mode?")
    return Snapshot("reloading", "The panel reconnects by itself.")


def _with_job(found: Snapshot, work: Workload) -> Snapshot:
    """Names the job that is in the way. An import or a long test holds the main thread just as a dialog does."""
    if work.job and found.state in ("compiling", "reloading"):
        return replace(found, detail=f"Running {work.job}. {found.detail}")
    if work.job and not found.dialog and (found.state == "blocked" or (found.state == "ready" and not found.ticking)):
        detail = f"Running {work.job}. If it never ends, look for a dialog in Unity."
        return replace(found, state="busy", detail=detail)
    return found
