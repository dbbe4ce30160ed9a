import io
from contextlib import nullcontext

import pytest
from hypothesis import given
from hypothesis import strategies as st

from webpanel.bridges.errors import BadReply
from webpanel.bridges.streamer import wire
from webpanel.core.errors import BadInput

fields = st.lists(st.text("\\\tt\n\r\0é敵😀") | st.text(), min_size=1, max_size=6)


@given(st.lists(fields, max_size=4))
def test_messages_come_back_as_they_were_sent(messages):
    stream = io.BytesIO(b"".join(wire.encode(*message) for message in messages))
    assert [wire.read(stream) for _ in messages] == [(verb, rest, b"") for verb, *rest in messages]
    assert stream.read() == b""


@given(fields, st.binary(), st.data())
def test_a_message_is_read_whole_or_not_at_all(message, payload, data):
    text = wire.encode(*message)[wire.LENGTHS.size :]
    whole = wire.LENGTHS.pack(len(text), len(payload)) + text + payload
    assert wire.read(io.BytesIO(whole)) == (message[0], message[1:], payload)
    with pytest.raises(EOFError):
        wire.read(io.BytesIO(whole[: data.draw(st.integers(0, len(whole) - 1))]))


@given(st.integers(0, 40), st.integers(0, 40), st.binary(min_size=80))
def test_any_bytes_take_up_just_their_stated_length(text_length, payload_length, noise):
    stream = io.BytesIO(wire.LENGTHS.pack(text_length, payload_length) + noise)
    assert wire.read(stream).payload == noise[text_length : text_length + payload_length]
    assert stream.read() == noise[text_length + payload_length :]


@given(st.integers(1, 2**31), st.booleans())
def test_a_length_over_the_limit_is_refused_before_anything_is_read(excess, is_text):
    lengths = (wire.MAX_TEXT + excess, 0) if is_text else (1, wire.MAX_PAYLOAD + excess)
    stream = io.BytesIO(wire.LENGTHS.pack(*lengths) + b"rest")
    with pytest.raises(BadReply):
        wire.read(stream)
    assert stream.read() == b"rest"


@given(st.sampled_from("a\\\t敵"), st.integers(wire.MAX_OUTGOING // 4, wire.MAX_OUTGOING + 9))
def test_nothing_longer_than_the_streamer_takes_is_sent(character, count):
    size = count * {"a": 1, "敵": 3}.get(character, 2)
    with pytest.raises(BadInput) if size > wire.MAX_OUTGOING else nullcontext():
        assert len(wire.encode(character * count)) == wire.LENGTHS.size + size
