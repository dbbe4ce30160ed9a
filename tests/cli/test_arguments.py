"""A tool's arguments from a command line."""

import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from webpanel.cli.arguments import from_words
from webpanel.core.errors import BadInput

TYPES = {"name": "string", "limit": "integer", "on": "boolean", "paths": "array", "at": "array", "values": "object"}
TYPES |= {"instance_id": "integer or string", "value": "any"}
TOOL = {"parameters": [{"name": n, "type": t, "items": "number" if n == "at" else "string"} for n, t in TYPES.items()]}


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("--name 007 --limit -5 --on", {"name": "007", "limit": -5, "on": True}),
        ("--name true --on False --instance-id 12", {"name": "true", "on": False, "instance_id": 12}),
        ("--paths 1", {"paths": ["1"]}),
        ("--paths a --paths [Boss] --at 1 --at 2.5", {"paths": ["a", "[Boss]"], "at": [1, 2.5]}),
        ("--at [1,2]", {"at": [1, 2]}),
        ("--values.speed 45 --values.m_Position.x -2", {"values": {"speed": 45, "m_Position.x": -2}}),
        ("--values {x:1,y:-0.5,z:{w:2e3}}", {"values": {"x": 1, "y": -0.5, "z": {"w": 2000}}}),
        ("--value [Player] --name={x:1}", {"value": "[Player]", "name": "{x:1}"}),
    ],
)
def test_values_are_typed_by_the_schema(words, expected):
    assert from_words(words.split(), TOOL) == expected


@pytest.mark.parametrize(
    "words",
    ["--values {m_Text:true}", "--value {a:b}", "--limit 1.5", "--name a b", "--on yes", "--values {} --values.a 1"],
)
def test_doubtful_words_are_refused(words):
    with pytest.raises(BadInput):
        from_words(words.split(), TOOL)


numbers = st.recursive(
    st.integers(-(10**9), 10**9) | st.floats(allow_nan=False, allow_infinity=False),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.from_regex(r"[a-z_][\w.]{0,4}", fullmatch=True), inner)
    ),
    max_leaves=6,
)


@given(numbers)
def test_numbers_survive_the_loss_of_their_quotes(value):
    stripped = json.dumps({"a": value}, ensure_ascii=False).replace('"', "")
    assert from_words(["--values", stripped], TOOL) == {"values": {"a": value}}


@given(st.lists(st.sampled_from([f"--{name}" for name in TYPES]) | st.text('-=.{}[]:,"1ae ', max_size=8), max_size=5))
def test_any_words_give_arguments_or_a_refusal(words):
    with suppress(BadInput):
        assert isinstance(from_words(words, TOOL), dict)
