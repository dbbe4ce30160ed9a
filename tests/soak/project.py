"""One project and its simulated Editor through all its restarts, with a record of what really happened there."""

import threading
from collections import Counter
from contextlib import contextmanager
from itertools import count

from tests.support.panel import Guest
from tests.support.scripts import QUICK
from tests.support.simulated import SimulatedEditor
from tests.support.waiting import eventually

PREFIX = "soak "
WIDTH, HEIGHT = 640, 360
TIMEOUT = 60


class Project:
    def __init__(self, sandbox, panel, bridge):
        self.bridge, self._sandbox = bridge, sandbox
        self.written = []  # our lines in the order that Unity logged them, with None where its Console was emptied
        self.actions = {}  # the line that each action logs, and the panel's reply to it
        self.chances_to_lose_a_reply = 0
        self.replies = Counter()
        self.competitor_failures, self.viewer_failures, self.server_errors = [], [], []
        self._past_clicks, self._past_violations = [], []
        self._numbers, self._disruptions = count(1), 0
        self._alive = threading.RLock()
        self._open()
        self.editor = panel.add(self.unity.project)
        self.links = {role: Guest(panel, self.editor, role) for role in ("watch", "play")}
        self.slider = eventually(self._find_slider, TIMEOUT)

    def close(self):
        self.unity.close()
        for link in self.links.values():
            link.http.close()

    def ask(self, method, name, /, **arguments):
        reply = self.editor.request(method, name, **arguments)
        self.replies["ok" if reply.is_success else reply.json()["error"]["code"]] += 1
        if reply.status_code == 500:
            self.server_errors.append(f"{name}: {reply.text}")
        return reply

    def unique(self, kind):
        return f"{PREFIX}{kind} {next(self._numbers)}"

    def log(self, level="Log"):
        with self._alive:
            self.unity.log(line := self.unique("line"), level)
        return line

    @property
    def clicks(self):
        return self._past_clicks + self.unity.state()["clicks"]

    @property
    def violations(self):
        return self._past_violations + self.unity.violations()

    @property
    def calm(self):
        """None during a disruption, and a new number after each."""
        return None if self._disruptions % 2 else self._disruptions

    @contextmanager
    def disruption(self):
        """Around whatever can make any client's call fail, whatever the panel does."""
        self._disruptions += 1
        self.chances_to_lose_a_reply += 1
        yield
        eventually(lambda: not ((now := self.unity.state())["reloading"] or now["compiling"]), TIMEOUT)
        self._disruptions += 1

    @contextmanager
    def closed(self, *, crash):
        with self.disruption(), self._alive:
            self.unity.block()  # Nothing may run between the last look and the end.
            self.collect()
            self.written.append(None)
            self._past_clicks, self._past_violations = self.clicks, self.violations
            self.unity.crash() if crash else self.unity.close()
            yield
            self._open()

    def collect(self):
        self.written += [line for line in self.unity.take_written() if line is None or line.startswith(PREFIX)]

    def _find_slider(self):
        targets = self.editor.request("GET", "targets").json().get("targets", [])
        return next((target["point"] for target in targets if "Slider" in target["name"]), None)

    def _open(self):
        self.unity = SimulatedEditor(self._sandbox / self.bridge, self._sandbox, bridges=[self.bridge])
        self.unity.configure(view_size=(WIDTH, HEIGHT), tick=0.005, **QUICK)
