"""The simulated UnityMCP server is as strict as the package."""

import base64
import io
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image

from tests.support.mcp_agent import McpAgent, McpError
from tests.support.waiting import eventually


@pytest.fixture
def unity(open_unity):
    return open_unity(bridges=["unity-mcp"])


@pytest.fixture
def mcp(unity):
    return McpAgent(unity, agent=False)


def refusal(mcp, tool, **arguments):
    with pytest.raises(McpError) as caught:
        mcp.call(tool, **arguments)
    return caught.value.status, caught.value.code


def reloaded(unity):
    eventually(lambda: not unity.state()["reloading"])


def test_the_descriptor_outlives_reloads_and_crashes_but_not_a_quit(open_unity, unity, mcp):
    first = mcp.descriptor()
    assert (first["projectPath"], first["pid"]) == ((unity.project / "Assets").as_posix(), unity.pid)
    unity.reload(60)
    with pytest.raises(ConnectionRefusedError):
        mcp.get("/health")
    unity.reload(0)
    reloaded(unity)
    assert mcp.descriptor() == first
    unity.tell("unity-mcp", "move")
    unity.reload(0)
    reloaded(unity)
    assert mcp.descriptor()["token"] != first["token"]
    assert mcp.get("/health")["port"] != first["port"]
    unity.tell("unity-mcp", "stop_server")
    assert not mcp.descriptor_path.exists()
    unity.tell("unity-mcp", "start_server")
    unity.crash()
    assert mcp.descriptor_path.exists()
    again = open_unity(bridges=["unity-mcp"])
    again.reload(60)
    again.close()
    assert not mcp.descriptor_path.exists()


def test_requests_are_checked(unity, mcp):
    assert mcp.request("GET", "/health", Authorization="Bearer wrong")[0] == 401
    assert mcp.request("GET", "/tools/editor_state")[1]["error"]["code"] == "handler_not_found"
    assert mcp.request("POST", "/tools/editor_state", [])[0] == 400
    assert refusal(mcp, "console_read_logs", since=1) == (400, "invalid_params")
    assert unity.violations() == ["console_read_logs: undeclared arguments: since"]
    unity.configure(missing_tools=["ui_click"])
    assert refusal(mcp, "ui_click") == (404, "tool_not_found")
    tools = {tool["name"]: tool for tool in mcp.get("/tools")["tools"]}
    assert "ui_click" not in tools
    assert tools["ui_hit_test"]["inputSchema"]["properties"]["instance_id"] == {"type": ["integer", "string"]}


def test_a_blocked_editor_piles_up_jobs(unity, mcp):
    unity.tell("unity-mcp", "sync_wait", seconds=0.02)
    unity.block(already=10)
    assert mcp.get("/health")["mainThread"]["stalledMs"] == 0
    first, second = (mcp.post(tool)[1]["result"]["jobId"] for tool in ("play_mode_pause", "play_mode_stop"))
    health = mcp.get("/health")
    assert (health["queueDepth"], health["mainThread"]["stalledMs"] >= 10_000) == (2, True)
    assert len(unity.violations()) == 1
    assert mcp.request("POST", f"/jobs/{second}/cancel")[1]["result"]["outcome"] == "cancelled_before_start"
    unity.unblock()
    assert mcp.follow(first)["result"]["isPaused"]
    unity.reload(0)
    reloaded(unity)
    assert mcp.request("GET", f"/jobs/{first}")[1]["error"]["code"] == "job_not_found"


def test_a_reload_cuts_off_running_and_queued_calls(unity, mcp):
    unity.configure(focused=False, run_in_background=False)
    unity.tell("unity-mcp", "sync_wait", seconds=30)
    with ThreadPoolExecutor() as pool:
        running = pool.submit(mcp.post, "ui_click", text="Restart")
        eventually(lambda: unity.state()["clicks"])
        queued = pool.submit(refusal, mcp, "play_mode_stop")
        eventually(lambda: mcp.get("/health")["queueDepth"])
        unity.reload(60)
        assert (running.result(), queued.result()) == ((200, None), (409, "server_stopped"))


def test_lost_replies_still_act(unity, mcp):
    unity.drop_reply("play_mode_pause")
    with pytest.raises(ConnectionError):
        mcp.call("play_mode_pause")
    assert unity.state()["paused"]
    unity.tell("unity-mcp", "empty_reply", tool="play_mode_unpause")
    assert mcp.post("play_mode_unpause") == (200, None)
    assert not unity.state()["paused"]


def test_a_dialog_needs_a_confirmed_press(unity, mcp):
    unity.tell("unity-mcp", "dialog", title="Save?", message="The scene changed.", buttons=["Save", "Cancel"])
    assert mcp.call("editor_dialog_list")["dialogs"][0]["title"] == "Save?"
    assert refusal(mcp, "editor_dialog_press", button="save") == (409, "confirmation_required")
    assert mcp.call("editor_dialog_press", button="save", confirm=True, dry_run=True)["would_execute"]
    assert mcp.call("editor_dialog_press", button="save", confirm=True)["pressed"]
    assert unity.tell("unity-mcp", "pressed") == ["Save"]
    assert mcp.call("menu_execute", menu_item="No/Such")["success"] is False


