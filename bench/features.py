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
def logs(interfaces: Interfaces, size: int) -> Requests:
    _fill_console(interfaces, size)
    rare = "flood 12345"
    return {
        "socket": interfaces.socket("rows", type="console", filter={"q": rare}, after=0),
        "API": interfaces.api("logs", q=rare),
        "command": interfaces.command("logs", "--search", rare),
        "MCP": interfaces.mcp("logs", q=rare),
    }


@feature("Hierarchy, read afresh", 5000, "objects")
def hierarchy(interfaces: Interfaces, size: int) -> Requests:
    interfaces.unity.configure(extra_objects=size)
    return {
        "fragment": interfaces.fragment("tree", limit=WINDOW, refresh=True),
        "API": interfaces.api("hierarchy"),
        "MCP": interfaces.mcp("hierarchy"),
    }


@feature("Files", 500, "files")
def files(interfaces: Interfaces, size: int) -> Requests:
    picture = media.png()
    for number in range(size):
        media.put(interfaces.unity.project, f"Screenshots/shot {number}.png", picture, age=60 + number)
    time.sleep(SETTLED)
    return {"fragment": interfaces.fragment("files", limit=PAGE), "API": interfaces.api("files")}


@feature("Input", 2, "clicks in a row")
def clicks(interfaces: Interfaces, size: int) -> Requests:
    click = {"kind": "click", **interfaces.editor.target("GateSlider")["point"]}

    def by_socket() -> None:
        with interfaces.editor.viewer(0, 0) as viewer:
            if errors := [receipt for _ in range(size) if "error" in (receipt := viewer.input(**click))]:
                raise RuntimeError(errors)

    return {
        "socket": by_socket,
        "API": partial(_repeat, interfaces.api("input", **click), size),
        "MCP": partial(_repeat, interfaces.mcp("input", **click), size),
    }


@feature("Screenshot", PICTURE[0] * PICTURE[1], "pixels")
def screenshot(interfaces: Interfaces, size: int) -> Requests:
    scale = (size / PICTURE[0] / PICTURE[1]) ** 0.5
    interfaces.unity.configure(canned="flat", view_size=[round(side * scale) for side in PICTURE])
    return {
        "API": interfaces.api("screenshot"),
        "command": interfaces.command("screenshot", "shot.png", "--force"),
        "MCP": interfaces.mcp("screenshot"),
    }


@feature("Verify", 50, "compile errors")
def errors(interfaces: Interfaces, size: int) -> Requests:
    _write_class(interfaces, SCRIPT, [f"int field{number} = 0" for number in range(size)])
    _expect(size, interfaces.editor.post("verify")["compile"]["error_count"])
    return {
        "fragment": interfaces.outcome("verify"),
        "API": interfaces.api("verify"),
        "command": interfaces.command("verify", exits=1),
        "MCP": interfaces.mcp("verify"),
    }


@feature("Tests, a tenth failing", 500, "cases")
def tests(interfaces: Interfaces, size: int) -> Requests:
    case = "[Test]\npublic void Case{}()\n{{\nAssert.Greater({}, 0);\n}}"
    _write_class(
        interfaces, "Assets/Tests/EditMode/Long.cs", [case.format(number, number % 10) for number in range(size)]
    )
    run = interfaces.editor.post("verify", filter="Long")["tests"]
    _expect(size, run["total"])
    return {
        "fragment": interfaces.outcome("verify", filter="Long"),
        "fragment of the NUnit file": interfaces.fragment("test-results", file=run["file"]),
        "API": interfaces.api("verify", filter="Long"),
        "command": interfaces.command("verify", "--test", "--filter", "Long", exits=1),
        "MCP": interfaces.mcp("verify", filter="Long"),
    }


@feature("C# snippet", 250, "lines that each log")
def code(interfaces: Interfaces, size: int) -> Requests:
    snippet = "\n".join(f'Debug.Log("line {number}");' for number in range(size))
    (interfaces.unity.project / "snippet.cs").write_text(snippet, "utf-8")
    return {
        "fragment": interfaces.outcome("run-code", code=snippet),
        "API": interfaces.api("run-code", code=snippet),
        "command": interfaces.command("call", "execute-dynamic-code", "--file", "snippet.cs"),
        "MCP": interfaces.mcp("call_tool", name="execute-dynamic-code", arguments={"Code": snippet}),
    }


