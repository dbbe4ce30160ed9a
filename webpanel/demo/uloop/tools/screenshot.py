"""`screenshot`."""

from typing import Literal

from PIL import ImageDraw, ImageOps

from ... import capture, project, tabs
from ...console import Console
from ...editor import Editor
from ...game import level
from ...game.geometry import Size
from ...game.paint import font
from ...game.picture import render
from ...game.rules import Game
from .. import files
from ..call import Call, ParameterError, Result
from ..schema import Params
from . import elements
from .simulation import CONVERSION

DRAW_WAIT = 5.0


class ScreenshotParams(Params):
    capture_mode: Literal["auto", "window", "rendering", "GameView"] = "auto"
    window_name: str = "Game"
    match_mode: tabs.MatchMode = "exact"
    resolution_scale: float = 1.0
    output_directory: str = ""
    annotate_elements: bool = False
    annotate_raycast_grid: bool = False
    raycast_layer_mask: str = ""
    elements_only: bool = False

    @property
    def annotated(self) -> bool:
        return self.annotate_elements or self.annotate_raycast_grid

    @property
    def layers(self) -> list[str]:
        return [name.strip() for name in self.raycast_layer_mask.split(",") if name.strip()]

    def scaled(self, size: Size) -> Size:
        return max(1, round(size[0] * self.resolution_scale)), max(1, round(size[1] * self.resolution_scale))


def take(call: Call, params: ScreenshotParams) -> Result:
    editor = call.editor
    rendering = editor.playing if params.capture_mode == "auto" else params.capture_mode != "window"
    _validate(params, rendering=rendering)
    _judge(call, params)
    shots, failure, advice = [], None, []
    if not rendering:
        shots = _windows(call, params)
        failure = None if shots else f"Window '{params.window_name}' not found (MatchMode: {params.match_mode})"
    elif not editor.playing:
        failure, advice = "Rendering screenshots require PlayMode.", ["Start PlayMode, then retry."]
    elif params.elements_only or _await_texture(call):
        shots = [_rendering(call, params)]
    else:
        failure, advice = "The rendering gave no image.", ["Open the Game view, wait for a frame, then retry."]
    if shots and not params.elements_only:
        call.sleep(editor.settings.capture_cost - call.elapsed)
    shots = [shot for shot in shots if shot["ImagePath"] or params.elements_only]  # A failed write is no failure.
    result: Result = {
        "Success": failure is None,
        "Message": failure,
        "NextActions": advice,
        "TimedOut": False,
        "ResolvedCaptureMode": "rendering" if rendering else "window",
        "ScreenshotCount": len(shots),
        "Screenshots": shots,
    }
    if shots and editor.playing and editor.paused and not params.elements_only:
        result["Warning"] = "Play Mode is paused, so the UI in this image may be a frame old."
    return result


def _validate(params: ScreenshotParams, *, rendering: bool) -> None:
    unknown = [name for name in params.layers if name not in level.LAYERS]
    for broken, rule in (
        (not rendering and not params.window_name, "WindowName must not be empty."),
        (not 0.1 <= params.resolution_scale <= 1, "ResolutionScale must be between 0.1 and 1.0."),
        (not rendering and (params.annotated or params.elements_only), "Annotations need CaptureMode rendering."),
        (params.elements_only and not params.annotated, "ElementsOnly needs AnnotateElements or AnnotateRaycastGrid."),
        (params.layers and not params.annotate_raycast_grid, "RaycastLayerMask needs AnnotateRaycastGrid."),
        (unknown, f"RaycastLayerMask names unknown layers: {', '.join(unknown)}."),
    ):
        if broken:
            raise ParameterError(rule)


def _judge(call: Call, params: ScreenshotParams) -> None:
    if params.capture_mode == "auto":
        call.blame("CaptureMode auto, which pulls the Game tab to the front once Play Mode ends")
    if params.elements_only:
        return
    if params.annotated:
        call.blame("annotations drawn into the real Game view")
    folder = project.as_path(params.output_directory)
    if not params.output_directory:
        call.blame("a capture into the default folder, which evicts other clients' screenshots")
    elif not folder.is_absolute() or any(folder.is_relative_to(call.editor.root / own) for own in ("Assets", "Temp")):
        call.blame("an OutputDirectory that is relative, or inside Assets or Temp")


def _is_drawn(editor: Editor) -> bool:
    return editor.settings.game_tab == "shown" and not editor.settings.minimised


