"""The projects that the user added. They stay listed while Unity is closed."""

from pathlib import Path

from webpanel.core.errors import BadInput
from webpanel.system.paths import canonical, text_of, why_no_project
from webpanel.system.state_folder import StateFolder


class AddedProjects:
    """The file is read before each change, since a person or a newer webpanel may have written it meanwhile."""

    def __init__(self, home: StateFolder) -> None:
        self.paths = home.projects()
        self._home = home

    def __contains__(self, project: Path) -> bool:
        return project in map(canonical, self.paths)

    def add(self, project: Path) -> None:
        self.paths = self._home.projects()
        if project not in self.paths:
            self._write([*self.paths, project])

    def remove(self, project: Path) -> None:
        self.paths = self._home.projects()
        self._write([path for path in self.paths if canonical(path) != project])

    def _write(self, paths: list[Path]) -> None:
        self._home.remember(paths)
        self.paths = paths


def project_at(path: Path) -> Path:
    try:
        project = canonical(path.expanduser())
    except (OSError, ValueError, RuntimeError):
        raise BadInput("That is not a folder's path. Give the folder that holds Assets and ProjectSettings.") from None
    if why := why_no_project(project):
        raise BadInput(
            f"{text_of(project)} {why}. Give the folder that holds Assets and ProjectSettings.",
            code="not-a-project",
        )
    return project
