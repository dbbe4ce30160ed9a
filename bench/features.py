"""Each feature: how to bring it to a size, and a request through each interface that has it."""

import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from bench.direct import PICTURE
from bench.interfaces import Interfaces, Request
from bench.suites.files import PAGE, SETTLED
from bench.suites.large import WINDOW
from tests.support import media
from tests.support.debugging import in_debug

Requests = dict[str, Request]
Prepare = Callable[[Interfaces, int], Requests]
SCRIPT = "Assets/Scripts/Long.cs"


class Feature(NamedTuple):
    what: str
    usual: int
    unit: str
    prepare: Prepare  # called with the usual size, then with ten times that on the same Editor


FEATURES: dict[str, Feature] = {}


def feature(what: str, usual: int, unit: str) -> Callable[[Prepare], Prepare]:
    def enter(prepare: Prepare) -> Prepare:
        FEATURES[prepare.__name__] = Feature(what, usual, unit, prepare)
        return prepare

    return enter


@feature("Log search", 20_000, "lines")
def logs(doors: Interfaces, size: int) -> Requests:
    _fill_console(doors, size)
    rare = "flood 12345"
    return {
        "socket": doors.socket("rows", type="console", filter={"q": rare}, after=0),
        "API": doors.api("logs", q=rare),
        "command": doors.command("logs", "--search", rare),
        "MCP": doors.mcp("logs", q=rare),
    }


@feature("Hierarchy, read afresh", 5000, "objects")
def hierarchy(doors: Interfaces, size: int) -> Requests:
    doors.unity.configure(extra_objects=size)
    return {
        "fragment": doors.fragment("tree", limit=WINDOW, refresh=True),
        "API": doors.api("hierarchy"),
        "MCP": doors.mcp("hierarchy"),
    }


@feature("Files", 500, "files")
def files(doors: Interfaces, size: int) -> Requests:
    picture = media.png()
    for number in range(size):
        media.put(doors.unity.project, f"Screenshots/shot {number}.png", picture, age=60 + number)
    time.sleep(SETTLED)
    return {"fragment": doors.fragment("files", limit=PAGE), "API": doors.api("files")}


@feature("Input", 2, "clicks in a row")
def clicks(doors: Interfaces, size: int) -> Requests:
    click = {"kind": "click", **doors.editor.target("GateSlider")["point"]}

    def by_socket() -> None:
        with doors.editor.viewer(0, 0) as viewer:
            if errors := [receipt for _ in range(size) if "error" in (receipt := viewer.input(**click))]:
                raise RuntimeError(errors)

    return {
        "socket": by_socket,
        "API": partial(_repeat, doors.api("input", **click), size),
        "MCP": partial(_repeat, doors.mcp("input", **click), size),
    }


@feature("Screenshot", PICTURE[0] * PICTURE[1], "pixels")
def screenshot(doors: Interfaces, size: int) -> Requests:
    scale = (size / PICTURE[0] / PICTURE[1]) ** 0.5
    doors.unity.configure(canned="flat", view_size=[round(side * scale) for side in PICTURE])
    return {
        "API": doors.api("screenshot"),
        "command": doors.command("screenshot", "shot.png", "--force"),
        "MCP": doors.mcp("screenshot"),
    }


@feature("Verify", 50, "compile errors")
def errors(doors: Interfaces, size: int) -> Requests:
    _write_class(doors, SCRIPT, [f"int field{number} = 0" for number in range(size)])
    _expect(size, doors.editor.post("verify")["compile"]["error_count"])
    return {
        "fragment": doors.outcome("verify"),
        "API": doors.api("verify"),
        "command": doors.command("verify", exits=1),
        "MCP": doors.mcp("verify"),
    }


@feature("Tests, a tenth failing", 500, "cases")
def tests(doors: Interfaces, size: int) -> Requests:
    case = "[Test]\npublic void Case{}()\n{{\nAssert.Greater({}, 0);\n}}"
    _write_class(doors, "Assets/Tests/EditMode/Long.cs", [case.format(number, number % 10) for number in range(size)])
    run = doors.editor.post("verify", filter="Long")["tests"]
    _expect(size, run["total"])
    return {
        "fragment": doors.outcome("verify", filter="Long"),
        "fragment of the NUnit file": doors.fragment("test-results", file=run["file"]),
        "API": doors.api("verify", filter="Long"),
        "command": doors.command("verify", "--test", "--filter", "Long", exits=1),
        "MCP": doors.mcp("verify", filter="Long"),
    }


