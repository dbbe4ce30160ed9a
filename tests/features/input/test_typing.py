"""Text entry, which only unity-cli has."""

import pytest


@pytest.fixture
def unity(open_unity):
    return open_unity(bridges=["unity-cli"])


def arrived(unity):
    assert not (unity.project / "Temp/webpanel-text.txt").exists()
    seen = unity.tell("unity-cli", "seen")
    return seen["field"], seen["typed"]


def test_text_reaches_the_focused_field_and_what_it_drops_is_reported(unity, editor):
    unity.tell("unity-cli", "focus_field")
    assert editor.input("text", text='攻撃 "now"') == {}
    assert "only a part" in editor.input("text", text="a\nb")["warning"]
    assert "none" in editor.input("text", text="🎮")["warning"]
    assert arrived(unity) == ('攻撃 "now"ab', "")
    assert len({call["params"]["code"] for call in unity.calls("eval_csharp") if "text_field" in str(call)}) == 1


def test_text_that_reaches_no_field_says_why(unity, editor):
    assert "Click one first" in editor.input("text", text="a")["warning"]
    unity.configure(snippets_fail=True)
    assert "cannot be typed into a field" in editor.input("text", text="b")["warning"]
    unity.configure(input_system=False)
    assert "cannot be typed into a field" in editor.refused("POST", "input", kind="text", text="c")["message"]
    assert arrived(unity) == (None, "ab")


def test_text_whose_reply_is_lost_is_typed_once(unity, editor):
    unity.tell("unity-cli", "focus_field")
    unity.drop_reply("eval_csharp")
    assert editor.refused("POST", "input", kind="text", text="a")["code"] == "outcome-unknown"
    assert arrived(unity) == ("a", "")
