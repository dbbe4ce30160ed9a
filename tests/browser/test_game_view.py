"""Game views for two Editors on one page."""

from playwright.sync_api import expect

from tests.support.waiting import eventually

MOUNT = """async id => {
    const { mountGameView } = await import("/static/js/game.js");
    const page = new DOMParser().parseFromString(await (await fetch(`/editors/${id}`)).text(), "text/html");
    const element = document.adoptNode(page.querySelector(".game-view"));
    element.style.gridArea = "1 / 2 / -1";
    document.querySelector("#objects").style.display = "none";
    document.querySelector("main").append(element);
    window.mount = () => (window.mounted = mountGameView(element, id));
    mount();
}"""
REPEATED_IDS = """() => [...document.querySelectorAll("[id]")].map(it => it.id)
    .filter((id, at, ids) => ids.indexOf(id) !== at)"""


def test_each_view_works_its_own_editor_until_it_is_unmounted(panel, open_unity, unity, view):
    other_unity = open_unity("Second")
    other_unity.configure(animate=False)
    other, page = panel.add(other_unity.project), view.page
    other.post("stop")
    page.evaluate(MOUNT, other.id)
    first, second = page.locator(".game-view").all()
    assert page.evaluate(REPEATED_IDS) == []

    second.get_by_role("button", name="Play", exact=True).click()
    expect(second.locator("canvas[data-frame]")).to_be_visible()
    expect(second.locator(".picture-message")).to_be_hidden()
    second.locator("canvas").click()
    expect(second.locator(".input-outcome")).to_contain_text("Click")
    expect(first.locator(".input-outcome")).to_be_empty()
    assert (len(unity.state()["clicks"]), len(other_unity.state()["clicks"])) == (0, 1)

    def hold(own, others):
        return eventually(lambda: (unity.state()["held_keys"], other_unity.state()["held_keys"]) == (own, others))

    first.get_by_role("button", name="Drive").click()
    page.keyboard.down("w")
    assert hold(["W"], [])
    second.get_by_role("button", name="Drive").click()
    page.keyboard.down("a")
    assert hold([], ["A"])

    page.evaluate("mounted.unmount()")
    assert hold([], [])
    second.get_by_role("button", name="Drive").click()
    expect(second.locator(".drive-bar")).to_be_hidden()

    page.evaluate("mount()")
    other.post("stop")
    expect(second.get_by_role("button", name="Play", exact=True)).to_be_visible()
    expect(first.locator(".picture-message")).to_be_hidden()
    expect(view.status).to_have_text("Playing")
