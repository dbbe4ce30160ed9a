from playwright.sync_api import expect

from tests.support.browser import EditorPage, drop_sockets_later
from tests.support.panel import Panel
from tests.support.waiting import eventually


def test_a_dropped_socket_releases_its_keys_and_resumes_the_log(new_page, panel, unity, editor):
    view = EditorPage(new_page())
    drop = drop_sockets_later(view.page)
    view.page.goto(f"{panel.url}{editor.path}?token={panel.token}")
    view.button("Drive").click()
    view.shows_picture()
    view.page.keyboard.down("s")
    expect(view.row("Key S")).to_be_visible()
    assert unity.state()["held_keys"] == ["S"]
    before = view.rows()

    drop()
    unity.log("same", count=2)
    eventually(lambda: unity.state()["held_keys"] == [])
    unity.log("the end")
    expect(view.row("the end")).to_be_visible()
    assert view.rows() == [*before, "same", "same", "the end"]
    view.page.keyboard.up("s")
    view.page.keyboard.down("s")
    eventually(lambda: unity.state()["held_keys"] == ["S"])


def test_the_page_outlives_a_restart_of_the_panel(sandbox, panel, unity, view):
    expect(view.row("Player ready")).to_be_visible()
    before = view.rows()
    panel.stop()
    expect(view.alert).to_contain_text("This page reconnects by itself")
    view.page.mouse.click(*view.point(0.5, 0.2))
    expect(view.outcome).to_contain_text("not sent")
    view.button("Stop").click()
    expect(view.alert.get_by_role("button", name="Dismiss")).to_be_visible()
    expect(view.alert).to_contain_text("This page reconnects by itself")

    unity.log("while away")
    with Panel(sandbox, port=panel.port, forked=True) as again:
        expect(view.row("while away")).to_be_visible()
        assert view.rows() == [*before, "while away"]
        expect(view.alert).to_have_text("", use_inner_text=True)
        view.click("Level/Enemies/Slime")
        expect(view.row("Slime took 1 damage")).to_be_visible()
        assert len(unity.state()["clicks"]) == 1 and unity.state()["playing"]
        again.stop()
        assert again.stderr() == ""


def test_someone_who_is_signed_out_is_told_how_to_sign_in(panel, editor, view):
    page = view.page
    page.evaluate("localStorage.clear()")
    page.reload()
    expect(view.alert).to_contain_text("You are not signed in. Open the link that webpanel printed")
    page.context.clear_cookies()
    page.reload()
    expect(page.get_by_role("heading")).to_have_text("Sign in with your link")
    page.goto(f"{panel.url}/editors/gone?token={panel.token}")
    expect(page.get_by_role("heading")).to_have_text("Not found")
    page.get_by_role("link", name="Back to the panel").click()
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_role("article")).to_contain_text("Stopped")
