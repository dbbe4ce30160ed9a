import json
import re

from playwright.sync_api import expect

MARKUP = "List<Enemy> at Boss+<Spawn>d__4 & more"


def shows(view, *messages):
    expect(view.log.locator(".message")).to_have_text(list(messages))


def cleared(view):
    expect(view.row("Player ready")).to_be_visible()
    view.button("Clear").click()
    shows(view)


def test_levels_search_patterns_and_stack_traces(unity, view):
    cleared(view)
    slow = "a" * 60 + "!"
    unity.log(MARKUP)
    unity.log(slow, level="Warning")
    unity.log("Boom", level="Error", stack="Dragon.Die ()")
    shows(view, MARKUP, slow, "Boom")
    view.button("1 log").click()
    view.button("1 warning").click()
    shows(view, "Boom")
    view.button("1 log").click()
    view.button("1 warning").click()

    view.search_log("+<Spawn>d__4 &")
    shows(view, MARKUP)
    view.search_log("dragon")
    shows(view)
    view.log_option("Search stack traces too")
    shows(view, "Boom")

    problem = view.page.locator("#log-problem")
    view.log_option("Search is a regular expression")
    view.search_log("(")
    expect(problem).to_contain_text("not a valid pattern")
    view.search_log("^(a|aa)+$")
    expect(problem).to_contain_text("takes too long")
    view.search_log("^bo+m$")
    expect(problem).to_be_hidden()
    unity.log("not this")
    unity.log("Booom")
    shows(view, "Boom", "Booom")


def test_rich_text_long_lines_and_repeats(unity, view):
    cleared(view)
    lines = ["<color=#f80><b>HP</b></color> low", "<b>never closed", "<img src=x onerror=alert(1)>", "one\ntwo\nthree"]
    for line in lines:
        unity.log(line)
    shows(view, "HP low", "never closed", *lines[2:])
    bold = view.log.get_by_text("HP", exact=True)
    expect(bold).to_have_css("font-weight", "700")
    expect(bold).not_to_have_css("color", view.log.evaluate("log => getComputedStyle(log).color"))
    expect(view.log.get_by_text(lines[2])).to_have_css("font-weight", "400")

    one_line = view.row("HP").bounding_box()["height"]
    expect(view.row("three").get_by_text("+2 lines")).to_be_visible()
    assert view.row("three").bounding_box()["height"] == one_line
    view.log_option("Wrap long lines")
    expect(view.row("three").locator(".message")).to_have_css("height", "54px")

    unity.log("again", count=2)
    expect(view.row("again")).to_have_count(2)
    view.button("Collapse").click()
    expect(view.row("again")).to_have_count(1)
    unity.log("again", count=3)
    expect(view.row("again")).to_contain_text("×5")

    for start in ("plain", "<b>rich"):
        unity.log(start + "x" * 1_000_000)
        huge = view.row(f"{start[-4:]}xxx")
        expect(huge).to_contain_text("[shortened: click for more]")
    huge.locator("time").click()
    expect(huge).to_contain_text(re.compile(r"\[shortened by 98\d,\d+ characters\]"))


def test_source_lines_copy_and_downloads(unity, visit, editor):
    view = visit(editor, permissions=["clipboard-read", "clipboard-write"])
    page = view.page
    cleared(view)
    (unity.project / "Assets" / "敵 [1] #2 %41.cs").write_text("class Boss {\n  List<int> hits;\n}\n", "utf-8")
    stack = "Boss.Hit () (at Assets/敵 [1] #2 %41.cs:2)\nBoss.Go () (at Assets/Gone.cs:1)"
    unity.log("<b>Boom</b>", level="Error", stack=stack)
    row = view.row("Boom")
    row.click()
    view.button("Assets/敵 [1] #2 %41.cs:2").click()
    expect(row.locator(".here")).to_have_text("2 List<int> hits;")
    expect(row.locator(".here")).to_be_in_viewport()
    view.button("Assets/Gone.cs:1").click()
    expect(row.locator(".problem")).to_contain_text("Gone.cs")

    def clipboard():
        return page.evaluate("pasteboard.readText()").replace("\r\n", "\n")

    page.evaluate("window.pasteboard = navigator.clipboard")
    view.button("Copy").click()
    expect(view.button("Copied")).to_be_visible()
    assert clipboard() == f"Boom\n{stack}"
    unity.log("next")
    expect(view.row("next")).to_be_attached()
    # As on plain HTTP.
    page.evaluate("delete Navigator.prototype.clipboard")
    view.log_option("Copy the loaded lines")
    expect(view.alert).to_contain_text("Copied 2 lines")
    assert clipboard() == f"Boom\n{stack}\nnext"

    def download(label):
        with page.expect_download() as started:
            view.log_option(label)
        return started.value.suggested_filename, started.value.path().read_text("utf-8").splitlines()

    name, lines = download("Download as text")
    assert name == "console.txt" and len(lines) == 4 and lines[0].endswith("error   Boom")
    name, lines = download("Download as JSON Lines")
    assert name == "console.jsonl" and [json.loads(line)["message"] for line in lines] == ["<b>Boom</b>", "next"]


def test_clear_is_our_view_and_clearing_unitys_console_is_separate(unity, view):
    cleared(view)
    expect(view.button("0 logs")).to_be_visible()
    unity.log("after")
    view.page.reload()
    shows(view, "after")
    assert unity.state()["console_count"] == 5

    view.log_option("Bring back cleared lines")
    expect(view.row("Player ready")).to_be_visible()
    view.page.once("dialog", lambda dialog: dialog.accept())
    view.log_option("Clear Unity's Console…")
    expect(view.row("cleared")).to_be_visible()
    expect(view.row("Player ready")).to_be_attached()
    assert unity.state()["console_count"] == 0
    view.log_option("Show the panel's markers")
    expect(view.row("cleared")).to_have_count(0)
    expect(view.row("after")).to_be_visible()


def test_a_second_run_is_shown_and_no_filter_hides_the_gap_before_it(unity, view):
    view.search_log("Player ready")
    shows(view, "Player ready")
    unity.set_playing(False)
    unity.set_playing(True)
    expect(view.row("Player ready")).to_have_count(2, timeout=20_000)
    expect(view.row("may be missing")).to_be_visible()


def test_a_script_that_is_not_utf_8_is_shown_with_a_warning(unity, view):
    (unity.project / "Assets/Old.cs").write_text('Log("攻撃");', "shift_jis")
    unity.log("Boom", level="Error", stack="Old.Start () (at Assets/Old.cs:1)")
    view.row("Boom").click()
    view.button("Assets/Old.cs:1").click()
    expect(view.log.locator(".notice")).to_contain_text("not UTF-8")
    expect(view.log.locator(".here")).to_contain_text('Log("')
