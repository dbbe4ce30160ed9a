"""Every snippet compiles as C# 8 in each bridge's wrapper, and is short enough for unity-cli."""

from tests.support import csharp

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

    sources = csharp.streamer_sources()
    folder = BRIDGES / "streamer" / "cs"
    used = {(folder / file).resolve() for source in sources for file in (*source.files, "part.cs")}
    assert not (unused := set(folder.rglob("*.cs")) - used), f"in no snippet: {unused}"
    plain = [file.read_text("utf-8") for file in sorted(BRIDGES.glob("snippets/*.cs"))]
    for code in (*plain, *(source.code for source in sources)):
        name = code.split()[2]
        assert len(code.encode("utf-16-le")) // 2 <= LONGEST, f"{name} is too long"
        for bridge in csharp.WRAPPERS:
            csharp.snippet(bridge, code, EVERY_PACKAGE)
        csharp.snippet("uloop", code, NEEDS.get(name, ()))
