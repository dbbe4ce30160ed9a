"""The Game view as a PNG."""

import io
import itertools
import random
from collections.abc import Iterator
from functools import lru_cache

from PIL import Image, ImageChops

from .console import Console
from .editor import Editor
from .game.geometry import Size
from .game.picture import render
from .game.rules import Game


def encode(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()


def capture(editor: Editor, size: Size) -> bytes:
    if editor.settings.canned:
        return next(_canned(editor.settings.canned, size))
    return encode(render(editor.game, size))


def camera(editor: Editor, size: Size) -> bytes:
    """One camera drawn off screen, which needs no Game tab. It has no overlay UI, and keeps its alpha."""
    if editor.settings.canned:
        return capture(editor, size)
    image = render(editor.game, size, hud=False)
    if editor.settings.transparent:
        image = image.convert("RGBA")
        image.putalpha(0)
    return encode(image)


@lru_cache(maxsize=4)
def _canned(kind: str, size: Size) -> Iterator[bytes]:
    """A few different pictures in turn. Noise makes them as costly to move and decode as a textured 3D scene."""
    game = Game(Console())
    game.screen = size
    pictures = []
    for seed in range(4):
        game.advance(0.4, animate=True)
        image = render(game, size)
        if kind == "noisy":
            noise = Image.frombytes("RGB", size, random.Random(seed).randbytes(3 * size[0] * size[1]))
            image = ImageChops.add(image, noise.point(lambda value: value // 16), offset=-8)
        pictures.append(encode(image))
    return itertools.cycle(pictures)
