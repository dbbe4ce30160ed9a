"""What the owner and guests are told about links, the controls and Unity."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.test_sharing import join
from tests.support.panel import Guest, Panel


def test_a_new_link_is_in_view_and_a_double_click_ends_only_one(new_page, panel, editor, invite, view):
    for role in ("play", "play", "watch"):
        invite(role)
    expect(view.button("Shared by 3 links")).to_be_visible()
    view.button("Share").click()
    links = view.page.locator(".link")
    expect(links).to_have_count(3)
    view.page.get_by_label("Label").fill("<b>QA</b>")
    view.button("Create link").dblclick(delay=100)
    expect(links.first).to_contain_text("<b>QA</b> · Can watch")
    expect(links.first).to_be_in_viewport(ratio=1)
    expect(links.first).to_contain_text("Nobody is on it now.")
    join(new_page, links.first.get_by_label("Link", exact=True).first.input_value(), "Ana")
    expect(links.first).to_contain_text("On it now: Ana")

    view.button("End this link").dblclick(delay=200)
    expect(links.first).to_contain_text("This link has ended.")
    expect(links.first.get_by_role("textbox")).to_have_count(0)
    assert [link["label"] for link in panel.http.get("/api/shares").json()["shares"]] == ["", "", ""]
    view.page.goto(panel.url)
    expect(view.page.get_by_role("article")).to_contain_text("Shared")


@pytest.mark.parametrize("is_killed", [False, True])
def test_both_are_told_that_a_link_ended_with_the_panel(sandbox, new_page, panel, invite, view, is_killed):
    link = invite("watch").link
    guest = join(new_page, link, "Ana")
    view.button("Share").click()
    dialog = view.page.get_by_role("dialog")
    expect(dialog).to_contain_text("Every link ends when the panel stops")
    expect(dialog).to_contain_text("On it now: Ana")
    if is_killed:
        panel.process.kill()
        panel.process.wait()
        expect(guest.alert).to_contain_text("If it was stopped or restarted, this link has ended")
    else:
        panel.stop()
        expect(guest.alert).to_contain_text("The panel was stopped, so this link has ended.")
    expect(view.button("Copy")).to_be_hidden()

    address = urlsplit(link)
    sharing = ("--share-host", address.hostname, "--share-port", address.port, "--allow-host", "game.test")
    with Panel(sandbox, *sharing, port=panel.port, forked=True) as again:
        expect(dialog).to_contain_text("This link has ended.")
        view.button("Create link").click()
        expect(dialog.get_by_role("button", name="End this link")).to_have_count(1)
        expect(guest.alert).to_contain_text("link has ended. Ask the owner for a new one.")
        again.stop()


def test_the_owner_keeps_the_controls_and_is_told_what_a_guest_pressed(new_page, unity, invite, view):
    script = invite("play")
    guest = join(new_page, script.link, "Ana")
    view.button("Keep the controls").click()
    expect(guest.page.locator("#people")).to_contain_text("Owner keeps the controls")
    expect(guest.button("Pause")).to_be_disabled()
    for command in ("pause", "step", "resume", "stop", "play"):
        assert script.editor.refused("POST", command)["code"] == "no-control"
    view.button("Let go").click()
    guest.button("Pause").click()
    expect(view.alert).to_contain_text("Ana pressed Pause.")
    guest.button("Stop").click()
    expect(view.alert).to_contain_text("Ana pressed Stop.")
    expect(view.page.locator(".picture-message")).to_contain_text("Ana stopped the game.")


def test_a_renamed_file_stays_shared(new_page, editor, invite):
    older = editor.post("rename", file=editor.post("save-screenshot")["id"], name="boss")
    link = invite("watch").link
    assert not editor.post("rename", file=older["id"], name="private")["shared"]
    file = editor.post("save-screenshot")
    for name in ("first", "boss"):
        file = editor.post("rename", file=file["id"], name=name)
        assert file["shared"]
    guest = join(new_page, link, "Ana")
    guest.page.get_by_role("link", name="Files").click()
    expect(guest.button(file["name"])).to_be_visible()
    expect(guest.page.get_by_text("private")).to_have_count(0)


def test_a_guest_gets_no_advice_that_only_the_owner_can_follow(new_page, panel, open_unity):
    unity = open_unity("Other", bridges=["unity-mcp"])
    editor = panel.add(unity.project)
    script = Guest(panel, editor, "watch")
    with script.http:
        page = new_page()
        page.goto(script.link)
        unity.tell("unity-mcp", "dialog", title="Save?", message="Level has changed.", buttons=["Yes"])
        expect(page.locator(".picture-message")).to_contain_text("Unity is waiting for the owner.")
