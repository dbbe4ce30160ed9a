"""Finding the Game tab under any title, showing it, and putting back the tab that it covered."""

from collections.abc import Callable

from mono import WRAPPERS, run

from webpanel.bridges.snippets.tab import Tab


def outcome(bridge: str, layout: str, call: Callable[[Tab], str]) -> tuple[str, bool, str]:
    """The state, whether textures start at the top, and the tab in front after Play Mode."""
    fronts = []

    def run_snippet(code: str) -> str:
        answer, _, front = run("Tabs", bridge, layout, code).rpartition("\n")
        fronts.append(front)
        return answer

    tab = Tab(run_snippet)
    return call(tab), tab.textures_start_at_top, fronts[0]


def check() -> None:
    for bridge in WRAPPERS:
        assert outcome(bridge, "hidden", Tab.state) == ("hidden", True, "Scene")
        assert outcome(bridge, "hidden", Tab.show) == ("shown", True, "Scene")
    for call in (Tab.state, Tab.show):
        assert outcome("uloop", "shown", call) == ("shown", True, "Spiel")
        assert outcome("uloop", "closed", call) == ("closed", True, "Scene")
        assert not outcome("uloop", "OpenGL", call)[1]
    assert outcome("uloop", "moved on", Tab.show) == ("shown", True, "Asset Store")
