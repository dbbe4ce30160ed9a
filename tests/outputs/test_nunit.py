import pytest
from hypothesis import given
from hypothesis import strategies as st

from webpanel.outputs import nunit


def case(name, message):
    failure = f"<failure><message>{message}</message></failure>"
    text = f'<test-run><test-case name="{name}" result="Failed">{failure}</test-case></test-run>'
    return nunit.parse(text.encode()).cases[0]


@pytest.mark.parametrize("odd", ["&#xFFFE;", "&#xffff;", "&#xD800;", "&#55296;", "&#1;", "&#x110000;", "\ufffe", "\0"])
def test_a_character_that_xml_forbids_is_replaced(odd):
    found = case(f"a{odd}b", f"c{odd}d")
    assert (found.name, found.message) == ("a\ufffdb", "c\ufffdd")


def test_other_text_is_exact():
    found = case("&#xD83D;&#xDE00;&#60;&#xA;&amp;#xD800;", "<![CDATA[&#xFFFE; &#x1;]]>")
    assert (found.name, found.message) == ("😀<\n&#xD800;", "&#xFFFE; &#x1;")


@given(st.lists(st.integers(0, 0x20) | st.integers(0xD7FF, 0xE000) | st.integers(0xFFFD, 0x110001)))
def test_any_numbered_characters_open(numbers):
    assert case("name", "".join(f"&#x{number:X};" for number in numbers) + "end").message.endswith("end")
