"""Any value as a tree that a page can show, however large the value is."""

from collections import deque
from itertools import islice
from typing import Any, Literal

import msgspec
from msgspec import Struct

MAX_NODES = 3000
MAX_CHILDREN = 500
MAX_DEPTH = 30
MAX_TEXT = 20_000
MAX_TEXT_IN_ALL = 400_000
MAX_IMAGES_IN_ALL = 24_000_000
OPEN_ROWS = 60
# How each file's signature begins in base64.
IMAGES = {"iVBORw0KGgo": "image/png", "/9j/4": "image/jpeg"}


class OutlineItem(Struct):
    key: str | None
    kind: Literal["branch", "image", "string", "literal"]
    text: str
    children: list["OutlineItem"] = []
    open: bool = False
    left_out: int = 0  # children, or characters


class OutlineLimits:
    def __init__(self) -> None:
        self.text, self.images = MAX_TEXT_IN_ALL, MAX_IMAGES_IN_ALL

    def item(self, key: str | None, value: Any) -> OutlineItem:
        if isinstance(value, dict):
            return OutlineItem(key, "branch" if value else "literal", f"{{{len(value) or ''}}}")
        if isinstance(value, list | tuple):
            return OutlineItem(key, "branch" if value else "literal", f"[{len(value) or ''}]")
        if not isinstance(value, str) or not value:
            return OutlineItem(key, "literal", msgspec.json.encode(value).decode())
        if (source := _image_source(value)) and len(source) <= self.images:
            self.images -= len(source)
            return OutlineItem(key, "image", source)
        shown = value[: max(80, min(MAX_TEXT, self.text))]
        self.text -= len(shown)
        return OutlineItem(key, "string", shown, left_out=len(value) - len(shown))


def outline(value: Any) -> OutlineItem:
    """Breadth first, so that what is left out is the deepest, and one long list does not hide its neighbours."""
    allowance, nodes = OutlineLimits(), 0
    value = msgspec.to_builtins(value, enc_hook=str) if isinstance(value, Struct) else value
    root = allowance.item(None, value)
    queue = deque([(root, value, 0)])
    while queue:
        item, content, depth = queue.popleft()
        if item.kind != "branch":
            continue
        room = min(MAX_CHILDREN, MAX_NODES - nodes) if depth < MAX_DEPTH else 0
        for key, inner in islice(content.items() if isinstance(content, dict) else enumerate(content), room):
            item.children.append(allowance.item(str(key)[:200], inner))
            queue.append((item.children[-1], inner, depth + 1))
        item.left_out = len(content) - len(item.children)
        item.open = depth == 0 or nodes < OPEN_ROWS or any(child.kind == "image" for child in item.children)
        nodes += len(item.children)
    return root


def _image_source(text: str) -> str | None:
    data = text.partition(";base64,")[2] if text.startswith("data:image/") else text
    media_type = next((kind for start, kind in IMAGES.items() if data.startswith(start)), None)
    return f"data:{media_type};base64,{data}" if media_type else None
