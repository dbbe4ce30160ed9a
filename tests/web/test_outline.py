from hypothesis import given, settings
from hypothesis import strategies as st

from webpanel.web import outline as limits
from webpanel.web.outline import outline

VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=20,
)


def items(item):
    return [item, *(found for child in item.children for found in items(child))]


def size(value):
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else []
    return 1 + sum(map(size, inner))


@settings(max_examples=40, derandomize=True, deadline=None)
@given(VALUES)
def test_a_small_value_is_shown_whole(value):
    shown = items(outline(value))
    assert len(shown) == size(value) and not any(item.left_out for item in shown)


def test_a_huge_value_is_bounded_and_says_what_is_left_out():
    root = outline({"rows": [{"text": "x" * 50_000, "more": [1] * 1000}] * 100_000, "total": 7})
    assert root.children[0].left_out == 100_000 - limits.MAX_CHILDREN and root.children[1].text == "7"
    assert len(items(root)) <= limits.MAX_NODES + 1
    assert sum(len(item.text) for item in items(root)) < 2 * limits.MAX_TEXT_IN_ALL


def test_a_deep_value_is_cut():
    value = [1]
    for _ in range(5000):
        value = [value]
    assert items(outline(value))[-1].left_out == 1


def test_only_png_and_jpeg_are_images():
    shown = outline(["iVBORw0KGgoAAA", "data:image/jpeg;base64,/9j/4AAQ", "data:image/svg+xml;base64,PHN2Zz4="])
    assert [child.kind for child in shown.children] == ["image", "image", "string"]
