"""From the real C# under Mono, through the real panel, to Chromium and back."""

import pytest
from playwright.sync_api import expect

from tests.support.streaming import open_with_streamer
from tests.support.waiting import eventually

RED, GREEN, BLUE = [255, 0, 0], [0, 255, 0], [0, 0, 255]
TOP, BUTTON = (0.5, 0.1), (0.5, 0.6)
COLOUR_AT = """(canvas, [x, y]) => {
    const { data } = canvas.getContext("2d").getImageData(x * canvas.width, y * canvas.height, 1, 1);
    return [...data.slice(0, 3)];
}"""


def shows(view, place, colour):
    def is_close():
        painted = view.picture.evaluate(COLOUR_AT, place)
        return all(abs(found - wanted) < 40 for found, wanted in zip(painted, colour, strict=True))

    return eventually(is_close, 30)


@pytest.mark.parametrize("bridge", ["uloop", "unity-cli", "unity-mcp"])
def test_a_click_reaches_the_game_and_shows_in_the_picture_and_the_log(open_unity, panel, visit, bridge):
    unity = open_with_streamer(open_unity, "mono", bridges=(bridge,), tick=0.1, focused=False, view_size=(640, 360))
    editor = panel.add(unity.project)
    editor.post("stream", on=True)
    view = visit(editor)
    view.shows_picture()
    assert eventually(lambda: editor.get()["stream"]["state"] == "streaming", 30)
    assert editor.get()["stream"]["reasons"] == {}
    assert shows(view, TOP, RED) and shows(view, BUTTON, BLUE)

    view.page.mouse.click(*view.point(*BUTTON))
    assert shows(view, BUTTON, GREEN)
    expect(view.row("Button clicked 1")).to_have_count(1)

    unity.order("reload_in_frame")
    assert shows(view, BUTTON, BLUE)
    editor.post("stream", on=False)
    assert eventually(lambda: unity.order("held") == {})