def test_play_is_deferred_and_can_be_refused(unity, mcp):
    assert mcp.call("play_mode_stop")["deferred"]
    eventually(lambda: not mcp.call("play_mode_status")["isPlaying"])
    assert refusal(mcp, "play_mode_pause") == (400, "invalid_params")
    unity.configure(compile_errors=[{"Message": "; expected"}])
    assert mcp.call("play_mode_play")["deferred"]
    assert mcp.call("play_mode_status")["refused"]["action"] == "play"
    assert mcp.call("compile_status")["succeeded"] is False
    unity.configure(compile_errors=[], reload_seconds=0.01)
    mcp.call("play_mode_play", paused=True)
    reloaded(unity)
    status = mcp.call("play_mode_step", count="3")
    assert (status["frameCount"], status["isPaused"], status["pending"], status["refused"]) == (3, True, None, None)


def test_logs_come_newest_first_in_pages(unity, mcp):
    unity.flood(count=3)
    unity.tell("unity-mcp", "hide", count=2)
    _, envelope = mcp.post("console_read_logs", limit=2, stack_trace=True)
    assert (envelope["truncated"], envelope["next"]) == (True, {"offset": 2, "limit": 2})
    newest = envelope["result"]["logs"][0]
    assert newest["m"].startswith("flood 2\nGameManager:Start")
    assert newest["f"] == "Assets/Scripts/GameManager.cs"
    assert mcp.call("console_get_count")["hiddenByConsoleFilter"] == 2
    unity.log("Hit", stack="Slime:Hit () (at Assets/Scripts/Enemies/Slime.cs:7)")
    [deep] = mcp.call("console_read_logs", limit=1, stack_trace=True)["logs"]
    assert deep["m"] == "Hit\nSlime:Hit () (at Scripts/Enemies/Slime.cs:7)"


def test_clicks_and_pictures(unity, mcp):
    def picture():
        return Image.open(io.BytesIO(base64.b64decode(mcp.call("capture_screenshot", max_size=320)["image"])))

    unity.configure(animate=False)
    before = picture()
    assert mcp.call("ui_hit_test", position=[1752, 88])["reaches"] == "/Canvas/RestartButton"
    assert mcp.call("ui_click", position=[1752, 88])["clicked"]
    assert refusal(mcp, "ui_click", position=[0.5, 0.5], normalized=True) == (409, "conflict")
    assert before.size == (320, 180)
    assert refusal(mcp, "capture_screenshot", view="game_view_window") == (501, "unsupported_platform")
    mcp.call("capture_screenshot", max_size=64, save_path="Assets/shot.png")
    assert "under Assets" in unity.violations()[0]


def test_the_hierarchy_indexes_repeated_names_and_keeps_ancestors(mcp):
    found = mcp.call("scene_browse_hierarchy", name="tree")
    [level] = found["scenes"][0]["gameObjects"]
    assert [tree["path"] for tree in level["children"]] == ["/Level/Tree[0]", "/Level/Tree[1]"]
    assert mcp.call("scene_browse_hierarchy", name="tree", since=found["snapshotId"])["unchanged"] == 3


def test_every_value_can_be_written_as_it_was_read(mcp):
    for path in ("/Main Camera", "/Player", "/Canvas", "/Canvas/RestartButton"):
        for component in mcp.call("inspect_list", object_path=path, detail="full")["components"]:
            for read in component["properties"]:
                if read["type"] in ("ObjectReference", "Quaternion"):
                    continue
                value = read["value"]["name"] if read["type"] == "Enum" else read["value"]
                where = {"object_path": path, "component_type": component["type"], "property_path": read["path"]}
                assert mcp.call("inspect_write", **where, value=value)["property"] == read


def test_writes_reach_the_game_or_are_refused_whole(unity, mcp):
    slime = {"object_path": "/Level/Enemies/Slime", "component_type": "Enemy"}
    assert mcp.call("inspect_write", **slime, values={"health": 1, "speed": 4, "tint.g": 1})["count"] == 3
    for wrong in ({"speed": "fast"}, {"tint": {"r": 1}}, {"Speed": 1}):
        assert refusal(mcp, "inspect_write", **slime, values={"health": 2} | wrong) == (400, "invalid_params")
    assert unity.state()["slime_health"] == 1
    assert mcp.call("inspect_read", **slime, property_path="speed")["property"]["value"] == 4
    assert mcp.call("inspect_read", **slime, property_path="tint")["property"]["value"]["g"] == 1
    player = {"object_path": "/Player", "component_type": "Transform"}
    mcp.call("inspect_write", **player, property_path="m_LocalPosition.x", value=2)
    assert unity.state()["player"][0] == 2


def test_varying_snippets_are_blamed(unity, mcp):
    assert mcp.call("execute_code", code="// webpanel facts 1")["returnValue"].startswith("facts 1")
    for number in range(12):
        assert not unity.violations()
        assert refusal(mcp, "execute_code", code=f"// webpanel facts {number + 2}") == (400, "invalid_params")
    assert len(unity.violations()) == 1


def test_another_clients_long_job_stalls_the_queue(unity, mcp):
    unity.tell("unity-mcp", "sync_wait", seconds=0.02)
    unity.hold_slot("execute_code", 60)
    assert mcp.post("play_mode_status")[0] == 202
    assert [job["label"] for job in mcp.get("/jobs")["jobs"]] == ["play_mode_status", "execute_code"]
    assert not unity.violations()


def test_an_old_package_lacks_the_newer_arguments(open_unity):
    mcp = McpAgent(open_unity(bridges=["uloop", "unity-mcp"], old_package=True))
    assert refusal(mcp, "play_mode_play", paused=True) == (400, "invalid_params")
    assert "pending" not in mcp.call("play_mode_status")
