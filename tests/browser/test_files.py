import zipfile

import pytest
from playwright.sync_api import expect

from tests.support import media
from tests.support.agent import Agent
from tests.support.browser import EditorPage, serious_findings
from tests.support.waiting import eventually

SLIME = "Level/Enemies/Slime"
SEEK = """async (video, seconds) => {
    if (video.readyState < 1) await new Promise(done => video.addEventListener("loadedmetadata", done));
    video.currentTime = seconds ?? video.duration / 2;
    await new Promise(done => video.addEventListener("seeked", done));
    return [video.currentTime, video.duration, video.videoWidth];
}"""


def tiles(page):
    return page.get_by_role("listitem")


def test_record_input_and_video_replay_seek_delete_and_restore(unity, view):
    page = view.page
    page.get_by_label("Video settings").click()
    page.get_by_label("The live picture").check()
    page.get_by_label("Quality").select_option("low")
    view.button("Record video").click()
    view.button("Record input").click()
    expect(view.button("Stop input")).to_be_visible()
    for score in (10, 20):
        view.click(SLIME)
        eventually(lambda score=score: unity.state()["score"] == score)
    view.drag(view.middle_of("Canvas/Seed"), view.middle_of("Canvas/Pot"))
    eventually(lambda: unity.state()["score"] == 25)
    expect(view.button("Stop video")).to_contain_text("·")
    view.button("Stop video").click()
    expect(view.alert).to_contain_text("The video was saved.")
    view.button("Stop input").click()
    expect(view.alert).to_contain_text("The input recording was saved.")
    view.click("Canvas/RestartButton")
    eventually(lambda: unity.state()["score"] == 0)

    view.alert.get_by_role("link", name="Open").last.click()
    expect(page.locator(".lanes")).to_contain_text("Left button")
    view.button("Replay").click()
    eventually(lambda: unity.state()["score"] == 25)
    view.shows_picture()
    expect(page.locator(".replaying")).to_be_hidden()

    [video] = (unity.project / ".webpanel/outputs/Videos").iterdir()
    assert len(media.frame_times(video)) > 2
    page.get_by_role("link", name="Files").click()
    view.button(video.name).click()
    at, duration, width = page.locator("video").evaluate(SEEK)
    assert 0 < at < duration < 600 and width == 854
    view.button("Delete").click()
    expect(tiles(page)).to_have_count(1)
    assert not video.exists()
    view.button("Undo").click()
    expect(tiles(page)).to_have_count(2)
    assert video.exists()


def test_a_report_opens_in_the_panel_and_from_disk_with_the_panel_stopped(tmp_path, new_page, panel, unity, view):
    page = view.page
    view.click(SLIME)
    expect(view.row("Slime took 1 damage")).to_be_visible()
    view.click(SLIME, button="right")
    expect(view.row("NullReferenceException")).to_be_visible()
    view.button("Stop").click()
    view.button("Save last 30 s").click()
    view.button("Add a title and note").click()
    page.get_by_label("Title", exact=True).fill("<b>Slime</b> throws")
    page.get_by_label("Note", exact=True).fill("On a right click")
    view.button("Save").click()
    expect(view.alert).to_contain_text("with its title")
    view.alert.get_by_role("link", name="Open").click()
    view.button("Title and note…").click()
    expect(page.get_by_label("Title", exact=True)).to_have_value("<b>Slime</b> throws")
    expect(page.get_by_label("Note", exact=True)).to_have_value("On a right click")
    view.button("Save").click()
    view.alert.get_by_role("link", name="Open").click()
    page.get_by_role("link", name="Open the report").click()

    def check(viewer):
        expect(viewer.get_by_role("heading", name="<b>Slime</b> throws")).to_be_visible()
        expect(viewer.locator(".timeline")).to_contain_text("Right button")
        assert viewer.locator("video").evaluate(SEEK, 0.01)[2] > 0
        row = viewer.get_by_role("button", name="NullReferenceException")
        row.click()
        logged = float(row.locator("time").text_content().removesuffix(" s"))
        at, duration = viewer.locator("video").evaluate("video => [video.currentTime, video.duration]")
        assert at > 0.02 and abs(at - min(logged, duration)) < 0.1
        expect(row).to_contain_text("Enemy.cs")

    check(page)
    assert serious_findings(page) == []
    page.close()
    panel.stop()
    [report] = (unity.project / ".webpanel/outputs/Reports").iterdir()
    zipfile.ZipFile(report).extractall(tmp_path)
    offline = new_page()
    offline.goto((tmp_path / "index.html").as_uri())
    check(offline)


