import io

import pytest
from PIL import Image, ImageDraw, ImageOps

from webpanel.core.errors import Failure
from webpanel.discovery.play_check.likeness import COLOUR_FAULTS, colour, orientation, small
from webpanel.discovery.play_check.steps import Unclear


def landscape(*, ui=False):
    image = Image.new("RGB", (640, 360), (120, 170, 230))
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 240, 640, 360), (50, 100, 30))
    if ui:
        draw.rectangle((20, 20, 200, 70), "white")
    return image


def verdict(judge, streamed, captured):
    def sent(image, kind):
        image.save(file := io.BytesIO(), kind)
        return small(file.getvalue())

    try:
        judge(sent(streamed, "JPEG"), sent(captured, "PNG"))
    except Failure as failure:
        return "unclear" if isinstance(failure, Unclear) else str(failure)
    return "ok"


def test_ui_that_the_capture_lacks_does_not_matter():
    assert [verdict(judge, landscape(ui=True), landscape()) for judge in (orientation, colour)] == ["ok", "ok"]


def test_a_flipped_stream_is_a_fault_of_orientation_alone():
    flipped = ImageOps.flip(landscape(ui=True))
    assert "upside down" in verdict(orientation, flipped, landscape())
    assert verdict(colour, flipped, landscape()) == "ok"


@pytest.mark.parametrize("fault", COLOUR_FAULTS)
def test_a_wrong_colour_is_named(fault):
    spoiled = COLOUR_FAULTS[fault](landscape(ui=True))
    assert fault in verdict(colour, spoiled, landscape())
    assert "upside down" not in verdict(orientation, spoiled, landscape())


@pytest.mark.parametrize("judge", [orientation, colour])
def test_it_says_when_it_cannot_tell(judge):
    black, other = Image.new("RGB", (640, 360)), landscape().rotate(90).point(lambda value: 255 - value)
    assert verdict(judge, black, black) == verdict(judge, other, landscape()) == "unclear"
