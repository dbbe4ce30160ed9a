"""Compiles a snippet as a bridge would, against the stand-in under unity/, and runs it in a host program."""

import subprocess
import tempfile
from functools import cache
from pathlib import Path

SOURCES = Path(__file__).parent
_temporary = tempfile.TemporaryDirectory()
WORK = Path(_temporary.name)
LONGEST = 16_384
UNITY = "System UnityEngine UnityEditor"
# Each bridge's imports, and the method that it puts a snippet in. uloop's imports nothing, the hardest case.
WRAPPERS = {
    "uloop": ("", "async System.Threading.Tasks.Task<object>"),
    "unity-cli": (UNITY, "object"),
    "unity-mcp": (
        f"{UNITY} System.Collections System.Collections.Generic System.Linq System.Threading.Tasks "
        "UnityEngine.SceneManagement UnityEditor.SceneManagement Object=UnityEngine.Object",
        "object",
    ),
}


def mcs(output: Path, *arguments: object) -> Path:
    # 1998 is an async method that never awaits.
    subprocess.run(["mcs", "-warnaserror", "-nowarn:1998", f"-out:{output}", *map(str, arguments)], check=True)
    return output


@cache
def references() -> list[str]:
    unity = mcs(WORK / "Unity.dll", "-target:library", *sorted(SOURCES.glob("unity/*.cs")))
    clashing = mcs(WORK / "ExCSS.Unity.dll", "-target:library", SOURCES / "ExCSS.cs")
    return [f"-r:{unity}", f"-r:{clashing}"]


@cache
def program(host: str) -> Path:
    return mcs(WORK / f"{host}.exe", *references(), SOURCES / f"{host}.cs")


@cache
def compiled(bridge: str, code: str) -> Path:
    imports, returns = WRAPPERS[bridge]
    source = Path(tempfile.mkdtemp(dir=WORK), f"{bridge}-{code.split()[2]}.cs")
    usings = "".join(f"using {name};" for name in imports.split())
    source.write_text(f"{usings} public static class Snippet {{ public static {returns} Run() {{ {code} }} }}")
    return mcs(source.with_suffix(".dll"), "-target:library", *references(), source)


def run(host: str, bridge: str, case: str, code: str) -> str:
    """The host is given the compiled snippet and the case to set up, and prints the snippet's answer."""
    command = ["mono", str(program(host)), str(compiled(bridge, code)), case]
    answer = subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout
    assert len(answer) <= LONGEST, len(answer)
    return answer
