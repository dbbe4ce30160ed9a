import pytest
from hypothesis import given
from hypothesis import strategies as st

from webpanel.bridges.errors import BadReply
from webpanel.bridges.uloop.picture import UloopScreenshot, geometry_of

fractions = st.floats(0, 1)


def shot(width, height, offset, scale):
    return UloopScreenshot(
        width=round(width * scale),
        height=round(height * scale),
        resolution_scale=scale,
        image_to_input_offset_y=offset,
        game_view_width=width,
        game_view_height=height + offset,
    )


@given(st.integers(64, 7680), st.integers(64, 4320), st.integers(0, 400), st.floats(0.1, 1), fractions, fractions)
def test_a_point_lands_within_a_game_pixel_at_any_scale(width, height, offset, scale, x, y):
    geometry = geometry_of(shot(width, height, offset, scale))
    game_x, game_y = geometry.pixel(x, y)
    assert (game_x, game_y) == pytest.approx((x * width, y * height + offset), abs=0.51)
    assert game_x < width and offset <= game_y < height + offset
    assert geometry.fraction(game_x, game_y) == pytest.approx((x, y), abs=1 / 64)


def test_the_offset_is_added_after_scaling():
    assert geometry_of(shot(1768, 1080, 303, 0.5)).pixel(400 / 884, 200 / 540) == pytest.approx((800, 703))


def test_a_texture_narrower_than_the_view_is_mapped_by_its_own_size():
    narrow = UloopScreenshot(width=500, height=300, resolution_scale=0.5, game_view_width=1200, game_view_height=600)
    assert geometry_of(narrow).pixel(0.5, 0.5) == (500, 300)


def test_a_window_capture_has_no_game_coordinates():
    with pytest.raises(BadReply):
        geometry_of(UloopScreenshot(width=10, height=10, image_coordinate_system="top-left-window"))
