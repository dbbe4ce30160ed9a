import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.media import editor_recording
from webpanel.bridges import inputs
from webpanel.bridges.model import Geometry
from webpanel.core.errors import BadInput
from webpanel.features.input.journal import InputJournal
from webpanel.outputs.recording import Timed, compose, parse
from webpanel.outputs.timeline import timeline_of

GOOD = editor_recording((0, ("mouse_position", "640.5,360")), (10, ("key_down", "W"), ("mouse_click", "Left")))
fractions, amounts = st.floats(0, 1), st.floats(-1e5, 1e5)
keys = st.builds(
    inputs.Key, st.sampled_from(["KeyW", "Space", "ControlLeft"]), st.sampled_from(["down", "up", "press"])
)
any_input = st.one_of(
    keys,
    st.builds(inputs.Click, x=fractions, y=fractions, button=st.sampled_from(["left", "right", "middle"])),
    st.builds(inputs.LongPress, x=fractions, y=fractions, seconds=st.floats(0.01, 5)),
    st.builds(inputs.Drag, x=fractions, y=fractions, phase=st.sampled_from(["start", "move", "end"])),
    st.builds(inputs.Look, amounts, amounts),
    st.builds(inputs.Scroll, amounts, amounts),
)


@given(st.lists(st.builds(Timed, st.floats(0, 10), any_input), max_size=20))
def test_what_is_composed_reads_back_and_can_be_drawn(timeline):
    timeline.sort(key=lambda timed: timed.time)
    recording = parse(compose(timeline, 10, Geometry(1920, 1080)).encode())
    assert recording.metadata.webpanel.inputs == timeline
    assert all(frame.frame < recording.metadata.total_frames for frame in recording.frames)
    assert all(0 <= start <= end <= 10 for lane in timeline_of(recording).lanes for start, end in lane.bars)


def test_uloops_events_count_from_the_bottom_left():
    timeline = [
        Timed(1, inputs.Click(x=0.25, y=0.25)),
        *[Timed(2, inputs.Look(1.5, 2))] * 2,
        Timed(2, inputs.Key("ControlLeft")),
    ]
    frames = compose(timeline, 3, Geometry(1920, 1080, top=42)).frames
    assert [(frame.frame, *((event.type, event.data) for event in frame.events)) for frame in frames] == [
        (60, ("mouse_position", "480.0,810.0"), ("mouse_click", "Left")),
        (62, ("mouse_release", "Left")),
        (120, ("mouse_delta", "3,-4"), ("key_down", "LeftCtrl")),
        (122, ("key_up", "LeftCtrl")),
    ]


@given(st.lists(keys, max_size=20), st.integers(0, 20), st.integers(0, 20))
def test_any_stretch_of_the_journal_leaves_nothing_held(played, start, length):
    journal, held = InputJournal(), set()
    for moment, key in enumerate(played):
        journal.note(moment, key)
    for timed in journal.between(start, start + length):
        assert 0 <= timed.time <= length
        if timed.input.action != "press":
            (held.add if timed.input.action == "down" else held.discard)(timed.input.code)
    assert held == set()


def test_a_stretch_opens_with_the_keys_already_held():
    journal = InputJournal()
    journal.note(1, inputs.Key("KeyW", "down"))
    assert journal.between(5, 7) == [Timed(0, inputs.Key("KeyW", "down")), Timed(2, inputs.Key("KeyW", "up"))]


@pytest.mark.parametrize(
    ("content", "place"),
    [
        (GOOD.replace(b"640.5,360", b"640,5,360"), r"frames\[0\].events\[0\]: .* must be x,y"),
        (GOOD.replace(b'"Left"', b'"Thumb"'), r"frames\[1\].events\[1\]"),
        (GOOD.replace(b'"frame": 0', b'"frame": 20'), r"frames\[1\] goes back in time"),
        (GOOD.replace(b'"frame": 0', b'"frame": -1'), r"frames\[0\].frame must be at least 0"),
        (GOOD.replace(b'"metadata": {', b'"metadata": {"webpanel": {"version": 3},'), "newer webpanel"),
        (GOOD[:-5], "cut short"),
        (GOOD.decode().encode("utf-16"), "UTF-16"),
        (b" " * (11 << 20), "10 MiB"),
    ],
    ids=["comma", "button", "order", "negative", "newer", "cut", "utf-16", "huge"],
)
def test_a_malformed_recording_is_refused_with_its_place(content, place):
    with pytest.raises(BadInput, match=place):
        parse(content)


@given(st.integers(0, len(GOOD)), st.binary(max_size=3), st.integers(0, 3))
def test_a_mangled_recording_is_read_or_refused(at, junk, dropped):
    try:
        recording = parse(GOOD[:at] + junk + GOOD[at + dropped :])
    except BadInput as refusal:
        assert refusal.code == "bad-recording"
    else:
        assert timeline_of(recording).seconds > 0
