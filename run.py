"""Run webpanel from this checkout. It needs only Python, and keeps what it installs in .venv.

python run.py                    the panel, with the demo
python run.py ARGUMENTS          the panel, with these arguments instead (see --help)
python run.py test [ARGUMENTS]   the tests; the arguments go to pytest
"""

import hashlib
import importlib.util
import os
import signal
import subprocess
import sys
from pathlib import Path

# Python 3.6 must be able to parse this file, to get as far as this message.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(f"webpanel needs Python 3.11 or newer, and this is {sys.version.split()[0]}. Run it with a newer one.")

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
STAMP = VENV / "webpanel-installed"
INSTALL_INPUTS = ("pyproject.toml", "package.json", "hatch_build.py")
# The tests mostly wait, so more workers than cores still pay. Each takes the next test when it is free.
WORKERS = ["-n", "4", "--maxschedchunk", "1"]


def main(arguments: list[str]) -> None:
    if arguments[:1] == ["test"]:
        install(extras="[test]")
        os.chdir(ROOT)
        hand_over(["-m", "pytest", *WORKERS, *arguments[1:]])
    else:
        install(extras="")
        hand_over(["-P", "-m", "webpanel", *(arguments or ["--demo"])])


def install(extras: str) -> None:
    # An editable install records the checkout's path, so a moved checkout needs a new one.
    inputs = [os.fsencode(ROOT), *((ROOT / name).read_bytes() for name in INSTALL_INPUTS)]
    wanted = hashlib.sha256(b"\0".join(inputs)).hexdigest() + extras
    complete = PYTHON.exists() and STAMP.exists() and (ROOT / "static/vendor").is_dir()
    if complete and STAMP.read_text().startswith(wanted):
        return
    # Standard output is kept for the panel's link, which scripts read.
    print(f"Installing webpanel{extras} into {VENV}. This can take a minute; later runs skip it.", file=sys.stderr)
    STAMP.unlink(missing_ok=True)
    if not PYTHON.exists() or failure_of(PYTHON, "-m", "pip", "--version"):
        make_venv()
    failure = failure_of(PYTHON, "-m", "pip", "install", "--quiet", "-e", f".{extras}")
    if failure:
        sys.exit(
            f"{failure}\nThe install failed; pip says why above. It needs to reach PyPI and the npm registry.\n"
            f"Run this again to retry, or delete {VENV} first to start afresh."
        )
    STAMP.write_text(wanted)


def make_venv() -> None:
    if not all(map(importlib.util.find_spec, ("venv", "ensurepip"))):
        package = f"python3.{sys.version_info.minor}-venv"
        sys.exit(f"This Python lacks venv or ensurepip. On Debian or Ubuntu, run: sudo apt install {package}")
    # An environment whose Python has been uninstalled cannot be repaired.
    clear = ["--clear"] if PYTHON.is_symlink() and not PYTHON.exists() else []
    failure = failure_of(sys.executable, "-m", "venv", *clear, VENV)
    if failure:
        sys.exit(f"{failure}\nCould not create {VENV}. Delete it if it exists, and check that you may write there.")


def failure_of(*command: str | Path) -> str:
    """What the command printed if it failed, or else "". Holding it back hides its traceback after Ctrl+C."""
    done = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace")
    return f"{done.stdout}(exit status {done.returncode})" if done.returncode else ""


def hand_over(arguments: list[str]) -> None:
    command = [str(PYTHON), *arguments]
    if sys.platform == "win32":
        # Windows has no real exec. The console sends Ctrl+C to the child too, so only wait for it to finish.
        for number in (signal.SIGINT, signal.SIGBREAK):
            signal.signal(number, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        sys.exit(f"Could not set webpanel up: {error}")
