import pytest
from hypothesis import given
from hypothesis import strategies as st

from webpanel.core.errors import BadInput
from webpanel.features.console import history as limits
from webpanel.features.console import search
from webpanel.features.console.history import LogHistory
from webpanel.features.console.richtext import Span, plain, spans
from webpanel.features.console.search import Filter, Search, rows

PIECES = ["<b>", "</b>", "<i>", "</i>", "<color=red>", "<color=#f80>", "</color>", "<size=9>", "<", ">", "a", " "]


def history_of(*messages):
    history = LogHistory()
    history.add(("log", message, "") for message in messages)
    return history


def found(history, limit=1000, **wanted):
    return rows(history, Search(Filter(**wanted)), 0, history.last_seq + 1, limit, newest=True)


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=20).map("".join))
def test_what_is_searched_is_what_is_shown(message):
    assert "".join(span.text for span in spans(message)) == plain(message)


def test_rich_text_is_styled_and_an_unclosed_tag_stays_in_its_message():
    assert spans("<color=#f80><b>HP</b></color> low <b>now") == [
        Span("HP", "b", "#f80"),
        Span(" low "),
        Span("now", "b"),
    ]


@pytest.mark.parametrize(
    "message",
    ["List<Enemy> at Boss+<Spawn>d__4 & more", "Pair<S> Box<B>", "<color=url(x)>", "<script>1</script>", "<a href=x>"],
)
def test_other_markup_is_text(message):
    assert plain(message) == message
    assert [row.message for row in found(history_of("other", message), q=message)] == [message]


@given(st.lists(st.sampled_from("ab"), max_size=40), st.integers(1, 5))
def test_paging_back_through_collapsed_rows_counts_each_line_once(messages, limit):
    history, pages, before = history_of(*messages), [], len(messages) + 1
    while page := rows(history, Search(Filter(collapse=True)), 0, before, limit, newest=True):
        pages, before = page + pages, page[0].first or page[0].seq
    assert [row.message for row in pages for _ in range(row.count)] == messages


def test_200_000_lines_are_kept_and_older_ones_go():
    history = history_of(*map(str, range(260_000)))
    kept = history.between(0, history.last_seq + 1)
    assert 200_000 <= len(kept) <= limits.MAX_ENTRIES
    assert [entry.message for entry in kept] == list(map(str, range(260_000 - len(kept), 260_000)))
    assert history.counts(0)["log"] == len(kept)


def test_long_lines_are_shortened_with_a_mark_and_capped_in_bytes(monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 1 << 20)
    kept = history_of(*["x" * 20_000] * 200).between(0, 999)
    assert kept[-1].message.endswith("[shortened by 4,000 characters]")
    assert 1 << 18 < sum(len(entry.message) for entry in kept) < 1 << 20


@pytest.mark.parametrize(
    ("pattern", "code"),
    [
        ("(", "bad-pattern"),
        ("(a{999}){999}", "bad-pattern"),
        ("(a|aa)+$", "slow-pattern"),
        ("\\p{Nope}", "bad-pattern"),
    ],
)
def test_bad_and_runaway_patterns_get_a_message(pattern, code, monkeypatch):
    monkeypatch.setattr(search, "PATTERN_SECONDS", 0.2)
    with pytest.raises(BadInput) as refusal:
        found(history_of("a" * 80 + "!"), q=pattern, regex=True)
    assert refusal.value.code == code
