"""What guests see and may do."""

import io
import json
import os
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import httpx
import pytest
from PIL import Image

from tests.support import media
from tests.support.panel import Guest
from tests.support.waiting import eventually
from webpanel.actions import ACTIONS


@pytest.fixture
def unity(open_unity):
    return open_unity("Ana's R&D ゲーム")


def test_no_path_token_or_other_editor_reaches_a_guest(sandbox, panel, open_unity, unity, editor, invite):
    other = panel.add(open_unity("Secret Sequel").project)
    watcher, player = invite("watch"), invite("play")
    windows_style = str(unity.project).replace("/", "\\").upper()
    unity.log(f"Saved {unity.project}/a.dat {panel.link} {watcher.token}", stack=f"at {windows_style}\\A.cs:1")
    unity.log(f"Join at {player.link}")
    editor.messages()
    with player.editor.viewer() as viewer:
        viewer.frame()
        viewer.live.send('{"type": "console", "after": 0}')
        seen = [json.dumps(viewer.receive(kind), ensure_ascii=False) for kind in ("status", "rows")]
        editor.post("save-screenshot")
        unity.log(f"Watch at {watcher.link}")
        report = player.editor.post("save-report", title=str(unity.project))
    unity.configure(compile_errors=[{"Message": "; expected", "File": f"{unity.project}/Assets/A.cs"}])
    player.editor.post("stop")
    seen.append(player.editor.request("POST", "play").text)
    pages = ["", "/files", f"/report?file={report['id'].replace('&', '%26')}", "/fragments/files", "/nothing"]
    actions = ["", "/logs", "/log-file", "/log-file?format=jsonl", "/files", "/hierarchy", "/takes"]
    paths = ["/api/editors", *(editor.path + page for page in pages), *(f"/api{editor.path}{it}" for it in actions)]
    seen += [player.http.get(path).text for path in paths]
    archive = zipfile.ZipFile(io.BytesIO(player.http.get(report["url"]).content))
    seen += [*archive.namelist(), *(archive.read(name).decode(errors="replace") for name in archive.namelist())]

    everything = "\n".join(seen).lower()
    assert "saved [project]/a.dat" in everything and "; expected" in everything
    for secret in (sandbox.name, panel.token, watcher.token, player.token, "Secret Sequel", other.id):
        assert secret.lower() not in everything, secret
    assert player.http.get(f"/api{other.path}").status_code == player.http.get(other.path).status_code == 404
    assert player.editor.messages(q=sandbox.name, stacks=True) == [] and editor.messages(q=sandbox.name)
    assert watcher.editor.messages(q=player.token[:8]) == [] and editor.messages(q=player.token[:8])
    assert player.editor.refused("GET", "logs", q="^Saved", regex=True)["status"] == 403


def test_a_dialogs_text_is_for_the_owner(panel, open_unity):
    unity = open_unity(bridges=["unity-mcp"])
    editor = panel.add(unity.project)
    guest = Guest(panel, editor, "play")
    unity.tell("unity-mcp", "dialog", title="Save?", message="SecretBoss.unity has changed.", buttons=["Yes"])
    assert "SecretBoss" in editor.reaches("blocked")["dialog"]["message"]
    with closing(guest.http), guest.editor.viewer() as viewer:
        seen = [viewer.receive("status"), guest.editor.get(), guest.editor.refused("POST", "stop")]
        assert "SecretBoss" not in f"{seen} {guest.http.get('/api/editors').text} {guest.http.get(editor.path).text}"