def test_the_gallery_works_with_unity_closed(tmp_path, new_page, panel, unity, editor):
    unity.close()
    page = new_page()
    view = EditorPage(page)
    page.goto(f"{panel.url}{editor.path}/files?token={panel.token}")
    expect(page.get_by_text("No files yet")).to_be_visible()
    for number in range(70):
        media.put(unity.project, f"Screenshots/shot {number:02}.png", media.png(), age=1000 - number)
    media.put(unity.project, "Videos/敵 #1 [50%].webm", media.video())
    media.put(unity.project, "Videos/cut.mp4", media.video("mp4")[:500])
    expect(page.locator("#gallery")).to_contain_text("72 files")
    expect(tiles(page).filter(has_text="cut.mp4")).to_contain_text("Incomplete")
    eventually(lambda: tiles(page).locator("img").first.evaluate("image => image.naturalWidth"))
    assert serious_findings(page) == []
    view.button("Next").click()
    expect(tiles(page)).to_have_count(12)

    page.get_by_label("Kind").select_option("video")
    page.get_by_label("Search files").fill("敵")
    expect(tiles(page)).to_have_count(1)
    view.button("Keep").click()
    expect(tiles(page)).to_have_count(2)
    expect(page.get_by_text("A copy is kept")).to_have_count(1)
    view.button("敵 #1 [50%].webm").click()
    assert page.locator("video").evaluate(SEEK, 2)[0] == 2
    page.get_by_label("File name").fill("a/b")
    view.button("Rename").click()
    expect(page.get_by_role("dialog")).to_contain_text("A name needs")
    page.get_by_label("File name").fill("敵 2")
    view.button("Rename").click()
    expect(page.get_by_role("heading", name="敵 2.webm")).to_be_visible()
    view.button("Close").click()

    for name in ("敵 2.webm", "敵 #1 [50%].webm"):
        page.get_by_label(f"Select {name}").check()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download as zip").click()
    assert len(zipfile.ZipFile(download.value.path()).namelist()) == 2
    view.button("Delete").click()
    expect(page.get_by_text("No file matches")).to_be_visible()
    view.button("Trash").click()
    view.button("Restore").click()
    expect(tiles(page)).to_have_count(1)
    page.once("dialog", lambda question: question.accept())
    view.button("Empty the trash…").click()
    expect(page.get_by_text("The trash is empty")).to_be_visible()

    upload = tmp_path / "run.json"
    upload.write_bytes(media.editor_recording((0, ("key_down", "W")), (5, ("key_up", "?"))))
    page.locator("#upload-file").set_input_files(upload)
    expect(view.alert).to_contain_text("frames[1].events[0]")
    upload.write_bytes(media.editor_recording((0, ("key_down", "W"))))
    page.locator("#upload-file").set_input_files(upload)
    expect(page.locator(".lanes")).to_contain_text("W")


@pytest.mark.slow
def test_screenshots_someone_elses_video_and_a_looping_replay(unity, editor, view):
    page = view.page
    view.button("Screenshot").click()
    expect(view.alert).to_contain_text("The screenshot was saved.")
    page.get_by_label("More screenshots").click()
    view.button("Screenshot with the grid and targets").click()
    eventually(lambda: editor.get("files")["total"] == 2)

    Agent(unity).call("record-video", Action="start", FrameRate=2)
    expect(view.button("Stop video")).to_contain_text("Someone's video", timeout=40_000)
    unity.reload(0.3)
    expect(view.alert).to_contain_text("ended by a script reload")

    media.put(unity.project, "InputRecordings/a.json", media.editor_recording((0, ("key_down", "A"))))
    editor.post("start-replay", file="uloop/InputRecordings/a.json", loop=True)
    expect(page.locator(".replaying")).to_contain_text("looping")
    eventually(lambda: page.get_by_role("progressbar").evaluate("bar => bar.value"))
    view.button("Stop replay").click()
    expect(view.alert).to_contain_text("The replay was stopped.")
    assert unity.state()["held_keys"] == []
