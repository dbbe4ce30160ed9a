from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.waiting import eventually


def test_the_catalog_and_a_call(editor):
    tools = {tool["name"]: tool for tool in editor.get("tools")["tools"]}
    assert "MaxCount" in [parameter["name"] for parameter in tools["get-logs"]["parameters"]]
    assert editor.post("tools/get-logs", maxcount=1)["result"]["DisplayedCount"] == 1
    assert editor.post("call", name="get-logs", arguments={"MaxCount": 1})["result"]["DisplayedCount"] == 1
    assert [job["title"] for job in editor.get("jobs")["jobs"]] == ["get-logs"]


def test_calls_that_unity_would_reject_or_misread_are_never_sent(unity, editor):
    unity.configure(disabled_tools=["clear-console"])
    assert "Action" in editor.refused("POST", "tools/control-play-mode", Acton="Stop")["message"]
    assert editor.refused("POST", "tools/control-play-mode", Action="Halt")["status"] == 400
    assert editor.refused("POST", "tools/get-logs", MaxCount=True)["status"] == 400
    assert editor.refused("POST", "tools/get-logs", SearchText="x" * (1 << 20))["status"] == 400
    assert editor.refused("POST", "tools/dance")["code"] == "unsupported"
    assert "disabled" in editor.refused("POST", "tools/clear-console")["message"]
    assert unity.calls("control-play-mode") == unity.calls("dance") == unity.calls("clear-console") == []


def test_a_failure_inside_a_result_is_a_failure(editor):
    refusal = editor.refused("POST", "tools/simulate-keyboard", Action="KeyUp", Key="W")
    assert refusal["status"] == 409 and refusal["details"]["Success"] is False


def test_a_call_that_answers_after_the_timeout_ran_once_and_is_unknown(unity, editor):
    unity.delay_reply("clear-console", 3)
    reply = editor.panel.http.post(f"/api{editor.path}/tools/clear-console?timeout=0.5")
    assert (reply.status_code, reply.json()["error"]["code"]) == (504, "outcome-unknown")
    assert len(unity.calls("clear-console")) == 1


def test_actions_behind_another_clients_long_tool_name_it(unity, editor):
    unity.hold_slot("run-tests", 30)
    assert "run-tests" in editor.reaches("busy")["detail"]
    assert "run-tests" in editor.refused("POST", "stop")["message"]


def test_requests_behind_our_own_long_call_name_it_and_leave_workers_for_pages(panel, unity, editor):
    unity.delay_reply("clear-console", 10)
    with ThreadPoolExecutor(71) as pool:
        long_call = pool.submit(editor.post, "tools/clear-console")
        eventually(lambda: unity.calls("clear-console"))
        refusals = [pool.submit(editor.refused, "GET", "tools") for _ in range(70)]
        assert panel.http.get("/").status_code == 200
        refusals = [refusal.result() for refusal in refusals]
        assert {refusal["code"] for refusal in refusals} == {"busy", "too-many-requests"}
        assert all("clear-console" in refusal["message"] for refusal in refusals if refusal["code"] == "busy")
        assert long_call.result()["result"]["Success"]


def names(editor, **query):
    return [tool["name"] for tool in editor.get("tools", **query)["tools"]]


@pytest.mark.parametrize("bridge", ["uloop", "unity-mcp", "unity-cli"])
def test_a_slow_custom_tool_is_described_and_followed_as_a_job(open_unity, panel, bridge):
    unity = open_unity(bridges=[bridge])
    editor = panel.add(unity.project)
    editor.reaches("ready")
    tool = editor.get("tool", name="announce")
    text, tone, times, _, delay, *_ = tool["parameters"]
    assert (text["type"], text["required"], times["default"], tone["default"]) == (
        "string",
        bridge != "uloop",
        1,
        "Plain",
    )
    assert names(editor, q="SHOUT") == ["announce"] and "announce" in names(editor, group=tool["group"])
    assert tool["group"] in editor.refused("GET", "tools", group="nonsense")["message"]

    if bridge == "unity-mcp":
        unity.tell(bridge, "sync_wait", seconds=0.05)
    given = {text["name"]: "こんにちは", tone["name"]: "warning", delay["name"]: 0.5}
    id = editor.begin("tools/announce", **given)
    assert "announce" in names(editor, fresh=False)
    assert ["こんにちは"] in editor.ended(id)["result"]["result"].values()
    assert [call["params"] for call in unity.calls("announce")] == [given | {tone["name"]: "Warning"}]


def test_uloop_saves_no_scene_unasked(unity, editor):
    unity.set_playing(False)
    unity.configure(saves_on_play=True, dirty_scene=True)
    editor.get("tools")
    assert editor.refused("POST", "tools/control-play-mode")["code"] == "confirmation-required"
    assert editor.post("tools/control-play-mode", action="status")["result"]["IsPlaying"] is False
    assert unity.state()["scenes_saved"] == 0
    editor.request("POST", "call", name="control-play-mode", arguments={"Action": "Play"}, confirm=True)
    assert unity.state()["scenes_saved"] == 1


def test_unity_cli_discards_no_scene_unasked(open_unity, panel):
    unity = open_unity(bridges=["unity-cli"])
    editor = panel.add(unity.project)
    for name in ("load_scene", "create_scene"):
        assert "discards" in editor.refused("POST", f"tools/{name}", sceneName="Other")["message"]
        assert unity.calls(name) == []


def test_unity_cli_removes_nothing_unasked(open_unity, panel):
    unity = open_unity(bridges=["unity-cli"])
    editor = panel.add(unity.project)
    call = {"name": "manage_tags", "arguments": {"action": "REMOVE", "tagName": "Enemy"}}
    assert editor.refused("POST", "call", **call)["code"] == "confirmation-required"
    assert unity.calls("manage_tags") == []
    editor.panel.http.post(f"/api{editor.path}/call", json=call | {"confirm": True})
    assert [sent["params"] for sent in unity.calls("manage_tags")] == [{"action": "remove", "tagName": "Enemy"}]


@pytest.mark.parametrize("bridge", ["uloop", "unity-mcp"])
def test_a_file_is_not_overwritten_unasked(open_unity, panel, bridge):
    unity = open_unity(bridges=[bridge])
    editor = panel.add(unity.project)
    name, key = ("record-video", "OutputPath") if bridge == "uloop" else ("capture_screenshot", "save_path")
    kept = unity.project / "攻撃.webm"
    kept.write_text("mine")
    for path in (kept.name, str(kept)):
        assert "overwrites" in editor.refused("POST", f"tools/{name}", **{key: path})["message"]
    assert unity.calls(name) == []
    start = {"Action": "start"} if bridge == "uloop" else {}
    editor.post(f"tools/{name}", **start, **{key: str(unity.project / "new.webm")})


def test_a_dialog_can_be_read_and_pressed_while_it_blocks_unity(open_unity, panel):
    unity = open_unity(bridges=["unity-mcp"])
    editor = panel.add(unity.project)
    unity.tell("unity-mcp", "dialog", title="Save?", message="The scene has changed.", buttons=["Yes", "No"])
    editor.reaches("blocked")
    assert editor.post("tools/editor_dialog_list")["result"]["dialogs"][0]["title"] == "Save?"
    assert editor.refused("POST", "tools/editor_dialog_press", button="No")["code"] == "confirmation-required"
    assert editor.post("tools/editor_dialog_press", button="No", confirm=True)["result"]["pressed"]
