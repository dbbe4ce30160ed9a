"""The action table in this process, for when no panel runs. It answers as the API does."""

import time
from concurrent.futures import Future
from dataclasses import replace
from typing import Any

import msgspec

from webpanel.cli.remote import Json
from webpanel.editors import selection
from webpanel.editors.actions import ACTIONS, Attachment, parse
from webpanel.editors.home import Home
from webpanel.editors.jobs import Job
from webpanel.editors.registry import Registry
from webpanel.editors.sharing.links import OWNER

KEPT_SECONDS = 300


class Direct:
    def __init__(self, home: Home) -> None:
        self._registry = Registry(home, background=False)
        self._unreported: dict[str, Job] = {}

    @property
    def has_jobs(self) -> bool:
        """Whether a job's outcome has yet to be fetched. An agent may never ask, so it does not wait for good."""
        return any(time.monotonic() - job.ended_at < KEPT_SECONDS for job in self._unreported.copy().values())

    def projects(self, wanted: Json) -> Any:
        return _plain(selection.running(self._registry, parse(wanted, selection.Wanted)))

    def project(self, wanted: Json) -> Any:
        return _plain(selection.chosen(self._registry, parse(wanted, selection.Wanted)).summary())

    def act(self, editor: str, method: str, name: str, given: Json, wait: float) -> Any:
        result = ACTIONS[name].perform(self._registry.get(editor), replace(OWNER, door="cli"), given)
        if isinstance(result, Job):
            if not result.wait(wait):
                self._unreported[result.progress.id] = result
                return _plain({"job": result.progress})
            result = result.outcome
        result = result.result() if isinstance(result, Future) else result
        if name == "job" and result.job.state != "running":
            self._unreported.pop(result.job.id, None)
        return result.content if isinstance(result, Attachment) else _plain(result)

    def close(self) -> None:
        self._registry.close()


def _plain(value: Any) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))
