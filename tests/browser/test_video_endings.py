"""unity-cli does not say why a video ended."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def unity(open_unity):
    return open_unity(bridges=["unity-cli"])


def test_a_video_names_its_limit_or_the_end_of_play_mode(editor, view):
    editor.post("start-video", source="unity", fps=2, seconds=2)
    expect(view.alert).to_contain_text("ended by its time limit")
    editor.post("start-video", source="unity", fps=2)
    expect(view.button("Stop video")).to_be_visible()
    editor.post("stop")
    expect(view.alert).to_contain_text("ended by the end of Play Mode")
