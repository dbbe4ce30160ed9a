"""The Game view as a PNG or a JPEG."""

import io
import itertools
import random
from collections.abc import Callable
from functools import lru_cache

from PIL import Image, ImageChops

from .console import Console
from .editor import Editor
from .game.geometry import Size
from .game.picture import render
from .game.rules import Game

CANNED_PICTURES, MARK = 4, (0, 0, 32, 32)
_turns = itertools.count()


def encode(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()


def as_jpeg(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "JPEG", quality=75)
    return file.getvalue()


def capture(editor: Editor, size: Size) -> bytes:
    if editor.settings.canned:
        return canned(editor, size, encode)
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


def canned(editor: Editor, size: Size, encoder: Callable[[Image.Image], bytes]) -> bytes:
    """A few ready-made pictures in turn. Their top left corner changes colour with each click, and under a held key."""
    is_marked = bool(editor.game.held_keys) != (len(editor.clicks) % 2 == 1)
    return _encoded(editor.settings.canned == "noisy", size, next(_turns) % CANNED_PICTURES, is_marked, encoder)


@lru_cache(maxsize=8 * CANNED_PICTURES)
def _encoded(is_noisy: bool, size: Size, turn: int, is_marked: bool, encoder: Callable[[Image.Image], bytes]) -> bytes:
    image = _drawn(is_noisy, size, turn).copy()
    image.paste("white" if is_marked else "black", MARK)
    return encoder(image)


# One at a time: uloop's client takes a capture that lasts 5 s for one that found nothing drawn.
@lru_cache(maxsize=2 * CANNED_PICTURES)
def _drawn(is_noisy: bool, size: Size, turn: int) -> Image.Image:
    """Noise makes it as costly to move and decode as a textured 3D scene."""
    game = Game(Console())
    game.screen = size
    game.advance(0.4 * (turn + 1), animate=True)
    image = render(game, size)
    if not is_noisy:
        return image
    noise = Image.frombytes("RGB", size, random.Random(turn).randbytes(3 * size[0] * size[1]))
    return ImageChops.add(image, noise.point(lambda value: value // 16), offset=-8)
