"""An Editor's input queue: in order, with moves merged, stale input dropped and releases never given up."""

import math
import threading
from collections import deque
from concurrent.futures import Future
from contextvars import Context, copy_context
from dataclasses import dataclass, field
from itertools import takewhile

from webpanel.bridges import inputs
from webpanel.bridges.capabilities import Keyboard
from webpanel.bridges.errors import NeverRan
from webpanel.bridges.inputs import Input, Receipt
from webpanel.connection.connection import Connection
from webpanel.connection.state import Snapshot
from webpanel.core import stopwatch
from webpanel.core.errors import Overloaded, Refused
from webpanel.core.threads import start_thread, surviving
from webpanel.features.console.log import ConsoleLog
from webpanel.features.input.bridge_sink import BridgeSink
from webpanel.features.input.held import HeldInputs
from webpanel.features.input.journal import InputJournal
from webpanel.features.input.sender import InputSender
from webpanel.features.input.sink import InputSink
from webpanel.features.input.streamed import StreamedInput
from webpanel.features.picture.poller import PicturePoller
from webpanel.features.picture.targets import TargetFinder

DROP_SECONDS = 2.0
MAX_QUEUED = 64  # for each tab
OVERTAKE_SECONDS = 0.05
MODIFIERS = ("Shift", "Control", "Alt", "Meta")


@dataclass(eq=False)
class QueuedInput:
    holder: str
    input: Input
    deadline: float
    by: str | None  # a name for the log
    receipt: Future[Receipt] = field(default_factory=Future)
    context: Context = field(default_factory=copy_context)  # holds the action's stopwatch


