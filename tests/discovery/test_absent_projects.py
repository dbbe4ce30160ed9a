"""Why a project is not there, as Add project and Diagnose tell it."""

import shutil

from tests.support.waiting import eventually


def test_add_tells_apart_what_is_no_project(panel, sandbox):
    (sandbox / "file").touch()
    (sandbox / "empty").mkdir()
    for name, words in (("none", "does not exist"), ("file", "is a file"), ("empty", "is not a Unity project")):
        refusal = panel.http.post("/api/editors", json={"path": str(sandbox / name)}).json()["error"]
        assert f"{name} {words}" in refusal["message"]


def test_diagnose_tells_apart_closed_projects(panel, sandbox, open_unity):
    for name in ("Bare", "Emptied", "Gone"):
        for folder in ("Assets", "ProjectSettings"):
            (sandbox / name / folder).mkdir(parents=True)
        panel.add(sandbox / name)
    unity = open_unity("Closed", bridges=["unity-mcp"])
    closed = panel.add(unity.project)
    unity.close()
    closed.reaches("not-running")
    shutil.rmtree(sandbox / "Emptied" / "Assets")
    shutil.rmtree(sandbox / "Gone")
    wanted = {
        "Bare": "needs a bridge package",
        "Closed": "connects by itself",
        "Emptied": "has lost Assets",
        "Gone": "folder is missing",
    }

    def diagnosis():
        return panel.http.get("/api/diagnose").json()

    eventually(lambda: all(wanted[it["name"]] in it["next_step"] for it in diagnosis()["editors"]))
    found = diagnosis()
    assert len(found["editors"]) == 4 and len({it["detail"] for it in found["places"]["added projects"]}) == 2
    assert "UnityMCP: " in found["text"] and "unity-mcp" not in found["text"]
