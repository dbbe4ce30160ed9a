"""The Files page keeps the user's place, and acts only on what it shows."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support import media
from tests.support.browser import EditorPage
from tests.support.waiting import eventually

REPORT = Path(__file__).parents[1] / "outputs/version_1/report.zip"


@pytest.fixture
def files(new_page, panel, unity, editor):
    unity.close()
    page = new_page()
    page.goto(f"{panel.url}{editor.path}/files?token={panel.token}")
    return EditorPage(page)


def put_shots(unity, count):
    for number in range(count):
        media.put(unity.project, f"Screenshots/{number:02}.png", media.png(), age=100 + number)


def test_the_list_keeps_its_place(unity, files):
    page, scroller = files.page, files.page.locator("#gallery-scroller")
    put_shots(unity, 70)
    expect(page.locator("#gallery")).to_contain_text("70 files")
    page.get_by_label("Select 30.png").check()
    place = scroller.evaluate("list => list.scrollTop")
    media.put(unity.project, "Videos/growing.webm", b"x")
    expect(page.locator("#gallery")).to_contain_text("71 files")
    expect(page.get_by_label("Select 30.png")).to_be_focused()
    files.button("Delete").click()
    expect(page.locator("#gallery")).to_contain_text("70 files")
    assert scroller.evaluate("list => list.scrollTop") == place > 0


def test_only_what_is_listed_is_selected(unity, editor, files):
    page, selected = files.page, files.page.locator("#chosen")
    put_shots(unity, 3)
    for name in ("00.png", "01.png"):
        page.get_by_label(f"Select {name}").check()
    files.button("00.png").click()
    page.get_by_label("File name").fill("boss")
    files.button("Rename").click()
    expect(page.get_by_label("Select boss.png")).to_be_checked()
    files.button("Close").click()
    expect(selected).to_contain_text("2 files selected")
    page.get_by_label("Search files").fill("boss")
    expect(selected).to_contain_text("1 file selected")
    files.button("Delete").click()
    expect(page.get_by_text("No file matches")).to_be_visible()
    assert [file["name"] for file in editor.get("trash")["files"]] == ["boss.png"]

    files.button("Trash").click()
    expect(page.get_by_role("listitem")).to_contain_text("Deleted ")
    eventually(lambda: page.locator(".tile img").evaluate("image => image.naturalWidth"))
    page.get_by_label("Select boss.png").check()
    page.once("dialog", lambda question: question.accept())
    files.button("Empty the trash…").click()
    expect(selected).to_be_hidden()


def test_a_report_is_found_by_its_title(unity, editor, files):
    (folder := unity.project / ".webpanel/outputs/Reports").mkdir(parents=True)
    shutil.copy(REPORT, folder)
    put_shots(unity, 1)
    for title in ("Gate sticks", "Gate stinks"):
        editor.post("retitle-report", file="panel/Reports/report.zip", title=title)
        files.page.get_by_label("Search files").fill(title.upper())
        expect(files.page.locator(".tile > .name")).to_have_text([title])


def test_a_video_plays_on_through_a_rename_and_is_kept_once(unity, editor, files):
    page, video = files.page, files.page.locator("video")
    media.put(unity.project, "Videos/a.webm", media.video())
    files.button("a.webm").click()
    eventually(lambda: video.evaluate("video => video.readyState"))
    video.evaluate("video => video.currentTime = 2")
    for name, shown in [("a/b", "A name needs"), ("b", "b.webm")]:
        page.get_by_label("File name").fill(name)
        files.button("Rename").click()
        expect(page.get_by_role("dialog")).to_contain_text(shown)
        eventually(lambda: video.evaluate("video => video.readyState > 1 && video.currentTime") == 2)
    files.button("Close").click()
    files.button("Keep").dblclick(delay=100)
    expect(page.get_by_text("A copy is kept", exact=True)).to_be_visible()
    expect(files.button("Keep")).to_be_hidden()
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert editor.get("files")["total"] == 2


def test_an_upload_of_another_kind_is_named_with_what_is_wanted(files):
    for name, content in [("shot.png", media.png()), ("report.zip", REPORT.read_bytes())]:
        files.page.locator("#upload-file").set_input_files({"name": name, "mimeType": "", "buffer": content})
        expect(files.alert).to_contain_text(f"{name} is not a valid input recording: it must be a JSON file")