def test_guests_get_the_games_new_files_and_marked_ones(unity, editor, invite):
    old = "uloop/Screenshots/Rendering_20260101_000000_000.png"
    media.put(unity.project, old.removeprefix("uloop/"), media.png())
    guest = invite("watch")
    for name in (
        "Screenshots/Rendering_20270101_000000_000.png",
        "Screenshots/Inspector_20270101_000000_000.png",
        "Screenshots/renamed.png",
        "Videos/gameview_20270101_000000.webm",
        "Videos/gameview_20270101_000000_frames.json",
        "Videos/window_20270101_000000.webm",
        "HierarchyResults/hierarchy.json",
        "TestResults/run.xml",
    ):
        media.put(unity.project, name, media.png(color="blue"), age=0)
    window = "uloop/Screenshots/Inspector_20270101_000000_000.png"
    for file in (old, window):
        editor.post("keep", file=file)

    def shown():
        return sorted(file["name"] for file in guest.editor.get("files")["files"])

    assert shown() == ["Rendering_20270101_000000_000.png", "gameview_20270101_000000.webm"]
    for action in ("file", "thumbnail", "preview", "report-video"):
        assert guest.editor.refused("GET", action, file=old) == guest.editor.refused("GET", action, file="uloop/a/b")
    assert guest.editor.refused("GET", "zip", files=[window])["status"] == 404
    video = guest.editor.request("GET", "zip", files=["uloop/Videos/gameview_20270101_000000.webm"])
    assert len(zipfile.ZipFile(io.BytesIO(video.content)).namelist()) == 1
    assert editor.refused("POST", "share-file", file=window)["code"] == "refused"
    editor.post("share-file", file=old)
    assert guest.editor.request("GET", "file", file=old).content == media.png()
    editor.post("share-file", file=old, shared=False)
    assert len(shown()) == 2


def gets(guest, file):
    return guest.request("GET", "file", file=file).is_success


def test_show_to_guests_says_and_decides_what_they_get(editor, invite):
    assert not editor.post("save-screenshot")["shared"]
    guest = invite("watch").editor
    made = editor.post("save-screenshot")
    assert made["shared"] and gets(guest, made["id"])
    assert not editor.post("share-file", file=made["id"], shared=False)["shared"] and not gets(guest, made["id"])
    report = editor.post("save-report")["id"]
    editor.post("share-file", file=report, shared=False)
    report = editor.post("rename", file=report, name="mine")["id"]
    editor.post("retitle-report", file=report, title="Still hidden")
    assert guest.get("files")["files"] == []
    assert editor.post("share-file", file=made["id"])["shared"] and gets(guest, made["id"])


def test_typed_text_is_shown_in_the_preview_and_shared_only_when_asked(unity, editor, invite):
    guest = invite("watch").editor
    content = json.loads(media.editor_recording(total=0))
    typed = [{"time": 0, "input": {"kind": "text", "text": "hunter2"}}]
    content["metadata"]["webpanel"] = {"version": 1, "gameViewWidth": 16, "gameViewHeight": 9, "inputs": typed}
    media.put(unity.project, "InputRecordings/typed.json", json.dumps(content).encode(), age=0)
    media.put(unity.project, "InputRecordings/cut.json", json.dumps(content).encode()[:-3], age=0)
    file = "uloop/InputRecordings/typed.json"
    preview = editor.get("preview", file=file)
    assert [lane["name"] for lane in preview["timeline"]["lanes"]] == ["Typed text"]
    assert preview["file"]["shared"] is False and guest.get("files")["files"] == [] and not gets(guest, file)
    editor.post("share-file", file=file)
    assert gets(guest, file)


@pytest.mark.parametrize("source", ["live", "unity"])
def test_guests_get_nothing_that_began_before_their_link(editor, invite, source):
    first = invite("watch").editor
    editor.post("start-recording")
    editor.post("start-video", source=source, quality="low", fps=5)
    editor.input("key", code="KeyW")
    second = invite("watch").editor
    editor.input("key", code="KeyD")
    made = [editor.post("stop-video")["file"], editor.post("stop-recording")["file"], editor.post("save-report")["id"]]
    assert [gets(first, file) for file in made] == [True] * 3 and second.get("files")["files"] == []


def test_a_guests_recordings_end_with_their_link(panel, editor, invite):
    guest = invite("play")
    guest.editor.post("start-recording")
    guest.editor.post("start-video", quality="low", fps=5)
    guest.editor.input("key", code="KeyW")
    panel.http.delete(f"/api/shares/{guest.id}")
    eventually(lambda: not any(take["active"] for take in editor.get("takes").values()))
    assert all(editor.get("takes")[take]["message"].endswith("when its link ended.") for take in ("video", "input"))


