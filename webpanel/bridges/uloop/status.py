"""The Editor's status, which takes no slot and needs no main thread."""

from msgspec import field

from webpanel.bridges import model
from webpanel.bridges.uloop import wire
from webpanel.bridges.uloop.rpc import Rpc

TIMEOUT = 5.0


class UloopDialog(wire.UloopShape):
    title: str = ""
    message: str = ""
    buttons: tuple[str, ...] = ()


class StatusResult(wire.UloopShape):
    is_busy: bool = False
    running_tool_name: str = "a tool"
    running_tool_elapsed_seconds: float = 0.0
    has_editor_state: bool = False
    is_playing: bool = False
    is_paused: bool = False
    is_compiling: bool = False
    is_updating: bool = False
    seconds_since_last_main_thread_tick: float = 0.0
    open_dialogs: list[UloopDialog] = field(default_factory=list)
    process_id: int | None = None

    def status(self) -> model.Status:
        return model.Status(
            playing=self.is_playing,
            paused=self.is_paused,
            compiling=self.is_compiling,
            importing=self.is_updating,
            starting=not self.has_editor_state,
            tool=self.running_tool_name if self.is_busy else None,
            stalled_seconds=self.seconds_since_last_main_thread_tick,
            dialog=next((model.Dialog(each.title, each.message, each.buttons) for each in self.open_dialogs), None),
            pid=self.process_id,
        )


def read_status(rpc: Rpc, timeout: float = TIMEOUT) -> StatusResult:
    return rpc.read("get-editor-status", {}, StatusResult, timeout)
