import pytest

from webpanel.system.processes import project_argument

MAC = "/Applications/Unity/Hub/Editor/6000.0.35f1/Unity.app/Contents/MacOS/Unity"
WINDOWS = "C:\\Program Files\\Unity\\Editor\\Unity.exe"


@pytest.mark.parametrize(
    ("command", "project"),
    [
        ([MAC, "-projectpath", "/games/a b", "-useHub"], "/games/a b"),
        ([WINDOWS, "-projectPath=D:\\ゲーム"], "D:\\ゲーム"),
        ([WINDOWS.lower(), "-createProject", "D:\\new"], "D:\\new"),
        (["/opt/unityhub-unity-editor-6000", "-PROJECTPATH", "/g"], "/g"),
        (["Unity"], ""),
        ([MAC, "-batchMode", "-projectPath", "/g"], None),
        ([WINDOWS, "-name", "AssetImportWorker0", "-projectPath", "D:\\g"], None),
        (["/Applications/Unity Hub.app/Contents/MacOS/Unity Hub"], None),
        (["vim", "Unity", "-projectPath", "/g"], None),
        ([], None),
    ],
)
def test_which_command_lines_are_editors(command, project):
    assert project_argument(command) == project
