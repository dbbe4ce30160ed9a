"""Sends the streamer's snippets, one in each turn, and behind all that a person or a script has asked for."""

import math
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from webpanel.bridges.errors import BadReply, NeverRan, OutcomeUnknown
from webpanel.bridges.scripting import NEEDS_RELOAD, CodeRunner
from webpanel.bridges.snippets.play_tests import plays_tests, scene_of_run, value_of
from webpanel.bridges.streamer import launch
from webpanel.bridges.streamer.session import REPLACED
from webpanel.bridges.streamer.source import CORE, PartSource
from webpanel.bridges.verifying import TestRunner
from webpanel.connection.budget import Rank
from webpanel.connection.chore import Chore
from webpanel.connection.connection import Connection
from webpanel.connection.scheduler import Due
from webpanel.connection.state import Snapshot
from webpanel.core.errors import Failure, Unsupported, unexpected
from webpanel.core.signals import Changed
from webpanel.features.stream.run import Run
from webpanel.features.stream.setbacks import Setbacks
from webpanel.features.stream.user import StreamUser

# Whoever pressed Play has yet to confirm it, and a snippet takes a while to compile.
SETTLE_SECONDS = 0.3
CONNECT_TRIES = 3
TESTING = "Unity is running tests."
OTHER_PANEL = "Another panel has taken over this game's stream. Switch Stream off and on to take it back."


class StreamStarter(Chore):
    def __init__(self, connection: Connection, users: Sequence[StreamUser]) -> None:
        super().__init__(connection)
        self.current: Run | None = None
        self.setbacks = Setbacks(connection)
        self.changed = Changed()
        self._users = users
        self._wanted: Sequence[PartSource] = ()
        self._settled_at = -math.inf
        connection.changing.connect(self._follow)

    def want(self, sources: Sequence[PartSource]) -> None:
        self._wanted = sources
        if self.next_source:
            self.connection.replan()

    @property
    def next_source(self) -> PartSource | None:
        run, setbacks = self.current, self.setbacks
        if setbacks.reason(CORE.name) or (run and run.is_stopping):
            return None
        missing = [it for it in self._wanted if not setbacks.reason(it.name) and not (run and it.name in run.parts)]
        return (missing[0] if run else CORE) if missing else None

    def plan(self) -> Due | None:
        if not self.next_source or not self.connection.state.playing or self.connection.job:
            return None
        return Due(Rank.PROMPT, max(self._settled_at, self.setbacks.rests_until))

    def work(self) -> None:
        if not (source := self.next_source):
            return
        run, setbacks = self.current, self.setbacks
        try:
            runner = self.connection.get(CodeRunner)
            if source is CORE:
                self._start_core(runner)
            elif run:
                launch.start_part(runner, source)
                run.add(source.name)
        except NeverRan:
            raise
        except launch.NotPlaying:
            setbacks.back_off(None)
            self.connection.refresh()
        except (OutcomeUnknown, BadReply) as failure:
            # The part may be running or not. A new core begins from nothing.
            if run:
                run.session.hang_up()
            else:
                setbacks.back_off(str(failure))
            self.connection.learn_from(failure)
        except launch.NotConnected as failure:
            setbacks.back_off(str(failure))
            setbacks.missed_connections += 1
            if setbacks.missed_connections >= CONNECT_TRIES:
                setbacks.give_up(source.name, str(failure))
        except Failure as failure:
            is_passing = isinstance(failure, Unsupported) or failure.code == NEEDS_RELOAD
            (setbacks.sit_out if is_passing else setbacks.give_up)(source.name, str(failure))
        except Exception as error:
            setbacks.give_up(source.name, str(unexpected(error)))
            raise
        finally:
            self.changed.fire()

    def _start_core(self, runner: CodeRunner) -> None:
        if self._game_is_a_test_run(runner):
            self.setbacks.sit_out(CORE.name, TESTING)
            return
        session = launch.start_core(runner, self.connection.project)
        run = Run(session, self._users)
        run.failed.connect(self._on_failure)
        session.failed.connect(lambda part, reason: self.changed.fire())
        session.ended.connect(partial(self._on_end, run))
        self.current, self.setbacks.fault, self.setbacks.missed_connections = run, None, 0
        session.start()

    def _game_is_a_test_run(self, runner: CodeRunner) -> bool:
        connection = self.connection
        with suppress(Unsupported):
            # Only a run that is known of: one that was interrupted long ago must not keep every game from streaming.
            if connection.get(TestRunner).is_testing(playing=False, tool=connection.state.rival):
                return True
        return bool(scene_of_run(connection.project)) and plays_tests(partial(value_of, runner))

    def _on_failure(self, part: str, reason: str) -> None:
        self.setbacks.give_up(part, reason)

    def _on_end(self, run: Run, fault: str | None) -> None:
        if fault == REPLACED:
            self.setbacks.sit_out(CORE.name, OTHER_PANEL)
        elif fault and not run.is_stopping:
            self.setbacks.back_off(fault)
        else:
            # The state has yet to show the reload, or the end of the game.
            self.setbacks.rest(SETTLE_SECONDS)
        self.current = None
        if not run.is_stopping:
            self.connection.refresh()
        self.changed.fire()

    def _follow(self, before: Snapshot, after: Snapshot) -> None:
        if after.epoch != before.epoch:
            self._settled_at = self.connection.clock.now() + SETTLE_SECONDS
