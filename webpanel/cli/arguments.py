"""A tool's arguments from a command line, typed by the tool's schema."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec

from webpanel.cli.remote import Json
from webpanel.core.errors import BadInput
from webpanel.core.validation import explain

KINDS: dict[str, Any] = {"integer": int, "number": int | float, "boolean": bool, "object": dict, "array": list}
BARE_KEY = re.compile(r"([{,]\s*)([^\s{}\[\],:\"]+)(?=\s*:)")


def from_words(words: list[str], tool: Json) -> Json:
    """`--name value`: a repeat makes an array, and `--name.key value` an object."""
    parameters = {_plain(parameter["name"]): parameter for parameter in tool["parameters"]}
    given: dict[tuple[str, str], list[Any]] = {}
    arrays = set()
    for option, text in _pairs(words):
        name, _, key = option.partition(".")
        # The panel refuses a name that the tool lacks, and lists the right ones.
        parameter = parameters.get(_plain(name), {"name": name, "type": "any"})
        name, kind = parameter["name"], "any" if key else parameter["type"]
        if text is None and not {"boolean", "any"} & set(kind.split()):
            raise BadInput(f"--{option} needs a value.")
        if kind == "array":
            arrays.add(name)
        # An array is given whole, or one item at a time.
        expected = f"array or {parameter['items']}" if kind == "array" else kind
        value = True if text is None else _typed(text, expected, option)
        given.setdefault((name, key), []).extend(value if kind == "array" and isinstance(value, list) else [value])

    arguments: Json = {}
    for (name, key), values in given.items():
        value = values if len(values) > 1 or (name in arrays and not key) else values[0]
        if key and (name, "") in given:
            raise BadInput(f"Give --{name} either whole or by its keys, not both.")
        arguments[name] = {**arguments.get(name, {}), key: value} if key else value
    return arguments


def object_in(text: str, source: str) -> Json:
    value = _json(text, source)
    if not isinstance(value, dict):
        raise BadInput(f"{source} must hold a JSON object.")
    return value


def _pairs(words: list[str]) -> Iterator[tuple[str, str | None]]:
    rest = words[::-1]
    while rest:
        word = rest.pop()
        option, equals, text = word.removeprefix("--").partition("=")
        if not word.startswith("--") or not option:
            raise BadInput(f"Unexpected word: {word}. Give --name value, and quote a value that has spaces.")
        yield option, text if equals else rest.pop() if rest and not rest[-1].startswith("--") else None


def _plain(name: str) -> str:
    return re.sub("[-_]", "", name).casefold()


def _typed(text: str, kind: str, option: str) -> Any:
    kinds = set(KINDS if "any" in kind else kind.split()) & set(KINDS)
    if kinds & {"object", "array"} and text.lstrip().startswith(("{", "[")):
        try:
            return _json(text, f"--{option}")
        except BadInput:
            # A log line such as "[Player] hit" is text, but an object that lost its quotes is not.
            if not {"string", "any"} & set(kind.split()) or re.match(r"[\s\[]*{", text):
                raise
    for name in ("integer", "number", "boolean"):
        with suppress(msgspec.DecodeError):
            if name in kinds:
                return msgspec.json.decode(text.lower(), type=KINDS[name])
    if "any" not in kind and "string" not in kind:
        raise BadInput(f"--{option} takes {kind}, not {text!r}.")
    return text


def _json(text: str, source: str) -> Any:
    try:
        return msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        problem = error
    # Windows PowerShell strips the quotes. With numbers alone, nothing is in doubt.
    if '"' not in text and re.fullmatch(r"[\s{}\[\],:\deE.+-]*", BARE_KEY.sub(r"\1", text)):
        with suppress(msgspec.DecodeError, RecursionError):
            return msgspec.json.decode(BARE_KEY.sub(r'\1"\2"', text))
    advice = (
        "Mend the file." if source == "--args-file" else "If your shell strips quotes, use --name.key or --args-file."
    )
    raise BadInput(f"{explain(problem, whole=source)}. {advice}")
