"""Activity, and the jobs that an Editor runs for others."""

from concurrent.futures import ThreadPoolExecutor

from tests.support.mcp_agent import McpAgent
from tests.support.waiting import eventually


def entries(editor, **query):
    return editor.get("activity", **query)["entries"]


def test_it_lists_who_asked_for_what_and_how_it_ended(unity, editor, invite):
    guest = invite("play").editor
    unity.delay_reply("simulate-keyboard", 0.3)
    guest.input("key", code="KeyW")
    editor.refused("POST", "input", kind="text", text="hunter2")
    for _ in range(3):
        editor.post("pause")
    key, text, pause = entries(editor)
    assert (key["who"], key["door"], key["outcome"]) == ("A guest", "api", "ok")
    assert key["arguments"] == '{"kind":"key","code":"KeyW"}' and key["ms"]["editor"] >= 300
    assert (text["who"], text["outcome"]) == ("Owner", "unsupported") and "hunter2" not in str(text)
    assert (pause["action"], pause["repeats"], set(pause["ms"])) == ("pause", 3, {"waiting", "editor", "panel"})
    assert entries(editor, after=pause["revision"]) == []
    assert guest.refused("GET", "activity")["status"] == 403


def test_it_is_bounded(editor):
    for number in range(510):
        editor.refused("POST", "pace", pace=f"{number}{'x' * 3000}")
    kept = entries(editor)
    assert len(kept) == 500 and kept[-1]["arguments"].startswith('{"pace":"509x')
    assert kept[-1]["arguments"].endswith("x…") and len(kept[-1]["arguments"]) == 2001


def test_another_clients_tool_is_seen_and_can_be_cancelled(unity, editor):
    unity.hold_slot("run-tests", 60)
    editor.reaches("busy")
    (job,) = editor.get("jobs")["unity_jobs"]
    assert (job["title"], job["can_cancel"]) == ("run-tests", True)
    assert editor.refused("POST", "cancel-job", id="unity:compile")["status"] == 404
    assert unity.calls("cancel-running-tool") == []
    editor.post("cancel-job", id=job["id"])
    editor.reaches("ready")
    seen = [entry for entry in entries(editor) if entry["door"] == "bridge"]
    assert [(entry["action"], entry["outcome"]) for entry in seen] == [("run-tests", "seen")]


def test_unity_mcp_jobs_give_their_results_and_are_cancelled_while_waiting(panel, open_unity):
    unity = open_unity(bridges=["unity-mcp"])
    editor, agent = panel.add(unity.project), McpAgent(unity)
    editor.post("pace", pace="hands-off")
    unity.tell("unity-mcp", "sync_wait", seconds=0.25)
    unity.block()
    with ThreadPoolExecutor() as pool:
        list(pool.map(agent.post, ["play_mode_pause", "play_mode_status"]))
    jobs = eventually(lambda: {job["title"]: job["id"] for job in editor.get("jobs")["unity_jobs"]})
    editor.post("cancel-job", id=jobs["play_mode_pause"])
    unity.unblock()
    done = eventually(lambda: (job := editor.get("job", id=jobs["play_mode_status"]))["result"] and job)
    assert (done["job"]["state"], done["result"]["isPaused"]) == ("done", False)
    assert editor.get("job", id=jobs["play_mode_pause"])["error"]["code"] == "cancelled"
    assert "already started" in editor.refused("POST", "cancel-job", id=jobs["play_mode_status"])["message"]
    assert editor.refused("GET", "job", id="unity:../health")["status"] == 404


def test_a_bridge_without_jobs_says_so(panel, open_unity):
    editor = panel.add(open_unity(bridges=["unity-cli"]).project)
    assert "unity-cli does not say" in editor.get("jobs")["unlisted"]
