"""Replies that the simulated Editor, which follows a late package, never gives."""

from hypothesis import given
from hypothesis import strategies as st

from webpanel.bridges.uloop import wire
from webpanel.bridges.uloop.inputs import InputResult
from webpanel.bridges.uloop.pause_points import PointResult


def test_an_older_package_gives_its_last_hit_alone():
    variable = {"Name": "target", "Scope": "InstanceField", "Value": "Boss", "UnityObjectPath": "Main:/Boss"}
    reply = {"Id": "Assets/A.cs:7", "Status": "Hit", "HitCount": 1, "CapturedVariablesTruncated": True}
    point = wire.shaped(reply | {"CapturedVariables": [variable], "CallerFrames": None}, PointResult).point()
    (hit,) = point.hits
    assert (point.state, point.file, point.line) == ("hit", "Assets/A.cs", 7)
    assert (hit.frame, hit.is_cut, hit.variables[0].value) == (None, True, "Boss (Main:/Boss)")


def test_a_press_that_a_pause_discarded_says_so():
    reply = {"InterruptedByPausePoint": True, "PausePointId": "jump", "PressDeliveredToGame": False}
    assert wire.shaped(reply, InputResult).interruption == "Paused at jump before the game saw this input."


@given(st.text(), st.sampled_from(["", ".cs:"]), st.text("0123456789²:x", max_size=12))
def test_any_id_is_a_line_of_a_script_or_a_marker(start, middle, end):
    point = PointResult(id=start + middle + end).point()
    assert point.id.startswith(point.file)
    assert point.line == (int(point.id[len(point.file) + 1 :]) if point.file else 0)