def test_a_guests_replay_does_not_start_once_the_owner_has_taken_over(unity, editor, invite):
    media.put(unity.project, "InputRecordings/a.json", media.editor_recording((0, ("key_down", "A"))))
    file = editor.post("share-file", file="uloop/InputRecordings/a.json")["id"]
    guest = invite("play").editor
    unity.configure(tick=2)
    with ThreadPoolExecutor() as pool:
        starting = pool.submit(guest.request, "POST", "start-replay", file=file, loop=True)
        eventually(lambda: any(person["has_controls"] for person in editor.get("people")["people"]))
        editor.post("take-control")
        unity.configure(tick=0.01)
        assert starting.result().is_success or starting.result().json()["error"]["code"] == "no-control"
    eventually(lambda: not editor.get("takes")["replay"]["active"] and not unity.state()["replaying"])


def test_a_links_files_stay_within_its_quota(unity, editor, invite):
    guest = invite("play").editor
    made = guest.post("save-screenshot")
    assert guest.post("start-video", source="unity")["active"] and not unity.state()["recording"]
    guest.post("stop-video")
    with (unity.project / ".webpanel/outputs/Screenshots" / made["name"]).open("r+b") as file:
        file.truncate(500_000_000)
    eventually(lambda: guest.get("files")["all"]["bytes"] > 500_000_000, 30)
    for action in ("save-screenshot", "start-video", "start-recording", "save-report"):
        assert guest.refused("POST", action)["code"] == "quota"
    editor.post("start-video", fps=2)
    assert (
        guest.refused("POST", "stop-video")["status"]
        == guest.refused("POST", "stop-video", theirs=True)["status"]
        == 403
    )
    editor.post("delete", files=[made["id"]])
    assert guest.post("save-screenshot")["size"]


def test_guests_release_no_pause_but_the_panels_and_save_no_scene(unity, editor, invite):
    guest = invite("play").editor
    for command in ("pause", "step", "resume"):
        guest.post(command)
    unity.set_paused(True)
    for command in ("resume", "step", "stop"):
        assert "pause point" in guest.refused("POST", command)["message"]
    assert guest.post("play")["paused"] and guest.post("pause")["paused"] and guest.refused("POST", "resume")
    editor.post("stop")
    unity.configure(saves_on_play=True, dirty_scene=True)
    editor.get("tools")
    assert guest.refused("POST", "play")["code"] == "would-save-scenes"
    assert guest.refused("POST", "play", save_scenes=True)["status"] == 403 and unity.state()["scenes_saved"] == 0


def test_guests_reads_share_one_cache_and_one_limit(unity, editor, invite):
    def start_and_stop_video():
        guests[0].request("GET", "takes")
        if (reply := guests[1].request("POST", "start-video", fps=1, quality="low")).is_success:
            guests[1].post("stop-video")
        return reply.text

    guests = [invite("watch").editor, invite("play").editor]
    assert guests[0].get("hierarchy") == guests[1].get("hierarchy")
    assert guests[0].post("tree", refresh=True)["rows"] and len(unity.calls("get-hierarchy")) == 1
    for guest in guests * 10:
        assert guest.get("object", path="Player")["components"]
    assert len(unity.calls("find-game-objects")) < 10
    eventually(lambda: guests[0].request("GET", "targets").status_code == 429, 60, interval=0)
    eventually(lambda: "questions to Unity" in start_and_stop_video(), interval=0)
    editor.post("pace", pace="hands-off")
    assert guests[1].refused("GET", "screenshot")["code"] == "hands-off" and editor.get("targets")


