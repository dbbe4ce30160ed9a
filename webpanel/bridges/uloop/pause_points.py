"""Pause points. Their status is an internal command, which takes no slot."""

from dataclasses import dataclass
from typing import Any

from webpanel.bridges.debugging import Call, PausePoint, PausePointSpec, PointState, Stop, Variable
from webpanel.bridges.uloop import wire
from webpanel.bridges.uloop.client import UloopClient, succeeded
from webpanel.core.errors import Refused

ENABLE = "enable-pause-point"
STATUS = "get-pause-point-status"
STATES: dict[str, PointState] = {"Enabled": "armed", "Hit": "hit", "Expired": "expired", "Cleared": "cleared"}
SCOPES = {"InstanceField": "field"}
MAX_CALLERS = 8
MAX_HITS = 20
MAX_VALUE = 2000


class Captured(wire.UloopShape):
    name: str = ""
    scope: str = ""
    type_name: str = ""
    value: str = ""
    truncated: bool = False
    unity_object_path: str = ""

    def variable(self) -> Variable:
        value = f"{self.value} ({self.unity_object_path})" if self.unity_object_path else self.value
        scope, is_cut = SCOPES.get(self.scope, self.scope.lower()), self.truncated or len(value) > MAX_VALUE
        return Variable(self.name, scope, self.type_name, value[:MAX_VALUE], is_cut)


class CallerFrame(wire.UloopShape):
    method: str = ""
    file: str = ""
    line: int = 0


class HistoryFrame(wire.UloopShape):
    hit_sequence: int = 0
    frame_count: int | None = None
    captured_variables: tuple[Captured, ...] = ()
    caller_frames: tuple[CallerFrame, ...] = ()
    truncated: bool = False

    def stop(self) -> Stop:
        variables = tuple(captured.variable() for captured in self.captured_variables)
        callers = tuple(Call(frame.method, frame.file, frame.line) for frame in self.caller_frames)
        return Stop(self.hit_sequence, self.frame_count, variables, callers, self.truncated)


class PointResult(wire.UloopResult):
    id: str = ""
    status: str = ""
    mode: str = "single-shot"
    hit_count: int = 0
    remaining_milliseconds: float = 0
    resolved_line: int = 0
    enabled_at_utc: str = ""
    generation: int = 0
    error_code: str = ""
    warnings: tuple[str, ...] = ()
    last_hit_sequence: int = 0
    captured_variables: tuple[Captured, ...] = ()
    captured_variables_truncated: bool = False
    caller_frames: tuple[CallerFrame, ...] = ()
    captured_variable_history: tuple[HistoryFrame, ...] = ()

    def point(self) -> PausePoint:
        state = STATES.get(self.status, "lost")
        file, _, line = self.id.rpartition(":")
        is_source = file.lower().endswith(".cs") and line.isdecimal() and len(line) < 10
        return PausePoint(
            id=self.id,
            state="armed" if state == "hit" and self.mode != "single-shot" else state,
            mode=self.mode,
            file=file if is_source else "",
            line=int(line) if is_source else 0,
            hit_count=self.hit_count,
            seconds_left=self.remaining_milliseconds / 1000,
            stops_at=self.resolved_line,
            arming=f"{self.generation} {self.enabled_at_utc}" if self.enabled_at_utc else "",
            warning=" ".join(self.warnings) or self.warning,
            hits=tuple(frame.stop() for frame in self._history()[-MAX_HITS:]),
        )

    def _history(self) -> tuple[HistoryFrame, ...]:
        if self.captured_variable_history or not self.hit_count:
            return self.captured_variable_history
        # Older packages keep the last hit alone.
        captured = self.captured_variables, self.caller_frames, self.captured_variables_truncated
        return (HistoryFrame(self.last_hit_sequence, None, *captured),)


class PointListing(wire.UloopResult):
    pause_points: list[PointResult] | None = None


class PointSwitch(wire.UloopResult):
    previous: str = ""


@dataclass
class UloopPausePoints:
    client: UloopClient

    def id_of(self, spec: PausePointSpec) -> str:
        return f"{spec.file}:{spec.line}"

    def listing(self) -> list[PausePoint] | None:
        # A package without the list logs a failed assertion when it gets no Id. Persist came after the list.
        if not self.client.accepts(ENABLE, "Persist"):
            return None
        found = self.client.rpc.read(STATUS, {}, PointListing).pause_points
        return None if found is None else [entry.point() for entry in found]

    def read(self, id: str) -> PausePoint:
        return self.client.rpc.read(STATUS, {"Id": id}, PointResult).point()

    def arm(self, spec: PausePointSpec) -> PausePoint:
        params: dict[str, Any] = {"File": spec.file, "Line": spec.line, "TimeoutSeconds": spec.seconds}
        later = {"Mode": spec.mode, "MaxCallerFrames": MAX_CALLERS, "Persist": spec.keep}
        params |= self.client.optional(ENABLE, later)
        if "Mode" not in params and spec.mode != "single-shot":
            raise Refused("This uloop package has only single-shot pause points. Update the package.")
        result = self.client.read(ENABLE, params, PointResult)
        # Older packages give no code.
        in_release = result.error_code == "PAUSE_POINT_RELEASE_CODE_OPTIMIZATION"
        if not result.success and (in_release or "requires Debug code optimization" in result.message):
            raise Refused(
                "Pause points need Debug code optimisation, and Unity is in Release. Switch it, which recompiles.",
                code="needs-debug",
            )
        if spec.keep and "Persist" not in params:
            result.warnings = (*(result.warnings or [result.warning]), "This package loses it at the next reload.")
        return succeeded(ENABLE, result).point()

    def clear(self, id: str) -> None:
        self.client.call("clear-pause-point", {"Id": id}, wire.UloopResult)

    def switch_to_debug(self) -> bool:
        command = "set-code-optimization-debug"
        return succeeded(command, self.client.rpc.read(command, {}, PointSwitch)).previous != "Debug"
