import pytest


@pytest.mark.slow
@pytest.mark.only("mono")
def test_the_play_check_passes_on_the_real_streamer(open_streaming, panel):
    unity = open_streaming(playing=False, focused=False, view_size=(640, 360))
    report = panel.add(unity.project).post("play-check", seconds=0.3)
    # The bridge's capture is of the demo's game, and the streamed picture of the stand-in's.
    outcomes = {step["outcome"] for step in report["steps"] if step["name"] not in ("Orientation", "Colour")}
    assert outcomes == {"ok"}, report["text"]
    assert not unity.state()["playing"] and unity.order("held") == {}
