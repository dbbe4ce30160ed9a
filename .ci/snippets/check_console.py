"""The Console's flags and repeats, and the id of a run, read as the panel reads them."""

from functools import partial

from mono import WRAPPERS, run

from webpanel.bridges.console_window import ConsoleState, Repeat, head_of
from webpanel.bridges.snippets.console import ConsoleSnippet


def looks(bridge: str, steps: str) -> list[ConsoleState]:
    answers: list[str] = []

    def answer(index: int, code: str) -> str:
        answers[:] = answers or run("ConsoleHost", bridge, steps, code).split("|")
        return answers[index]

    return [ConsoleSnippet(partial(answer, index)).state() for index in range(steps.count("look"))]


def check() -> None:
    for bridge in WRAPPERS:
        plain, found = looks(bridge, "look search collapse compile look")
        assert plain.compilation != found.compilation
        assert plain.clears_on_play and not (plain.collapses or plain.hides_lines or plain.clears_on_recompile)
        assert found.collapses and found.hides_lines
        assert found.repeats == [Repeat(b"Boom", 1, 3), Repeat(head_of(f" {'攻' * 20}\t{'撃' * 20}"), 0, 2)], found
    [crowded] = looks("unity-cli", "collapse crowd look")
    assert crowded.omitted == 502 - len(crowded.repeats) > 0 and crowded.repeats[-1].head.startswith(b"499")
    for steps, is_new in {
        "stop press reload play": True,
        "stop press play": True,
        "stop reload press reload play": True,
        "stop press reload play stop": True,
        "reload": False,
        "stop": False,
    }.items():
        before, after = looks("unity-cli", f"play look {steps} look")
        assert (before.run != after.run) == is_new and before.session == after.session, steps
        assert (before.domain != after.domain) == ("reload" in steps), steps
    entering, entered = looks("unity-cli", "look press look play look")[1:]
    assert entering.run == entered.run
