"""A recording as lanes of held keys and buttons, for drawing."""

from collections import defaultdict

from msgspec import Struct

from webpanel.bridges.inputs import Text
from webpanel.outputs.recording import FPS, Recording

MAX_LANES, MAX_BARS = 40, 500
# Closer than this, as a fraction of the whole, bars cannot be told apart.
RESOLUTION = 1 / MAX_BARS
MOVES = {"mouse_position": "Pointer", "mouse_delta": "Look", "mouse_scroll": "Scroll"}


class Lane(Struct):
    name: str
    bars: list[tuple[float, float]]  # from and to, in seconds


class Timeline(Struct):
    seconds: float
    lanes: list[Lane]


def typed_at(recording: Recording) -> list[float]:
    ours = recording.metadata.webpanel
    return [timed.time for timed in ours.inputs if isinstance(timed.input, Text)] if ours else []


def timeline_of(recording: Recording) -> Timeline:
    metadata = recording.metadata
    frames = max(1, metadata.total_frames, recording.frames[-1].frame if recording.frames else 0)
    seconds = metadata.duration_seconds or frames / FPS
    bars: dict[str, list[tuple[float, float]]] = defaultdict(list)
    down: dict[str, float] = {}
    pointer = None

    def add(name: str, start: float, end: float) -> None:
        lane = bars[name]
        if lane and start - lane[-1][1] < seconds * RESOLUTION:
            start = lane.pop()[0]
        lane.append((round(start, 3), round(end, 3)))

    for frame in recording.frames:
        now = frame.frame / frames * seconds
        for event in frame.events:
            name = event.data if event.type.startswith("key") else f"{event.data.title()} button"
            if event.type in ("key_down", "mouse_click"):
                down.setdefault(name, now)
            elif event.type in ("key_up", "mouse_release"):
                add(name, down.pop(name, now), now)
            # The Editor's recorder writes the pointer's place on every frame, moved or not.
            elif event.type != "mouse_position" or pointer != (pointer := event.data):
                add(MOVES[event.type], now, now)
    for name, start in down.items():
        add(name, start, seconds)
    for moment in typed_at(recording):
        add("Typed text", min(moment, seconds), min(moment, seconds))
    lanes = sorted((Lane(name, found) for name, found in bars.items()), key=lambda lane: lane.bars[0])
    return Timeline(seconds, lanes[:MAX_LANES])
