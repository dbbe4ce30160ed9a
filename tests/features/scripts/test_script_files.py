"""Scripts as people have them: in clones, in packages, and in old encodings."""

import json
import sys

import pytest

links = pytest.mark.skipif(sys.platform == "win32", reason="Making a link needs a privilege there.")


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8-sig")


def package(folder, name, version="1.0.0"):
    write(folder / "package.json", json.dumps({"name": name, "version": version}))
    write(folder / "Runtime/Tool.cs", f"// {name} {version}")


def first_line(editor, file):
    return editor.get("source", file=file, line=1)["lines"][0]["text"]


@links
@pytest.mark.parametrize("place", ["Library/VP/mppm1a2b3c4d", "../Sky Garden_clone_0"])
def test_a_clones_scripts_open(sandbox, unity, panel, place):
    clone = (unity.project / place).resolve()
    clone.mkdir(parents=True)
    for name in ("Assets", "ProjectSettings"):
        (clone / name).symlink_to(unity.project / name)
    write(unity.project / "Assets/Hero.cs", "// hero")
    write(sandbox / "Secret.cs", "secret")
    package(unity.project / "Library/PackageCache/com.a.b@12ab", "com.a.b")
    editor = panel.add(clone)
    assert editor.get()["path"] == str(clone)
    for file in ("Assets/Hero.cs", str(clone / "Assets/Hero.cs"), str(unity.project / "Assets/Hero.cs")):
        assert editor.get("script", file=file) == {"file": "Assets/Hero.cs", "lines": ["// hero"], "warning": None}
    assert "Assets/Hero.cs" in editor.get("scripts")["scripts"]
    assert first_line(editor, "Packages/com.a.b/Runtime/Tool.cs") == "// com.a.b 1.0.0"
    assert editor.refused("GET", "source", file=str(sandbox / "Secret.cs"), line=1)["status"] == 403


def test_a_name_that_holds_vp_makes_no_clone(sandbox, open_unity, panel):
    editor = panel.add(open_unity("MyMVP").project)
    write(sandbox / "Library/PackageCache/com.a.b/Tool.cs", "not this project's")
    assert editor.get()["name"] == "MyMVP" and first_line(editor, "Assets/Scripts/Enemy.cs")
    assert editor.refused("GET", "source", file="Packages/com.a.b/Tool.cs", line=1)["status"] == 404


def test_a_packages_script_opens_wherever_the_package_is(sandbox, unity, editor):
    cache, packages = unity.project / "Library/PackageCache", unity.project / "Packages"
    package(cache / "com.a.cached@2.0.0", "com.a.cached", "2.0.0")
    package(cache / "com.a.cached@9.0.0", "com.a.cached", "9.0.0")
    package(cache / "com.a.archive", "com.a.archive")
    package(cache / "com.a.local@0.1.0", "com.a.local", "0.1.0")
    package(sandbox / "共有 #1", "com.a.local")
    package(sandbox / "far", "com.a.far")
    package(packages / "Embedded", "com.a.embedded")
    write(sandbox / "Secret.cs", "secret")
    sources = {"local": "../../共有 #1", "far": sandbox / "far", "archive": "../a.tgz"}
    dependencies = {f"com.a.{name}": f"file:{source}" for name, source in sources.items()}
    write(packages / "manifest.json", json.dumps({"dependencies": dependencies}))
    write(packages / "packages-lock.json", json.dumps({"dependencies": {"com.a.cached": {"version": "2.0.0"}}}))

    for file in ("Packages/com.a.cached", "./Library/PackageCache/com.a.cached@2.0.0", "com.a.cached@2.0.0"):
        assert first_line(editor, f"{file}/Runtime/Tool.cs") == "// com.a.cached 2.0.0"
    for file in ("./Packages/com.a.local", sandbox / "共有 #1", "../共有 #1", "共有 #1"):
        assert first_line(editor, f"{file}/Runtime/Tool.cs") == "// com.a.local 1.0.0"
    for name in ("archive", "far", "embedded"):
        assert first_line(editor, f"Packages\\com.a.{name}\\Runtime\\Tool.cs") == f"// com.a.{name} 1.0.0"
    assert "Packages/com.a.local/Runtime/Tool.cs" in editor.get("scripts")["scripts"]
    for file in ("Packages/com.a.far/../Secret.cs", "Packages/com.a.far/package.json"):
        assert editor.refused("GET", "source", file=file, line=1)["status"] in (403, 404)
    write(packages / "manifest.json", '{"dependencies": {},}')
    assert "manifest.json" in editor.refused("GET", "script", file="Packages/com.a.far/Runtime/Tool.cs")["message"]


def test_a_script_that_is_not_utf_8_says_so_and_is_never_sent_back(open_unity, panel):
    unity = open_unity(bridges=["unity-cli"])
    editor, file, text = panel.add(unity.project), "Assets/Old.cs", 'Log("攻撃");\nint hp;'
    (unity.project / file).write_text(text, "shift_jis")
    script, excerpt = editor.get("script", file=file), editor.get("source", file=file, line=1)
    assert script["lines"][1] == "int hp;" and "not UTF-8" in script["warning"] == excerpt["warning"]
    assert "not UTF-8" in editor.refused("POST", "hot-preview", file=file, source="\n".join(script["lines"]))["message"]
    assert unity.calls("hot_reload") == []
    for encoding in ("utf-16", "utf-16-le"):
        (unity.project / file).write_text(text, encoding)
        assert "not UTF-8" in editor.refused("GET", "script", file=file)["message"]
    write(unity.project / file, f"{text} // \ufffd")
    assert editor.get("script", file=file)["warning"] is None
