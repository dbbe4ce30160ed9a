"""The conditions that the Editor runs under. The control channel can change each of them."""

from typing import Any, Literal

import msgspec


class CompileError(msgspec.Struct, frozen=True, rename="pascal"):
    message: str
    file: str = ""
    line: int = 0


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    tick: float = 0  # seconds per Editor tick; an unfocused Editor takes about 0.1
    capture_cost: float = 0  # the least time that a whole capture takes
    canned: Literal["flat", "noisy"] | None = None  # answer captures with ready-made pictures
    reload_seconds: float = 0.4  # the domain reload on entering Play Mode
    clear_on_play: bool = True
    clear_on_recompile: bool = False
    console_collapse: bool = False
    console_hides: tuple[Literal["Log", "Warning", "Error"], ...] = ()  # its level buttons that are off
    console_search: str = ""
    focused: bool = True
    game_tab: Literal["shown", "hidden", "closed"] = "shown"  # hidden is behind the Scene tab
    minimised: bool = False
    opengl: bool = False  # textures start at the bottom
    transparent: bool = False  # the camera leaves every pixel's alpha at 0
    run_in_background: bool = True
    animate: bool = True
    view_size: tuple[int, int] = (1920, 1080)
    offset_y: int = 0  # how much shorter than the Game view its render texture is
    compile_errors: tuple[CompileError, ...] = ()
    compiling: bool = False
    compile_seconds: float = 0.5
    test_seconds: float = 0.5  # for a whole run
    input_system: bool = True
    disabled_tools: tuple[str, ...] = ()
    missing_tools: tuple[str, ...] = ()  # those that an older package lacks
    broken_video: Literal["empty", "cut"] | None = None  # what a recording's file is once it has stopped
    saves_on_play: bool = False  # an older bridge, which saves scenes without asking
    dirty_scene: bool = False
    extra_objects: int = 0
    spawned: tuple[tuple[int, tuple[str, ...]], ...] = ()  # more roots: an x, and the names from the root downwards
    selection: tuple[str, ...] = ()
    snippets_fail: bool = False  # no C# compiles
    streamer_broken: tuple[str, ...] = ()  # the streamer's parts that do not compile
    streamer_throws: tuple[str, ...] = ()  # those that throw at their next tick
    ugui: bool = True
    colliders_2d: bool = False  # clicks still hit the colliders, but 3D rays find none

    def changed(self, changes: dict[str, Any]) -> "Settings":
        return msgspec.convert(msgspec.to_builtins(self) | changes, Settings)
