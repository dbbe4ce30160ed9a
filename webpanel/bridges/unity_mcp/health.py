"""What the server knows without Unity's main thread: stalls and dialogs, whose buttons it can press."""

from msgspec import field

from webpanel.bridges import model
from webpanel.bridges.unity_mcp import wire
from webpanel.bridges.unity_mcp.client import McpClient, preparing
from webpanel.core.errors import Refused


class DialogWindow(wire.McpShape):
    title: str | None = None
    message: str | None = None
    buttons: tuple[str, ...] = ()

    @property
    def is_progress(self) -> bool:
        return (
            (self.title or "").lower().startswith("hold on")
            or "skip transcoding" in map(str.lower, self.buttons)
            or "waiting for unity's code to finish executing" in (self.message or "").lower()
        )


class MainThread(wire.McpShape):
    stalled_ms: float = 0
    dialog: DialogWindow | None = None


class Health(wire.McpShape):
    uptime_sec: float = 0
    queue_depth: int = 0
    running_jobs: int = 0
    main_thread: MainThread = field(default_factory=MainThread)


class McpHealth:
    def __init__(self, client: McpClient) -> None:
        self._client = client
        self._uptime = 0.0

    def status(self) -> model.Status:
        client = self._client
        health = wire.shaped(client.transport.request("/health")[1], Health)
        if health.uptime_sec < self._uptime:
            # A reload that passed between two requests.
            client.forget_catalog()
        self._uptime = health.uptime_sec
        client.withdrawn = min(client.withdrawn, health.queue_depth)

        window, dialog, tool = health.main_thread.dialog, None, None
        ours = 1 if client.straggler else 0
        if window and window.is_progress:
            tool = window.title or "a long task"
        elif window:
            dialog = model.Dialog(window.title or "", window.message or "", window.buttons)
        elif max(health.running_jobs, health.queue_depth - client.withdrawn) > ours:
            tool = "a job" if health.running_jobs > ours else "a tool"
        return model.Status(
            partial=True,
            stalled_seconds=health.main_thread.stalled_ms / 1000,
            dialog=dialog,
            tool=tool,
            pid=client.transport.last.pid if client.transport.last else None,
        )

    def press(self, dialog: model.Dialog, button: str) -> None:
        # The server matches only a part of the title, and a progress window's button aborts its work.
        with preparing():
            if self.status().dialog != dialog:
                raise Refused("That dialog is no longer in front in Unity. Nothing was pressed.", code="no-dialog")
        title = {"title": dialog.title} if dialog.title else {}
        result = self._client.act("editor_dialog_press", {"button": button, "confirm": True, **title})
        if not wire.shaped(result, dict[str, object]).get("pressed"):
            raise Refused(f"Unity did not press {button}. Answer the dialog in its window.")
