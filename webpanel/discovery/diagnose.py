"""Where the panel looked, what it found, and a read-only self-check of each live Editor."""

import platform
import time
from collections.abc import Callable
from importlib.metadata import version

from msgspec import Struct

from webpanel.bridges import capabilities as can
from webpanel.bridges.model import Finding
from webpanel.core.errors import Failure, Unsupported
from webpanel.discovery.registry import Registry
from webpanel.editor import Editor
from webpanel.system.privacy import Scrubber


class Step(Struct):
    name: str
    outcome: str  # ok, skipped, failed or unclear
    ms: int
    detail: str


class BridgeHealth(Struct):
    id: str
    label: str
    version: str | None
    in_use: bool
    answers: bool
    detail: str


class Examined(Struct):
    id: str
    name: str
    path: str
    unity_version: str | None
    state: str
    next_step: str
    bridges: list[BridgeHealth]
    steps: list[Step]


class Diagnosis(Struct):
    system: str
    places: dict[str, list[Finding]]
    editors: list[Examined]
    ok: bool
    text: str = ""  # all of it, for a bug report: no token, and no path of a project or a home folder


def diagnose(registry: Registry, *, check: bool) -> Diagnosis:
    editors = registry.current()
    examined = [_examine(editor, check) for editor in editors]
    ok = not any(step.outcome == "failed" for editor in examined for step in editor.steps)
    diagnosis = Diagnosis(describe_system(), registry.findings(), examined, ok)
    text = _as_text(diagnosis)
    for scrub in [*(editor.scrub for editor in editors), Scrubber()]:
        text = scrub(text)
    diagnosis.text = text
    return diagnosis


def describe_system() -> str:
    return f"webpanel {version('webpanel')}, Python {platform.python_version()}, {platform.platform(terse=True)}"


def _examine(editor: Editor, check: bool) -> Examined:
    now, bridges = editor.connection.state, editor.bridges
    health = []
    for bridge in bridges.present:
        try:
            bridge.status()
            answers, detail = True, bridge.notice() or ""
        except Failure as failure:
            answers, detail = False, str(failure)
        health.append(
            BridgeHealth(bridge.id, bridge.label, bridge.version(), bridge is bridges.active, answers, detail)
        )
    next_step = " ".join([now.detail, *editor.notices]).strip()
    steps = _self_check(editor) if check and now.state != "not-running" else []
    return Examined(editor.id, editor.name, editor.path, editor.unity_version, now.headline, next_step, health, steps)


def _self_check(editor: Editor) -> list[Step]:
    bridge = editor.connection.bridge

    def status() -> str:
        return "playing" if bridge.get(can.PlayControl).report().playing else "stopped"

    def capture() -> str:
        picture = bridge.get(can.Camera).capture(0.5)
        return f"{picture.width}x{picture.height}, {len(picture.png):,} bytes"

    steps: list[tuple[str, bool, Callable[[], str]]] = [
        ("status", False, status),
        ("logs", False, lambda: f"{bridge.get(can.Logs).newest(5).total:,} lines"),
        ("catalog", False, lambda: f"{len(bridge.get(can.Toolbox).catalog())} tools"),
        ("capture", True, capture),
        ("targets", True, lambda: f"{len(bridge.get(can.Targets).survey(colliders=True).targets)} targets"),
    ]
    done: list[Step] = []
    for name, needs_play, call in steps:
        if done and done[0].outcome == "failed":
            done.append(Step(name, "skipped", 0, "Unity gave no status."))
        elif needs_play and not editor.connection.state.playing:
            done.append(Step(name, "skipped", 0, "It needs Play Mode."))
        else:
            done.append(_timed(editor, name, call))
    return done


def _timed(editor: Editor, name: str, call: Callable[[], str]) -> Step:
    started = time.monotonic()
    try:
        outcome, detail = "ok", editor.connection.ask(f"the self-check ({name})", call)
    except Failure as failure:
        outcome, detail = "skipped" if isinstance(failure, Unsupported) else "failed", f"{failure} [{failure.code}]"
    return Step(name, outcome, round((time.monotonic() - started) * 1000), detail)


def _as_text(diagnosis: Diagnosis) -> str:
    lines = [diagnosis.system, "", "Where the panel looked"]
    for source, findings in diagnosis.places.items():
        lines += [f"  {source}: {it.place}: {it.verdict}. {it.detail}".rstrip() for it in findings]
    for editor in diagnosis.editors:
        lines += [
            "",
            f"{editor.name} (Unity {editor.unity_version or 'unknown'}): {editor.state}. {editor.next_step}".rstrip(),
        ]
        for it in editor.bridges:
            health = ("answers, in use" if it.in_use else "answers") if it.answers else "does not answer"
            lines.append(f"  {it.label} {it.version or '(version unknown)'}: {health}. {it.detail}".rstrip())
        lines += [f"  {it.name:<8}{it.outcome:<8}{it.ms:>5} ms  {it.detail}" for it in editor.steps]
    if not diagnosis.editors:
        lines += ["", "No Editor was found. Open a project in Unity, or add it with webpanel --project PATH."]
    return "\n".join(lines) + "\n"
