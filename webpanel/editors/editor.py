"""One Editor. It is its project's path: pids and endpoints come and go."""

import hashlib
import os
from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct

from webpanel.bridges import project_files
from webpanel.bridges.capabilities import Finder
from webpanel.bridges.model import Dialog
from webpanel.bridges.paths import text_of
from webpanel.editors.activity import Activity
from webpanel.editors.budget import Pace
from webpanel.editors.console.feed import Feed
from webpanel.editors.debugging.debugger import Debugger
from webpanel.editors.input.driver import Driver
from webpanel.editors.jobs import Jobs
from webpanel.editors.link import Link
from webpanel.editors.overlay import Overlay
from webpanel.editors.picture import Picture
from webpanel.editors.playmode import PlayMode
from webpanel.editors.privacy import Scrubber
from webpanel.editors.scene import SceneReader
from webpanel.editors.sharing.room import Room
from webpanel.editors.sharing.showcase import Showcase
from webpanel.editors.sharing.story import Story
from webpanel.editors.standstill import Standstill
from webpanel.editors.state import State
from webpanel.editors.studio.studio import Studio
from webpanel.outputs.library import Library
from webpanel.outputs.trash import Trash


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
    simulated: bool
    notices: list[str]


class Editor:
    def __init__(
        self, project: Path, finders: Iterable[Finder], scratch: Path, token: str, *, simulated: bool = False
    ) -> None:
        self.project, self.simulated = project, simulated
        self.id = hashlib.sha256(os.fsencode(project)).hexdigest()[:12]
        self.path, self.name = text_of(project), text_of(project.name or project)
        self.link = link = Link(project, [finder.connect(project, scratch / self.id) for finder in finders])
        self.jobs = Jobs(link.attention)
        self.activity = Activity(link)
        self.console = Feed(link)
        self.picture = Picture(link)
        self.overlay = Overlay(link, self.picture)
        self.input = Driver(link, self.picture, self.overlay, self.console)
        # Unity clears its Console on Play, so read it first.
        self.play_mode = PlayMode(link, before_play=self.console.catch_up, tab=self.picture.tab)
        self.scene = SceneReader(link)
        self.debugger = Debugger(link)
        self.library = Library(project, link.bridges.all)
        self.trash = Trash(self.library)
        self.studio = Studio(link, self.picture, self.input, self.library)
        self.room = Room(self.input, self.studio.replay)
        self.showcase = Showcase(self.library, link.bridges.all)
        self.story = Story(link)
        self.scrub = Scrubber({self.path: "[project]", text_of(scratch.parent): "[panel]"}, [token])
        self._standstill = Standstill(link, self.picture)
        self._version: tuple[int, str | None] = (-1, None)
        link.monitor.start()
        chores = [self.console, self.picture, self.picture.tab, self.overlay, self._standstill, self.studio.unity_video]
        link.scheduler.start([*chores, self.debugger.points, self.debugger.watches])

    @property
    def unity_version(self) -> str | None:
        epoch = self.link.monitor.snapshot.epoch
        if self._version[0] != epoch:
            self._version = (epoch, project_files.unity_version(self.project))
        return self._version[1]

    @property
    def is_running(self) -> bool:
        return self.link.monitor.fresh(exact=False).state != "not-running"

    @property
    def has_bridge(self) -> bool:
        return bool(self.link.bridges.present)

    @property
    def notices(self) -> list[str]:
        """Lasting problems, each with its cure."""
        playing = self.link.monitor.snapshot.playing
        chores = [self.console, self.picture, self.overlay] if playing else [self.console]
        found = [self.link.bridge.notice(), self.picture.tab.notice, self._standstill.notice]
        found += [chore.problem for chore in chores]
        return [notice for notice in dict.fromkeys(found) if notice]

    def set_pace(self, pace: Pace) -> None:
        self.link.budget.pace = pace
        self.link.attention.changed.fire()
        self.link.monitor.changed.fire()

    def summary(self) -> Summary:
        now = self.link.monitor.snapshot
        return Summary(
            id=self.id,
            name=self.name,
            path=self.path,
            state=now.state,
            playing=now.playing,
            paused=now.paused,
            as_of=now.as_of,
            bridges=[bridge.id for bridge in self.link.bridges.present],
            bridge=self.link.bridge.id if self.has_bridge else None,
            dialog=now.dialog,
            detail=now.detail,
            unity_version=self.unity_version,
            pace=self.link.budget.pace,
            simulated=self.simulated,
            notices=self.notices,
        )

    def close(self, deadline: float) -> None:
        """Saves what is being recorded, and releases what is held."""
        self.link.scheduler.close()
        self.studio.finish(deadline - 0.5)
        self.input.close(deadline)
        self.link.monitor.close()
        # A capture under way removes its own file.
        self.link.scheduler.wait_until_idle(deadline - 1)
        for bridge in self.link.bridges.all:
            bridge.close()
