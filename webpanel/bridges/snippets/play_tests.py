"""Whether the game that plays is a test run, from play_tests.cs."""

from pathlib import Path

from webpanel.bridges.scripting import CodeRunner
from webpanel.bridges.snippets.snippet import Run, Snippet, unreadable

TIMEOUT = 30.0


def scene_of_run(project: Path) -> Path | None:
    """Unity's Test Framework saves one for each Play Mode run, whoever starts it. A crash leaves it behind."""
    return next(project.glob("Assets/InitTestScene*.unity"), None)


def value_of(runner: CodeRunner, code: str) -> str:
    return str(runner.run(code, TIMEOUT).value)


def plays_tests(run: Run) -> bool:
    match Snippet("play_tests", run, "Unity cannot be asked whether it is").rows():
        case [["present" | "absent" as answer]]:
            return answer == "present"
    raise unreadable("play_tests", "its rows are not the expected ones")