@feature("C# history", 20, "runs")
def history(interfaces: Interfaces, size: int) -> Requests:
    for number in range(len(interfaces.editor.get("code-history")["runs"]), size):
        interfaces.editor.post("run-code", code=f"return {number};")
    return {"fragment": interfaces.fragment("code-history"), "API": interfaces.api("code-history")}


@feature("Pause points", 3, "points")
def points(interfaces: Interfaces, size: int) -> Requests:
    _write_class(interfaces, SCRIPT, ["    void Count()", "    {", *["        count += 1;"] * size, "    }"])
    interfaces.editor.post("compile")
    in_debug(interfaces.unity)
    for number in range(size):
        interfaces.editor.post("arm-pause-point", file=SCRIPT, line=5 + number, mode="trace")
    _expect(size, len(interfaces.editor.get("pause-points")["points"]))
    return {
        "socket": interfaces.socket("marks", "/debug", type="visibility", visible=True),
        "API": interfaces.api("pause-points"),
    }


@feature("Source view", 500, "lines")
def source(interfaces: Interfaces, size: int) -> Requests:
    _write_class(interfaces, SCRIPT, [f"List<int> field{number} = new();" for number in range(size)])
    return {"fragment": interfaces.fragment("script", file=SCRIPT), "API": interfaces.api("script", file=SCRIPT)}


@feature("Catalog", 2, "tools")
def catalog(interfaces: Interfaces, size: int) -> Requests:
    interfaces.unity.configure(missing_tools=[])
    names = sorted(
        (tool["name"] for tool in interfaces.editor.get("tools")["tools"]), key=lambda name: name != "get-logs"
    )
    interfaces.unity.configure(missing_tools=names[size:])
    _expect(size, len(interfaces.editor.get("tools")["tools"]))
    return {
        "fragment": interfaces.fragment("tools"),
        "API": interfaces.api("tools"),
        "command": interfaces.command("tools"),
        "MCP": interfaces.mcp("list_tools"),
    }


@feature("A tool's result", 1000, "rows")
def result(interfaces: Interfaces, size: int) -> Requests:
    _fill_console(interfaces, size)
    call = {"name": "get-logs", "arguments": {"MaxCount": size}}
    return {
        "fragment": interfaces.outcome("call", **call),
        "API": interfaces.api("call", **call),
        "command": interfaces.command("call", "get-logs", "--MaxCount", size),
        "MCP": interfaces.mcp("call_tool", **call),
    }


@feature("Activity", 50, "entries")
def activity(interfaces: Interfaces, size: int) -> Requests:
    _call_tools(interfaces, size - len(interfaces.editor.get("activity")["entries"]))
    _expect(size, len(interfaces.editor.get("activity")["entries"]))
    return {"socket": interfaces.socket("activity", type="activity"), "API": interfaces.api("activity")}


@feature("Jobs", 2, "jobs")
def jobs(interfaces: Interfaces, size: int) -> Requests:
    _call_tools(interfaces, size - len(interfaces.editor.get("jobs")["jobs"]))
    return {
        "fragment": interfaces.fragment("jobs"),
        "socket": interfaces.socket("jobs", type="visibility", visible=True),
        "API": interfaces.api("jobs"),
        "command": interfaces.command("jobs"),
    }


def _fill_console(interfaces: Interfaces, lines: int) -> None:
    interfaces.unity.flood(count=lines - interfaces.unity.state()["console_count"])
    interfaces.editor.get("logs", limit=1)


def _write_class(interfaces: Interfaces, file: str, members: list[str]) -> None:
    (interfaces.unity.project / file).write_text("\n".join(["public class Long", "{", *members, "}"]), "utf-8")


def _call_tools(interfaces: Interfaces, count: int) -> None:
    """Each differs from the last, since Activity folds repeats into one entry."""
    for number in range(count):
        interfaces.editor.post("call", name="get-logs", arguments={"MaxCount": number})


def _repeat(request: Request, count: int) -> None:
    for _ in range(count):
        request()


def _expect(size: int, found: int) -> None:
    if found != size:
        raise RuntimeError(f"The size is {found}, not {size}.")
