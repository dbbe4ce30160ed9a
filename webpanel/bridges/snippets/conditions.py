"""What `doctor --play` asks of Unity, with conditions.cs and log_line.cs."""

from contextlib import suppress

from msgspec import Struct, ValidationError, convert

from webpanel.bridges.snippets.snippet import Run, Snippet, unreadable


class Conditions(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    focused: bool
    graphics: str
    colour_space: str
    frame: int
    milliseconds: int
    runs_in_background: bool
    has_streamer: bool
    streamer_devices: int
    input_settings: str


def read_conditions(run: Run) -> Conditions:
    match Snippet("conditions", run, "Unity cannot be asked").rows():
        case [["editor", *editor], ["game", *game], ["streamer", streamer], ["input", *input]]:
            with suppress(ValidationError):
                return convert([*editor, *game, streamer, *input], Conditions, strict=False)
    raise unreadable("conditions", "its rows are not the expected ones")


def log_line(run: Run) -> str:
    """Gives the line that Unity logged."""
    match Snippet("log_line", run, "No line can be logged").rows():
        case [[line]]:
            return line
    raise unreadable("log_line", "its rows are not the expected ones")
