"""Watch expressions, which Unity evaluates once for each paused frame."""

from dataclasses import dataclass

from webpanel.bridges.debugging import Watch, WatchReading
from webpanel.bridges.uloop import wire
from webpanel.bridges.uloop.client import UloopClient, succeeded
from webpanel.bridges.uloop.code import CompilationError
from webpanel.bridges.uloop.pause_points import MAX_HITS, MAX_VALUE
from webpanel.core.errors import Refused

READ = "get-watch-values"
ENABLE = "enable-watch"
COMPILE_TIMEOUT = 60.0


class WatchEvaluation(wire.UloopShape):
    frame_count: int = 0
    success: bool = True
    value: str = ""
    error_type_name: str = ""
    error_message: str = ""

    def reading(self) -> WatchReading:
        text = self.value if self.success else f"{self.error_type_name}: {self.error_message}"
        return WatchReading(self.frame_count, text[:MAX_VALUE] + "…" * (len(text) > MAX_VALUE), not self.success)


class WatchEntry(wire.UloopShape):
    id: str = ""
    expression: str = ""
    history: tuple[WatchEvaluation, ...] = ()

    def watch(self) -> Watch:
        return Watch(self.id, self.expression, tuple(entry.reading() for entry in self.history[-MAX_HITS:]))


class WatchResult(wire.UloopResult):
    watches: tuple[WatchEntry, ...] = ()
    compilation_errors: tuple[CompilationError, ...] = ()


@dataclass
class UloopWatches:
    client: UloopClient

    def read(self) -> list[Watch]:
        return [entry.watch() for entry in self.client.call(READ, {}, WatchResult).watches]

    def add(self, id: str, expression: str) -> Watch:
        result = self.client.read(ENABLE, {"Id": id, "Expression": expression}, WatchResult, COMPILE_TIMEOUT)
        if result.compilation_errors and not result.success:
            lines = [f"{error.error_code}: {error.message}" for error in result.compilation_errors[:5]]
            raise Refused("\n".join(["The expression does not compile:", *lines]), code="compile-errors")
        return next((entry.watch() for entry in succeeded(ENABLE, result).watches), Watch(id, expression, ()))

    def remove(self, id: str) -> None:
        self.client.call("clear-watch", {"Id": id}, wire.UloopResult)
