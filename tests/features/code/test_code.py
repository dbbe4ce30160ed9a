"""Running C# through each bridge, its history, and saved snippets."""

import json

import pytest

from tests.support.waiting import eventually

CALLS = {
    "uloop": ("execute-dynamic-code", "Code"),
    "unity-cli": ("eval_csharp", "code"),
    "unity-mcp": ("execute_code", "code"),
}
AWKWARD = 'var path = @"C:\\new\\""攻撃"".txt";\r\nvar marks = "\\\\ \\" \\u3042 <b>&amp; 𠮷";\n\treturn \'\\\'\';\n'
# uloop compiles the loop's header as three lines, and the pair as two.
BROKEN = (
    "// Count\nfor (var i = 0; i < 3; i++) { }\nvar a = 1; var b = 2;\n  a = 3; var c = new[] { (a + b };\nreturn c;"
)


def sent(unity, bridge):
    method, field = CALLS[bridge]
    return [call["params"][field] for call in unity.calls(method) if call["outcome"] != "busy"]


def outcome(editor, code):
    return editor.post("run-code", code=code)["outcome"]


def states(editor):
    return [run["state"] for run in editor.get("code-history")["runs"]]


@pytest.mark.parametrize("bridge", CALLS)
def test_code_arrives_exactly_and_once_and_its_outcome_is_readable(panel, open_unity, bridge):
    unity = open_unity(bridges=[bridge], playing=False)
    editor = panel.add(unity.project)
    run = editor.post("run-code", code=AWKWARD)
    assert sent(unity, bridge) == [AWKWARD]
    assert run["outcome"]["value"] == f"The simulated Editor runs no C#. It received:\n{AWKWARD}"
    assert editor.get("code-run", id=run["id"]) == run

    failed = outcome(editor, BROKEN)
    assert failed["state"] == "compile-error"
    assert [(found["line"], found["column"], found["message"]) for found in failed["diagnostics"]] == [
        (4, BROKEN.split("\n")[3].index("}") + 1, ") expected")
    ]

    logs = outcome(editor, 'Debug.Log("体力 <b>");\nDebug.LogWarning("low");\nDebug.LogError("none");')["logs"]
    assert [tuple(line.values()) for line in logs] == [("log", "体力 <b>"), ("warning", "low"), ("error", "none")]

    thrown = outcome(editor, 'int a; int b;\nthrow new Exception("No player");')
    assert (thrown["state"], thrown["diagnostics"][0]["message"]) == ("exception", "No player")
    # The others compile without the symbols that give a line.
    assert thrown["diagnostics"][0]["line"] == (2 if bridge == "uloop" else None)

    counted = editor.get("code-allowance")
    if bridge == "unity-cli":
        assert counted["allowance"] == {"left": 124, "total": 128}  # three of these, and console.cs
    else:
        assert counted["allowance"] is None
        assert "no limit" in counted["reason"]

    unity.drop_reply(CALLS[bridge][0])
    assert editor.refused("POST", "run-code", code="Spawn();")["code"] == "outcome-unknown"
    assert sent(unity, bridge).count("Spawn();") == 1
    assert states(editor) == ["unknown", "exception", "completed", "compile-error", "completed"]


def test_a_spent_allowance_stops_new_text_until_a_reload(panel, open_unity):
    unity = open_unity(bridges=["unity-cli"], playing=False)
    editor = panel.add(unity.project)
    outcome(editor, "return 1;")
    unity.tell("unity-cli", "spend_snippets")
    assert editor.get("code-allowance")["allowance"]["left"] == 0
    assert "reloads its scripts" in editor.refused("POST", "run-code", code="return 2;")["message"]
    assert outcome(editor, "return 1;")["state"] == "completed"
    assert states(editor) == ["completed", "not-run", "completed"]
    editor.post("play")
    assert editor.get("code-allowance")["allowance"]["left"] >= 120  # the panel's own snippets may have run


def test_a_long_run_on_unity_mcp_is_followed_and_an_old_package_says_why_it_has_no_lines(panel, open_unity):
    unity = open_unity(bridges=["unity-mcp"], playing=False, old_package=True)
    editor = panel.add(unity.project)
    failed = outcome(editor, BROKEN)
    assert (failed["diagnostics"][0]["line"], "4.4" in failed["note"]) == (None, True)
    unity.tell("unity-mcp", "sync_wait", seconds=0.5)
    assert outcome(editor, "Thread.Sleep(1000);")["state"] == "completed"
    assert sent(unity, "unity-mcp") == [BROKEN, "Thread.Sleep(1000);"]


