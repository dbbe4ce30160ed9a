"""The snippets of `doctor --play` compile in every wrapper, and their answers can be read."""

from functools import partial

from mono import WRAPPERS, run

from webpanel.bridges.snippets.conditions import log_line, read_conditions
from webpanel.demo.snippets.conditions import USUAL_INPUT


def check() -> None:
    for bridge in WRAPPERS:
        found = read_conditions(partial(run, "OneObject", bridge, "Player"))
        assert (found.focused, found.graphics, found.frame, found.has_streamer) == (False, "Vulkan", 0, False), found
        assert (found.streamer_devices, found.input_settings) == (0, "none"), found
        found = read_conditions(partial(run, "LeftDevice", bridge, "webpanel Mouse", packages=("ugui", "inputsystem")))
        assert (found.streamer_devices, found.input_settings) == (1, USUAL_INPUT), found
        assert "once" in log_line(partial(run, "OneObject", bridge, "Player"))
