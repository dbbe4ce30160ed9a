"""Running the panel, or opening the one that already runs."""

import threading
import time
import webbrowser
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import click
from filelock import FileLock, Timeout

from webpanel.cli.remote import HOST, Remote
from webpanel.cli.system import on_stop
from webpanel.core.errors import Failure
from webpanel.discovery.added_projects import project_at
from webpanel.discovery.registry import Registry
from webpanel.system.paths import text_of
from webpanel.system.state_folder import StateFolder

DEFAULT_PORTS = range(8770, 8800)
JOIN_SECONDS = 10.0


@dataclass
class Options:
    demo: bool
    projects: tuple[Path, ...]
    port: int | None
    browser: bool
    share_host: str | None
    share_port: int | None
    allowed_hosts: tuple[str, ...]


@contextmanager
def claimed_state_folder() -> Iterator[tuple[StateFolder, bool]]:
    """The state folder, and whether this process is the one that may run a panel in it."""
    try:
        state = StateFolder()
        with ExitStack() as held:
            lock = FileLock(state.lock, timeout=0)
            with suppress(Timeout):
                held.enter_context(lock)
            yield state, lock.is_locked
    except (Failure, OSError) as failure:
        raise click.ClickException(str(failure)) from None


def run(state: StateFolder, options: Options) -> None:
    state.set_running(None)
    on_stop(_interrupt)
    with (
        suppress(KeyboardInterrupt),
        closing(Registry(state)) as registry,
    ):
        for project in options.projects:
            registry.add(project)
        with ThreadPoolExecutor(1) as meanwhile:
            # The demo starts while Flask is imported, which is most of the start-up time.
            demo = meanwhile.submit(registry.start_demo) if options.demo else None
            from webpanel.web import app, server
            from webpanel.web.guests.listener import ShareOptions

            listener = server.listen(HOST, DEFAULT_PORTS if options.port is None else [options.port], "--port")
            flask_app = app.create_app(
                registry, ShareOptions(options.share_host, options.share_port, options.allowed_hosts)
            )
            if demo:
                demo.result()
        server.Server(flask_app, listener, server.OWNER_LIMITS)
        port = listener.getsockname()[1]
        try:
            state.set_running(port)
            _announce("webpanel is at", port, state.token(), options)
            while True:
                # A signal that lands on another thread is handled only when this one wakes.
                time.sleep(0.25)
        finally:
            state.set_running(None)


def join(state: StateFolder, options: Options) -> None:
    if options.share_host or options.share_port is not None or options.allowed_hosts:
        raise Failure("webpanel is already running, and its sharing options cannot be changed. Stop it first.")
    port = _running_port(state)
    panel = Remote(port, state.token())
    for project in options.projects:
        panel.ask("POST", "editors", body={"path": text_of(project_at(project))})
    if options.demo:
        panel.ask("POST", "demo")
    if opening := _announce("webpanel is already running at", port, state.token(), options):
        opening.join(5)


def _running_port(state: StateFolder) -> int:
    deadline = time.monotonic() + JOIN_SECONDS
    while not (running := state.running()):
        if time.monotonic() > deadline:
            raise Failure(f"Another webpanel holds {state.lock} but is not serving. Stop it, then try again.")
        time.sleep(0.05)
    return running.port


def _announce(words: str, port: int, token: str, options: Options) -> threading.Thread | None:
    link = f"http://{HOST}:{port}/?token={token}"
    click.echo(f"{words} {link}")
    if not options.browser:
        return None
    # Some browsers return only when they are closed.
    opening = threading.Thread(target=webbrowser.open, args=(link,), daemon=True)
    opening.start()
    return opening


def _interrupt(number: int) -> None:
    raise KeyboardInterrupt