@feature("C# snippet", 250, "lines that each log")
def code(doors: Interfaces, size: int) -> Requests:
    snippet = "\n".join(f'Debug.Log("line {number}");' for number in range(size))
    (doors.unity.project / "snippet.cs").write_text(snippet, "utf-8")
    return {
        "fragment": doors.outcome("run-code", code=snippet),
        "API": doors.api("run-code", code=snippet),
        "command": doors.command("call", "execute-dynamic-code", "--file", "snippet.cs"),
        "MCP": doors.mcp("call_tool", name="execute-dynamic-code", arguments={"Code": snippet}),
    }


@feature("C# history", 20, "runs")
def history(doors: Interfaces, size: int) -> Requests:
    for number in range(len(doors.editor.get("code-history")["runs"]), size):
        doors.editor.post("run-code", code=f"return {number};")
    return {"fragment": doors.fragment("code-history"), "API": doors.api("code-history")}


@feature("Pause points", 3, "points")
def points(doors: Interfaces, size: int) -> Requests:
    _write_class(doors, SCRIPT, ["    void Count()", "    {", *["        count += 1;"] * size, "    }"])
    doors.editor.post("compile")
    in_debug(doors.unity)
    for number in range(size):
        doors.editor.post("arm-pause-point", file=SCRIPT, line=5 + number, mode="trace")
    _expect(size, len(doors.editor.get("pause-points")["points"]))
    return {
        "socket": doors.socket("marks", "/debug", type="visibility", visible=True),
        "API": doors.api("pause-points"),
    }


@feature("Source view", 500, "lines")
def source(doors: Interfaces, size: int) -> Requests:
    _write_class(doors, SCRIPT, [f"List<int> field{number} = new();" for number in range(size)])
    return {"fragment": doors.fragment("script", file=SCRIPT), "API": doors.api("script", file=SCRIPT)}


@feature("Catalog", 2, "tools")
def catalog(doors: Interfaces, size: int) -> Requests:
    doors.unity.configure(missing_tools=[])
    names = sorted((tool["name"] for tool in doors.editor.get("tools")["tools"]), key=lambda name: name != "get-logs")
    doors.unity.configure(missing_tools=names[size:])
    _expect(size, len(doors.editor.get("tools")["tools"]))
    return {
        "fragment": doors.fragment("tools"),
        "API": doors.api("tools"),
        "command": doors.command("tools"),
        "MCP": doors.mcp("list_tools"),
    }


@feature("A tool's result", 1000, "rows")
def result(doors: Interfaces, size: int) -> Requests:
    _fill_console(doors, size)
    call = {"name": "get-logs", "arguments": {"MaxCount": size}}
    return {
        "fragment": doors.outcome("call", **call),
        "API": doors.api("call", **call),
        "command": doors.command("call", "get-logs", "--MaxCount", size),
        "MCP": doors.mcp("call_tool", **call),
    }


@feature("Activity", 50, "entries")
def activity(doors: Interfaces, size: int) -> Requests:
    _call_tools(doors, size - len(doors.editor.get("activity")["entries"]))
    _expect(size, len(doors.editor.get("activity")["entries"]))
    return {"socket": doors.socket("activity", type="activity"), "API": doors.api("activity")}


@feature("Jobs", 2, "jobs")
def jobs(doors: Interfaces, size: int) -> Requests:
    _call_tools(doors, size - len(doors.editor.get("jobs")["jobs"]))
    return {
        "fragment": doors.fragment("jobs"),
        "socket": doors.socket("jobs", type="visibility", visible=True),
        "API": doors.api("jobs"),
        "command": doors.command("jobs"),
    }


def _fill_console(doors: Interfaces, lines: int) -> None:
    doors.unity.flood(count=lines - doors.unity.state()["console_count"])
    doors.editor.get("logs", limit=1)


def _write_class(doors: Interfaces, file: str, members: list[str]) -> None:
    (doors.unity.project / file).write_text("\n".join(["public class Long", "{", *members, "}"]), "utf-8")


def _call_tools(doors: Interfaces, count: int) -> None:
    """Each differs from the last, since Activity folds repeats into one entry."""
    for number in range(count):
        doors.editor.post("call", name="get-logs", arguments={"MaxCount": number})


def _repeat(request: Request, count: int) -> None:
    for _ in range(count):
        request()


def _expect(size: int, found: int) -> None:
    if found != size:
        raise RuntimeError(f"The size is {found}, not {size}.")
