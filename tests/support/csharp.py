"""Compiles C# 8 with Roslyn against .NET 4.8 and the stand-in for Unity's API, as each bridge would."""

import hashlib
import shutil
import subprocess
import sys
from functools import cache
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

from filelock import FileLock

ROOT = Path(__file__).parents[2]
STAND_IN, BUILT = ROOT / ".ci" / "snippets", ROOT / ".pytest_cache" / "csharp"
# The host looks for leaks in /proc.
CSC = shutil.which("csc") if sys.platform == "linux" else None
# A folder of the stand-in, and the assembly that Unity has for it.
PACKAGES = {"ugui": "UnityEngine.UI", "inputsystem": "Unity.InputSystem"}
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
# 1998 is an async method that never awaits, and 8321 a function of part.cs that a part has no use for.
OPTIONS = ["-nologo", "-noconfig", "-nostdlib", "-langversion:8", "-nowarn:1998,8321"]
# Roslyn takes seconds to start, so it stays for a while.
SERVER = ["-shared", "-keepalive:20"]


class CompileFailed(Exception):
    pass


def mono() -> Path:
    return Path(CSC).with_name("mono")


def build(name: str, sources: dict[str, str], references=(), options=()) -> Path:
    """The result is kept under a hash of all that went into it, and so is a failure."""
    api = Path(CSC).resolve().parents[1] / "lib" / "mono" / "4.8-api"
    system = [api / f"{library}.dll" for library in ("mscorlib", "System", "System.Core")]
    arguments = [*OPTIONS, *options, f"-target:{'exe' if name.endswith('.exe') else 'library'}", f"-out:{name}"]
    arguments += [f"-r:{reference}" for reference in (*system, *references)]
    folder = BUILT / hashlib.sha256(repr((arguments, sources)).encode()).hexdigest()[:20]
    folder.mkdir(parents=True, exist_ok=True)
    errors = folder / "errors.txt"
    with FileLock(folder / "lock"):
        if not errors.exists():
            for file, text in sources.items():
                (folder / file).write_text(text, encoding="utf-8")
            command = [CSC, *SERVER, *arguments, *sources]
            done = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, text=True)
            if done.returncode and "error CS" not in done.stdout:
                raise RuntimeError(f"Roslyn did not run: {done.stdout}{done.stderr}")
            errors.write_text(done.stdout if done.returncode else "", encoding="utf-8")
    if found := errors.read_text(encoding="utf-8"):
        raise CompileFailed(f"{found}in {folder}")
    return folder / name


def read(*folders: Path) -> dict[str, str]:
    files = [file for folder in folders for file in sorted(folder.glob("*.cs"))]
    return {f"{file.parent.name}-{file.name}": file.read_text(encoding="utf-8") for file in files}


@cache
def assemblies(packages: tuple[str, ...] = ()) -> list[Path]:
    """What an Editor with these packages has loaded."""
    unity = build("Unity.dll", read(STAND_IN / "unity"))
    clashing = build("ExCSS.Unity.dll", {"ExCSS.cs": (STAND_IN / "ExCSS.cs").read_text(encoding="utf-8")})
    return [unity, clashing, *(build(f"{PACKAGES[name]}.dll", read(STAND_IN / name), [unity]) for name in packages)]


def snippet(bridge: str, code: str, packages: tuple[str, ...] = ()) -> Path:
    imports, returns = WRAPPERS[bridge]
    usings = "".join(f"using {name};" for name in imports.split())
    text = f"{usings} public static class Snippet {{ public static {returns} Run() {{ {code} }} }}"
    # Mono takes two assemblies of one name for the same.
    name = f"Snippet-{hashlib.sha256(text.encode()).hexdigest()[:12]}.dll"
    return build(name, {f"{bridge}-{code.split()[2]}.cs": text}, assemblies(packages), ["-warnaserror"])


def streamer_sources() -> list:
    from webpanel.bridges import streamer
    from webpanel.bridges.streamer.source import PartSource

    modules = [import_module(f"{streamer.__name__}.{found.name}") for found in iter_modules(streamer.__path__)]
    return [*{value: None for module in modules for value in vars(module).values() if isinstance(value, PartSource)}]
