import base64
import io
import os
import sys
import zipfile
from types import SimpleNamespace

import pytest

from tests.support import media
from tests.support.media import put
from webpanel.outputs import contents
from webpanel.outputs.folder import SETTLED_SECONDS, OutputFile

RECORDING = media.editor_recording((0, ("key_down", "W")), (30, ("key_up", "W")))


@pytest.fixture
def project(unity, editor):
    """The library needs no Editor."""
    unity.close()
    return unity.project


def by_name(editor, action="files", **query):
    return {file["name"]: file for file in editor.get(action, **query)["files"]}


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def test_files_are_listed_with_their_facts_filtered_sorted_and_paged(project, editor):
    assert editor.get("files")["files"] == [] and not (project / ".webpanel").exists()
    put(project, "Videos/a.webm", media.video(), age=400)
    put(project, "Videos/a_burst.png", media.png())
    put(project, "Videos/b.MP4", media.video("mp4"), age=300)
    put(project, "Screenshots/c.png", media.png(), age=200)
    put(project, "InputRecordings/d.json", RECORDING, age=100)
    put(project, "TestResults/e.xml", b"<test-run/>", age=90)
    put(project, "HierarchyResults/f.json", b"{}", age=80)
    files = by_name(editor, sort="oldest")
    assert [file["kind"] for file in files.values()] == ["video", "video", "screenshot", "recording", "tests", "data"]
    assert {file["condition"] for file in files.values()} == {"ok"} and files["c.png"]["keeps"] == 20
    assert [round(files[name]["seconds"]) for name in ("a.webm", "b.MP4", "d.json")] == [3, 3, 1]
    assert files["a.webm"]["playable"] and files["a.webm"]["side_files"] == ["a_burst.png"]
    assert list(by_name(editor, kind="video", q="mp4")) == ["b.MP4"]
    page = editor.get("files", offset=1, limit=2)
    assert [file["name"] for file in page["files"]] == ["e.xml", "d.json"] and page["total"] == 6
    assert page["all"]["bytes"] == sum(path.stat().st_size for path in (project / ".uloop/outputs").glob("*/*"))
    for name in ("a.webm", "b.MP4", "c.png"):
        assert editor.request("GET", "thumbnail", file=files[name]["id"]).content.startswith(b"\xff\xd8")
    lanes = editor.get("preview", file=files["d.json"]["id"])["timeline"]["lanes"]
    assert lanes == [{"name": "W", "bars": [[0, 0.5]]}]


