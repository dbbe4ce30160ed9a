"""One Editor. It is its project's path: pids and endpoints come and go."""

import hashlib
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from msgspec import Struct

from webpanel.bridges import project_files
from webpanel.bridges.capabilities import Finder
from webpanel.bridges.model import Dialog
from webpanel.connection.attention import Attention
from webpanel.connection.bridge_selector import BridgeSelector
from webpanel.connection.budget import Pace
from webpanel.connection.chore import Chore
from webpanel.connection.connection import Connection
from webpanel.connection.state import State
from webpanel.core.signals import Changed, Signal
from webpanel.features.activity.activity import Activity
from webpanel.features.console.log import ConsoleLog
from webpanel.features.console.streamed import StreamedLog
from webpanel.features.debug.debugger import Debugger
from webpanel.features.input.queue import InputQueue
from webpanel.features.jobs.jobs import Jobs
from webpanel.features.picture.frozen_game import FrozenGameDetector
from webpanel.features.picture.hub import FrameHub
from webpanel.features.picture.poller import PicturePoller
from webpanel.features.picture.streamed import StreamedPicture
from webpanel.features.picture.targets import TargetFinder
from webpanel.features.play.play_mode import PlayMode
from webpanel.features.play.stop_reason import StopReason
from webpanel.features.recording.recorders import Recorders
from webpanel.features.scene.reader import SceneReader
from webpanel.features.stream.status import StreamStatus
from webpanel.features.stream.stream import Stream
from webpanel.outputs.library import Library
from webpanel.outputs.trash import Trash
from webpanel.system.paths import text_of
from webpanel.system.privacy import Scrubber


class Summary(Struct):
    id: str
    name: str
    path: str
    state: State
    playing: bool
    paused: bool
    as_of: float | None  # where Hands off keeps those two from being followed: when they were read, in Unix time
    bridges: list[str]
    bridge: str | None  # the one in use
    dialog: Dialog | None
    detail: str
    unity_version: str | None
    pace: Pace
    stream: StreamStatus
    simulated: bool
    notices: list[str]


class Editor:
    def __init__(self, project: Path, finders: Iterable[Finder], scratch: Path, *, simulated: bool = False) -> None:
        self.project, self.simulated = project, simulated
        self.id = hashlib.sha256(os.fsencode(project)).hexdigest()[:12]
        self.path, self.name = text_of(project), text_of(project.name or project)
        self.extensions: dict[str, Any] = {}  # what the layers above keep for as long as it lasts
        self.closing: Signal[float] = Signal()  # with the time by which a listener must have put things back
        self.attention = Attention()
        self.bridges = BridgeSelector([finder.connect(project, scratch / self.id) for finder in finders])
        self.connection = connection = Connection(project, self.bridges, self.attention)
        self.jobs = Jobs(self.attention, connection.clock)
        self.activity = Activity(connection)
        self.console = ConsoleLog(connection)
        self.frames = FrameHub()
        self.picture = PicturePoller(connection, self.frames)
        self.targets = TargetFinder(connection, self.picture)
        self.input = InputQueue(connection, self.picture, self.targets, self.console)
        # Unity clears its Console on Play, so read it first.
        self.play_mode = PlayMode(connection, before_play=self.console.catch_up, tab=self.picture.tab)
        self.scene = SceneReader(connection)
        self.library = Library(project, self.bridges.all)
        self.debugger = Debugger(connection, self.library)
        self.trash = Trash(self.library)
        self.recorders = Recorders(connection, self.picture, self.input, self.library)
        self.stop_reason = StopReason(connection)
        self.scrub = Scrubber({self.path: "[project]", text_of(scratch.parent): "[panel]"})
        self._frozen_game = FrozenGameDetector(connection, self.picture)
        self._version: tuple[int, str | None] = (-1, None)
        picture, log = StreamedPicture(connection, self.picture), StreamedLog(connection, self.console)
        self.stream = Stream(connection, [picture, self.input.streamed, log, self.targets.streamed])
        self.input.streamed.stream_state = lambda: self.stream.status.state
        chores: list[Chore] = [self.console.poller, self.picture, self.picture.tab, self.targets, self._frozen_game]
        chores += [self.recorders.unity_video, self.debugger.points, self.debugger.watches, self.stream.starter]
        self.changed = Changed()  # anything in its summary or its recorders
        signals = (connection.changed, self.recorders.changed, self.stream.changed)
        for signal in (*signals, *(it.notice_changed for it in chores)):
            signal.connect(self.changed.fire)
        connection.start([*chores])

    @property
    def unity_version(self) -> str | None:
        epoch = self.connection.state.epoch
        if self._version[0] != epoch:
            self._version = (epoch, project_files.unity_version(self.project))
        return self._version[1]

    @property
    def is_running(self) -> bool:
        return self.connection.fresh(exact=False).state != "not-running"

    @property
    def has_bridge(self) -> bool:
        return bool(self.bridges.present)

    @property
    def notices(self) -> list[str]:
        """Lasting problems, each with its cure."""
        playing = self.connection.state.playing
        chores = [self.console.poller, self.picture, self.targets] if playing else [self.console.poller]
        found = [self.connection.bridge.notice(), self.picture.tab.notice, self._frozen_game.notice]
        found += [chore.problem for chore in chores]
        return [notice for notice in dict.fromkeys(found) if notice]

    def summary(self) -> Summary:
        now = self.connection.state
        return Summary(
            id=self.id,
            name=self.name,
            path=self.path,
            state=now.state,
            playing=now.playing,
            paused=now.paused,
            as_of=now.as_of,
            bridges=[bridge.id for bridge in self.bridges.present],
            bridge=self.connection.bridge.id if self.has_bridge else None,
            dialog=now.dialog,
            detail=now.detail,
            unity_version=self.unity_version,
            pace=self.connection.pace,
            stream=self.stream.status,
            simulated=self.simulated,
            notices=self.notices,
        )

    def close(self, deadline: float) -> None:
        """Saves what is being recorded, and releases what is held."""
        self.closing.fire(deadline - 0.5)
        self.connection.stop_chores()
        self.recorders.finish(deadline - 0.5)
        self.input.close(deadline)
        self.stream.close(deadline)
        # A capture under way removes its own file.
        self.connection.close(deadline - 1)
