"""The panel shares the Editor with an agent."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.support.agent import Agent


@pytest.mark.slow
def test_an_agent_never_fails_loses_no_screenshot_and_stays_paused(unity, view):
    unity.configure(animate=True, capture_cost=0.03, tick=0.005)
    agent, pauses = Agent(unity), random.Random(1)
    screenshot = Path(agent.call("screenshot", CaptureMode="rendering")["Screenshots"][0]["ImagePath"])

    def work():
        for number in range(200):
            if number == 120:
                agent.call("control-play-mode", Action="Pause")
            assert agent.call("control-play-mode", Action="Status")["IsPaused"] == (number >= 120)
            time.sleep(pauses.uniform(0, 0.04))

    frames = len(unity.calls("screenshot"))
    with ThreadPoolExecutor(1) as pool:
        working = pool.submit(work)
        while not working.done():
            view.page.mouse.move(*view.point(random.random(), random.random()))
            view.page.wait_for_timeout(300)
        working.result()
    view.page.close()
    assert len(unity.calls("screenshot")) > frames + 20
    assert list(screenshot.parent.iterdir()) == [screenshot] and unity.state()["paused"]
