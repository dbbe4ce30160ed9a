"""Telling listeners that something has happened."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Generic, ParamSpec

P = ParamSpec("P")


class Signal(Generic[P]):
    """Listeners run on the firing thread. Most only wake another, which reads what is newest, so nothing queues."""

    def __init__(self) -> None:
        self._listeners: tuple[Callable[P, object], ...] = ()
        self._lock = threading.Lock()

    def fire(self, *args: P.args, **kwargs: P.kwargs) -> None:
        for listener in self._listeners:
            listener(*args, **kwargs)

    def connect(self, listener: Callable[P, object]) -> None:
        with self._lock:
            self._listeners += (listener,)

    @contextmanager
    def listening(self, listener: Callable[P, object]) -> Iterator[None]:
        self.connect(listener)
        try:
            yield
        finally:
            with self._lock:
                self._listeners = tuple(other for other in self._listeners if other is not listener)


class Changed(Signal[[]]):
    """A signal that carries nothing."""
