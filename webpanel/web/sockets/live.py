"""An Editor page's socket: status and log rows go out, and input comes in."""

import secrets
import time
from concurrent.futures import Future
from copy import copy
from dataclasses import replace
from typing import Any

from flask import get_template_attribute

from webpanel.actions import ACTIONS
from webpanel.bridges import capabilities as can
from webpanel.bridges.inputs import LiveDevices, LivePointer
from webpanel.connection.attention import Interest
from webpanel.core.callers import Caller, Role
from webpanel.core.errors import Failure
from webpanel.core.portions import is_full
from webpanel.editor import Editor
from webpanel.features.console.search import Filter, Search, Seq, rows
from webpanel.sharing.rights import rights_of
from webpanel.web import views
from webpanel.web.replies import describe
from webpanel.web.sockets.page_socket import Message, PageSocket, Visibility

MAX_ROWS = 200
PARTS = ("headline", "controls", "cover", "notices", "bridge_choice", "caveats")
CONTROLS = {
    *(can.Keyboard, can.Mouse, can.Targets, can.Hierarchy, can.Inspector, can.LogClearing),
    *(can.Camera, can.WindowCamera, can.ViewSizing, can.Recorder),
    *(can.Typing, can.Touch, can.Selection, LivePointer, LiveDevices),
    *(action.capability for action in ACTIONS.values() if action.capability),
}


class Console(Message, frozen=True):
    """Asks for the rows after a seq, as they come. Without `after`, only the counts."""

    role = Role.WATCH
    filter: Filter = Filter()
    after: Seq | None = None
    ticket: int = 0  # echoed, so that the page can drop rows meant for an earlier filter


class Input(Message, frozen=True):
    role = ACTIONS["input"].role
    id: int
    input: dict[str, Any]


class Name(Message, frozen=True):
    role = Role.WATCH
    name: str


class FollowActivity(Message, frozen=True, tag="activity"):
    """Asks for the rows of Activity, now and as they change."""

    role = ACTIONS["activity"].role


Incoming = Visibility | Console | Input | Name | FollowActivity


