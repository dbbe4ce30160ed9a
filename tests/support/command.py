"""The real `webpanel` command, run to its end."""

import json
import subprocess
from dataclasses import dataclass

from tests.support import forking
from tests.support.panel import COMMAND, environment


@dataclass
class Ran:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


class Shell:
    def __init__(self, sandbox):
        self.sandbox = sandbox

    def __call__(self, *words, cwd=None, **env):
        process = self._start(forking.popen, words, cwd, env)
        out, err = process.communicate(timeout=120)
        assert "Traceback" not in err, err
        return Ran(process.returncode, out, err)

    def start(self, *words, cwd=None, **env):
        return self._start(subprocess.Popen, words, cwd, env)

    def _start(self, popen, words, cwd, env):
        return popen(
            [*COMMAND, *map(str, words)],
            cwd=cwd or self.sandbox,
            env=environment(self.sandbox, **env),
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
