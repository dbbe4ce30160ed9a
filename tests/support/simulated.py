"""The simulated Editor as a process that a test starts, steers and questions."""

import json
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

from tests.support import forking


class SimulatedEditor:
    """Every method may be called from any thread. `webpanel.demo.settings` lists what `configure` takes."""

    def __init__(
        self,
        project: Path,
        endpoints: Path,
        *,
        playing=True,
        old_package=False,
        protocol=5,
        samples=False,
        bridges=("uloop",),
    ):
        command = [sys.executable, "-m", "webpanel.demo", "--project", str(project.absolute())]
        command += ["--endpoints", str(endpoints.absolute()), "--protocol", str(protocol)]
        command += ["--stopped"] * (not playing) + ["--old-package"] * old_package + ["--samples"] * samples
        command += [f"--bridge={bridge}" for bridge in bridges]
        checkout = Path(__file__).parents[2]
        self._process = forking.popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=checkout)
        self._lock = threading.Lock()
        self._last_violations = []
        ready = self._read()
        self.project = Path(ready["project"])
        self.endpoint = ready["endpoint"]
        self.pid = ready["pid"]
        self.protocol = protocol

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        """Quit as Unity does, taking the socket and the lockfile away."""
        self._end(kill=False)

    def crash(self):
        """Die, leaving the socket and the lockfile behind."""
        self._end(kill=True)

    def configure(self, **settings):
        self._ask("configure", **settings)

    def set_playing(self, playing):
        """Press Play in Unity's toolbar, and wait out the domain reload."""
        self._ask("set_playing", playing=playing)
        while playing and self.state()["reloading"]:
            time.sleep(0.01)

    def set_paused(self, paused):
        self._ask("set_paused", paused=paused)

    def reload(self, seconds):
        """Start a domain reload. The endpoint is gone when this returns."""
        self._ask("reload", seconds=seconds)

    def block(self, seconds=None, *, already=0):
        """Stall the main thread as a modal dialog does, as if it had been stalled for `already` seconds."""
        self._ask("block", seconds=seconds, already=already)

    def unblock(self):
        self._ask("unblock")

    def hang(self, hanging=True):
        """Accept connections and answer nothing. Those that hung are closed when it ends."""
        self._ask("hang", hanging=hanging)

    def hold_slot(self, tool_name, seconds):
        self._ask("hold_slot", tool_name=tool_name, seconds=seconds)

    def tell(self, bridge, order, **arguments):
        """Something that only this bridge's server does: its `on_<order>` method."""
        return self._ask("tell", bridge=bridge, order=order, **arguments)

    def use_streamer(self, module):
        self._ask("use_streamer", module=module)

    def order(self, name, *arguments):
        """Ask the streamer's surroundings: an `on_` function of an acted part, or an `[Order]` of the Mono host."""
        return self._ask("order", name=name, arguments=[*map(str, arguments)])

    def run_snippet(self, code):
        """Without a bridge."""
        return self._ask("run_snippet", code=code)

    def drop_reply(self, method):
        self._ask("drop_reply", method=method)

    def delay_reply(self, method, seconds):
        self._ask("delay_reply", method=method, seconds=seconds)

    def garble_reply(self, method="*", kind="noise"):
        """The next call of the method runs, and is answered with garbage. `webpanel.demo.faults` has the kinds."""
        self._ask("garble_reply", method=method, kind=kind)

    def log(self, message, level="Log", stack="", count=1):
        self._ask("log", message=message, level=level, stack=stack, count=count)

    def flood(self, per_second=0, seconds=0, *, count=0):
        """Log "flood 0", "flood 1" and so on: at a rate in the background, or `count` of them at once."""
        self._ask("flood", per_second=per_second, seconds=seconds, count=count)

    def clear_console(self):
        self._ask("clear_console")

    def take_written(self):
        """Each message logged since the last call, with None where the Console was cleared."""
        return self._ask("take_written")

    def remove_logs(self, containing):
        self._ask("remove_logs", containing=containing)

    def state(self):
        return self._ask("state")

    def calls(self, method=None, *, console_snippet=False):
        """Requests in order of arrival. One that has not been answered yet has the outcome "running".

        Any read of the log may run console.cs, so it is left out unless it is asked for.
        """
        found = self._ask("calls", method=method)
        return [call for call in found if console_snippet or "// webpanel console " not in str(call["params"])]

    def violations(self):
        """What a good client would not have done. It can still be read after `close` or `crash`."""
        if self._process.poll() is None:
            self._last_violations = self._ask("violations")
        return self._last_violations

    def forgive(self):
        self._last_violations = []
        if self._process.poll() is None:
            self._ask("forgive")

    def _ask(self, command, **arguments):
        with self._lock:
            self._process.stdin.write(json.dumps({"command": command, **arguments}).encode() + b"\n")
            self._process.stdin.flush()
            reply = self._read()
        if "error" in reply:
            raise ValueError(f"{command}: {reply['error']}")
        return reply["result"]

    def _read(self):
        if line := self._process.stdout.readline():
            return json.loads(line)
        raise RuntimeError(f"The simulated Editor exited with status {self._process.wait()}.")

    def _end(self, *, kill):
        with suppress(OSError, RuntimeError):
            self.violations()
        with self._lock:
            if kill:
                self._process.kill()
                self._process.wait()
            with suppress(OSError):
                self._process.stdin.close()
            try:
                self._process.wait(10)
            finally:
                self._process.kill()
                self._process.stdout.close()
