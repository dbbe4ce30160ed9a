"""A refusal names the field and what is wanted, never in the parser's words."""

from typing import Annotated, Literal

import msgspec
import pytest
from msgspec import Meta, Struct

from webpanel.core.validation import explain


class Key(Struct, tag_field="kind", tag="key", forbid_unknown_fields=True):
    action: Literal["press", "down"] = "press"


class Button(Struct, tag_field="kind", tag="button", forbid_unknown_fields=True):
    action: Literal["down", "up"] = "down"
    x: Annotated[float, Meta(ge=0, le=1)] = 0

    def __post_init__(self):
        if self.x == 0.5:
            raise ValueError("give a point off the middle")


class Form(Struct, forbid_unknown_fields=True):
    name: Annotated[str, Meta(min_length=1, max_length=3, pattern=r"\S")]
    count: int | None = None
    size: tuple[int, int] = (1, 1)
    steps: list[Key | Button] = []


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"name": ""}, "name must not be empty"),
        ({"name": " "}, "name must not be blank"),
        ({"name": "long"}, "name must have at most 3 characters"),
        ({"name": 1}, "name must be text"),
        ({"count": "x"}, "count must be a whole number"),
        ({"size": [1]}, "size must have exactly 2 items"),
        ({"nmae": 1}, "nmae is not known. Use name, count, size or steps"),
        ({"steps": [{}]}, "steps[0].kind is required"),
        ({"steps": [{"kind": "x"}]}, "steps[0].kind must be key or button"),
        ({"steps": [{"kind": "button", "action": "press"}]}, "steps[0].action must be down or up"),
        ({"steps": [{"kind": "button", "x": 2}]}, "steps[0].x must be at most 1"),
        ({"steps": [{"kind": "button", "x": 0.5}]}, "steps[0]: give a point off the middle"),
        ({"steps": [{"kind": "key", "x": 2}]}, "steps[0].x is not known. Use action"),
    ],
)
def test_a_wrong_field_is_named_with_what_is_wanted(given, words):
    given = {"name": "a"} | given
    with pytest.raises(msgspec.ValidationError) as raised:
        msgspec.convert(given, Form)
    assert explain(raised.value, Form, given) == words


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"\x89PNG", "the file must be text in UTF-8"),
        (b"PK", "the file must be JSON, but has a mistake near character 1"),
        (b'{"name": ', "the file must be JSON, but is empty or cut short"),
        (b"[]", "the file must be a JSON object"),
        (b"{}", "name is required"),
    ],
)
def test_data_of_another_kind(data, words):
    with pytest.raises((msgspec.DecodeError, UnicodeError)) as raised:
        msgspec.json.decode(data.decode(), type=Form)
    assert explain(raised.value, Form, whole="the file") == words
