from webpanel.features.scripts.files import completed


def test_the_end_of_a_path_finds_its_script_unless_several_fit(tmp_path):
    for name in ("Assets/A/B/One.cs", "Assets/A/B/Two.cs", "Packages/C/A/B/Two.cs", "Packages/C/package.json"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    assert completed(tmp_path, "A/B/One.cs") == "Assets/A/B/One.cs"
    assert completed(tmp_path, "A/B/Two.cs") == "A/B/Two.cs"
