import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from webpanel.bridges.unity_cli.verifying import without_dots
from webpanel.bridges.verifying import Case, TestPlan, diagnostics_among
from webpanel.core.errors import BadInput
from webpanel.demo import compiler
from webpanel.demo.game.traces import SCRIPTS
from webpanel.features.verify import verdict
from webpanel.features.verify.grouping import tree_of
from webpanel.outputs import nunit

XML = """<?xml version="1.0" encoding="utf-16"?>
<test-run result="Failed(Child)">
  <test-suite fullname="Game" result="Failed" site="Child">
    <test-suite fullname="Game.Saves" result="Failed" site="TearDown">
      <failure><message><![CDATA[The disk is full]]></message></failure>
      <test-case fullname="Game.Saves.攻撃(1.5f)" result="Passed" duration="0,25"/>
      <test-case fullname="Game.Saves.Later" result="Skipped" duration="NaN">
        <reason><message>Not &#x1B;yet</message></reason>
      </test-case>
    </test-suite>
  </test-suite>
</test-run>"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_fixture_that_fails_by_itself_fails_the_run(encoding, tmp_path):
    run = nunit.parse(XML.replace("\n", "\r\n").encode(encoding))
    assert run.cases == [
        Case("Game.Saves.攻撃(1.5f)", "passed", 0.25),
        Case("Game.Saves.Later", "skipped", None, "Not \ufffdyet"),
        Case("Game.Saves", "failed", None, "The disk is full", is_suite=True),
    ]
    found = verdict.verdict(None, verdict.tested(tmp_path, run, None, None))
    assert (found.ok, found.summary) == (False, "Tests: a fixture failed, 1 skipped, 1 passed.")
    (branch,) = tree_of(run.cases).branches.values()
    assert (branch.name, branch.cases[0][0]) == ("Game.Saves", "攻撃(1.5f)")


@pytest.mark.parametrize("text", ["", XML[:200], "<html/>", '<!DOCTYPE a [<!ENTITY b "c">]><test-run>&b;</test-run>'])
def test_what_is_not_a_whole_result_file_is_refused(text, tmp_path):
    (path := tmp_path / "results.xml").write_text(text, "utf-8")
    with pytest.raises(BadInput, match="not a whole NUnit"):
        nunit.read(path)


PIECES = st.sampled_from(["a", "b+", ".", ".*", r"\.", r"\\", "[.a]", r"[^\.]", r"[\\.]", "[].]", "(a|.)", "$"])


@given(st.lists(PIECES, max_size=5).map("".join), st.text("ab.\\]", max_size=6))
def test_a_pattern_without_dots_matches_the_same(pattern, name):
    respelled = without_dots(pattern)
    assert "." not in respelled and bool(re.search(respelled, name)) == bool(re.search(pattern, name))


def test_names_and_classes_match_only_themselves():
    names = ["A.Pot.Grows(1.5f)", "A.Pot.Grows(105f)", "A.TeaPot.Grows", "A.Gate.Pot"]
    assert list(filter(re.compile(TestPlan(names=(names[0],)).pattern).search, names)) == names[:1]
    assert list(filter(re.compile(TestPlan(fixture="Pot").pattern).search, names)) == names[:2]


def test_only_the_compilers_lines_are_taken_from_a_console():
    lines = [r"Assets\My (old)\A.cs(3,7): error CS1002: ; expected", "error CS2001: No source", "error loading a save"]
    found = [(each.file, each.line, each.message) for each in diagnostics_among(lines * 2)]
    assert found == [("Assets/My (old)/A.cs", 3, "CS1002: ; expected"), ("", 0, "CS2001: No source")]


def test_the_simulated_compiler_misses_no_semicolon_of_the_demo():
    for script in SCRIPTS.glob("*.cs"):
        text = script.read_text("utf-8")
        assert compiler.check({script.name: text}) == ([], [])
        for end in re.finditer(r";$", text, re.MULTILINE):
            errors, _ = compiler.check({script.name: text[: end.start()] + text[end.end() :]})
            assert [error.line for error in errors] == [text.count("\n", 0, end.start()) + 1], script.name
