"""Browsers and Unity's Input System both name keys by their place on a US layout, in different words."""

from string import ascii_uppercase, digits

from webpanel.core.errors import BadInput

SIDES = ("Left", "Right")

SAME_NAME = [
    *("Space", "Enter", "Tab", "Escape", "Backspace", "Insert", "Delete", "Home", "End", "PageUp", "PageDown"),
    *("Backquote", "Quote", "Semicolon", "Comma", "Period", "Slash", "Backslash", "Minus", "ContextMenu"),
    *("CapsLock", "NumLock", "ScrollLock", "PrintScreen", "Pause", "NumpadEnter", "NumpadDivide", "NumpadMultiply"),
    *(f"{row}{digit}" for row in ("Digit", "Numpad") for digit in digits),
    *(f"F{number}" for number in range(1, 13)),
]
KEYS = {
    **{name: name for name in SAME_NAME},
    **{f"Key{letter}": letter for letter in ascii_uppercase},
    **{f"Arrow{way}": f"{way}Arrow" for way in ("Up", "Down", *SIDES)},
    **{f"{key}{side}": f"{side}{key}" for key in ("Shift", "Alt", "Meta", "Bracket") for side in SIDES},
    **{f"Control{side}": f"{side}Ctrl" for side in SIDES},
    "Equal": "Equals",
    "NumpadAdd": "NumpadPlus",
    "NumpadSubtract": "NumpadMinus",
    "NumpadDecimal": "NumpadPeriod",
    "NumpadEqual": "NumpadEquals",
}


def check_key(code: str) -> None:
    if code not in KEYS:
        message = f"Unity has no fixed name for the key {code}. Use a KeyboardEvent.code such as KeyW or Space."
        raise BadInput(message, code="unsupported-key")
