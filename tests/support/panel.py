"""The real `webpanel` command, confined to a sandbox folder, and its API as a script uses it."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support import forking
from tests.support.waiting import eventually

COMMAND = [sys.executable, "-m", "webpanel"]
SERVER = [sys.executable, "-P", str(Path(__file__).with_name("ctrl_c.py"))] if sys.platform == "win32" else COMMAND
LINK = re.compile(r"(http://127\.0\.0\.1:(\d+))/\?token=([\w-]+)")


@contextmanager
def sandbox_folder():
    # Short, because a socket's path is limited to about 100 bytes.
    base = None if sys.platform == "win32" else "/tmp"
    with tempfile.TemporaryDirectory(prefix="wp-", dir=base, ignore_cleanup_errors=True) as folder:
        yield Path(folder).resolve()


def environment(sandbox, **extra):
    # The bridges' own variables could lead to a real Editor.
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("UNITY_")}
    return {**inherited, "WEBPANEL_HOME": str(sandbox / "home"), "WEBPANEL_SANDBOX": str(sandbox), **extra}


class Panel:
    def __init__(self, sandbox, *arguments, port=0, env=None, forked=False):
        self.home = sandbox / "home"
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        self.process = (forking.popen if forked else subprocess.Popen)(
            [*SERVER, "--no-browser", *(["--port", str(port)] if port is not None else []), *map(str, arguments)],
            env=environment(sandbox, **(env or {})),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            encoding="utf-8",
        )
        link = LINK.search(self.process.stdout.readline())
        assert link, self.stderr()
        self.link, self.url, self.port, self.token = link[0], link[1], int(link[2]), link[3]
        self.headers = {"Authorization": f"Bearer {self.token}"}
        self.http = httpx.Client(base_url=self.url, headers=self.headers, timeout=60, trust_env=False, verify=False)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
        self.http.close()
        self.process.stdout.close()
        self._errors.close()

    def stop(self):
        """As Ctrl+C does."""
        self.process.stdin.close()
        if sys.platform != "win32":
            self.process.send_signal(signal.SIGINT)
        try:
            return self.process.wait(10)
        finally:
            self.process.kill()

    def stderr(self):
        self._errors.seek(0)
        return self._errors.read().decode(errors="replace")

    def editors(self):
        return self.http.get("/api/editors").raise_for_status().json()

    def add(self, project):
        return EditorApi(self, self.http.post("/api/editors", json={"path": str(project)}).raise_for_status().json())

    def socket(self, path, **options):
        url = f"{self.url.replace('http', 'ws')}/ws{path}"
        return connect(
            url,
            **{"additional_headers": self.headers, "proxy": None, "max_size": None, "close_timeout": 0.5, **options},
        )


class EditorApi:
    """`get` and `post` return the reply's JSON, and `refused` the error of a request that must fail."""

    def __init__(self, panel, summary):
        self.panel, self.id = panel, summary["id"]
        self.path = f"/editors/{self.id}"

    def request(self, method, name, /, **arguments):
        where = "params" if method == "GET" else "json"
        return self.panel.http.request(method, f"/api{self.path}/{name}".rstrip("/"), **{where: arguments})

    def get(self, name="", /, **query):
        return _succeeded(self.request("GET", name, **query))

    def post(self, name, /, **body):
        return _succeeded(self.request("POST", name, **body))

    def refused(self, method, name, /, **arguments):
        reply = self.request(method, name, **arguments)
        assert reply.status_code >= 400, reply.text
        return {"status": reply.status_code, **reply.json()["error"]}

    def begin(self, name, /, **body):
        """Starts a job, and gives its id."""
        reply = self.panel.http.post(f"/api{self.path}/{name}?wait=0", json=body)
        assert reply.status_code == 202, reply.text
        return reply.json()["job"]["id"]

    def ended(self, id):
        return eventually(lambda: (found := self.get("job", id=id))["job"]["state"] != "running" and found, 30)

    def reaches(self, state, seconds=20):
        return eventually(lambda: (summary := self.get())["state"] == state and summary, seconds)

    def messages(self, **query):
        """The game's own lines, without the panel's markers."""
        entries = self.get("logs", **{"after": 0, "limit": 250_000, **query})["entries"]
        return [entry["message"] for entry in entries if entry["level"] != "panel"]

    def markers(self):
        return [entry["message"] for entry in self.get("logs", after=0, levels="panel")["entries"]]

    def target(self, name):
        return next(target for target in self.get("targets")["targets"] if target["name"] == name)

    def input(self, kind, **fields):
        return self.post("input", kind=kind, **fields)

    @contextmanager
    def viewer(self, width=960, height=540, **options):
        """What an open page holds: both sockets."""
        with self.panel.socket(self.path) as live, self.panel.socket(f"{self.path}/picture", **options) as picture:
            live.send(json.dumps({"type": "visibility", "visible": True}))
            picture.send(json.dumps({"type": "view", "width": width, "height": height}))
            yield Viewer(live, picture)

    @contextmanager
    def watching(self, width=160, height=90):
        """A page that goes on painting. One that does not counts as stalled after a while, and is not streamed to."""
        left = threading.Event()

        def paint(viewer):
            with suppress(ConnectionClosed):
                while not left.wait(0.2):
                    viewer.keep_up()

        with self.viewer(width, height) as viewer, ThreadPoolExecutor(1) as pool:
            pool.submit(paint, viewer)
            try:
                yield
            finally:
                left.set()


class Viewer:
    def __init__(self, live, picture):
        self.live, self.picture = live, picture

    def frame(self, *, painted=True):
        """The next frame's header and image."""
        while isinstance(message := self.picture.recv(15), str):
            pass
        if painted:
            self.picture.send('{"type": "painted"}')
        header, _, image = message.partition(b"\n")
        return json.loads(header), image

    def keep_up(self):
        """Paints whatever has arrived."""
        with suppress(TimeoutError):
            while True:
                if isinstance(self.picture.recv(0), bytes):
                    self.picture.send('{"type": "painted"}')

    def receive(self, type):
        while (message := json.loads(self.live.recv(15)))["type"] != type:
            pass
        return message

    def input(self, **given):
        self.live.send(json.dumps({"type": "input", "id": 1, "input": given}))
        return self.receive("receipt")


def _succeeded(reply):
    assert reply.status_code == 200, reply.text
    return reply.json()


def share_host():
    """Another loopback address stands in for the LAN. macOS has only the one."""
    with suppress(OSError), socket.create_server(("127.0.0.2", 0)):
        return "127.0.0.2"
    return "127.0.0.1"


class Guest:
    """A share link as a script uses it. It can stand where a `Panel` does."""

    def __init__(self, panel, editor, role, **options):
        made = _succeeded(panel.http.post("/api/shares", json={"editor": editor.id, "role": role, **options}))
        self.id, self.link = made["id"], made["url"]
        self.url, self.token = self.link.split("/?token=")
        self.headers = {"Authorization": f"Bearer {self.token}"}
        self.http = httpx.Client(base_url=self.url, headers=self.headers, timeout=60, trust_env=False, verify=False)
        self.editor = EditorApi(self, {"id": editor.id})

    socket = Panel.socket