def test_unfinished_and_damaged_files_are_marked_and_harm_nothing(project, editor):
    webm, mp4 = media.video(), media.video("mp4")
    expected = {
        "Videos/empty.webm": (b"", "incomplete"),
        "Videos/cut.webm": (webm[: len(webm) // 2], "incomplete"),
        "Videos/cut.mp4": (mp4[: len(mp4) // 2], "incomplete"),
        "Videos/playlist.mp4": (b"#EXTM3U\n#EXTINF:1,\nother.webm\n", "incomplete"),
        "Screenshots/empty.png": (b"", "empty"),
        "Screenshots/cut.png": (media.png()[:-20], "damaged"),
        "Screenshots/text.jpg": (b"hello", "damaged"),
        "InputRecordings/bad.json": (RECORDING[:-9], "damaged"),
        "Screenshots/good.png": (media.png(), "ok"),
    }
    for name, (content, _) in expected.items():
        put(project, name, content)
    files = {file["id"].removeprefix("uloop/"): file for file in editor.get("files")["files"]}
    assert {name: file["condition"] for name, file in files.items()} == {name: it[1] for name, it in expected.items()}
    assert not any(file["playable"] for file in files.values())
    for file in files.values():
        assert editor.request("GET", "thumbnail", file=file["id"]).status_code in (200, 404)
        assert editor.get("preview", file=file["id"])["file"]["id"] == file["id"]
    put(project, "Videos/new.webm", b"", age=0)
    assert by_name(editor)["new.webm"]["condition"] == "writing"


def test_a_file_that_stays_unfinished_stops_counting_as_being_written(tmp_path, monkeypatch):
    path = tmp_path / "new.webm"
    path.touch()
    file = OutputFile("id", path.name, "video", 0, 1000.0, str(path), [], None)
    for age, condition in ((0, "writing"), (SETTLED_SECONDS, "incomplete")):
        monkeypatch.setattr(contents, "time", SimpleNamespace(time=lambda age=age: file.modified + age))
        assert contents.facts_of(file).condition == condition


def test_awkward_names_are_served_with_ranges_and_never_as_html(panel, project, editor):
    content = media.video()
    put(project, "Videos/ボス [1] #50% & a,b.webm", content)
    put(project, "HierarchyResults/page.html", b"<script>1</script>")
    put(project, "TestResults/run.xml", b"<html/>")
    files = by_name(editor)
    url = files["ボス [1] #50% & a,b.webm"]["url"]
    replies = [panel.http.get(url, headers={"Range": f"bytes={part}"}) for part in ("0-1", "100-", "99999999-")]
    assert [reply.status_code for reply in replies] == [206, 206, 416]
    assert (replies[0].content, replies[1].content) == (content[:2], content[100:])
    assert replies[0].headers["Content-Type"] == "video/webm"
    for name in ("page.html", "run.xml"):
        headers = panel.http.get(files[name]["url"]).headers
        assert "ml" not in headers["Content-Type"] and headers["Content-Disposition"].startswith("attachment")
    archive = zipfile.ZipFile(io.BytesIO(editor.request("GET", "zip", files=[f["id"] for f in files.values()]).content))
    assert len(archive.namelist()) == 3 and archive.read("uloop/Videos/ボス [1] #50% & a,b.webm") == content


def test_a_video_that_a_page_is_playing_can_be_renamed_and_deleted(panel, project, editor):
    # More than the server buffers, so it still has the file open.
    put(project, "Videos/a.webm", media.video() + bytes(40 << 20))
    with panel.http.stream("GET", by_name(editor)["a.webm"]["url"], headers={"Range": "bytes=0-"}):
        editor.post("rename", file="uloop/Videos/a.webm", name="b")
        editor.post("delete", files=["uloop/Videos/b.webm"])
    assert by_name(editor) == {}


def test_no_name_or_link_reaches_outside(sandbox, project, editor):
    (sandbox / "secret.png").write_bytes(media.png())
    inside = put(project, "Screenshots/a.png", media.png())
    for id in ("uloop/Screenshots/../../../../secret.png", "uloop/../../secret.png", str(sandbox / "secret.png"), ""):
        assert editor.request("GET", "file", file=id).status_code in (400, 404)
        assert editor.refused("POST", "delete", files=[id])["status"] == 404
    for name in ("../b", "..\\b", "a/b", ".hidden", "CON", "a:b", "a\0", " ", "x" * 300):
        assert editor.refused("POST", "rename", file="uloop/Screenshots/a.png", name=name)["code"] == "bad-name"
    if sys.platform != "win32":
        inside.with_name("link.png").symlink_to(sandbox / "secret.png")
        (project / ".uloop/outputs/Videos").symlink_to(sandbox)
        assert list(by_name(editor)) == ["a.png"]
        (project / ".webpanel").symlink_to(sandbox)
        assert editor.refused("POST", "keep", file="uloop/Screenshots/a.png")["status"] == 507
    assert inside.exists() and not (sandbox / "outputs").exists()


def test_a_rename_takes_side_files_along_and_never_overwrites(project, editor):
    folder = put(project, "Videos/a.webm", media.video()).parent
    for name in ("a_frames.json", "b.webm", "c_frames.json"):
        put(project, f"Videos/{name}", name.encode())
    before = names_in(folder)
    for taken in ("b", "c.webm"):
        assert editor.refused("POST", "rename", file="uloop/Videos/a.webm", name=taken)["code"] == "name-taken"
    assert names_in(folder) == before and (folder / "c_frames.json").read_bytes() == b"c_frames.json"
    assert editor.post("rename", file="uloop/Videos/a.webm", name="boss v1.2")["name"] == "boss v1.2.webm"
    assert editor.post("rename", file="uloop/Videos/boss v1.2.webm", name="Boss v1.2.webm")["playable"]
    assert names_in(folder) == ["Boss v1.2.webm", "Boss v1.2_frames.json", "b.webm", "c_frames.json"]


def test_keep_copies_to_a_folder_that_ignores_itself_in_git(project, editor):
    put(project, "Videos/a_frames.json", b"{}")
    kept = []
    # The same name, size and time do not make it the same file.
    for content in (b"one", b"two"):
        os.utime(put(project, "Videos/a.webm", content), (1e9, 1e9))
        kept.append(editor.post("keep", file="uloop/Videos/a.webm"))
    assert [(file["id"], file["keeps"]) for file in kept] == [
        ("panel/Videos/a.webm", None),
        ("panel/Videos/a (2).webm", None),
    ]
    editor.post("rename", file=kept[1]["id"], name="b")
    assert editor.post("keep", file="uloop/Videos/a.webm")["id"] == "panel/Videos/b.webm"
    assert editor.get("preview", file="uloop/Videos/a.webm")["file"]["kept_as"] == "panel/Videos/b.webm"
    assert kept[1]["side_files"] == ["a (2)_frames.json"] and (project / ".webpanel/.gitignore").read_text() == "*\n"


def test_deleted_files_wait_in_the_trash_and_come_back_without_overwriting(project, editor):
    content = media.video()
    folder = put(project, "Videos/a.webm", content).parent
    put(project, "Videos/a_frames.json", b"{}")
    deleted = editor.post("delete", files=["uloop/Videos/a.webm"])["files"]
    assert names_in(folder) == [] and [file["id"] for file in editor.get("trash")["files"]] == deleted
    put(project, "Videos/a.webm", b"newer")
    assert editor.post("restore", files=deleted)["files"] == ["uloop/Videos/a (2).webm"]
    assert names_in(folder) == ["a (2).webm", "a (2)_frames.json", "a.webm"]
    assert (folder / "a (2).webm").read_bytes() == content and editor.get("trash")["files"] == []
    assert editor.refused("POST", "restore", files=deleted)["status"] == 404
    editor.post("delete", files=["uloop/Videos/a.webm"])
    assert len(editor.post("empty-trash")["files"]) == 1 and list(by_name(editor)) == ["a (2).webm"]


def test_an_upload_is_checked_and_overwrites_nothing(project, editor):
    def upload(name, content):
        return editor.request("POST", "upload-recording", name=name, content=base64.b64encode(content).decode())

    windows = b"\xef\xbb\xbf" + RECORDING.replace(b"\n", b"\r\n")
    assert [upload("run.json", windows).json()["name"] for _ in range(2)] == ["run.json", "run (2).json"]
    assert "frames[1].events[0]" in upload("bad", RECORDING.replace(b"key_up", b"key_out")).json()["error"]["message"]
    assert upload("../run.json", RECORDING).status_code == 400
    assert sorted(by_name(editor)) == ["run (2).json", "run.json"]
