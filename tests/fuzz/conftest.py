"""WEBPANEL_FUZZ multiplies the number of cases, and WEBPANEL_FUZZ_SEED gives other ones. With -s, they are counted:

WEBPANEL_FUZZ=50 WEBPANEL_FUZZ_SEED=7 python -m pytest tests/fuzz -s
"""

import os
import sys
from collections import Counter
from contextlib import chdir

import httpx
import psutil
import pytest

from tests.fuzz.odd import Odd
from tests.support.panel import Panel, share_host

CASE_SECONDS = 45
MAX_RESIDENT, MAX_ADDRESSES = 700 << 20, 5 << 30


class Judge:
    """Holds each reply to the API's promises. It goes on after a fault, so that a long run shows them all."""

    def __init__(self, panel):
        self.statuses, self.faults = Counter(), []
        self._panel, self._process, self._printed = panel, psutil.Process(panel.process.pid), 0

    def request(self, client, method, url, body=None, headers=None):
        case = f"{method} {url[:200]} {(body or b'')[:200]}"
        try:
            reply = client.request(method, url, content=body, headers=headers, timeout=CASE_SECONDS)
        except httpx.TransportError as error:
            self.note(case, "no reply", repr(error))
            return None
        self.note(case, reply.status_code, _fault_in(reply))
        return reply

    def note(self, case, status, fault=None):
        self.statuses[status] += 1
        printed = self._panel.stderr()
        if fault or len(printed) > self._printed:
            self.faults.append(f"{case}\n  {status} {fault}\n{printed[self._printed :][-400:]}")
        self._printed = len(printed)
        assert self._process.memory_info().rss < MAX_RESIDENT, case


def _fault_in(reply):
    if reply.status_code < 400:
        return None
    if reply.status_code == 500 or (reply.status_code in (400, 404) and len(reply.content) > 20_000):
        return f"{len(reply.content)} bytes: {reply.text[:100]!r}"
    asked = reply.request
    if asked.method == "HEAD" or "HX-Request" in asked.headers or not asked.url.raw_path.startswith(b"/api/"):
        return None
    is_json = reply.headers.get("Content-Type") == "application/json"
    error = reply.json()["error"] if is_json else {}
    return None if error.get("code") and error.get("message") else reply.text[:200]


@pytest.fixture
def odd(request):
    return Odd(f"{request.node.name} {os.environ.get('WEBPANEL_FUZZ_SEED', '')}")


@pytest.fixture
def cases():
    return lambda usual: range(usual * int(os.environ.get("WEBPANEL_FUZZ", 1)))


@pytest.fixture
def inside(sandbox):
    """Deep enough that no odd path climbs out of the sandbox."""
    folder = sandbox / "a" / "b" / "c" / "d" / "e"
    folder.mkdir(parents=True)
    with chdir(folder):
        yield folder


@pytest.fixture
def panel(sandbox, open_unity, inside):
    homes = dict.fromkeys(("HOME", "USERPROFILE"), str(inside))
    with Panel(sandbox, "--share-host", share_host(), "--share-port", 0, env=homes, forked=True) as running:
        if sys.platform == "linux":
            psutil.Process(running.process.pid).rlimit(psutil.RLIMIT_AS, (MAX_ADDRESSES, MAX_ADDRESSES))
        yield running


@pytest.fixture
def judge(panel, request):
    yield (judge := Judge(panel))
    panel.stop()
    print(f"\n{request.node.name}: {judge.statuses.total()} cases, {dict(judge.statuses.most_common())}")
    if judge.faults:
        pytest.fail("\n".join(judge.faults), pytrace=False)
    assert panel.stderr() == ""
