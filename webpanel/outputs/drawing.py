"""The grid and the targets on a screenshot, and notices for videos."""

import io
from contextlib import suppress

from PIL import Image, ImageDraw, ImageFont

from webpanel.bridges.model import Capture, Target

GRID_COLUMNS = 8
INKS = {"ui": "#c9adff", "collider": "#5eead4"}
# Pillow's own font has Latin letters only. These come with Windows, macOS and most Linux desktops.
WIDE_FONTS = ("msgothic.ttc", "Hiragino Sans GB.ttc", "NotoSansCJK-Regular.ttc")


def with_overlay(capture: Capture, targets: list[Target]) -> bytes:
    image = Image.open(io.BytesIO(capture.png)).convert("RGB")
    draw, (width, height), game = ImageDraw.Draw(image, "RGBA"), image.size, capture.geometry
    unit = max(1, round(max(width, height) / 960))
    font = _font(9 * unit, latin=all(target.name.isascii() for target in targets))

    def line(pixel: int, start: tuple[float, float], end: tuple[float, float]) -> None:
        draw.line([start, end], "#ffffff60", unit)
        draw.text(
            (start[0] + 3 * unit, start[1] + unit), str(pixel), "white", font, stroke_width=1, stroke_fill="black"
        )

    step = max(10, round(max(game.width, game.height) / GRID_COLUMNS / 10) * 10)
    for x in range(step, int(game.width), step):
        line(x, (x / game.width * width, 0), (x / game.width * width, height))
    for y in range((int(game.top) // step + 1) * step, int(game.top + game.height), step):
        row = game.fraction(0, y)[1] * height
        line(y, (0, row), (width, row))
    for target in reversed(targets):
        box, ink, name = target.bounds, INKS[target.kind], " ".join(target.name.split())
        left, top = box.x * width, box.y * height
        draw.rectangle((left, top, left + abs(box.width) * width, top + abs(box.height) * height), None, ink, unit)
        length, tall = draw.textlength(name, font) + 6 * unit, 13 * unit
        left, top = max(0, min(left, width - length)), max(0, top - tall)
        draw.rectangle((left, top, left + length, top + tall), ink)
        draw.text((left + 3 * unit, top + tall / 2), name, "#11151c", font, anchor="lm")
    encoded = io.BytesIO()
    image.save(encoded, "PNG", compress_level=3)
    return encoded.getvalue()


def notice(words: str, size: tuple[int, int]) -> bytes:
    """A PNG that stands in for the game."""
    image, (width, height) = Image.new("RGB", size, "#11151c"), size
    font = _font(max(8, width // 30), latin=True)
    ImageDraw.Draw(image).text((width / 2, height / 2), words, "#c8cfda", font, anchor="mm")
    encoded = io.BytesIO()
    image.save(encoded, "PNG")
    return encoded.getvalue()


def _font(size: int, *, latin: bool) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    for name in () if latin else WIDE_FONTS:
        with suppress(OSError):
            return ImageFont.truetype(name, size)
    return ImageFont.load_default(size)