def test_one_person_has_the_controls_and_a_handover_releases_their_keys(unity, editor, invite):
    ana, ben = invite("play").editor, invite("play").editor
    with ana.viewer() as playing, editor.viewer() as owner:
        playing.live.send(json.dumps({"type": "name", "name": " Ana\u202e "}))
        playing.input(kind="key", code="KeyW", action="down")
        assert ben.refused("POST", "input", kind="key", code="KeyA")["message"].startswith("Ana has the controls")
        assert ben.refused("POST", "take-control")["code"] == "no-control"
        playing.input(kind="click", x=0.5, y=0.15)
        assert owner.receive("click") == {"type": "click", "name": "Ana", "x": 0.5, "y": 0.15}
        assert "Ana: Key W" in editor.markers()

        editor.input("key", code="KeyD")
        assert unity.state()["held_keys"] == []
        assert playing.input(kind="key", code="KeyW", action="down")["error"]["code"] == "no-control"
        people = [
            (person["name"], person["has_controls"], person["is_you"]) for person in editor.get("people")["people"]
        ]
        assert people == [("Owner", True, True), ("Ana", False, False)]
        editor.post("release-control")
        assert "error" not in playing.input(kind="key", code="KeyA", action="down")
    eventually(lambda: ben.request("POST", "take-control").is_success, interval=0.5)
    eventually(lambda: unity.state()["held_keys"] == [])


def test_guests_share_one_jpeg_and_a_stalled_one_gets_the_newest(unity, editor, invite):
    guest = invite("watch").editor
    with (
        guest.viewer() as stalled,
        guest.viewer() as first,
        guest.viewer(9999, 9999) as second,
        editor.viewer() as owner,
    ):
        stalled.frame(painted=False)
        frames = [{}, {}]
        for _ in range(15):
            for viewer, seen in zip((first, second), frames, strict=True):
                header, image = viewer.frame()
                seen[header["id"]] = image
        both = frames[0].keys() & frames[1].keys()
        assert both and all(frames[0][id] == frames[1][id] for id in both)
        assert (Image.open(io.BytesIO(image)).format, Image.open(io.BytesIO(image)).width <= 1281) == ("JPEG", True)
        assert owner.frame()[1].startswith(b"\x89PNG")
        stalled.picture.send('{"type": "painted"}')
        assert stalled.frame()[0]["id"] >= max(frames[0])


def test_a_guests_replay_outlasts_a_change_of_page_and_the_owners_recording_is_not_theirs(unity, editor, invite):
    guest = invite("play").editor
    editor.post("start-recording")
    editor.input("key", code="KeyD")
    assert guest.refused("POST", "stop-recording")["status"] == 403
    file = editor.post("stop-recording")["file"]
    editor.post("release-control")
    with guest.viewer() as viewer:
        viewer.receive("status")
        guest.post("start-replay", file=file, loop=True)
    eventually(lambda: len(unity.calls("simulate-keyboard")) > 6)
    editor.post("take-control")
    eventually(lambda: not editor.get("takes")["replay"]["active"])


def test_stalled_downloads_are_bounded_and_end_with_the_link(panel, unity, invite):
    guest, other = invite("watch"), invite("watch")
    path = media.put(unity.project, "Videos/gameview_20270101_000000.webm", b"", age=0)
    os.truncate(path, 200 << 20)
    [file] = guest.editor.get("files")["files"]
    with ExitStack() as stack:
        replies = [stack.enter_context(guest.http.stream("GET", file["url"])) for _ in range(6)]
        assert [reply.status_code for reply in replies] == [200] * 4 + [429] * 2
        assert other.http.get(file["url"], headers={"Range": "bytes=0-9"}).status_code == 206
        panel.http.delete(f"/api/shares/{guest.id}")
        with pytest.raises(httpx.RemoteProtocolError):
            replies[0].read()


def test_with_hands_off_no_read_by_a_guest_reaches_unity(unity, editor, invite):
    guest = invite("play").editor
    editor.post("pace", pace="hands-off")
    editor.get("logs")

    def reads():
        return [call for call in unity.calls(console_snippet=True) if "status" not in call["method"]]

    before = len(reads())
    given = {"probe": {"x": 0.5, "y": 0.5}, "object": {"path": "Player"}}
    codes = {
        name: guest.request(action.method, name, **given.get(name, {})).json().get("error", {}).get("code")
        for name, action in ACTIONS.items()
        if action.only_reads and name != "log-file"
    }
    assert reads()[before:] == []
    assert {codes[name] for name in ("screenshot", "targets", "probe", "object", "save-screenshot")} == {"hands-off"}
