"""Giving freed memory back. glibc keeps what each thread once needed, so each video would leave the panel larger."""

import ctypes
import sys

M_ARENA_MAX = -8


def share_one_heap() -> None:
    """Before threads start. Only the first heap can be given back in full."""
    _call("mallopt", M_ARENA_MAX, 1)


def give_back() -> None:
    _call("malloc_trim", 0)


def _call(name: str, *arguments: int) -> None:
    if sys.platform == "linux" and (function := getattr(ctypes.pythonapi, name, None)):
        function(*arguments)
