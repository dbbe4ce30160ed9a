"""What goes wrong with an Editor. Each fault lasts at most its number of seconds times `stretch`."""

import time
from typing import get_args

from tests.soak.project import TIMEOUT
from webpanel.demo.faults import Garbage

# The calls whose replies are worth spoiling. The competing client makes none of them.
METHODS = {
    "uloop": ["simulate-keyboard", "simulate-mouse-input", "simulate-mouse-ui", "screenshot", "get-logs",
              "announce", "execute-dynamic-code", "control-play-mode", "record-video", "get-tool-details"],
    "unity-cli": ["input_keyboard", "input_mouse", "get_current_input_state", "capture_screenshot", "read_console",
                  "announce", "eval_csharp", "pause_game", "ping"],
    "unity-mcp": ["ui_click", "capture_screenshot", "console_read_logs", "announce", "execute_code",
                  "play_mode_play", "GET /tools"],
}  # fmt: skip


class Faults:
    def __init__(self, project, random, tally, stretch):
        self._project, self._random, self._tally, self._stretch = project, random, tally, stretch

    def play_round(self):
        harsh = [self.reload, self.dialog, self.hang, self.crash, self.restart, self.clear, self.replay, self.verify]
        gentle = [self.garbage, self.garbage, self.garbage_anywhere, self.lost_reply, self.pause]
        # The gentle ones come last too, since a reload or a restart lets go of a stuck key and so hides it.
        for kinds in (harsh + gentle, gentle):
            for fault in self._random.sample(kinds, len(kinds)):
                self._tally(fault.__name__.replace("_", " "))
                fault()
                time.sleep(self._random.expovariate(1 / (2 * self._stretch)))

    def reload(self):
        with self._project.disruption():
            self._unity.reload(self._up_to(4))

    def dialog(self):
        with self._project.disruption():
            self._unity.block()
            time.sleep(self._up_to(9))
            self._unity.unblock()

    def hang(self):
        with self._project.disruption():
            self._unity.hang()
            time.sleep(self._up_to(4))
            self._unity.hang(False)
            time.sleep(0.1)  # Those that hung are still being closed.

    def crash(self):
        with self._project.closed(crash=True):
            time.sleep(self._up_to(3))

    def restart(self):
        with self._project.closed(crash=False):
            time.sleep(self._up_to(3))

    def clear(self):
        self._unity.clear_console()

    def garbage(self):
        for method in self._random.sample(METHODS[self._project.bridge], 3):
            self._unity.garble_reply(method, self._random.choice(get_args(Garbage)))

    def garbage_anywhere(self):
        self._unity.garble_reply("*", self._random.choice(get_args(Garbage)))

    def lost_reply(self):
        for method in self._random.sample(METHODS[self._project.bridge], 3):
            self._unity.drop_reply(method)
        self._project.chances_to_lose_a_reply += 1

    def pause(self):
        self._ask("pause")
        time.sleep(self._up_to(2))
        self._ask("resume")
        self._unity.set_paused(False)

    def replay(self):
        with self._project.disruption():
            self._ask("stop")
            self._ask("play")
            self._unity.set_playing(True)

    def verify(self):
        with self._project.disruption():
            self._ask("verify", stop_play=True, tests=True)
        with self._project.disruption():
            self._unity.set_playing(True)

    @property
    def _unity(self):
        return self._project.unity

    def _ask(self, action, **arguments):
        self._project.ask("POST", action, timeout=TIMEOUT, **arguments)

    def _up_to(self, seconds):
        return self._random.uniform(0.1, 1) * seconds * self._stretch
