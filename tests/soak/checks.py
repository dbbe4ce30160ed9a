"""What must hold after each round. A check of a project returns what is wrong there, and so nothing when it passes."""

from collections import Counter
from contextlib import suppress

from PIL import Image

from tests.soak.clients import CLICK_ROWS
from tests.soak.project import HEIGHT, PREFIX, WIDTH

NEVER_RAN = (409, 503)
WARNS_OF_GAP = ("missing", "Gap:")


def no_action_ran_twice(project):
    runs = Counter(project.written)
    places = Counter(
        (it["route"], it["x"], it["y"]) for it in project.clicks if CLICK_ROWS[0] - 2 < it["y"] < CLICK_ROWS.stop
    )
    twice = [line for line in project.actions if runs[line] > 1]
    return twice + [f"a click at {place}" for place, times in places.items() if times > 1]


def each_reply_told_the_truth(project):
    """An action that succeeded ran, one that was said to be safe to send again did not, and none met a bug."""
    ran = set(project.written)
    return project.server_errors + [
        f"{line} {'ran' if line in ran else 'never ran'}: {reply.text}"
        for line, reply in project.actions.items()
        if (reply.status_code in NEVER_RAN if line in ran else reply.status_code == 200)
    ]


def no_key_is_held(project):
    state = project.unity.state()
    buttons = project.unity.tell("unity-cli", "seen")["buttons"] if project.bridge == "unity-cli" else []
    return state["held_keys"] + buttons + ["a drag"] * state["dragging"]


def no_log_line_is_repeated(project):
    shown = [line for line in project.editor.messages() if line.startswith(PREFIX)]
    if repeated := [line for line, times in Counter(shown).items() if times > 1]:
        return repeated
    known = set(shown)
    return [] if shown == [line for line in project.written if line in known] else ["the lines are out of order"]


def no_log_line_is_silently_missing(project):
    """A line may be missing only if Unity lost it with all that followed, and only where a marker says so."""
    warned, is_warning = {}, False
    for entry in project.editor.get("logs", after=0, limit=250_000)["entries"]:
        if entry["level"] == "panel":
            is_warning |= any(word in entry["message"] for word in WARNS_OF_GAP)
        elif entry["message"].startswith(PREFIX):
            warned[entry["message"]], is_warning = is_warning, False
    wrong, unread, erased = [], [], []
    for line in project.written:
        if line is None:
            unread, erased = [], erased + unread
        elif line in warned:
            wrong += unread + ([] if warned[line] else erased)
            unread, erased = [], []
        else:
            unread.append(line)
    return wrong + unread + erased


def each_viewer_got_each_row_once(project):
    return project.viewer_failures


def the_competing_client_never_failed(project):
    return project.competitor_failures


def the_panel_was_a_good_guest(project):
    # A UnityMCP call whose job id was in a spoiled reply cannot be withdrawn, so the next one has to wait behind it.
    return [it for it in project.violations if "queued behind the same client's" not in it]


def no_temporary_file_is_left(project):
    folder, captures = project.unity.project, project.editor.panel.home / "temporary-captures" / project.editor.id
    pictures = list(folder.glob(".unity/capture/image_*"))
    # When its reply is lost, only a size of the panel's choosing tells a unity-cli capture from another client's.
    doubtful = [path for path in pictures if _is_full_size(path)][: project.chances_to_lose_a_reply]
    return [path.name for path in [*captures.glob("*"), *pictures, *folder.rglob("*.partial")] if path not in doubtful]


def _is_full_size(path):
    with suppress(OSError), Image.open(path) as image:
        return image.size == (WIDTH, HEIGHT)


def every_stored_file_opens(project):
    files = project.editor.get("files", limit=1000)["files"]
    return [f"{file['name']} is {file['condition']}" for file in files if file["condition"] != "ok"]


def the_panel_has_recovered(project):
    summary, jobs = project.editor.get(), project.editor.get("jobs")["jobs"]
    wrong = [f"{job['title']} is still running" for job in jobs if job["state"] == "running"]
    if (summary["state"], summary["playing"], summary["paused"]) != ("ready", True, False):
        return [*wrong, f"the Editor is shown as {summary}"]
    return wrong + ([] if (reply := project.ask("GET", "screenshot")).is_success else [reply.text])


OF_EACH_PROJECT = [
    the_panel_has_recovered,
    no_action_ran_twice,
    each_reply_told_the_truth,
    no_key_is_held,
    no_log_line_is_repeated,
    no_log_line_is_silently_missing,
    each_viewer_got_each_row_once,
    the_competing_client_never_failed,
    the_panel_was_a_good_guest,
    no_temporary_file_is_left,
    every_stored_file_opens,
]