def test_a_run_on_uloop_is_not_started_twice_and_can_be_cancelled(unity, editor):
    code = "await Task.Delay(60000, ct);"
    id = editor.begin("run-code", code=code)
    eventually(lambda: sent(unity, "uloop"))
    assert editor.begin("run-code", code=code) == id
    assert editor.refused("POST", "run-code", code="return 1;")["code"] == "busy"
    assert states(editor) == ["running"]
    eventually(lambda: editor.request("POST", "cancel-job", id=id).status_code == 200)
    assert editor.ended(id)["job"]["state"] == "cancelled"
    assert (sent(unity, "uloop"), states(editor)) == ([code], ["cancelled"])

    for bad in (" \n", "x" * 65_537):
        assert editor.refused("POST", "run-code", code=bad)["status"] == 400
    unity.configure(disabled_tools=["execute-dynamic-code"])
    assert "disabled" in editor.refused("POST", "run-code", code="return 1;")["message"]


def test_a_run_is_not_left_waiting_behind_a_dialog(panel, open_unity):
    unity = open_unity(bridges=["unity-cli"], playing=False)
    editor = panel.add(unity.project)
    editor.reaches("ready")
    unity.block()
    assert editor.refused("POST", "run-code", code="Spawn();")["status"] in (409, 503)
    unity.unblock()
    editor.reaches("ready")
    assert (sent(unity, "unity-cli"), states(editor)) == ([], ["not-run"])


def test_snippets_are_plain_files_that_are_never_lost_and_never_shown_to_guests(unity, editor, invite):
    name, folder = "敵 #1 [50%] v1.2", unity.project / ".webpanel" / "code"
    assert editor.post("save-snippet", name=f"{name}.cs", code=AWKWARD) == {"name": name}
    assert (folder / "saved" / f"{name}.cs").read_bytes() == AWKWARD.encode()
    assert editor.refused("POST", "save-snippet", name=name.upper(), code="")["code"] == "name-taken"
    assert editor.refused("POST", "save-snippet", name="../up", code="")["code"] == "bad-name"

    editor.post("save-snippet", name=name, code="return secret;", replace=True)
    [replaced] = editor.get("snippets")["deleted"]
    assert editor.post("restore-snippet", id=replaced["id"]) == {"name": f"{name} (2)"}
    assert (folder / "saved" / f"{name} (2).cs").read_bytes() == AWKWARD.encode()
    deleted = editor.post("delete-snippet", name=name)
    assert editor.refused("GET", "snippet", name=name)["status"] == 404
    editor.post("restore-snippet", **deleted)
    assert editor.get("snippets") == {"saved": [name, f"{name} (2)"], "deleted": []}

    (folder / "saved" / "Windows.CS").write_bytes("\ufeff// 体力\r\nreturn 1;\r\n".encode())
    assert editor.get("snippet", name="Windows")["code"] == "// 体力\nreturn 1;\n"
    for encoding in ("cp932", "utf-16", "utf-16-le"):
        (folder / "saved" / "Old.cs").write_bytes("// 体力".encode(encoding))
        assert "UTF-8" in editor.refused("GET", "snippet", name="Old")["message"]

    run = editor.post("run-code", code="return secret;")
    guest = invite("play").editor
    asked = {
        "snippets": {},
        "snippet": {"name": name},
        "code-history": {},
        "code-run": {"id": run["id"]},
        "source": {"file": f".webpanel/code/saved/{name}.cs", "line": 1},
    }
    assert {guest.refused("GET", action, **query)["status"] for action, query in asked.items()} == {403}
    assert editor.get("files")["files"] == []


def test_the_history_is_capped_and_leaves_what_it_cannot_read(unity, editor):
    run, folder = editor.post("run-code", code="return 1;"), unity.project / ".webpanel" / "code" / "history"
    for number in range(200):
        (folder / f"2020-{number:03}.json").write_text(json.dumps(run), "utf-8-sig")
    (folder / "2019.json").write_text("{", "utf-8")
    newest = editor.post("run-code", code="using System;\n\nreturn 2;")
    runs = editor.get("code-history")["runs"]
    assert (len(runs), runs[0]["id"], runs[0]["title"], runs[-1]["id"]) == (200, newest["id"], "return 2;", "2020-002")
    assert "2019.json" in editor.refused("GET", "code-run", id="2019")["message"]

    run["outcome"]["value"] = {"enemies": [{"name": "<Slime>"}]}
    (folder / "2021.json").write_text(json.dumps(run), "utf-8")
    assert "&lt;Slime&gt;" in editor.panel.http.get(f"{editor.path}/fragments/code-run?id=2021").text

    folder.rename(folder.with_name("moved"))
    folder.touch()
    unrecorded = outcome(editor, "return 3;")
    assert (unrecorded["state"], "not in the history" in unrecorded["note"]) == ("completed", True)
