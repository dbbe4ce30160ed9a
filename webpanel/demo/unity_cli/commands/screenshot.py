"""`capture_screenshot`."""

import base64
import time
import uuid
from datetime import datetime
from typing import Any, Literal

import msgspec

from ... import capture as pictures
from ...game.geometry import Size
from ...game.picture import render
from ...project import as_text
from ..call import Call, Params
from ..wire import RefusedError, Result

FOLDER = ".unity/capture"


class ScreenshotParams(Params):
    capture_mode: Literal["game", "scene", "explorer", "window"] = "game"
    width: int = 0
    height: int = 0
    include_ui: bool = msgspec.field(default=True, name="includeUI")
    encode_as_base64: bool = False
    window_name: str = ""
    explorer_settings: Any = None


def capture(call: Call, params: ScreenshotParams) -> Result:
    editor, mode = call.editor, params.capture_mode
    composite = mode == "game" and params.include_ui and not call.package.old
    if composite:
        _await_frame(call)
    else:
        _use_camera(call, mode)
    began = time.monotonic()
    size = params.width or editor.screen_size[0], params.height or editor.screen_size[1]
    if not all(0 < side <= 8192 for side in size):
        raise RefusedError("Failed to capture screenshot: invalid size")
    png = _picture(call, size, composite=composite)
    # Encoding keeps the main thread, so this is no `call.sleep`.
    time.sleep(max(0, editor.settings.capture_cost - (time.monotonic() - began)))

    now = datetime.now()
    unique = "" if call.package.old else f"-{now.microsecond // 1000:03}_{uuid.uuid4().hex}"
    path = editor.root / FOLDER / f"image_{mode}_{now:%Y-%m-%d_%H-%M-%S}{unique}.png"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(png)
    except OSError as error:
        raise RefusedError(f"Failed to capture screenshot: {error}") from None
    result: Result = {
        "path": as_text(path.as_posix()),
        "width": size[0],
        "height": size[1],
        "captureMode": mode,
        "fileSize": len(png),
        "message": "Composited Game View screenshot captured" if composite else "Screenshot captured successfully",
    }
    if mode == "game":
        result["includeUI"] = params.include_ui
    if params.encode_as_base64:
        result["base64Data"] = base64.b64encode(png).decode()
    return result


def _await_frame(call: Call) -> None:
    editor = call.editor
    if editor.paused:
        call.blame("includeUI while paused, which can hang every client")
    if editor.settings.compiling:
        raise RefusedError("The Game View cannot be captured now.", "GAME_CAPTURE_UNAVAILABLE")
    if editor.settings.focused:
        call.ticks(1)
        while editor.paused:  # Awaited work does not resume during a pause.
            call.sleep(0.02)
    if not editor.settings.focused:
        raise RefusedError("The Game View must be focused to capture its UI.", "GAME_VIEW_NOT_FOCUSED")


def _use_camera(call: Call, mode: str) -> None:
    quiet = mode == "explorer" or (mode == "game" and call.editor.playing)
    if not quiet:
        call.blame(f"a {mode} capture that takes the focus")
    if mode == "window":
        raise RefusedError("Window capture is not supported.")
    for step in range(1 if mode != "game" else 2 if quiet else 13):
        call.domain.log(f"Capturing the {mode} camera, step {step + 1}")


def _picture(call: Call, size: Size, *, composite: bool) -> bytes:
    editor = call.editor
    if editor.settings.canned or not composite:
        return pictures.camera(editor, size)
    # The finished frame is stretched, where a camera would be reframed.
    width, height = editor.screen_size
    framed = size[0], max(1, round(size[0] * height / width))
    return pictures.encode(render(editor.game, framed).resize(size))
