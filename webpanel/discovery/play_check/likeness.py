"""Whether a streamed picture is the right way up and the right colour, going by the bridge's capture of that moment.

A bridge's capture may lack the UI, so only what most of the picture says counts.
"""

import io
from collections.abc import Callable
from statistics import StatisticsError, correlation, median

from PIL import Image, ImageOps

from webpanel.core.errors import Failure
from webpanel.discovery.play_check.steps import Unclear
from webpanel.outputs import images

SIZE = (48, 32)
ALIKE, CLEARLY_MORE_ALIKE = 0.6, 0.1  # correlations
SAME_COLOUR, OTHER_COLOUR = 8, 16  # of 255
GAMMA = 2.2
UNLIKE = "The two pictures differ too much to compare. The bridge may capture another camera, or no UI."

COLOUR_FAULTS: dict[str, Callable[[Image.Image], Image.Image]] = {
    "too dark": lambda image: image.point(lambda value: round(255 * (value / 255) ** GAMMA)),
    "too pale": lambda image: image.point(lambda value: round(255 * (value / 255) ** (1 / GAMMA))),
    "red where it should be blue": lambda image: Image.merge("RGB", image.split()[::-1]),
}


def small(picture: bytes) -> Image.Image:
    try:
        return images.checked(io.BytesIO(picture)).convert("RGB").resize(SIZE, Image.Resampling.BOX)
    except (OSError, ValueError):
        raise Failure("The picture cannot be decoded.") from None


def orientation(streamed: Image.Image, captured: Image.Image) -> str:
    upright, flipped = _likeness(streamed, captured), _likeness(ImageOps.flip(streamed), captured)
    figures = f"likeness {upright:.2f}, and {flipped:.2f} when flipped"
    if _likeness(captured, ImageOps.flip(captured)) > 1 - CLEARLY_MORE_ALIKE or not _has_detail(captured):
        raise Unclear("The game looks the same either way up. Try a scene with a sky or a floor.")
    if max(upright, flipped) < ALIKE or abs(upright - flipped) < CLEARLY_MORE_ALIKE:
        raise Unclear(f"{UNLIKE} ({figures})")
    if flipped > upright:
        raise Failure(f"The stream is upside down against the bridge's capture ({figures}).")
    return f"The same way up as the bridge's capture ({figures})."


def colour(streamed: Image.Image, captured: Image.Image) -> str:
    def distance(expected: Image.Image) -> float:
        return min(_distance(streamed, expected), _distance(ImageOps.flip(streamed), expected))

    faulty = {fault: spoil(captured) for fault, spoil in COLOUR_FAULTS.items()}
    if (off := distance(captured)) > SAME_COLOUR:
        fault = min(faulty, key=lambda fault: distance(faulty[fault]))
        if distance(faulty[fault]) > SAME_COLOUR or off < OTHER_COLOUR:
            raise Unclear(f"{UNLIKE} ({off:.0f} of 255 apart)")
        raise Failure(f"The stream is {fault} against the bridge's capture ({off:.0f} of 255 apart).")
    if _distance(faulty["too dark"], captured) < OTHER_COLOUR:
        raise Unclear("The game has too few middle tones to show a wrong brightness. Try a lit scene.")
    return f"The same as the bridge's capture ({off:.0f} of 255 apart)."


def _has_detail(image: Image.Image) -> bool:
    greys = image.convert("L").tobytes()
    return max(greys) - min(greys) > SAME_COLOUR


def _likeness(one: Image.Image, other: Image.Image) -> float:
    try:
        return correlation(list(one.convert("L").tobytes()), list(other.convert("L").tobytes()))
    except StatisticsError:  # One of them is plain.
        return 0.0


def _distance(one: Image.Image, other: Image.Image) -> float:
    """Of the middling pixel, in the channel that is furthest off."""
    gaps = [abs(a - b) for a, b in zip(one.tobytes(), other.tobytes(), strict=True)]
    return median(map(max, gaps[0::3], gaps[1::3], gaps[2::3]))
