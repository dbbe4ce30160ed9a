import json

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, serious_findings
from tests.support.waiting import eventually


class ToolsPage:
    def __init__(self, page):
        self.page = page
        self.form = page.get_by_role("region", name="Tool", exact=True)
        self.result = page.get_by_role("region", name="Result")
        self.questions, self.agrees = [], False
        page.on("dialog", self._answer)

    def _answer(self, dialog):
        self.questions.append(dialog.message)
        dialog.accept() if self.agrees else dialog.dismiss()

    def choose(self, name):
        self.page.get_by_label("Search tools").fill(name)
        self.page.locator(f'a[data-tool="{name}"]').click()
        expect(self.form.get_by_role("heading")).to_have_text(name)

    def field(self, name):
        return self.form.locator(f'[data-name="{name}" i]')

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def was_asked(self):
        # Playwright handles a dialog only during one of its own calls.
        eventually(lambda: self.page.title() and self.questions)

    def shows_an_image(self):
        image = self.result.get_by_role("img")
        expect(image).to_be_visible()
        eventually(lambda: image.evaluate("image => image.naturalWidth"))


@pytest.fixture
def unity(open_unity, bridge):
    return open_unity(bridges=[bridge])


@pytest.fixture
def open_tools(visit, editor):
    def open_page(**options):
        page = visit(editor, **options).page
        page.get_by_role("link", name="Tools").click()
        return ToolsPage(page)

    return open_page


def sent(unity, name):
    return [{key.lower(): value for key, value in call["params"].items()} for call in unity.calls(name)]


@pytest.mark.parametrize("bridge", ["uloop", "unity-mcp", "unity-cli"])
def test_a_custom_tool_is_called_from_its_form_and_a_capture_shows(unity, open_tools, sandbox, bridge):
    tools = open_tools()
    tools.choose("announce")
    expect(tools.button("Dry run")).to_be_disabled()
    if bridge != "uloop":
        tools.button("Run").click()
        expect(tools.form.get_by_role("alert")).to_have_text("announce needs text.")
        expect(tools.field("text")).to_be_focused()
    words = '<b>攻撃</b> "C:\\new"'
    tools.field("text").fill(words)
    for typed, reason in [("two", "must be a number"), ("true", "must be of type")]:
        tools.field("times").fill(typed)
        tools.button("Run").click()
        expect(tools.form.get_by_role("alert")).to_contain_text(reason)
        expect(tools.field("times")).to_have_attribute("aria-invalid", "true")
    tools.field("times").fill("")
    tools.field("tone").select_option(label="Warning")
    tools.field("shout").select_option(label="false")
    tools.button("Run").click()
    expect(tools.result).to_contain_text(words)
    assert sent(unity, "announce") == [{"text": words, "tone": "Warning", "shout": False}]
    assert tools.questions == []

    name, arguments = {
        "uloop": ("screenshot", {"OutputDirectory": str(sandbox / "shots"), "CaptureMode": "rendering"}),
        "unity-mcp": ("capture_screenshot", {"max_size": 200}),
        "unity-cli": ("capture_screenshot", {"includeUI": False, "width": 160, "height": 90}),
    }[bridge]
    tools.choose(name)
    tools.button("JSON").click()
    tools.page.get_by_label("Arguments as JSON").fill(json.dumps(arguments))
    tools.page.keyboard.press("Control+Enter")
    tools.shows_an_image()

    if bridge != "unity-mcp":
        tools.choose("clear-console" if bridge == "uloop" else "clear_console")
        if bridge == "unity-cli":
            tools.field("clearOnPlay").select_option(label="true")
        tools.button("Run").click()
        tools.was_asked()
        tools.choose("simulate-mouse-input" if bridge == "uloop" else "set_component_field")
        expect(tools.button("Dry run")).to_be_enabled()
        assert unity.calls("clear-console") == unity.calls("clear_console") == []


@pytest.mark.parametrize("bridge", ["unity-mcp"])
def test_confirmation_dry_run_paging_and_json(unity, open_tools):
    tools = open_tools(color_scheme="dark")
    tools.choose("reset_score")
    tools.button("Dry run").click()
    expect(tools.result).to_contain_text("would_execute")
    tools.button("Run").click()
    tools.was_asked()
    tools.agrees = True
    tools.button("Run").click()
    expect(tools.result).not_to_contain_text("would_execute")
    expect(tools.result).to_contain_text("Done")
    assert sent(unity, "reset_score") == [{"dry_run": True}, {"confirm": True}] and len(tools.questions) == 2

    unity.log("older")
    unity.log("newer")
    tools.choose("console_read_logs")
    tools.field("limit").fill("1")
    tools.field("limit").press("Enter")
    expect(tools.result).to_contain_text("newer")
    tools.button("Next page").click()
    expect(tools.result).to_contain_text("older")
    expect(tools.field("offset")).to_have_value("1")
    assert serious_findings(tools.page) == []

    tools.choose("announce")
    tools.field("tags").fill("a\nb")
    tools.button("JSON").click()
    raw = tools.page.get_by_label("Arguments as JSON")
    assert json.loads(raw.input_value()) == {"tags": ["a", "b"]}
    exact = {"text": "", "details": {"id": 2**63 - 1}}
    raw.fill(json.dumps(exact))
    tools.button("Form").click()
    expect(tools.form.get_by_role("alert")).to_contain_text("stay as JSON")
    tools.button("Run").click()
    expect(tools.result).to_contain_text(str(2**63 - 1))
    assert sent(unity, "announce") == [exact]


@pytest.mark.parametrize("bridge", ["uloop"])
def test_a_slow_call_survives_a_refresh_on_a_phone_and_saving_is_asked_about(unity, open_tools):
    tools = open_tools(**PHONE)
    tools.choose("announce")
    tools.field("DelaySeconds").fill("120")
    tools.button("Run").click()
    expect(tools.result).to_contain_text("announce is running")
    eventually(lambda: unity.calls("announce"))
    tools.page.reload()
    expect(tools.field("DelaySeconds")).to_have_value("120")
    expect(tools.button("Run")).to_be_disabled()
    assert serious_findings(tools.page) == []
    tools.page.get_by_role("region", name="Running jobs").get_by_role("button", name="Cancel").click()
    expect(tools.result).to_contain_text("announce was cancelled")
    assert len(unity.calls("announce")) == 1

    unity.set_playing(False)
    unity.configure(saves_on_play=True, dirty_scene=True)
    tools.page.get_by_role("link", name="All tools").click()
    with tools.page.expect_response(lambda reply: reply.url.endswith("/fragments/tools?") and reply.ok):
        tools.button("Read the catalog again").click()
    tools.choose("control-play-mode")
    tools.button("Run").click()
    tools.was_asked()
    assert "saves any unsaved scenes" in tools.questions[0] and unity.state()["scenes_saved"] == 0


@pytest.mark.parametrize("bridge", ["uloop"])
def test_a_draft_that_discards_is_asked_about_after_a_reload(unity, open_tools):
    unity.set_playing(False)
    unity.configure(dirty_scene=True)
    tools = open_tools()
    tools.choose("run-tests")
    tools.field("UnsavedChanges").select_option(label="discard")
    tools.page.reload()
    tools.button("Run").click()
    tools.was_asked()
    assert "discards" in tools.questions[0] and unity.calls("run-tests") == []
