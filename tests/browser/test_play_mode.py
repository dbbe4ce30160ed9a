import re

from playwright.sync_api import expect

from tests.support.waiting import eventually


def sent(unity):
    actions = [call["params"]["Action"] for call in unity.calls("control-play-mode") if call["outcome"] != "busy"]
    return [action for action in actions if action != "Status"]


def test_pause_step_resume_stop_and_a_refused_play(unity, view):
    view.button("Pause").click()
    expect(view.status).to_have_text("Paused")
    view.button("Step").click()
    eventually(lambda: "Step" in sent(unity))
    view.button("Resume").click()
    expect(view.status).to_have_text("Playing")
    view.button("Stop").click()
    expect(view.status).to_have_text("Stopped")
    assert sent(unity) == ["Pause", "Step", "Play", "Stop"]
    expect(view.button("Pause")).to_be_disabled()
    expect(view.button("Pause")).to_have_attribute("title", "The game is not playing.")
    expect(view.outline("Player")).to_be_hidden()
    last_frame = "canvas => canvas.getContext('2d').getImageData(canvas.width / 2, 0, 1, 1).data[2]"
    assert view.picture.evaluate(last_frame) > 128, "the sky is blue"

    play = view.page.locator(".picture-area").get_by_role("button", name="Play")
    unity.configure(compile_errors=[{"Message": "List<int> expected", "File": "Assets/Boss.cs", "Line": 7}])
    play.click()
    expect(view.alert).to_contain_text("Assets/Boss.cs:7: List<int> expected")
    unity.configure(compile_errors=[])
    play.click()
    expect(view.status).to_have_text("Playing")
    expect(view.alert).to_have_text("")
    expect(play).to_be_hidden()


def test_a_package_that_saves_scenes_on_play_asks_first(unity, visit, editor):
    unity.set_playing(False)
    unity.configure(saves_on_play=True, dirty_scene=True)
    editor.get("tools")
    view = visit(editor)
    asked = []

    def agree(question):
        asked.append(("saves any unsaved scenes" in question.message, unity.state()["scenes_saved"]))
        question.accept()

    view.page.once("dialog", agree)
    view.button("Play").click()
    expect(view.status).to_have_text("Playing")
    assert asked == [(True, 0)] and unity.state()["scenes_saved"] == 1


def test_a_reload_and_a_dialog_show_and_the_log_resumes_with_no_refresh(unity, view):
    navigations = []
    view.page.on("load", navigations.append)
    unity.log("same", count=2)
    expect(view.row("same")).to_have_count(2)
    unity.reload(4)
    expect(view.status).to_have_text(re.compile(r"Reloading scripts · \d s"))
    expect(view.button("Stop")).to_be_disabled()
    expect(view.status).to_have_text("Playing")
    unity.log("same")
    unity.log("the end")
    expect(view.row("the end")).to_be_visible()
    assert view.rows()[-5:] == ["same", "same", "Reloading scripts", "same", "the end"]

    unity.block(already=10)
    expect(view.status).to_contain_text("Blocked")
    expect(view.page.locator(".picture-message")).to_contain_text("Look for a dialog")
    unity.unblock()
    expect(view.status).to_have_text("Playing")
    assert navigations == []


def test_hands_off_updates_only_when_asked_and_smooth_warns(unity, editor, view):
    pace = view.page.get_by_label("Pace")
    pace.select_option("Hands off")
    expect(view.page.locator(".picture-message")).to_contain_text("Hands off")
    assert editor.get()["pace"] == "hands-off"
    before = view.pixels()
    unity.configure(view_size=[1024, 768])
    unity.log("unread")
    view.button("Update once").click()
    expect(view.row("unread")).to_be_visible()
    expect(view.page.locator(".picture-meter")).to_contain_text("1024×768")
    assert view.pixels() != before

    pace.select_option("Smooth")
    expect(view.notices).to_contain_text("can lock an agent out")
    editor.post("pace", pace="polite")
    expect(pace).to_have_value("polite")
    expect(view.notices).to_have_text("")


def test_a_disabled_tool_disables_its_control_with_the_reason(unity, view):
    unity.configure(disabled_tools=["simulate-keyboard", "get-hierarchy"])
    for control, tool in [("Drive", "simulate-keyboard"), ("Refresh the hierarchy", "get-hierarchy")]:
        expect(view.button(control)).to_be_disabled()
        expect(view.button(control)).to_have_attribute("title", re.compile(f"{tool} is disabled"))
    unity.configure(disabled_tools=[])
    expect(view.button("Drive")).to_be_enabled()
    expect(view.button("Drive")).to_have_attribute("title", re.compile("Escape leaves"))
