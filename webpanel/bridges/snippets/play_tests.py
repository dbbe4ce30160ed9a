"""Whether the game that plays is a test run, from play_tests.cs."""

from webpanel.bridges.snippets.snippet import Run, Snippet, unreadable


def plays_tests(run: Run) -> bool:
    match Snippet("play_tests", run, "Unity cannot be asked whether it is").rows():
        case [["present" | "absent" as answer]]:
            return answer == "present"
    raise unreadable("play_tests", "its rows are not the expected ones")
