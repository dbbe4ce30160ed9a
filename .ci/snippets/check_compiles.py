"""Every snippet compiles as C# 8 in each bridge's wrapper, and is short enough for unity-cli."""

from tests.support import csharp
from webpanel.bridges.snippets import grid
from webpanel.bridges.snippets.snippet import source_of

# In UTF-16 units, as C# counts them.
LONGEST = 65_536
BRIDGES = csharp.ROOT / "webpanel" / "bridges"
EVERY_PACKAGE = tuple(csharp.PACKAGES)
# The only snippets that may fail without a package.
NEEDS = {"streamer_devices": ("inputsystem",), "streamer_ugui": ("ugui",)}


def refused(code: str, error: str) -> bool:
    try:
        csharp.snippet("uloop", f"// webpanel planted 1\n{code}")
    except csharp.CompileFailed as failure:
        return error in str(failure)
    return False


def check() -> None:
    assert refused("return System.Tuple.Create(1, 2);", "CS0433")
    assert refused("object made = new(); return made;", "error CS")

    texts = {file: file.read_text("utf-8") for file in sorted(BRIDGES.rglob("*.cs"))}
    joined = [grid.CODE, source_of("text_field", "typing"), *(source.code for source in csharp.streamer_sources())]
    alone = [text for text in texts.values() if not any(text in code for code in joined)]
    snippets = [*joined, *(text for text in alone if text.startswith("// webpanel "))]
    unchecked = [file for file, text in texts.items() if not any(text in code for code in snippets)]
    assert not unchecked, f"in none of these snippets: {unchecked}"
    for code in snippets:
        name = code.split()[2]
        assert len(code.encode("utf-16-le")) // 2 <= LONGEST, f"{name} is too long"
        for bridge in csharp.WRAPPERS:
            csharp.snippet(bridge, code, EVERY_PACKAGE)
        csharp.snippet("uloop", code, NEEDS.get(name, ()))