class LiveSocket:
    def __init__(self, socket: PageSocket, editor: Editor, caller: Caller) -> None:
        self._socket, self._editor = socket, editor
        self._caller = replace(caller, tab=secrets.token_hex(8))
        self._rights = rights_of(editor, self._caller)
        self._presence = self._rights.presence
        self._console = Console()
        self._search = Search(Filter())
        self._last_click = max((click.number for click in self._presence.clicks.copy()), default=0)
        self._cursor: int | None = None
        self._receipts: dict[int, Future[Any]] = {}
        self._has_sent_input = False
        self._revision: int | None = None
        self._lacks: dict[str, str | None] = {}

    def run(self) -> None:
        self._socket.follow(self._editor.changed, self._editor.console.history.changed, self._presence.changed)
        if self._caller.role >= ACTIONS["jobs"].role:
            self._socket.follow(self._editor.jobs.changed)
        self._presence.enter(self._caller)
        self._socket.on_close.callback(self._leave)
        self._editor.attention.set(self, Interest.GLANCE)
        self._socket.run(Incoming, self._receive, self._push)

    def _leave(self) -> None:
        self._editor.attention.set(self, Interest.NONE)
        if self._has_sent_input:
            ACTIONS["input"].perform(self._editor, self._caller, {"kind": "release"})
        self._presence.leave(self._caller)

    def _receive(self, message: Incoming) -> None:
        match message:
            case Visibility():
                self._editor.attention.set(self, Interest.CLOSE if message.visible else Interest.GLANCE)
            case Console():
                self._search = self._rights.search(message.filter)
                self._console, self._cursor = message, message.after
            case Name():
                self._presence.rename(self._caller, message.name)
            case FollowActivity():
                if self._revision is None:
                    self._socket.follow(self._editor.activity.changed)
                self._revision = 0
            case Input():
                self._has_sent_input = True
                self._receipts[message.id] = receipt = ACTIONS["input"].perform(
                    self._editor, self._caller, message.input
                )
                receipt.add_done_callback(lambda _: self._socket.wake())

    def _push(self) -> None:
        self._push_receipts()
        self._push_status()
        self._push_people()
        self._push_rows()
        if self._caller.role >= ACTIONS["jobs"].role:
            self._push_jobs()
            self._push_activity()

    def _push_activity(self) -> None:
        if self._revision is None:
            return
        entries, row = self._editor.activity.entries, get_template_attribute("parts/activity.html", "row")
        if news := [entry for entry in entries if entry.revision > self._revision]:
            self._revision = max(entry.revision for entry in news)
            self._socket.send("activity", kept=[entry.id for entry in entries], html="".join(map(row, news)))

    def _push_jobs(self) -> None:
        jobs = [copy(job.progress) for job in self._editor.jobs.all]
        if self._socket.is_new("jobs", jobs):
            self._socket.swap("running", "parts/jobs.html", "running", jobs)
            self._socket.send("jobs", jobs=jobs)

    def _push_receipts(self) -> None:
        for id, receipt in list(self._receipts.items()):
            if receipt.done():
                del self._receipts[id]
                error = receipt.exception()
                outcome = {"error": describe(error)[1]} if error else {"result": receipt.result()}
                self._socket.send("receipt", id=id, **outcome)

    def _push_status(self) -> None:
        socket, editor = self._socket, self._editor
        summary, epoch = self._rights.summary(), editor.connection.state.epoch
        # A tool can be switched off in Unity at any time. Finding out reads a file, so it is done once a second.
        if socket.is_new("second", (int(time.monotonic()), epoch, summary.stream.parts)):
            self._lacks = {it.__name__: self._rights.worded(editor.connection.lacks(it)) for it in CONTROLS}
        no_controls = self._presence.why_not(self._caller)
        if socket.is_new("summary", (summary, epoch, self._lacks, editor.bridges.chosen, no_controls)):
            status = views.status(self._rights)
            for part in PARTS:
                socket.swap(part, "parts/editor.html", part, status)
            socket.send("status", editor=summary, epoch=epoch, lacks=self._lacks, history=editor.console.history.id)
        if socket.is_new("recorders", (recorders := self._rights.recorders(), summary.playing)):
            for part in ("video_button", "input_button"):
                socket.swap(part, "parts/recorders.html", part, editor.id, recorders, summary.playing)
            socket.swap("replaying", "parts/recorders.html", "replaying", editor.id, recorders)
            socket.send("takes", takes=recorders)

    def _push_people(self) -> None:
        socket, presence = self._socket, self._presence
        everyone, me = presence.people(self._caller), views.visitor(self._rights)
        if socket.is_new("everyone", (everyone, me)):
            socket.swap("people", "parts/people.html", "people", everyone, me)
            socket.send("sharing", command=me.guests_command)
        for click in presence.clicks.copy():
            if click.number > self._last_click:
                self._last_click = click.number
                if click.holder != self._caller.holder:
                    socket.send("click", name=click.name, x=click.x, y=click.y)

    def _push_rows(self) -> None:
        socket, history, wanted = self._socket, self._editor.console.history, self._console
        last = history.last_seq
        if socket.is_new("counts", counts := history.counts(wanted.filter.floor)):
            socket.send("counts", counts=counts, last=last)
        if socket.is_new("error", last_error := history.last_error):
            socket.send("last-error", history=history.id, seq=last_error)
        if self._cursor is None or self._cursor >= last:
            return
        try:
            found = rows(history, self._search, self._cursor, last + 1, MAX_ROWS, newest=True)
        except Failure as failure:
            self._cursor = None
            socket.send("rows", ticket=wanted.ticket, error=describe(failure)[1])
        else:
            self._cursor = last
            # A full batch may have skipped rows. The page then shows it alone, and fetches the rest on scrolling up.
            jump = is_full(found, MAX_ROWS, self._search.characters)
            socket.send("rows", ticket=wanted.ticket, rows=found, last=last, jump=jump)
