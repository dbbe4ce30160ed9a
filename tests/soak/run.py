"""The soak itself: a calm round that sets the baseline, then rounds of faults, each followed by every check."""

import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from statistics import median_low

import psutil

from tests.soak import checks
from tests.soak.clients import CompetingClient, Game, User, Viewer
from tests.soak.faults import METHODS, Faults
from tests.soak.project import Project
from tests.support.panel import Panel, sandbox_folder, share_host

SETTLE_SECONDS = 40
# The log, Activity and the last 30 s of frames fill up to their caps, and the allocator keeps some of what is freed.
SPARE_MEGABYTES = 50


def soak(seed, minutes, *, stretch=1.0, say=print):
    """What went wrong, by check. It plays at least one round, and stops after one that fails."""
    with ExitStack() as stack:
        sandbox = stack.enter_context(sandbox_folder())
        panel = stack.enter_context(Panel(sandbox, "--share-host", share_host(), "--share-port", 0))
        # Kept connections would count among the panel's descriptors.
        panel.http.headers["Connection"] = "close"
        projects = [stack.enter_context(closing(Project(sandbox, panel, bridge))) for bridge in METHODS]
        stack.callback(panel.stop)
        run = Run(panel, projects, seed, stretch)
        started = time.monotonic()
        run.warm_up()
        say(f"Seed {seed}. Baseline: {_words(run.baseline)}")
        while True:
            run.play_round()
            found = run.check()
            say(f"{time.monotonic() - started:5.0f} s: {_words(run.usage())}")
            if any(found.values()) or time.monotonic() - started >= minutes * 60:
                break
        say(f"\nDone: {_words(run.done)}")
        say(f"Replies: {_words(sum((project.replies for project in projects), Counter()))}\n")
        for name, wrong in found.items():
            say(f"{'FAILED' if wrong else 'ok':6} {name}" + "".join(f"\n         {it}" for it in wrong[:12]))
        return {name: wrong for name, wrong in found.items() if wrong}


class Run:
    def __init__(self, panel, projects, seed, stretch):
        self.done, self.baseline = Counter(), {}
        self._panel, self._projects, self._process = panel, projects, psutil.Process(panel.process.pid)
        self._seeds, self._over, self._counting = random.Random(seed), threading.Event(), threading.Lock()
        self._faults = [Faults(project, self._new_random(), self._tally, stretch) for project in projects]
        self._users = [self._client(User, project) for project in projects]
        self._viewers = [
            self._client(Viewer, project, role=it) for project in projects for it in ("owner", "watch", "play")
        ]
        self._viewers.append(self._client(Viewer, projects[0], role="watch", stalls=True))
        self._others = [self._client(kind, project) for project in projects for kind in (Game, CompetingClient)]

    def warm_up(self):
        """Does everything once, so that what is loaded on first use is part of the baseline."""
        with self._running(self._viewers):
            _together(lambda user=user: [action() for action in user.actions] for user in self._users)
        samples = [time.sleep(0.05) or self.usage() for _ in range(20)]
        self.baseline = {name: median_low(sample[name] for sample in samples) for name in samples[0]}

    def play_round(self):
        with self._running([*self._users, *self._viewers, *self._others]):
            _together(faults.play_round for faults in self._faults)
        for project in self._projects:
            project.log()  # A gap needs a line after it, for its marker to stand before.
            project.collect()

    def check(self):
        deadline = time.monotonic() + SETTLE_SECONDS
        every = {
            check.__name__.replace("_", " "): partial(self._of_each_project, check) for check in checks.OF_EACH_PROJECT
        }
        every |= {f"{name} are back at the baseline": partial(self._excess, name) for name in self.baseline}
        every["the panel printed no error"] = lambda: [errors] if (errors := self._panel.stderr()) else []
        found = {}
        for name, check in every.items():
            deadline = max(deadline, time.monotonic() + 3)  # A failed check has used up the time of the rest.
            while (wrong := check()) and time.monotonic() < deadline:
                time.sleep(0.1)
            found[name] = wrong
        return found

    def usage(self):
        process = self._process
        megabytes = process.memory_info().rss // 1_000_000
        return {"threads": process.num_threads(), "descriptors": process.num_fds(), "megabytes": megabytes}

    def _of_each_project(self, check):
        return [f"{project.bridge}: {wrong}" for project in self._projects for wrong in check(project)]

    def _excess(self, name):
        now, before = self.usage()[name], self.baseline[name]
        if now <= before + SPARE_MEGABYTES * (name == "megabytes"):
            return []
        still_open = self._process.open_files() + self._process.net_connections("all")
        return [f"{now}, up from {before}", *(still_open if name == "descriptors" else [])]

    @contextmanager
    def _running(self, clients):
        def repeat(client):
            while not self._over.is_set():
                client.step()

        self._over.clear()
        with ThreadPoolExecutor(len(clients)) as pool:
            loops = pool.map(repeat, clients)
            try:
                yield
            finally:
                self._over.set()
            list(loops)

    def _client(self, kind, project, **options):
        return kind(project, self._new_random(), self._tally, self._over, **options)

    def _new_random(self):
        return random.Random(self._seeds.random())

    def _tally(self, what):
        with self._counting:
            self.done[what] += 1


def _together(works):
    with ThreadPoolExecutor(len(METHODS)) as pool:
        list(pool.map(lambda work: work(), works))


def _words(counts):
    return ", ".join(f"{name} {number:,}" for name, number in sorted(counts.items()))
