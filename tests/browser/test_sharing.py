from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.browser import PHONE, EditorPage, serious_findings
from tests.support.waiting import eventually

SLIME = "Level/Enemies/Slime"


def join(new_page, link, name, **options):
    """On an origin that is no secure context, as on a real LAN."""
    guest = EditorPage(new_page(**options))
    guest.page.goto(link.replace(urlsplit(link).hostname, "game.test"))
    guest.shows_picture()
    assert not guest.page.evaluate("isSecureContext") and "token" not in guest.page.url and "#" not in guest.page.url
    guest.page.get_by_label("Your name").fill(name)
    guest.button("Join").click()
    return guest


def test_the_owner_and_a_phone_pass_the_controls_back_and_forth(new_page, unity, view):
    owner = view
    owner.button("Share").click()
    dialog = owner.page.get_by_role("dialog")
    expect(dialog).to_contain_text("Guests never see source code")
    dialog.get_by_label("Also sends input").check()
    owner.button("Create link").click()
    expect(dialog.locator("svg.segno")).to_be_visible()
    assert serious_findings(owner.page) == []
    link = dialog.get_by_label("Link", exact=True).first.input_value()
    owner.button("Close").click()

    guest = join(new_page, link, "<i>Ana</i>", **PHONE)
    people = owner.page.locator("#people")
    expect(people).to_contain_text("<i>Ana</i>")
    guest.page.touchscreen.tap(*guest.middle_of(SLIME))
    expect(owner.page.locator(".click-mark")).to_have_text("<i>Ana</i>")
    expect(people).to_contain_text("<i>Ana</i> has the controls")
    expect(guest.row("Slime took 1 damage")).to_be_visible()

    guest.button("Drive").tap()
    key = guest.button("A").bounding_box()
    guest.touch("Start", (key["x"] + 10, key["y"] + 10))
    eventually(lambda: unity.state()["held_keys"] == ["A"])
    owner.button("Take the controls").click()
    eventually(lambda: unity.state()["held_keys"] == [])
    guest.touch("End")
    # Held, so that the controls cannot lapse meanwhile.
    owner.button("Drive").click()
    owner.page.keyboard.down("q")
    eventually(lambda: unity.state()["held_keys"] == ["Q"])
    guest.page.touchscreen.tap(*guest.middle_of(SLIME))
    expect(guest.outcome).to_contain_text("Owner has the controls")
    owner.button("Let go").click()
    expect(guest.button("Take the controls")).to_be_visible()
    guest.page.touchscreen.tap(*guest.middle_of(SLIME))
    eventually(lambda: unity.state()["score"] == 20)
    assert unity.state()["held_keys"] == [] and serious_findings(guest.page) == []

    owner.button("Stop").click()
    expect(guest.page.locator(".picture-message")).to_contain_text("The owner stopped the game.")
    unity.configure(reload_seconds=2)
    guest.button("Play").tap()
    expect(owner.page.locator(".picture-message")).to_contain_text("<i>Ana</i> pressed Play.")
    expect(guest.status).to_have_text("Playing")

    owner.button("Share").click()
    owner.button("End this link").click()
    expect(guest.alert).to_contain_text("The owner has ended this link.")
    expect(people).to_be_hidden()


def test_a_watcher_inspects_copies_and_downloads_but_changes_nothing(new_page, unity, editor, invite):
    unity.log("Boom", level="Error", stack="Enemy.Chase () (at Assets/Scripts/Enemy.cs:34)")
    guest = join(new_page, invite("watch").link, "Ben")
    page = guest.page
    for control in ("Stop", "Click", "Drive", "Screenshot", "Save last 30 s", "Share", "Take the controls"):
        expect(guest.button(control)).to_be_hidden()
    guest.click(SLIME)
    expect(guest.inspector).to_contain_text("Health")
    assert unity.state()["clicks"] == []

    guest.row("Boom").click()
    expect(guest.row("Boom")).to_contain_text("Enemy.cs:34")
    expect(page.locator(".place")).to_have_count(0)
    guest.button("Copy").click()
    page.get_by_label("Search objects").press("ControlOrMeta+v")
    expect(page.get_by_label("Search objects")).to_have_value("Boom Enemy.Chase () (at Assets/Scripts/Enemy.cs:34)")

    unity.set_playing(False)
    expect(page.locator(".picture-message")).to_contain_text("stopped in Unity")
    editor.post("play")
    shot = editor.post("save-screenshot")
    page.get_by_role("link", name="Files").click()
    guest.button(shot["name"]).click()
    expect(guest.button("Delete")).to_be_hidden()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download", exact=True).click()
    assert download.value.suggested_filename == shot["name"]
    expect(page.locator("#people")).to_contain_text("Ben (you)")
