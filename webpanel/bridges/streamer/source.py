"""The text of each part: constant, so that sending it again costs the Editor no new assembly."""

from dataclasses import dataclass
from functools import cached_property
from importlib import resources

STARTED, NOT_PLAYING = "started", "not playing"


@dataclass(frozen=True)
class PartSource:
    name: str
    files: tuple[str, ...]  # under `cs/`, joined in this order. All but the core define `void Start()`
    loss: str  # what people go without if it fails

    @cached_property
    def code(self) -> str:
        folder = resources.files(__package__) / "cs"
        body = "\n".join((folder / file).read_text(encoding="utf-8") for file in self.files)
        if self is not CORE:
            joining = (folder / "part.cs").read_text(encoding="utf-8")
            body = f'const string Part = "{self.name}";\n{joining}\n{body}\nGuarded(Start);\nreturn $"{STARTED}";'
        # uloop takes a block for one statement, and leaves literals alone in text that holds $".
        return f"// webpanel streamer_{self.name} 1\n{{\n{body}\n}}"


CORE = PartSource(
    "core",
    tuple(f"core/{name}.cs" for name in ("state", "connection", "parts", "ticking", "lifetime")),
    "Streaming is off",
)
