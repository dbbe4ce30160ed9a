"""What the commands share: their options, their output and their exit codes."""

import functools
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import Any

import click
import msgspec

from webpanel.cli.session import Session
from webpanel.core.errors import Failure

FAILED, USAGE, NO_EDITOR, TIMED_OUT, INTERRUPTED = 1, 2, 3, 4, 130
EXITS = {
    **dict.fromkeys(("bad-input", "bad-pattern"), USAGE),
    **dict.fromkeys(("no-editor", "ambiguous", "not-running", "no-bridge", "several-editors"), NO_EDITOR),
    **dict.fromkeys(("unreachable", "token-rejected", "unauthorized"), NO_EDITOR),
    **dict.fromkeys(("timed-out", "not-confirmed"), TIMED_OUT),
}
CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class Seconds(click.ParamType[float]):
    name = "seconds"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        seconds = click.FLOAT.convert(value, param, ctx)
        return seconds if 0 < seconds <= 86_400 else self.fail("give a number above 0, and at most 86400", param, ctx)


def seconds_option(name: str, default: float | None, help: str) -> Callable[[Any], Any]:
    return click.option(name, type=Seconds(), default=default, show_default=True, help=help)


@contextmanager
def reporting() -> Iterator[None]:
    try:
        yield
    except Failure as failure:
        warn(f"error [{failure.code}]: {failure}")
        if failure.details:
            warn(msgspec.json.encode(failure.details).decode())
        sys.exit(EXITS.get(failure.code, FAILED))
    except UnicodeEncodeError:
        warn("error [bad-input]: An argument is not text in this terminal's encoding. Set the terminal to UTF-8.")
        sys.exit(USAGE)
    except BrokenPipeError:
        raise  # click ends quietly
    except OSError as error:
        warn(f"error [failed]: {error}")
        sys.exit(FAILED)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


def command(*examples: str, name: str | None = None, **settings: Any) -> Callable[[Any], click.Command]:
    """A command on one Editor. Its function takes the `Session` first."""

    def make(run: Callable[..., None]) -> click.Command:
        @functools.wraps(run)
        def with_session(project: str | None, compact: bool, **options: Any) -> None:
            with reporting(), closing(Session(project)) as session:
                run(session, **options)

        made = click.command(name, epilog=listed(examples), context_settings=settings)(with_session)
        made.params += [
            click.Option(["--project"], metavar="PROJECT", help="Its path or name.  [default: the one you are in]"),
            click.Option(["--compact"], is_flag=True, help="JSON on one line, also on a terminal."),
        ]
        return made

    return make


def listed(examples: tuple[str, ...]) -> str:
    # \b stops click from joining the lines.
    return "\b\nExamples:\n" + "\n".join(f"  webpanel {example}".rstrip() for example in examples)


def show(value: Any, *, compact: bool = False) -> None:
    encoded = msgspec.json.encode(value)
    is_read = sys.stdout.isatty() and not (compact or click.get_current_context().params.get("compact"))
    click.echo(msgspec.json.format(encoded) if is_read else encoded)


def say(text: str, *, err: bool = False) -> None:
    """As UTF-8 whatever the system's encoding is. A game's text must not steer the terminal."""
    plain = CONTROL_CHARACTERS.sub(lambda found: f"\\x{ord(found[0]):02x}", text.replace("\r\n", "\n"))
    click.echo(plain.encode(errors="replace"), err=err)


def warn(text: str) -> None:
    say(text, err=True)