def _await_texture(call: Call) -> bool:
    """Waits for a camera to draw, and gives up without a word. False if there is not even an old texture."""
    editor, deadline = call.editor, call.elapsed + DRAW_WAIT
    while not _is_drawn(editor) and call.elapsed < deadline:
        call.sleep(0.05)
    if editor.settings.game_tab == "closed":
        editor.console.log("[EditorWindowCaptureUtility] The view has no RenderTexture", "Warning")
    return editor.settings.game_tab != "closed"


def _texture(editor: Editor, size: Size) -> bytes:
    """The package turns the texture over on every graphics API, although OpenGL's is upright already."""
    if _is_drawn(editor) and not editor.settings.opengl:
        return capture.capture(editor, size)
    image = render(editor.game if _is_drawn(editor) else Game(Console()), size)
    return capture.encode(ImageOps.flip(image) if editor.settings.opengl else image)


def _rendering(call: Call, params: ScreenshotParams) -> Result:
    editor = call.editor
    call.ticks(2 if params.elements_only else 1)
    shot: Result = _entry(params) | {
        "ImageCoordinateSystem": "top-left-game-view",
        "ImageToInputOffsetY": editor.offset_y,
        "GameViewWidth": float(editor.view_size[0]),
        "GameViewHeight": float(editor.view_size[1]),
        "ScreenshotToInputFormula": "x = image_x / ResolutionScale; y = image_y / ResolutionScale + the offset",
        "UnityInputFormula": CONVERSION,
    }
    if params.annotate_elements:
        shot["AnnotatedElements"] += elements.ui_elements(editor)
    if params.annotate_raycast_grid:
        grid = elements.cast_grid(editor, level.DEFAULT_RAYCAST_LAYERS)
        shot["RaycastLayerSummaries"] = elements.layer_summaries(grid)
        shot["RaycastLayerNamesChecked"] = params.layers or [name for name in level.LAYERS if name != "Ignore Raycast"]
        if params.layers:
            grid = elements.cast_grid(editor, sum({1 << level.LAYERS[name] for name in params.layers}))
        shot["AnnotatedElements"] += elements.collider_elements(editor, grid)
    if params.elements_only:
        return shot
    size = params.scaled(editor.screen_size)
    png = _annotated(call, size, shot) if params.annotated else _texture(editor, size)
    return shot | _save(call, params, "Rendering", png, size)


def _annotated(call: Call, size: Size, shot: Result) -> bytes:
    image = render(call.editor.game, size)
    draw, scale = ImageDraw.Draw(image), shot["ResolutionScale"]
    for element in shot["AnnotatedElements"]:
        corners = [call.editor.to_screen(element[f"Bounds{end}X"], element[f"Bounds{end}Y"]) for end in ("Min", "Max")]
        left, top, right, bottom = (value * scale for corner in corners for value in corner)
        draw.rectangle((left, top, right, bottom), outline="magenta", width=2)
        draw.text((left + 4, top + 2), element["Label"], "magenta", font(16))
    return capture.encode(image)


def _windows(call: Call, params: ScreenshotParams) -> list[Result]:
    name = "Simulator" if call.editor.device and params.window_name.lower() == "game" else params.window_name
    titles = tabs.find(call.editor, name, params.match_mode)
    shots = []
    for number, title in enumerate(titles, 1):
        if title in ("Game", "Simulator"):
            call.editor.show_game_tab()
        call.ticks(2)
        image = tabs.picture(call.editor, title)
        image = image.resize(params.scaled(image.size))
        stem = name if len(titles) == 1 else f"{name}_{number}"
        shots.append(_entry(params) | _save(call, params, stem, capture.encode(image), image.size))
    return shots


def _entry(params: ScreenshotParams) -> Result:
    return {
        "ImagePath": "",
        "FileSizeBytes": 0,
        "Width": 0,
        "Height": 0,
        "ImageCoordinateSystem": "top-left-window",
        "ResolutionScale": params.resolution_scale,
        "ImageToInputOffsetY": 0,
        "GameViewWidth": 0.0,
        "GameViewHeight": 0.0,
        "AnnotatedElements": [],
        "RaycastLayerSummaries": [],
        "RaycastLayerNamesChecked": [],
    }


def _save(call: Call, params: ScreenshotParams, stem: str, png: bytes, size: Size) -> Result:
    chosen = params.output_directory
    folder = call.editor.root / (project.as_path(chosen) if chosen else files.OUTPUTS / "Screenshots")
    path = folder / f"{stem}_{files.timestamp()}.png"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path.write_bytes(png)
    except OSError:
        return {}
    if not chosen:
        files.prune(folder, "*.png")
    return {"ImagePath": project.as_text(path), "FileSizeBytes": len(png), "Width": size[0], "Height": size[1]}
