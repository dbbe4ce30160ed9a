from hypothesis import given
from hypothesis import strategies as st

from webpanel.bridges.uloop.lines import Layout
from webpanel.demo.uloop.tools.shaping import shaped

PIECES = [
    *("\n", "\r\n", "  ", "var a = 1;", "for (;;) { a++; }", "if (a) {\n  b;\n} else { c; }", "using System.IO;"),
    *("// a; {\n", "/* ; \n } */", 'a = "; \\" {";', 'a = @"\\""; \n}";', "a = ';';", "using var b = c;"),
]
statements = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


def place_of_fault(text):
    before = text.partition("FAULT")[0]
    return before.count("\n") + 1, len(before.rpartition("\n")[2]) + 1


@given(statements, st.sampled_from(["FAULT;", "a = FAULT;", "{\n  FAULT; }", "for (a; b; FAULT) { }"]), statements)
def test_a_place_in_what_uloop_compiles_leads_back_to_what_was_written(before, fault, after):
    code = before + fault + after
    assert Layout(code).place(*place_of_fault(shaped(code))) == place_of_fault(code)


def test_a_loop_header_takes_three_lines_and_a_blank_line_takes_one_back():
    layout = Layout("for (a; b; c) { }\nfirst;\n\nsecond;")
    assert [layout.place(line)[0] for line in range(7)] == [None, 1, 1, 1, 2, 4, None]


@given(st.text("a;{}\"'@/*\\\n ", max_size=40), st.integers(-1, 50))
def test_any_text_gives_one_of_its_lines_or_none(code, line):
    assert Layout(code).place(line)[0] in (None, *range(1, code.count("\n") + 2))
