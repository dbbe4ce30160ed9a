"""The uloop bridge: which tool gives which capability."""

from pathlib import Path

from webpanel.bridges import capabilities as can
from webpanel.bridges import debugging, scripting, verifying
from webpanel.bridges.console_window import ConsoleWindow
from webpanel.bridges.errors import Rejected
from webpanel.bridges.game_tab import GameTab
from webpanel.bridges.input_settings import lacks_input_system
from webpanel.bridges.jobs import EditorJobs
from webpanel.bridges.model import Status
from webpanel.bridges.parts import part_for
from webpanel.bridges.uloop import (
    code,
    hot_reload,
    keyboard,
    outputs,
    pause_points,
    picture,
    play,
    pointer,
    recorder,
    replay,
    scene,
    view,
    watches,
)
from webpanel.bridges.uloop.client import UloopClient
from webpanel.bridges.uloop.compiling import COMPILE
from webpanel.bridges.uloop.console import UloopConsole
from webpanel.bridges.uloop.inputs import NO_INPUT_SYSTEM
from webpanel.bridges.uloop.jobs import UloopJobs
from webpanel.bridges.uloop.rpc import KNOWN_PROTOCOL, Rpc
from webpanel.bridges.uloop.scripting import UloopCode
from webpanel.bridges.uloop.status import read_status
from webpanel.bridges.uloop.targets import UloopTargets
from webpanel.bridges.uloop.testing import TESTS
from webpanel.bridges.uloop.toolbox import UloopToolbox
from webpanel.bridges.uloop.verifying import UloopVerifier
from webpanel.bridges.versions import untested
from webpanel.core.errors import Unsupported

MISSING: dict[type, str] = {
    can.Typing: "uloop sends keys, but has no tool that types text.",
    can.Touch: "uloop has no touch input.",
    can.Editing: "uloop has no tool that sets a value.",
    can.Dialogs: "uloop cannot press a dialog's buttons.",
    debugging.HotPreview: "uloop patches from the files on disk. Save your edit, then apply it.",
    scripting.CodeAllowance: "uloop sets no limit on the number of snippets.",
}


class UloopBridge:
    id = "uloop"
    label = "uloop"
    install_hint = (
        "In Unity, open Window > Package Manager, choose Add package from git URL, and enter uloop's: "
        "https://github.com/hatayama/unity-cli-loop.git?path=/Packages/src (version 3 or later)."
    )
    turns_clients_away = True
    capture_interval = 0.0
    smooth_cost = "Smooth takes all of Unity's time that it can get, and can lock an agent out."
    output_folders = outputs.FOLDERS
    side_file_ending = outputs.SIDE_FILE_ENDING

    def __init__(self, project: Path, rpc: Rpc, scratch: Path) -> None:
        self._client = client = UloopClient(project, rpc)
        self._files = client.files
        self._pin_without_status: bytes | None = None
        camera, mouse = picture.UloopPicture(client, scratch), pointer.UloopMouse(client)
        console, objects, game_view = UloopConsole(client), scene.UloopScene(client), view.UloopView(client)
        targets = UloopTargets(client, camera, mouse)
        patching, verifier, runner = hot_reload.UloopHotReload(client), UloopVerifier(client), UloopCode(client)
        table: dict[type, tuple[object, str | None]] = {
            can.PlayControl: (play.UloopPlay(client), play.TOOL),
            can.Logs: (console, "get-logs"),
            can.LogClearing: (console, "clear-console"),
            ConsoleWindow: (console, code.TOOL),
            can.Camera: (camera, picture.TOOL),
            can.WindowCamera: (camera, picture.TOOL),
            GameTab: (camera.tab, code.TOOL),
            can.Targets: (targets, picture.TOOL),
            can.Raycast: (targets, pointer.MOUSE),
            can.Mouse: (mouse, pointer.MOUSE),
            can.UiPointer: (pointer.UloopUiPointer(client), pointer.UI),
            can.Dragging: (pointer.UloopUiPointer(client), pointer.UI),
            can.Selection: (objects, scene.FIND),
            can.Platform: (code.facts(client), code.TOOL),
            can.Keyboard: (keyboard.UloopKeyboard(client), keyboard.TOOL),
            can.Hierarchy: (objects, scene.HIERARCHY),
            can.Inspector: (objects, scene.FIND),
            can.ViewSizing: (game_view, view.SIZE),
            can.ViewModes: (game_view, view.MODE),
            can.Recorder: (recorder.UloopRecorder(client), recorder.TOOL),
            can.Replayer: (replay.UloopReplayer(client), replay.TOOL),
            EditorJobs: (UloopJobs(rpc), None),
            verifying.Compiler: (verifier, COMPILE),
            verifying.TestRunner: (verifier, TESTS),
            debugging.PausePoints: (pause_points.UloopPausePoints(client), pause_points.ENABLE),
            debugging.Watches: (watches.UloopWatches(client), watches.READ),
            debugging.Patching: (patching, hot_reload.TOOL),
            debugging.HotReload: (patching, hot_reload.TOOL),
            scripting.CodeRunner: (runner, code.TOOL),
            scripting.CodeStopping: (runner, code.TOOL),
            can.Toolbox: (UloopToolbox(client), None),
        }
        self._parts = MISSING | {capability: part for capability, (part, _) in table.items()}
        self._tools = {capability: tool for capability, (_, tool) in table.items()}

    @property
    def caveats(self) -> dict[str, str]:
        return {"input": NO_INPUT_SYSTEM} if lacks_input_system(self._client.project) else {}

    def installed(self) -> bool:
        return bool(self._files.pin())

    def version(self) -> str | None:
        return self._files.version()

    def shows_game(self, name: str) -> bool | None:
        found = outputs.CAPTURE_NAME.fullmatch(name)
        return found["of"] in ("Rendering", "gameview") if found else None

    def switched_off(self, capability: type) -> str | None:
        tool = self._tools.get(capability)
        return self._client.why_disabled(tool) if tool else None

    def status(self) -> Status:
        # Each miss logs an error in the user's Console, so ask again only once the package has changed.
        if self._pin_without_status is None or self._files.pin() not in (self._pin_without_status, b""):
            try:
                status = read_status(self._client.rpc).status()
            except Rejected:
                self._pin_without_status = self._files.pin()
            else:
                self._pin_without_status = None
                return status
        return Status(partial=True)

    def close(self) -> None:
        """Each call has a connection of its own."""

    def notice(self) -> str | None:
        protocol = self._client.rpc.protocol
        if protocol != KNOWN_PROTOCOL:
            return f"Untested protocol: this uloop package speaks {protocol}, and the panel knows {KNOWN_PROTOCOL}."
        return untested(self.label, self.version(), (3,), (3,))

    def get(self, capability: type[can.Capability]) -> can.Capability:
        if capability in (EditorJobs, scripting.CodeStopping) and self._pin_without_status is not None:
            raise Unsupported("This uloop package cannot say which tool is running. Update the package.")
        if capability in (can.Keyboard, can.Mouse, can.Replayer) and lacks_input_system(self._client.project):
            raise Unsupported(NO_INPUT_SYSTEM)
        if tool := self._tools.get(capability):
            self._client.check(tool)
        return part_for(capability, self._parts, self.label)
