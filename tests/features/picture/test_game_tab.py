"""A Game tab that is hidden, and captures that differ from what the Game view shows."""

import io

import pytest
from PIL import Image

from tests.support.waiting import eventually

NO_CODE = ["execute-dynamic-code"]


def pixels(editor):
    image = Image.open(io.BytesIO(editor.request("GET", "screenshot").content))
    return image.mode, image.tobytes()


def notices(editor):
    return " ".join(editor.get("state")["notices"])


def is_capturing(unity):
    return any(call["outcome"] == "running" for call in unity.calls("screenshot"))


def test_play_shows_the_tab_with_no_page_open_and_stop_puts_it_back(panel, open_unity):
    unity = open_unity(playing=False)
    unity.configure(focused=False, game_tab="hidden")
    editor = panel.add(unity.project)
    editor.post("play")
    assert unity.state()["game_tab"] == "shown"
    pixels(editor)
    assert len([call for call in unity.calls("execute-dynamic-code") if "tab 1" in call["params"]["Code"]]) == 1
    editor.post("stop")
    assert unity.state()["game_tab"] == "hidden"


def test_a_game_started_elsewhere_keeps_its_tab_and_costs_no_capture(unity, editor):
    unity.configure(game_tab="hidden")
    with editor.viewer() as viewer:
        eventually(lambda: "hidden behind another tab" in notices(editor))
        assert editor.refused("GET", "screenshot")["code"] == "not-drawn"
        assert editor.post("play")["already"]
        assert (unity.state()["game_tab"], unity.calls("screenshot")) == ("hidden", [])

        unity.configure(game_tab="closed")
        assert "Window > General > Game" in editor.refused("POST", "show-game-tab")["message"]
        unity.configure(game_tab="shown")
        viewer.frame()
        assert notices(editor) == ""


def test_a_tab_hidden_during_play_gives_no_old_picture(unity, editor):
    pixels(editor)
    unity.configure(game_tab="hidden")
    assert "hidden behind another tab" in editor.refused("GET", "screenshot")["message"]
    assert editor.post("show-game-tab")["notices"] == []
    pixels(editor)


@pytest.mark.parametrize("old_package", [False, True])
def test_stop_gets_through_behind_a_capture_that_waits_for_a_draw(panel, open_unity, old_package):
    unity = open_unity(old_package=old_package)
    unity.configure(minimised=True)
    editor = panel.add(unity.project)
    with editor.viewer():
        eventually(lambda: is_capturing(unity))
        assert not editor.post("stop")["playing"]


def test_without_csharp_a_slow_capture_is_the_sign_and_is_not_repeated_at_once(unity, panel):
    unity.configure(game_tab="closed", disabled_tools=NO_CODE)
    editor = panel.add(unity.project)
    with editor.viewer() as viewer:
        eventually(lambda: "its Game tab is in front" in notices(editor), 30)
        assert "Open the Game view" in notices(editor)  # uloop's own advice
        assert editor.refused("POST", "show-game-tab")["code"] == "unsupported"
        editor.input("key", code="KeyW")
        assert len(unity.calls("screenshot")) == 1 and not unity.calls("execute-dynamic-code")

        unity.configure(game_tab="shown")
        pixels(editor)
        viewer.frame()
        assert notices(editor) == ""


@pytest.mark.parametrize("bridge", ["unity-cli", "unity-mcp"])
def test_a_camera_of_its_own_needs_no_tab_but_the_game_may(panel, open_unity, bridge):
    unity = open_unity(bridges=[bridge])
    unity.configure(game_tab="hidden")
    editor = panel.add(unity.project)
    with editor.viewer() as viewer:
        viewer.frame()
        eventually(lambda: "may miss input" in notices(editor))
        assert editor.post("show-game-tab")["notices"] == []
    assert unity.state()["game_tab"] == "shown"


@pytest.mark.parametrize("bridge", ["unity-cli", "unity-mcp"])
def test_a_capture_whose_alpha_is_zero_is_opaque(panel, open_unity, bridge):
    unity = open_unity(bridges=[bridge])
    unity.configure(view_size=[320, 180])
    unity.set_paused(True)
    editor = panel.add(unity.project)
    usual = pixels(editor)
    unity.configure(transparent=True)
    assert pixels(editor) == usual


def test_opengl_is_upright_whether_or_not_the_package_allows_for_it(panel, open_unity):
    def picture(name, source="", **settings):
        unity = open_unity(name)
        unity.configure(animate=False, view_size=[320, 180], **settings)
        unity.set_playing(False)
        unity.set_playing(True)
        folder = unity.project / "Library/PackageCache/io.github.hatayama.uloopmcp@1/Editor/FirstPartyTools/Screenshot"
        folder.mkdir(parents=True)
        (folder / "Capture.cs").write_text(source)
        return Image.open(io.BytesIO(panel.add(unity.project).request("GET", "screenshot").content))

    upright = picture("Metal")
    assert picture("OpenGL", opengl=True) == upright
    # The simulation still turns it over, so a picture that is left alone is upside down.
    left_alone = picture("Later", "if (SystemInfo.graphicsUVStartsAtTop)", opengl=True)
    assert left_alone.transpose(Image.Transpose.FLIP_TOP_BOTTOM).tobytes() == upright.tobytes()
