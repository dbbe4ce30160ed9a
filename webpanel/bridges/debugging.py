"""The capabilities for debugging, and what they take and give. They follow the rules in `capabilities`."""

from typing import Annotated, Literal, Protocol

from msgspec import Meta, Struct

Mode = Literal["single-shot", "continuous", "trace"]
# "hit" is a single shot that is spent. "lost" is a point that Unity no longer knows, as after a reload.
PointState = Literal["armed", "hit", "expired", "cleared", "lost"]


class PausePointSpec(Struct, frozen=True, forbid_unknown_fields=True):
    """A pause point to arm."""

    file: Annotated[str, Meta(min_length=1, max_length=1024)]
    line: Annotated[int, Meta(ge=1, le=10_000_000)]
    mode: Mode = "single-shot"
    seconds: Annotated[int, Meta(ge=1, le=86_400)] = 600
    keep: bool = False  # Unity arms it again after each reload


class Variable(Struct, frozen=True):
    name: str
    scope: str
    type: str
    value: str
    is_cut: bool = False


class Call(Struct, frozen=True):
    method: str
    file: str = ""
    line: int = 0


class Stop(Struct, frozen=True):
    """One hit of a pause point."""

    sequence: int  # rises across all points
    frame: int | None
    variables: tuple[Variable, ...]
    callers: tuple[Call, ...]
    is_cut: bool = False  # variables were left out


class PausePoint(Struct, frozen=True):
    id: str
    state: PointState
    mode: str = ""
    file: str = ""  # none for a marker that is written into the code
    line: int = 0
    hit_count: int = 0
    seconds_left: float = 0
    # The rest is missing from a listing.
    stops_at: int = 0  # the line of the statement, which may be below the one asked for
    arming: str = ""  # differs each time that the id is armed
    warning: str = ""
    hits: tuple[Stop, ...] = ()  # the latest, oldest first


class WatchReading(Struct, frozen=True):
    frame: int
    value: str
    threw: bool = False


class Watch(Struct, frozen=True):
    id: str
    expression: str
    history: tuple[WatchReading, ...]  # oldest first


class MethodOutcome(Struct, frozen=True):
    method: str
    outcome: str
    is_live: bool  # the new code is in place
    reason: str = ""
    file: str = ""
    calls: int | None = None


class Patches(Struct, frozen=True):
    ok: bool = True
    message: str = ""
    methods: tuple[MethodOutcome, ...] = ()
    warnings: tuple[str, ...] = ()


class PausePoints(Protocol):
    def id_of(self, spec: PausePointSpec) -> str: ...

    def listing(self) -> list[PausePoint] | None:
        """Every client's points. None from a package that cannot list them."""

    def read(self, id: str) -> PausePoint: ...

    def arm(self, spec: PausePointSpec) -> PausePoint:
        """Replaces any point of the same id. Refuses with the code `needs-debug` under Release code optimisation."""

    def clear(self, id: str) -> None:
        """Resumes the game if this point paused it. Older packages resume it if any point did."""

    def switch_to_debug(self) -> bool:
        """Returns at once, with whether Unity will now recompile."""


class Watches(Protocol):
    def read(self) -> list[Watch]: ...

    def add(self, id: str, expression: str) -> Watch: ...

    def remove(self, id: str) -> None: ...


class Patching(Protocol):
    revert_stops_play: bool  # and recompiles

    def patches(self) -> Patches: ...

    def revert(self) -> Patches: ...


class HotReload(Protocol):
    def apply(self, file: str | None) -> Patches:
        """Patches methods from a file on disk, or from all that changed since the last compile."""


class HotPreview(Protocol):
    def preview(self, file: str, source: str) -> Patches:
        """Patches a file's methods from other text. The file must stay as it is."""
