"""The one queue that all clients share."""

import queue
import threading
import time
import traceback
from collections.abc import Callable
from typing import NamedTuple

from ..journal import Record
from ..turn import CancelledError
from . import commands
from .call import Call
from .domain import Domain
from .lockfile import OLD_VERSION, VERSION
from .wire import CommandError, Connection, RefusedError, Result, timestamp


class Job(NamedTuple):
    call: Call
    run: Callable[[Call], Result]
    connection: Connection | None = None
    id: object = None


class Dispatcher:
    def __init__(self, domain: Domain) -> None:
        self._domain, self._editor = domain, domain.editor
        self._jobs: queue.SimpleQueue[Job | None] = queue.SimpleQueue()
        self._current: Call | None = None
        threading.Thread(target=self._work, daemon=True).start()

    def submit(self, record: Record, connection: Connection, request_id: object) -> None:
        self._jobs.put(Job(Call(self._domain, record), commands.run, connection, request_id))
        if self._domain.ended.is_set():
            record.finish("error")

    def hold(self, command: str, seconds: float) -> None:
        def wait(call: Call) -> Result:
            call.sleep(seconds)
            return {}

        self._jobs.put(Job(Call(self._domain, Record(command, {}, True, time.time())), wait))

    def abort(self) -> None:
        """Call on the main thread, once the domain has ended."""
        if self._current:
            self._current.cancel()
        self._jobs.put(None)

    def reply(self, connection: Connection, record: Record, envelope: Result) -> None:
        faults = self._editor.faults
        self._domain.ended.wait(faults.delayed_replies.pop(record.method, 0))
        busy = envelope.get("code") == "BUILD_BUSY"
        record.finish("ok" if envelope["status"] == "success" else "busy" if busy else "error")
        if record.method in faults.dropped_replies:
            faults.dropped_replies.discard(record.method)
            connection.close()
        else:
            connection.send(faults.garbled(record, envelope))

    def _work(self) -> None:
        draining = False  # One tick serves everything that is already waiting.
        while job := self._jobs.get():
            try:
                envelope = self._run(job, 0 if draining else self._editor.tick)
            except CancelledError:
                job.call.record.finish("error")
                continue
            draining = not self._jobs.empty()
            if job.connection:
                self.reply(job.connection, job.call.record, {"id": job.id} | envelope)

    def _run(self, job: Job, wait: float) -> Result:
        call, editor = job.call, self._editor
        with editor.main:
            if self._domain.ended.is_set():
                raise CancelledError
            self._current = call
            call.sleep(wait)
            if job.connection and job.connection.closed:
                raise CancelledError
            try:
                result = job.run(call)
            except RefusedError as refusal:
                result = refusal.wire
            except CommandError as error:
                return error.wire
            except CancelledError:
                raise
            except Exception as error:  # The queue has to outlive any one command.
                call.blame(f"made the bridge throw: {traceback.format_exc()}")
                return call.crash(repr(error)).wire
            version = OLD_VERSION if call.package.old else VERSION
            state = {"isPlaying": editor.playing, "isPaused": editor.paused, "version": version}
            envelope = {"status": "success", "result": result, "editorState": state | {"timestamp": timestamp()}}
            if call.next_frame:
                call.next_frame()
            self._domain.devices.frame()
            return envelope | ({"warnings": call.warnings} if call.warnings else {})
