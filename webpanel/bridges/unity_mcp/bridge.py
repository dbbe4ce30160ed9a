"""The UnityMCP bridge: which part gives which capability, and why the others are missing."""

import re
from contextlib import suppress
from pathlib import Path

from webpanel.bridges import capabilities as can
from webpanel.bridges import debugging, scripting, verifying
from webpanel.bridges.console_window import ConsoleWindow
from webpanel.bridges.game_tab import GameTab
from webpanel.bridges.jobs import EditorJobs
from webpanel.bridges.model import OutputFolder, Status
from webpanel.bridges.parts import part_for
from webpanel.bridges.snippets import Facts, Grid
from webpanel.bridges.snippets.tab import Tab
from webpanel.bridges.unity_mcp import pointer
from webpanel.bridges.unity_mcp.client import McpClient
from webpanel.bridges.unity_mcp.console import McpConsole
from webpanel.bridges.unity_mcp.health import McpHealth
from webpanel.bridges.unity_mcp.hierarchy import McpHierarchy
from webpanel.bridges.unity_mcp.inspector import McpInspector
from webpanel.bridges.unity_mcp.job_list import McpJobList
from webpanel.bridges.unity_mcp.picture import McpPicture
from webpanel.bridges.unity_mcp.play import McpPlay
from webpanel.bridges.unity_mcp.scripting import McpCode
from webpanel.bridges.unity_mcp.toolbox import McpToolbox
from webpanel.bridges.unity_mcp.transport import Transport
from webpanel.bridges.unity_mcp.verifying import McpVerifier
from webpanel.bridges.versions import untested
from webpanel.core.errors import Unsupported

PACKAGE = "jp.shiranui-isuzu.unity-mcp"
MISSING: dict[type, str] = {
    can.Mouse: "UnityMCP can click only uGUI elements. Its other mouse input goes to Editor windows, not the game.",
    can.Dragging: "UnityMCP can click uGUI elements, but cannot drag them.",
    can.Keyboard: "UnityMCP sends keys to Editor windows, not to the game.",
    can.Typing: "UnityMCP sends text to Editor windows, not to the game.",
    can.Touch: "UnityMCP has no touch input.",
    can.ViewSizing: "UnityMCP has no tool that sizes the Game view. Set its resolution in Unity.",
    can.ViewModes: "UnityMCP has no tool for the Device Simulator. Switch views in Unity.",
    can.Recorder: "UnityMCP cannot start or stop a video recording in Unity.",
    can.Replayer: "UnityMCP replays input to Editor windows, not to the game.",
    debugging.PausePoints: "UnityMCP has no pause points. uloop has.",
    debugging.Watches: "UnityMCP has no watch expressions. uloop has.",
    **dict.fromkeys(
        (debugging.Patching, debugging.HotReload, debugging.HotPreview),
        "UnityMCP has no hot reload. uloop and unity-cli have.",
    ),
    scripting.CodeStopping: "UnityMCP cannot stop a snippet that has started.",
    scripting.CodeAllowance: (
        "UnityMCP sets no limit, but each new snippet stays in Unity's memory until scripts reload."
    ),
}
CAVEATS = {
    "picture": "The picture is one camera's view: it lacks overlay UI (Screen Space - Overlay and IMGUI) and other "
    "cameras.",
    "input": "Input reaches only uGUI buttons and the like, by left click. The game sees no keys, drags or mouse "
    "device.",
}


class McpBridge:
    id = "unity-mcp"
    label = "UnityMCP"
    install_hint = (
        "In Unity, open Window > Package Manager, choose Add package from git URL, and enter "
        f"https://github.com/isuzu-shiranui/UnityMCP.git?path={PACKAGE} (version 4 or later)."
    )
    turns_clients_away = False
    capture_interval = 0.0
    smooth_cost = "Each frame is an extra render on Unity's main thread, which slows the game and an agent's calls."
    caveats = CAVEATS
    # It writes into a project only where a caller tells it to.
    output_folders: tuple[OutputFolder, ...] = ()
    side_file_ending = re.compile(r"(?!)")

    def __init__(self, project: Path, transport: Transport) -> None:
        self._packages = project / "Packages"
        self._client = client = McpClient(transport)
        self._health = McpHealth(client)
        self._console = console = McpConsole(client)
        picture, inspector, verifier = McpPicture(client), McpInspector(client), McpVerifier(client)
        grid, facts = Grid(client.run_snippet), Facts(client.run_snippet)
        self._parts: dict[type, object] = {
            **MISSING,
            can.PlayControl: McpPlay(client),
            can.Logs: console,
            can.LogClearing: console,
            ConsoleWindow: console,
            can.Camera: picture,
            can.WindowCamera: picture,
            GameTab: Tab(client.run_snippet),
            can.Targets: grid,
            can.Raycast: grid,
            can.UiPointer: pointer.McpPointer(client),
            can.Hierarchy: McpHierarchy(client),
            can.Inspector: inspector,
            can.Editing: inspector,
            can.Selection: facts,
            can.Platform: facts,
            can.Dialogs: self._health,
            EditorJobs: McpJobList(transport),
            verifying.Compiler: verifier,
            verifying.TestRunner: verifier,
            scripting.CodeRunner: McpCode(client),
            can.Toolbox: McpToolbox(client),
        }

    def installed(self) -> bool:
        with suppress(OSError):
            if (self._packages / PACKAGE).is_dir() or PACKAGE.encode() in (
                self._packages / "manifest.json"
            ).read_bytes():
                return True
        return bool(self._client.transport.published())

    def version(self) -> str | None:
        transport = self._client.transport
        found = transport.last or next(iter(transport.published()), None)
        return found.version if found else None

    def shows_game(self, name: str) -> bool | None:
        return None

    def switched_off(self, capability: type) -> str | None:
        """It has no switches."""
        return None

    def status(self) -> Status:
        return self._health.status()

    def close(self) -> None:
        """Each call has a connection of its own."""

    def notice(self) -> str | None:
        last = self._client.transport.last
        return untested(self.label, last.version if last else None, (4,), (4,)) or self._console.notice

    def get(self, capability: type[can.Capability]) -> can.Capability:
        if capability is can.UiPointer and self._client.lacks(pointer.TOOL):
            raise Unsupported("Clicking needs UnityMCP 4.4 or later, and the com.unity.ugui package in the project.")
        return part_for(capability, self._parts, self.label)
