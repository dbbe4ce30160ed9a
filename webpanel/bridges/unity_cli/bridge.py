"""The unity-cli bridge: which part gives which capability, and why some are missing."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from webpanel.bridges import capabilities as can
from webpanel.bridges import debugging, scripting, verifying
from webpanel.bridges.console_window import ConsoleWindow
from webpanel.bridges.game_tab import GameTab
from webpanel.bridges.jobs import EditorJobs
from webpanel.bridges.model import Status
from webpanel.bridges.parts import part_for
from webpanel.bridges.snippets import Grid
from webpanel.bridges.snippets.tab import Tab
from webpanel.bridges.unity_cli import evaluation, outputs, pointer, recorder
from webpanel.bridges.unity_cli.client import CliClient
from webpanel.bridges.unity_cli.console import CliConsole
from webpanel.bridges.unity_cli.debugging import CliHotReload
from webpanel.bridges.unity_cli.keyboard import KEYBOARD, CliKeyboard
from webpanel.bridges.unity_cli.lockfiles import Lockfiles
from webpanel.bridges.unity_cli.picture import CliCamera
from webpanel.bridges.unity_cli.play import CliPlay
from webpanel.bridges.unity_cli.scene import CliScene
from webpanel.bridges.unity_cli.scripting import CliCode
from webpanel.bridges.unity_cli.toolbox import CliToolbox
from webpanel.bridges.unity_cli.ui import CliUiPointer
from webpanel.bridges.unity_cli.verifying import CliVerifier
from webpanel.bridges.versions import untested
from webpanel.core.errors import Unsupported

PACKAGE = "com.akiojin.unity-cli-bridge"
MISSING: dict[type, str] = {
    can.WindowCamera: "unity-cli cannot picture an Editor window: its window capture only takes the focus and fails.",
    can.Dialogs: "unity-cli cannot see or press Unity's dialogs. Answer them in Unity.",
    can.ViewSizing: "unity-cli has no command for the Game view's size. Set it in Unity.",
    can.ViewModes: "unity-cli has no command for the Device Simulator. Switch to it in Unity.",
    EditorJobs: "unity-cli does not say what its other clients run.",
    can.Replayer: "unity-cli cannot replay uloop's input recordings.",
    debugging.PausePoints: "unity-cli has no pause points. uloop has.",
    debugging.Watches: "unity-cli has no watch expressions. uloop has.",
    debugging.HotReload: "unity-cli previews edited text, and needs the file on disk to stay as it is.",
    scripting.CodeStopping: "unity-cli cannot stop a snippet.",
}
# Commands that depend on the package's age, or on another package.
NEEDS: dict[type, tuple[str, ...]] = {
    **dict.fromkeys((can.Targets, can.Raycast, GameTab, can.UiPointer), (evaluation.EVAL,)),
    **dict.fromkeys(
        (can.Mouse, can.Dragging, can.Keyboard, can.Touch),
        (pointer.MOUSE, pointer.TOUCH, KEYBOARD, "get_current_input_state"),
    ),
    ConsoleWindow: (evaluation.EVAL,),
    can.Recorder: (recorder.START, "capture_video_status"),
}
CAVEATS = {
    "picture": "The picture is the main camera's alone: it lacks overlay UI, which unity-cli can capture only while "
    "Unity has the focus.",
    "input": "Keys, the mouse and touch reach only games that use Unity's Input System. "
    "While Unity is in the background, the game stands still unless Run In Background is on in Player Settings.",
}


class CliBridge:
    id = "unity-cli"
    label = "unity-cli"
    install_hint = (
        "In Unity, open Window > Package Manager, choose Add package from git URL, and enter "
        "https://github.com/akiojin/unity-cli.git?path=UnityCliBridge/Packages/unity-cli-bridge."
    )
    turns_clients_away = False
    capture_interval = 3.0
    smooth_cost = (
        "Each capture writes two lines to Unity's Console, which pushes real messages out of an agent's view, "
        "and the agent's commands wait behind it."
    )
    caveats = CAVEATS
    output_folders = outputs.FOLDERS
    side_file_ending = outputs.NO_SIDE_FILES

    def __init__(self, project: Path, lockfiles: Lockfiles) -> None:
        self._lockfiles = lockfiles
        self._client = client = CliClient(project, lockfiles)
        console, grid = CliConsole(client), Grid(partial(evaluation.run, client))
        camera = CliCamera(client, lambda: grid.latest.geometry if grid.latest else None)
        self._parts: dict[type, object] = {
            **MISSING,
            **dict.fromkeys((can.Logs, can.LogClearing, ConsoleWindow), console),
            **dict.fromkeys((can.Targets, can.Raycast), grid),
            **dict.fromkeys((can.Mouse, can.Dragging), pointer.CliMouse(client)),
            **dict.fromkeys((can.Keyboard, can.Typing), CliKeyboard(client)),
            **dict.fromkeys((can.Hierarchy, can.Inspector, can.Editing, can.Selection, can.Platform), CliScene(client)),
            can.PlayControl: CliPlay(client, console),
            can.Camera: camera,
            GameTab: Tab(partial(evaluation.run, client)),
            can.UiPointer: CliUiPointer(client, grid),
            can.Touch: pointer.CliTouch(client),
            can.Recorder: recorder.CliRecorder(client, lambda: camera.game_size),
            **dict.fromkeys((verifying.Compiler, verifying.TestRunner), CliVerifier(client)),
            **dict.fromkeys((debugging.Patching, debugging.HotPreview), CliHotReload(client)),
            **dict.fromkeys((scripting.CodeRunner, scripting.CodeAllowance), CliCode(client)),
            can.Toolbox: CliToolbox(client),
        }

    def installed(self) -> bool:
        packages = self._client.project / "Packages"
        # The lock also lists a package that is embedded, or that another one brought.
        for name in ("manifest.json", "packages-lock.json"):
            with suppress(OSError):
                if f'"{PACKAGE}"'.encode() in (packages / name).read_bytes():
                    return True
        return self._client.project in self._lockfiles.live()

    def version(self) -> str | None:
        lock, state = self._lockfiles.live().get(self._client.project), self._client.state
        version = (lock.bridge_version if lock else None) or (state.version if state else None)
        return None if version == "unknown" else version

    def shows_game(self, name: str) -> bool | None:
        found = outputs.CAPTURE_NAME.match(name)
        return found["mode"] == "game" if found else None

    def switched_off(self, capability: type) -> str | None:
        """It has no switches."""
        return None

    def status(self) -> Status:
        return self._client.status()

    def close(self) -> None:
        self._client.close()

    def notice(self) -> str | None:
        return self._client.trouble or untested(self.label, self.version(), (0, 1), (0, 18))

    def get(self, capability: type[can.Capability]) -> can.Capability:
        for command in NEEDS.get(capability, ()):
            if reason := self._client.why_missing(command):
                raise Unsupported(reason)
        return part_for(capability, self._parts, self.label)
