"""Those who use an Editor during the soak. Each does one thing a `step`, on a thread of its own."""

import json
import logging
import socket
import time
from contextlib import suppress
from itertools import count

from websockets.exceptions import ConnectionClosed

from tests.soak.project import HEIGHT, WIDTH
from tests.support.agent import Agent
from tests.support.cli_agent import CliAgent
from tests.support.mcp_agent import McpAgent

KEYS = [f"Key{letter}" for letter in "BCEFGHIJKLMNOPQRTUVXYZ"]  # These do nothing in the game.
CLICK_ROWS = range(100, 160, 2)  # No UI is there.

# It would report each socket that a viewer drops on purpose.
logging.getLogger("websockets.client").setLevel(logging.CRITICAL)


class Client:
    def __init__(self, project, random, tally, over):
        self.project, self.random, self.tally, self.over = project, random, tally, over


class Game(Client):
    def step(self):
        for _ in range(self.random.choice([1, 1, 1, 2, 20])):
            self.project.log(self.random.choice(["Log", "Warning", "Error"]))
            self.tally("log lines")
        self.over.wait(self.random.uniform(0, 0.5))


class CompetingClient(Client):
    """The competing client. It retries no more than the bridge's own command line does."""

    def step(self):
        calm = self.project.calm
        self.tally("competing calls")
        try:
            self._call(self.project.unity)
        except Exception as error:
            if calm is not None and calm == self.project.calm:
                self.project.competitor_failures.append(repr(error))
            else:
                self.tally("competing calls lost to a fault")
        self.over.wait(self.random.uniform(0.1, 1.5))

    def _call(self, unity):
        match self.project.bridge:
            case "uloop":
                Agent(unity).call("find-game-objects", NamePattern="Player")
            case "unity-cli":
                with CliAgent(unity) as agent:
                    agent.call("list_scenes")
            case "unity-mcp":
                McpAgent(unity).call("console_get_count")


class User(Client):
    """The owner, through the API."""

    def __init__(self, *given):
        super().__init__(*given)
        self._spots = ((x, y) for _ in count() for y in CLICK_ROWS for x in range(20, WIDTH - 20, 2))
        self._often = [self.click, self.key, self.hold, self.drag, self.tool, self.job, self.code, self.make_way]
        self.actions = [*self._often, self.look, self.screenshot, self.video, self.recording, self.report]

    def step(self):
        action = self.random.choice(self._often * 3 + self.actions)
        self.tally(action.__name__.replace("_", " "))
        action()
        self.over.wait(self.random.uniform(0.05, 0.6))

    def click(self):
        x, y = next(self._spots)
        self._post("input", kind="click", x=x / WIDTH, y=y / HEIGHT)

    def key(self):
        self._post("input", kind="key", code=self.random.choice(KEYS))

    def hold(self):
        code = self.random.choice(KEYS)
        self._post("input", kind="key", code=code, action="down")
        self.over.wait(self.random.uniform(0, 0.5))
        self._post("input", kind="key", code=code, action="up")

    def drag(self):
        self._post("input", kind="drag", **self.project.slider, to_x=self.random.random(), to_y=0.9)

    def tool(self, *, job=False):
        line = self.project.unique("action")
        text = {"Text" if self.project.bridge == "uloop" else "text": line}
        self.project.actions[line] = self._post("call", name="announce", arguments=text, job=job)

    def job(self):
        self.tool(job=True)

    def code(self):
        line = self.project.unique("action")
        self.project.actions[line] = self._post("run-code", code=f'Debug.Log("{line}");')

    def make_way(self):
        self._post("release-control")
        self.over.wait(0.3)

    def look(self):
        for name in ("hierarchy", "targets", "files", "tools", "activity"):
            self.project.ask("GET", name)

    def screenshot(self):
        self._post("save-screenshot")

    def video(self):
        self._post("start-video", source="live", quality="low", fps=5)
        self.click()
        self._post("stop-video")

    def recording(self):
        self._post("start-recording")
        self.click()
        self._post("stop-recording")

    def report(self):
        self._post("save-report")

    def _post(self, name, /, **arguments):
        return self.project.ask("POST", name, **arguments)


class Viewer(Client):
    """A page that follows the picture and the log for a while, and then vanishes with whatever it holds."""

    def __init__(self, *given, role, stalls=False):
        super().__init__(*given)
        self._editor = self.project.editor if role == "owner" else self.project.links[role].editor
        self._plays, self._stalls = role != "watch", stalls
        self._cursor = 0

    def step(self):
        leaves = time.monotonic() + self.random.uniform(0.5, 8)
        with self._editor.viewer(self.random.randrange(200, WIDTH), HEIGHT) as page:
            page.live.send(json.dumps({"type": "console", "after": self._cursor}))
            try:
                while True:
                    if self._plays and not self._stalls:
                        self._play(page)
                    if self.over.wait(0.1) or time.monotonic() > leaves:
                        break
                    if not self._stalls:
                        page.keep_up()
                        self._read(page)
                if self._plays:
                    self._send(page, kind="key", code=self.random.choice(KEYS), action="down")
            except ConnectionClosed as error:
                self.project.viewer_failures.append(f"its socket was closed: {error}")
            if self.random.random() < 0.6:
                self.tally("dropped sockets")
                for connection in (page.live, page.picture):
                    with suppress(OSError):
                        connection.socket.shutdown(socket.SHUT_RDWR)

    def _play(self, page):
        if (luck := self.random.random()) < 0.04:
            self._send(page, kind="key", code=self.random.choice(KEYS), action=self.random.choice(["down", "up"]))
        elif luck < 0.045:
            self._send(page, kind="drag", **self.project.slider, phase="start")

    def _send(self, page, **given):
        self.tally("socket inputs")
        page.live.send(json.dumps({"type": "input", "id": self.random.randrange(1 << 30), "input": given}))

    def _read(self, page):
        with suppress(TimeoutError):
            while True:
                if (message := json.loads(page.live.recv(0)))["type"] == "rows":
                    self._follow(message)

    def _follow(self, message):
        seqs = [row["seq"] for row in message["rows"]]
        first = seqs[0] if message["jump"] and seqs[0] > self._cursor else self._cursor + 1
        if seqs != list(range(first, message["last"] + 1)):
            self.project.viewer_failures.append(f"after row {self._cursor} it got {seqs}")
        self._cursor = message["last"]
