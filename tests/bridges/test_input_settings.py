import pytest

from webpanel.bridges.input_settings import lacks_input_system, wheel_notch
from webpanel.bridges.inputs import Scroll
from webpanel.bridges.model import Geometry
from webpanel.outputs.recording import Timed, compose, parse


def write(project, name, text):
    (project / name).parent.mkdir(parents=True, exist_ok=True)
    (project / name).write_text(text)


@pytest.mark.parametrize(
    ("version", "on_windows"),
    [("2022.3.62f1", 120), ("6000.0.8f1", 120), ("6000.0.9f1", 1), ("6000.0.35f1", 1), ("6000.3.0b2", 1), ("", 1)],
)
def test_a_notch_is_120_only_on_windows_with_an_old_unity(tmp_path, version, on_windows):
    write(tmp_path, "ProjectSettings/ProjectVersion.txt", f"m_EditorVersion: {version}\n")
    assert [wheel_notch(tmp_path, platform) for platform in ("win32", "darwin", "linux")] == [on_windows, 1, 1]


def test_a_project_can_keep_the_platforms_own_range(tmp_path):
    write(tmp_path, "ProjectSettings/ProjectVersion.txt", "m_EditorVersion: 6000.0.35f1\n")
    for name, guid, behaviour in [("Unused", "aa", 0), ("Settings/Input", "bb", 1)]:
        write(tmp_path, f"Assets/{name}.asset", f"  m_ScrollDeltaBehavior: {behaviour}\n")
        write(tmp_path, f"Assets/{name}.asset.meta", f"fileFormatVersion: 2\nguid: {guid}\n")
    assert wheel_notch(tmp_path, "win32") == 1
    chosen = "    com.unity.input.settings: {fileID: 11400000, guid: bb,\n      type: 2}\n"
    write(tmp_path, "ProjectSettings/EditorBuildSettings.asset", chosen)
    assert (wheel_notch(tmp_path, "win32"), wheel_notch(tmp_path, "darwin")) == (120, 1)


def test_the_input_system_is_missing_only_where_a_file_says_so(tmp_path):
    assert not lacks_input_system(tmp_path)
    write(tmp_path, "Packages/packages-lock.json", '{"dependencies": {"com.unity.ugui": {}}}')
    assert lacks_input_system(tmp_path)
    write(tmp_path, "Packages/packages-lock.json", '{"dependencies": {"com.unity.inputsystem": {}}}')
    assert not lacks_input_system(tmp_path)
    write(tmp_path, "ProjectSettings/ProjectSettings.asset", "PlayerSettings:\n  activeInputHandler: 0\n")
    assert lacks_input_system(tmp_path)


@pytest.mark.parametrize(("notch", "amount"), [(1, "-2"), (120, "-240")])
def test_a_recording_keeps_the_wheel_in_notches_beside_what_that_game_reads(notch, amount):
    timeline = [Timed(0, Scroll(dy=2))]
    recording = parse(compose(timeline, 1, Geometry(1920, 1080), notch).encode())
    assert (recording.frames[0].events[0].data, recording.metadata.webpanel.inputs) == (amount, timeline)
    assert recording.metadata.webpanel.version == 1
