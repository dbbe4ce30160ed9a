"""`input_keyboard`."""

from ...uloop.names import KEYS
from ..call import Call
from ..wire import RefusedError, Result
from .simulation import InputParams, perform, release_later, unknown

BY_ORDINAL = ("None", "Space", "Enter", "Tab", "Backquote", "Quote", "Semicolon", "Comma", "Period", "Slash")


class KeyboardParams(InputParams):
    key: str = ""
    keys: tuple[str, ...] = ()
    text: str = ""


def simulate(call: Call, params: KeyboardParams) -> Result:
    return perform(call, params, _step)


def _step(call: Call, params: KeyboardParams) -> None:
    match params.action:
        case "press" | "release":
            if (key := _key(call, params.key)) is None:
                raise RefusedError(f"Invalid key: {params.key}")
            if params.action == "press":
                _press(call, key, params.hold_seconds)
            else:
                _release(call, key)
        case "combo":
            if not params.keys:
                raise RefusedError("keys is required")
            for key in filter(None, (_key(call, name) for name in params.keys)):
                if params.hold_seconds > 0:
                    _press(call, key, params.hold_seconds)
                else:  # Down and up again before the game's next frame.
                    _release(call, key)
        case "type":
            if not params.text:
                raise RefusedError("text is required")
            call.package.typed += params.text
        case _:
            raise unknown(call, params.action)


def _key(call: Call, name: str) -> str | None:
    if name.isdecimal():
        call.blame(f"the numeral {name} as a key, which presses another one")
        return BY_ORDINAL[int(name)] if 0 < int(name) < len(BY_ORDINAL) else None
    return KEYS.get(name.lower())


def _press(call: Call, key: str, seconds: float) -> None:
    game = call.editor.game
    if key in call.domain.pressed_keys:
        return
    call.domain.pressed_keys.add(key)
    call.domain.log(f"Key {key} pressed")
    game.held_keys.add(key)
    if call.domain.devices.observed:
        game.key_pressed(key)
    if seconds > 0:
        release_later(call, seconds, lambda: _release(call, key))


def _release(call: Call, key: str) -> None:
    call.domain.pressed_keys.discard(key)
    call.editor.game.held_keys.discard(key)