class InputQueue:
    def __init__(self, connection: Connection, picture: PicturePoller, targets: TargetFinder, log: ConsoleLog) -> None:
        self._connection, self._picture, self._targets, self._log = connection, picture, targets, log
        self._clock = connection.clock
        self.sink: InputSink = BridgeSink(connection, picture, targets)  # takes what the stream does not
        self.streamed = StreamedInput(connection, picture.frames, targets, self._wake)
        self.journal = InputJournal()
        self._holds = HeldInputs(connection, self.journal)
        self._queue: deque[QueuedInput] = deque()
        self._changed = threading.Condition()
        self._thread: threading.Thread | None = None
        self._play_ended = False
        self._closing = False
        connection.changing.connect(self._on_transition)

    def submit(self, holder: str, given: Input, by: str | None = None) -> Future[Receipt]:
        # What the stream pressed is let go of even where the bridge has no keys.
        if isinstance(given, inputs.Key) and given.code not in self._holds.held:
            self._connection.get(Keyboard).check(given.code)
        if not inputs.lets_go(given):
            self.streamed.require_for(given)
        deadline = self._clock.now() + DROP_SECONDS
        stopwatch.switch("waiting")
        with self._changed:
            last = self._queue[-1] if self._queue else None
            if last and last.holder == holder and (both := inputs.merged(last.input, given)):
                last.input, last.deadline = both, deadline
                return last.receipt
            theirs = [queued for queued in self._queue if queued.holder == holder]
            if len(theirs) >= MAX_QUEUED:
                if not inputs.lets_go(given):
                    raise Overloaded("Input is arriving faster than Unity takes it. Slow down.")
                # Releases are never refused, so one that lets go of everything stands for any more.
                if isinstance(theirs[-1].input, inputs.Release):
                    return theirs[-1].receipt
                given = inputs.Release()
            self._queue.append(queued := QueuedInput(holder, given, deadline, by))
            self._wake()
        return queued.receipt

    def holds_for(self, person: str) -> bool:
        holds = self._holds.held.copy().values()
        return any(holder.startswith(f"{person}/") for hold in holds for holder in hold.holders.copy())

    def let_go_for(self, person: str) -> None:
        """Drops the person's waiting input, and releases what any of their tabs holds."""
        with self._changed:
            for queued in [queued for queued in self._queue if queued.holder.startswith(f"{person}/")]:
                if not inputs.lets_go(queued.input):
                    self._queue.remove(queued)
                    queued.receipt.set_exception(Refused("The controls have changed hands.", code="no-control"))
        self.submit(f"{person}/", inputs.Release())

    def close(self, deadline: float) -> None:
        """Releases all that is held."""
        with self._changed:
            self._closing = True
            self._changed.notify()
        if self._thread:
            self._thread.join(max(0.0, deadline - self._clock.now()))

    def _wake(self) -> None:
        with self._changed:
            if self._thread is None:
                self._thread = start_thread("input", self._run)
            self._changed.notify()

    def _sink_for(self, given: Input) -> InputSink:
        streamed = self.streamed.sink
        return streamed if streamed and streamed.takes(given) else self.sink

    def _on_transition(self, before: Snapshot, after: Snapshot) -> None:
        # Not every bridge forgets held keys when Play Mode ends.
        if before.playing and not after.playing:
            with self._changed:
                self._play_ended = True
                self._changed.notify()

    def _run(self) -> None:
        while not self._closing:
            with surviving("Sending input", self._clock):
                if queued := self._next():
                    self._answer(queued)
        self._holds.close(self._clock.now() + DROP_SECONDS)

    def _answer(self, queued: QueuedInput) -> None:
        try:
            receipt = queued.context.run(self._send, queued)
        except Exception as error:
            queued.receipt.set_exception(error)
        else:
            queued.receipt.set_result(receipt)

    def _next(self) -> QueuedInput | None:
        while not self._closing:
            if self._play_ended:
                self._play_ended = False
                self._holds.let_go_of_all()
            all_released = self._holds.send_releases()
            self.streamed.rest_if_idle(is_holding=bool(self._holds.held))
            with self._changed:
                if self._closing or self._play_ended:
                    continue
                if queued := self._ready(all_released):
                    self._queue.remove(queued)
                    return queued
                retry = 0.02 if self._queue else math.inf if all_released else 0.1
                self._clock.wait(self._changed, min(self._clock.now() + retry, self.streamed.rests_at))
        return None

    def _ready(self, all_released: bool) -> QueuedInput | None:
        if not self._queue:
            return None
        first, now = self._queue[0], self._clock.now()
        held_back = self._sink_for(first.input).opens_at() - now
        # These press nothing, so they wait neither for pending releases nor for the budget.
        if inputs.lets_go(first.input) or self._connection.state.paused or now > first.deadline:
            return first
        if all_released and held_back < OVERTAKE_SECONDS:
            return first
        return next((queued for queued in self._queue if self._may_overtake(queued)), None)

    def _may_overtake(self, queued: QueuedInput) -> bool:
        """A key's release may pass presses that are held back, unless it is part of what they mean."""
        key = queued.input
        if not isinstance(key, inputs.Key) or key.action != "up" or key.code.startswith(MODIFIERS):
            return False
        ahead = takewhile(lambda other: other is not queued, self._queue)
        return not any(isinstance(other.input, inputs.Key) and other.input.code == key.code for other in ahead)

    def _send(self, queued: QueuedInput) -> Receipt:
        stopwatch.switch("panel")
        given, held = queued.input, len(self._holds.held)
        if not inputs.lets_go(given):
            # The streamer notices a new pause without a poll.
            if self._sink_for(given) is self.sink or self._connection.state.paused:
                self.require_running()
            self.streamed.note_input()
            if not self._holds.send_releases():
                raise NeverRan("This input was dropped, not sent. Unity is not taking input.", code="dropped")
        sink = self._sink_for(given)
        sender = InputSender(sink, self._holds, self._clock, self._on_sent, queued.holder, queued.deadline)
        try:
            receipt = sender.send(given)
        except NeverRan as failure:
            raise NeverRan(f"This input was dropped, not sent. {failure}", code="dropped") from failure
        if marker := _marker(given, receipt):
            self._log.history.mark_input(f"{queued.by}: {marker}" if queued.by else marker)
            self._log.source.hurry()
        if len(self._holds.held) < held:
            self._refresh_picture(given)
        return receipt

    def _on_sent(self, moment: float, given: Input) -> None:
        self.journal.note(moment, given)
        self._refresh_picture(given)

    def _refresh_picture(self, given: Input) -> None:
        self._targets.forget()
        # A capture between the keys of a chord would only delay the rest.
        if not self._queue or inputs.is_stream(given):
            self._picture.hurry()

    def require_running(self) -> None:
        snapshot = self._connection.recent(0.3)
        if snapshot.paused or not snapshot.playing:
            snapshot = self._connection.fresh()
        if snapshot.answering and not snapshot.playing:
            raise Refused("The game is not playing, so it takes no input. Press Play.", code="not-playing")
        if snapshot.paused:
            raise Refused("The game is paused, so it takes no input. Press Resume.", code="paused")


def _marker(given: Input, receipt: Receipt) -> str | None:
    where = f"{receipt.pixel.x:.0f}, {receipt.pixel.y:.0f}" if receipt.pixel else ""
    hit = f" → {'about ' * receipt.estimated}{receipt.hit}" if receipt.hit else ""
    match given:
        case inputs.Click(button=button) | inputs.MouseButton(action="down", button=button):
            return f"{'Click' if button == 'left' else f'{button.title()} click'} {where}{hit}"
        case inputs.Fingers() if where:
            return f"Touch {where}"
        case inputs.LongPress():
            return f"Long press {where}{hit}"
        case inputs.Drag(phase="start" | None):
            return f"Drag {where}{hit}"
        case inputs.Tap() | inputs.Swipe() | inputs.Pinch():
            return f"{type(given).__name__} {where}"
        case inputs.Text():
            # Not the text itself, which may be a password.
            return f"Typed {len(given.text)} characters"
        case inputs.Key(action="down" | "press"):
            return f"Key {given.code.removeprefix('Key')}"
    return None
