"""One camera's picture, which is not the Game view: overlay UI is missing from it."""

import base64
import time

from ... import project
from ...capture import camera
from ...game.geometry import Size
from ..call import Arguments, Call, Tool
from ..objects import resolve
from ..wire import Json, ToolError

WINDOWS = ("game_view_window", "scene_view_window", "inspector", "hierarchy", "project", "console")
SCENE_VIEW = (1280, 800)


class Capture(Arguments):
    view: str = "game"
    max_size: int = 1024
    width: int | None = None
    height: int | None = None
    save_path: str = ""
    camera: str = ""


class Cameras(Arguments):
    name: str = ""
    include_matrices: bool = True


def capture_screenshot(call: Call, arguments: Capture) -> Json:
    editor, view = call.editor, arguments.view
    if view in WINDOWS or view.startswith("window:"):
        raise ToolError("Windows can be captured only on Windows.", "unsupported_platform", 501)
    if view not in ("game", "scene"):
        raise ToolError(f"Unknown view '{view}'.")
    if arguments.camera and (view != "game" or "Camera" not in resolve(editor, arguments.camera).item.component_names):
        raise ToolError(f"'{arguments.camera}' is not a camera for this view.")
    size = _size(editor.screen_size if view == "game" else SCENE_VIEW, arguments)
    ready = time.monotonic() + editor.settings.capture_cost
    png = camera(editor, size)
    call.turn.sleep(ready - time.monotonic())
    result: Json = {"view": view, "width": size[0], "height": size[1], "bytes": len(png)}
    if view == "game":
        result["camera"] = "/Main Camera"
    if arguments.save_path:
        return result | _save(call, arguments.save_path, png)
    return result | {"image": base64.b64encode(png).decode()}


def render_camera_info(call: Call, arguments: Cameras) -> Json:
    if arguments.include_matrices:
        raise ToolError("The simulated Editor has no camera matrices; pass include_matrices: false.")
    width, height = call.editor.screen_size
    main = {"name": "Main Camera", "path": "/Main Camera", "enabled": True, "pixelWidth": width, "pixelHeight": height}
    if arguments.name.lower() not in "main camera":
        raise ToolError(f"No camera named '{arguments.name}'.", "not_found")
    return {"count": 1, "cameras": [main], "sceneViewCameraIncluded": False}


def _size(source: Size, arguments: Capture) -> Size:
    edges = [edge for edge in (arguments.width, arguments.height) if edge is not None]
    if arguments.max_size < 1 or not all(1 <= edge <= 4096 for edge in edges):
        raise ToolError("Sizes must be positive, and 'width' and 'height' at most 4096.")
    if edges:  # The other edge keeps its size, so the picture is distorted.
        return arguments.width or source[0], arguments.height or source[1]
    scale = min(1, arguments.max_size / max(source))
    return max(1, round(source[0] * scale)), max(1, round(source[1] * scale))


def _save(call: Call, save_path: str, png: bytes) -> Json:
    path = (call.editor.root / project.as_path(save_path)).resolve()
    if path.is_relative_to(call.editor.root / "Assets"):
        call.blame("a save_path under Assets, which Unity imports")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(png)
    except OSError as error:
        raise ToolError(str(error), "save_path_unusable") from None
    return {"path": project.as_text(path), "note": "The picture was written to the file."}


TOOLS = [Tool(capture_screenshot), Tool(render_camera_info, "rendering", safe=True)]
