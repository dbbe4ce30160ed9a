"""Unity's focus, the game's clock, and whether a streamer is in memory."""

import time
from typing import cast

from ..editor import Editor
from .lines import line

USUAL_INPUT = "ResetAndDisableNonBackgroundDevices, PointersAndKeyboardsRespectGameViewFocus"


def answer(editor: Editor, code: str) -> list[str]:
    settings, held = editor.settings, cast(dict[str, int], editor.streamer.order("held", []))
    has_streamer, devices = bool(held), held.get("input devices", 0)
    in_background = settings.run_in_background or (has_streamer and editor.streamer.awake)
    return [
        line("editor", settings.focused, "OpenGLCore" if settings.opengl else "Vulkan", "Linear"),
        line("game", editor.game.frame, round(time.monotonic() * 1000), in_background),
        line("streamer", has_streamer),
        line("input", devices, USUAL_INPUT if settings.input_system else "none"),
    ]
