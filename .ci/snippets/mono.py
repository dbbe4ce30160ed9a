"""Compiles a snippet as a bridge would, against the stand-in under unity/, and runs it in a host program."""

import os
import subprocess
import tempfile
from pathlib import Path

from tests.support import csharp

SOURCES = Path(__file__).parent
_temporary = tempfile.TemporaryDirectory()
WORK = Path(_temporary.name)
LONGEST = 16_384
WRAPPERS = csharp.WRAPPERS


def run(host: str, bridge: str, case: str, code: str, packages: tuple[str, ...] = ()) -> str:
    """The host is given the compiled snippet and the case to set up, and prints the snippet's answer."""
    loaded = csharp.assemblies(packages)
    program = csharp.build(f"{host}.exe", {f"{host}.cs": (SOURCES / f"{host}.cs").read_text("utf-8")}, loaded)
    command = [csharp.mono(), program, csharp.snippet(bridge, code, packages), case]
    environment = os.environ | {"MONO_PATH": os.pathsep.join(str(assembly.parent) for assembly in loaded)}
    answer = subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8", env=environment).stdout
    assert len(answer) <= LONGEST, len(answer)
    return answer
