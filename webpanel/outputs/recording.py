"""Input recordings, in uloop's format. Ours also carry their exact inputs and timing, in `metadata.webpanel`."""

import codecs
import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from webpanel.bridges import inputs
from webpanel.bridges.keys import KEYS
from webpanel.bridges.model import Geometry
from webpanel.core.errors import BadInput
from webpanel.core.format_versions import refuse_newer
from webpanel.core.validation import explain
from webpanel.system.paths import text_of

FPS = 60
MAX_SECONDS = 300
MAX_BYTES = 10 << 20
NUMBER = r"\s*[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?\s*"
BUTTON, KEY = "Left|Right|Middle", r"[A-Za-z][A-Za-z0-9]{0,30}"
DATA = {
    "key_down": (KEY, "a key's name such as W"),
    "key_up": (KEY, "a key's name such as W"),
    "mouse_click": (BUTTON, "Left, Right or Middle"),
    "mouse_release": (BUTTON, "Left, Right or Middle"),
    "mouse_position": (f"{NUMBER},{NUMBER}", "x,y"),
    "mouse_delta": (f"{NUMBER},{NUMBER}", "dx,dy"),
    "mouse_scroll": (NUMBER, "a number"),
}
Count = Annotated[int, Meta(ge=0, le=10**8)]
Seconds = Annotated[float, Meta(ge=0, le=10**6)]


class Timed(Struct, frozen=True):
    time: Seconds
    input: inputs.Input

    def __post_init__(self) -> None:
        if isinstance(self.input, inputs.Key) and self.input.code not in KEYS:
            raise ValueError(f"{self.input.code} is not a key that can be sent")


class Event(Struct, gc=False):
    type: str
    data: str

    def __post_init__(self) -> None:
        if self.type not in DATA:
            raise ValueError(f"The type must be one of {', '.join(DATA)}")
        pattern, expected = DATA[self.type]
        if len(self.data) > 100 or not re.fullmatch(pattern, self.data, re.IGNORECASE):
            raise ValueError(f"The data of {self.type} must be {expected}")


class RecordedFrame(Struct):
    frame: Count
    events: list[Event]


class PanelMetadata(Struct, rename="camel"):
    version: Literal[1, 2]  # 2 only where it holds a kind of input that 1 lacks
    game_view_width: float
    game_view_height: float
    inputs: list[Timed]


class Metadata(Struct, rename="camel", omit_defaults=True, kw_only=True):
    recorded_at: str = ""
    total_frames: Count
    duration_seconds: Seconds
    webpanel: PanelMetadata | None = None


class Recording(Struct):
    metadata: Metadata
    frames: list[RecordedFrame]

    def encode(self) -> bytes:
        return msgspec.json.encode(self)


def read(path: Path) -> Recording:
    with path.open("rb") as stream:
        return parse(stream.read(MAX_BYTES + 1), text_of(path.name))


def parse(data: bytes, name: str = "This") -> Recording:
    """Checks all of it, so that a replay never stops half-way at a bad event."""
    refuse_newer(data, "This input recording", "metadata", "webpanel", newest=2)
    if len(data) > MAX_BYTES:
        raise _malformed(name, f"it is over {MAX_BYTES >> 20} MiB")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise _malformed(name, "it is saved as UTF-16. Save it as UTF-8")
    try:
        recording = msgspec.json.decode(data.decode("utf-8-sig"), type=Recording)
    except UnicodeDecodeError:
        raise _malformed(name, "it must be a JSON file in UTF-8, as the panel or uloop records it") from None
    except (msgspec.DecodeError, RecursionError) as error:
        raise _malformed(name, explain(error, Recording)) from None
    _check_order(name, [frame.frame for frame in recording.frames], "frames")
    if ours := recording.metadata.webpanel:
        _check_order(name, [timed.time for timed in ours.inputs], "metadata.webpanel.inputs")
    return recording


def compose(timeline: list[Timed], seconds: float, geometry: Geometry, notch: int = 1) -> Recording:
    """Our inputs count the wheel in notches. uloop's events hold what the game reads, which is `notch` for each."""
    frames: dict[int, list[Event]] = defaultdict(list)
    free_at: dict[str, int] = defaultdict(int)
    for timed in timeline:
        # Unity takes only a frame's final state, so one key's, or the pointer's, changes each get a frame.
        lane = timed.input.code if isinstance(timed.input, inputs.Key) else "pointer"
        start = max(round(timed.time * FPS), free_at[lane])
        for later, kind, data in _events(timed.input, geometry, notch):
            free_at[lane] = start + later + (not inputs.is_stream(timed.input))
            events = frames[start + later]
            # Unity takes only a frame's last movement, so those that share a frame are added up.
            if kind in ("mouse_delta", "mouse_scroll") and (same := [it for it in events if it.type == kind]):
                parts = zip(same[0].data.split(","), data.split(","), strict=True)
                same[0].data = ",".join(f"{float(first) + float(second):g}" for first, second in parts)
            else:
                events.append(Event(kind, data))
    is_newer = any(isinstance(timed.input, inputs.StreamedOnly) for timed in timeline)
    metadata = Metadata(
        recorded_at=datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ"),
        total_frames=max([round(seconds * FPS), *frames]) + 1,
        duration_seconds=round(seconds, 3),
        webpanel=PanelMetadata(2 if is_newer else 1, geometry.width, geometry.height + geometry.top, timeline),
    )
    return Recording(metadata, [RecordedFrame(number, events) for number, events in sorted(frames.items())])


def _events(given: inputs.Input, geometry: Geometry, notch: int) -> Iterator[tuple[int, str, str]]:
    """uloop's events for one input, each with how many frames later it comes."""
    if isinstance(given, inputs.Position):
        # This format counts from the bottom left.
        yield 0, "mouse_position", f"{given.x * geometry.width:.1f},{(1 - given.y) * geometry.height:.1f}"
    match given:
        case inputs.Click() | inputs.LongPress():
            frames = round(given.seconds * FPS) if isinstance(given, inputs.LongPress) else 2
            yield 0, "mouse_click", given.button.title()
            yield max(2, frames), "mouse_release", given.button.title()
        case inputs.Tap():
            yield 0, "mouse_click", "Left"
            yield max(2, round(given.seconds * FPS)), "mouse_release", "Left"
        case inputs.Drag(phase="start" | "end"):
            yield 0, "mouse_click" if given.phase == "start" else "mouse_release", "Left"
        case inputs.MouseButton():
            yield 0, "mouse_click" if given.action == "down" else "mouse_release", given.button.title()
        case inputs.Key():
            if given.action != "up":
                yield 0, "key_down", KEYS[given.code]
            if given.action != "down":
                yield 2 * (given.action == "press"), "key_up", KEYS[given.code]
        case inputs.Look():
            yield 0, "mouse_delta", f"{given.dx:g},{-given.dy:g}"
        case inputs.Scroll():
            yield 0, "mouse_scroll", f"{-given.dy * notch:g}"


def _check_order(name: str, values: list[int] | list[float], where: str) -> None:
    for index in range(1, len(values)):
        if values[index] < values[index - 1]:
            raise _malformed(name, f"{where}[{index}] goes back in time")


def _malformed(name: str, why: str) -> BadInput:
    return BadInput(f"{name} is not a valid input recording: {why}.", code="bad-recording")
