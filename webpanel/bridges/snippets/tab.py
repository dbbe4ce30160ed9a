"""The Game tab, from tab.cs and show_tab.cs."""

from webpanel.bridges.game_tab import TabState
from webpanel.bridges.snippets.snippet import Run, Snippet, unreadable


class Tab:
    def __init__(self, run: Run) -> None:
        self.textures_start_at_top = True  # as Unity last said; OpenGL is the exception
        self._state = Snippet("tab", run, "The Game tab cannot be found")
        self._show = Snippet("show_tab", run, "The Game tab cannot be shown")

    def state(self) -> TabState:
        return self._read(self._state)

    def show(self) -> TabState:
        return self._read(self._show)

    def _read(self, snippet: Snippet) -> TabState:
        match snippet.rows():
            case [["tab", "shown" | "hidden" | "closed" as state], ["origin", "top" | "bottom" as origin]]:
                self.textures_start_at_top = origin == "top"
                return state
        raise unreadable("tab", "its rows are not the expected ones")
