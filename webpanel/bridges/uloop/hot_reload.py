"""Patching methods from the files on disk."""

from dataclasses import dataclass
from typing import Any

from webpanel.bridges.debugging import MethodOutcome, Patches
from webpanel.bridges.uloop import wire
from webpanel.bridges.uloop.client import UloopClient, succeeded

TOOL = "hot-reload"
APPLY_TIMEOUT = 300.0
WORDS = {"AlreadyActive": "Already active", "AddedField": "Added field"}
NOT_LIVE = ("Skipped", "Failed")
COUNTED = ("Active", "AlreadyActive")


class MethodRow(wire.UloopShape):
    kind: str = ""
    method: str = ""
    type_name: str = ""
    reason: str = ""
    file_path: str = ""
    invocation_count: int = 0
    lifecycle_note: str = ""

    def outcome(self) -> MethodOutcome:
        return MethodOutcome(
            method=self.method or self.type_name,
            outcome=WORDS.get(self.kind, self.kind),
            is_live=self.kind not in NOT_LIVE,
            reason=f"{self.reason} {self.lifecycle_note}".strip(),
            file=self.file_path,
            calls=self.invocation_count if self.kind in COUNTED else None,
        )


class ReloadResult(wire.UloopResult):
    methods: tuple[MethodRow, ...] = ()
    introduced_types: tuple[MethodRow, ...] = ()
    warnings: tuple[str, ...] = ()


@dataclass
class UloopHotReload:
    client: UloopClient
    revert_stops_play: bool = False

    def patches(self) -> Patches:
        return _patches(self.client.call(TOOL, {"Status": True}, ReloadResult))

    def revert(self) -> Patches:
        return _patches(self.client.call(TOOL, {"RevertAll": True}, ReloadResult, APPLY_TIMEOUT))

    def apply(self, file: str | None) -> Patches:
        params: dict[str, Any] = {"Files": [file]} if file else {}
        # A compile can end Play Mode, so it is left to the person.
        params |= self.client.optional(TOOL, {"CompileOnSkip": "off"})
        return _patches(self.client.read(TOOL, params, ReloadResult, APPLY_TIMEOUT))


def _patches(result: ReloadResult) -> Patches:
    methods = tuple(row.outcome() for row in (*result.methods, *result.introduced_types))
    # One failed method fails the whole reply, though the others were patched.
    if not methods:
        succeeded(TOOL, result)
    repeated = {f"Skipped {row.method}: {row.reason}" for row in result.methods}
    warnings = tuple(warning for warning in result.warnings if warning not in repeated)
    is_live = all(method.is_live for method in methods) and result.success
    return Patches(is_live, result.advised(result.message), methods, warnings)
