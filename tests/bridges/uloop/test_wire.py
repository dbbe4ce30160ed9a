import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from webpanel.bridges.errors import BadReply
from webpanel.bridges.uloop import wire
from webpanel.bridges.uloop.endpoint import name_of
from webpanel.bridges.uloop.status import StatusResult
from webpanel.core.errors import BadInput

documents = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**31), 2**31) | st.text(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(), inner, max_size=4),
    max_leaves=12,
)


def in_pieces(data, size):
    pieces = iter([data[start : start + size] for start in range(0, len(data), size)])
    return lambda: next(pieces, b"")


@given(documents, st.integers(1, 64), st.sampled_from(["Content-Length", "content-length", "CONTENT-LENGTH"]))
def test_a_frame_reads_the_same_however_it_is_cut(document, size, header):
    body = json.dumps(document, ensure_ascii=False).encode()
    assert wire.read_frame(in_pieces(f"{header}: {len(body)}\r\n\r\n".encode() + body, size)) == document


@given(st.binary(max_size=60), st.integers(1, 8))
def test_a_garbage_body_is_json_or_a_bad_reply(body, size):
    try:
        read = wire.read_frame(in_pieces(b"Content-Length: %d\r\n\r\n%b" % (len(body), body), size))
    except BadReply:
        return
    assert read == json.loads(body.decode("utf-8-sig", errors="replace"))


@pytest.mark.parametrize(
    "data",
    [
        b"x" * 2000,
        b"Length: 2\r\n\r\n{}",
        b"Content-Length: -1\r\n\r\n",
        b"Content-Length: 999999999999\r\n\r\n",
        b"Content-Length: 100000\r\n\r\n" + b"[" * 100_000,
    ],
    ids=["no header", "no length", "negative", "huge", "deep"],
)
def test_bad_frames_are_refused(data):
    with pytest.raises(BadReply):
        wire.read_frame(in_pieces(data, 4096))


def test_a_cut_off_frame_is_a_hang_up():
    with pytest.raises(EOFError):
        wire.read_frame(in_pieces(b"Content-Length: 10\r\n\r\n{}", 5))


def test_a_request_past_the_editors_limit_is_not_framed():
    with pytest.raises(BadInput, match="1 MiB"):
        wire.frame({"Code": "x" * (1 << 20)})


def test_replies_are_read_in_any_letter_case_and_with_nulls():
    status = wire.shaped({"isPlaying": True, "ISPAUSED": True, "RunningToolName": None, "New": 1}, StatusResult)
    assert (status.is_playing, status.is_paused, status.is_busy) == (True, True, False)
    with pytest.raises(BadReply):
        wire.shaped({"IsPlaying": "perhaps"}, StatusResult)


@pytest.mark.parametrize(
    ("root", "digest"),
    [
        ("/Users/example/MyProject", "bebe6bce5923715b"),
        ("C:\\Users\\example\\MyProject", "4abce6d9d9e51244"),
        ("/home/dev/unity/ゲーム", "e1d99505b7ec4710"),
    ],
)
def test_endpoints_are_named_as_uloop_names_them(root, digest):
    assert name_of(root) == f"UnityCliLoop-{digest}"
