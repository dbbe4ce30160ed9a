"""The action table in this process, for when no panel runs. It answers as the API does."""

import time
from concurrent.futures import Future
from typing import Any

import msgspec

from webpanel.actions import ACTIONS, Attachment, parse
from webpanel.cli.remote import Json
from webpanel.core.callers import COMMAND_LINE
from webpanel.discovery import choosing
from webpanel.discovery.diagnose import diagnose
from webpanel.discovery.registry import Registry
from webpanel.features.jobs.jobs import Job
from webpanel.system.state_folder import StateFolder

KEPT_SECONDS = 300


class Direct:
    def __init__(self, state: StateFolder) -> None:
        self._registry = Registry(state, background=False)
        self._unreported: dict[str, Job] = {}

    @property
    def has_jobs(self) -> bool:
        """Whether a job's outcome has yet to be fetched. An agent may never ask, so it does not wait for good."""
        return any(time.monotonic() - job.ended_at < KEPT_SECONDS for job in self._unreported.copy().values())

    def projects(self, wanted: Json) -> Any:
        return _plain(choosing.running(self._registry, parse(wanted, choosing.WantedEditor)))

    def project(self, wanted: Json) -> Any:
        return _plain(choosing.chosen(self._registry, parse(wanted, choosing.WantedEditor)).summary())

    def act(self, editor: str, method: str, name: str, given: Json, wait: float) -> Any:
        result = ACTIONS[name].perform(self._registry.get(editor), COMMAND_LINE, given)
        if isinstance(result, Job):
            if not result.wait(wait):
                self._unreported[result.progress.id] = result
                return _plain({"job": result.progress})
            result = result.outcome
        result = result.result() if isinstance(result, Future) else result
        if name == "job" and result.job.state != "running":
            self._unreported.pop(result.job.id, None)
        return result.content if isinstance(result, Attachment) else _plain(result)

    def diagnose(self) -> Any:
        return _plain(diagnose(self._registry, check=True))

    def close(self) -> None:
        self._registry.close()


def _plain(value: Any) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))
