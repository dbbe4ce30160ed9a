"""Every page fits a phone and a laptop, at its fullest."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.panel import Guest
from tests.support.waiting import eventually

NAME = "The Very Long Adventures of Sky Garden, Remastered"
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
TABS = ["/files", "/tests", "/code", "/debug", "/tools", "/activity", ""]

# What is cut short, sticks out of the screen, or lies over its neighbour in the header.
MISFITS = """width => {
    const shown = selector => [...document.querySelectorAll(selector)].filter(part => part.checkVisibility());
    const cut = shown("html, h1, .state, .tabs, #people, bdi").filter(part => part.scrollWidth > part.clientWidth + 1);
    const outside = shown("html, button, select, input, summary, .button").filter(part => {
        const { left, right } = part.getBoundingClientRect();
        return (left < 0 || right > width) && !part.closest("#lines");
    });
    const header = shown(".top :is(button, select, h1, .pill)").map(part => [part, part.getBoundingClientRect()]);
    const overlap = (a, b) => a.left < b.right - 1 && b.left < a.right - 1
        && a.top < b.bottom - 1 && b.top < a.bottom - 1;
    const covered = header.filter(([, a]) => header.some(([, b]) => a !== b && overlap(a, b))).map(([part]) => part);
    return [...cut, ...outside, ...covered].map(part => part.outerHTML.slice(0, 120));
}"""
TOAST = """async () => {
    const { toast } = await import("/static/js/page.js");
    for (const number of [1, 2]) toast(`Message ${number}. ${"It has a good many words. ".repeat(5)}`);
}"""
IS_CLEAR_OF_MESSAGES = """() => {
    scrollTo(0, document.documentElement.scrollHeight);
    const box = selector => document.querySelector(selector).getBoundingClientRect();
    return box("main").bottom <= box("#messages").top + 1;
}"""


@pytest.mark.slow
@pytest.mark.parametrize(("device", "widths"), [(PHONE, [320, 390]), (LAPTOP, [1366])], ids=["phone", "laptop"])
def test_pages_fit_with_a_long_name_a_guest_recordings_and_messages(open_unity, panel, visit, device, widths):
    editor = panel.add(open_unity(NAME, bridges=["uloop", "unity-mcp"]).project)
    view = visit(editor, **device)
    page, guest = view.page, Guest(panel, editor, "play")
    view.shows_picture()
    view.button("Record input").click()
    view.button("Record video").click()
    expect(page.locator("button.recording")).to_have_count(2)
    expect(view.button("Save last 30 s").get_by_text("Save last 30 s")).to_be_visible()
    with guest.http, guest.socket(editor.path, max_queue=None) as socket:
        socket.send('{"type": "name", "name": "Alexandria Montgomery"}')
        for path in ["/", "/diagnose", *(editor.path + tab for tab in TABS)]:
            page.goto(panel.url + path)
            if path.startswith(editor.path):
                expect(page.locator("#people")).to_contain_text("Montgomery")
            page.evaluate(TOAST)
            for width in widths:
                page.set_viewport_size({**device["viewport"], "width": width})
                assert page.evaluate(MISFITS, width) == [], (path, width)
                eventually(lambda: page.evaluate(IS_CLEAR_OF_MESSAGES))


def test_a_slow_pictures_cause_has_one_line_and_neither_it_nor_a_message_moves_the_picture(unity, visit, editor):
    unity.configure(animate=True, tick=0.1)
    view = visit(editor, **LAPTOP)
    view.shows_picture()
    area, cause = view.page.locator(".picture-area"), view.page.locator(".picture-cause")
    before = area.bounding_box()
    expect(cause).to_contain_text("Polite")
    assert cause.bounding_box()["height"] < 28
    view.page.evaluate(TOAST)
    eventually(lambda: view.page.evaluate(IS_CLEAR_OF_MESSAGES))
    assert area.bounding_box() == before


def test_a_number_keeps_its_digits_after_an_edit_and_when_read_again(open_unity, panel, visit):
    view = visit(panel.add(open_unity(bridges=["unity-mcp"]).project), **LAPTOP)
    view.item("Player").click()
    field = view.inspector.get_by_label("LocalScale x")
    for typed in ["16777216", "1234.567", "-4.5e-8", "0.00004"]:
        field.fill(typed)
        field.press("Enter")
        expect(field).to_have_attribute("aria-invalid", "false")
        expect(field).to_have_value(typed)
        view.button("Read the values again").click()
        expect(field).not_to_have_attribute("aria-invalid", "false")
        expect(field).to_have_value(typed)
        assert field.evaluate("field => field.scrollWidth <= field.clientWidth + 1")
