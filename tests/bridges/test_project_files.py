import pytest

from webpanel.bridges.project_files import layer_names, product_name, unity_version


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n")])
def test_settings_read_alike_however_they_were_saved(tmp_path, encoding, newline):
    assert (unity_version(tmp_path), layer_names(tmp_path)[5]) == (None, "UI")
    settings = tmp_path / "ProjectSettings"
    settings.mkdir()
    (settings / "ProjectVersion.txt").write_text("m_EditorVersion: 2022.3.1f1\n", encoding, newline=newline)
    layers = 'TagManager:\n  layers:\n  - Default\n  -\n  - \n  - "\\u6575"\n  - Deep Water\n  m_SortingLayers:\n  - x'
    (settings / "TagManager.asset").write_text(layers, encoding, newline=newline)
    assert unity_version(tmp_path) == "2022.3.1f1"
    assert [layer_names(tmp_path)[index] for index in (3, 4, 5)] == ["敵", "Deep Water", "UI"]


@pytest.mark.parametrize(
    ("written", "name"),
    [(r"\U0001F600", "😀"), (r"\uD83D\uDE00", "😀"), (r"a\uD83D", "a\ufffd"), (r"\xE9 敵 \"", 'é 敵 "')],
)
def test_a_product_name_with_escapes(tmp_path, written, name):
    (tmp_path / "ProjectSettings").mkdir()
    (tmp_path / "ProjectSettings" / "ProjectSettings.asset").write_text(f'  productName: "{written}"\n', "utf-8")
    assert product_name(tmp_path) == name
