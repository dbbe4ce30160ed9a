import json
import sys

import pytest

from tests.support.waiting import eventually


def test_entries_have_levels_stacks_and_a_cursor(unity, editor):
    cursor = editor.get("logs")["last_seq"]
    unity.log("same", count=3)
    unity.log("Boom", level="Error", stack="Boss.Die ()")
    entries = editor.get("logs", after=cursor)["entries"]
    assert [(entry["seq"] - cursor, entry["level"], entry["message"], entry["stack"]) for entry in entries] == [
        *[(number, "log", "same", "") for number in (1, 2, 3)],
        (4, "error", "Boom", "Boss.Die ()"),
    ]
    assert editor.get("logs", after=cursor, limit=2)["entries"] == entries[:2]
    assert editor.get("logs", limit=2)["entries"] == entries[2:]
    assert editor.messages(q="boom") == editor.messages(q="die", stacks=True) == editor.messages(levels="error")
    assert editor.messages(q="die") == [] and editor.messages(q="^B.+m$", regex=True) == ["Boom"]


def test_history_survives_a_clear_and_says_where_it_was(unity, editor):
    before = editor.messages()
    editor.post("clear-console")
    unity.log("after")
    assert editor.messages() == [*before, "after"] and unity.state()["console_count"] == 1
    assert ["cleared" in marker for marker in editor.markers()] == [True]


def test_a_flood_is_kept_whole_and_in_order(unity, editor):
    with editor.viewer():
        unity.flood(5000, 2)
        eventually(lambda: editor.messages(q="flood 9999"), 40, interval=0.2)
    assert editor.messages(q="flood") == [f"flood {number}" for number in range(10_000)]


def test_200_000_lines_logged_while_nobody_looked_are_all_there(unity, editor):
    editor.messages()
    unity.flood(count=200_000)
    eventually(lambda: editor.messages(q="flood 199999"), 90, interval=0.5)
    assert editor.messages(q="flood") == [f"flood {number}" for number in range(200_000)]
    assert editor.markers() == []


def test_the_socket_resumes_from_a_cursor(unity, editor):
    cursor = editor.get("logs")["last_seq"]
    unity.log("while away")
    with editor.viewer() as viewer:
        viewer.live.send(json.dumps({"type": "console", "after": cursor}))
        assert [row["message"] for row in viewer.receive("rows")["rows"]] == ["while away"]
        unity.log("live")
        assert [row["message"] for row in viewer.receive("rows")["rows"]] == ["live"]


def test_downloads(unity, editor):
    unity.log("<b>攻撃</b>\nsecond line", stack="Boss.Hit ()")
    editor.messages()
    assert editor.request("GET", "log-file", q="攻撃").text.endswith("log     攻撃\nsecond line\n    Boss.Hit ()\n")
    lines = editor.request("GET", "log-file", format="jsonl").text.splitlines()
    assert [json.loads(line) for line in lines] == editor.get("logs")["entries"]


@pytest.mark.parametrize("saved", [b"a\nb\n", b"\xef\xbb\xbfa\r\nb\r\n", b"a\rb\r"], ids=["plain", "windows", "cr"])
def test_source_lines_read_alike_however_the_script_was_saved(unity, editor, saved):
    (unity.project / "Assets" / "敵 #1.CS").write_bytes(saved)
    excerpt = editor.get("source", file="Assets\\敵 #1.CS", line=2)
    assert excerpt["lines"][:2] == [{"number": 1, "text": "a"}, {"number": 2, "text": "b"}]


def test_only_scripts_inside_the_project_are_shown(sandbox, unity, editor):
    secret = sandbox / "Secret.cs"
    secret.write_text("secret")
    files = ["../Secret.cs", str(secret), "ProjectSettings/ProjectVersion.txt"]
    if sys.platform != "win32":
        (unity.project / "Assets" / "Link.cs").symlink_to(secret)
        files.append("Assets/Link.cs")
    for file in files:
        assert editor.refused("GET", "source", file=file, line=1)["status"] == 403
    (unity.project / "Assets" / "Wide.cs").write_text("a", "utf-16")
    assert "UTF-16" in editor.refused("GET", "source", file="Assets/Wide.cs", line=1)["message"]
    for file, line in [("Assets/Gone.cs", 1), ("Assets/a\0.cs", 1), ("Assets/Scripts/Enemy.cs", 9999)]:
        assert editor.refused("GET", "source", file=file, line=line)["status"] == 404
