"""Runs each check_*.py here, or those whose names are given."""

import sys
from importlib import import_module
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[2]))

for name in sys.argv[1:] or sorted(path.stem for path in Path(__file__).parent.glob("check_*.py")):
    import_module(name).check()
    print(f"{name}: ok")
