"""An agent plays through `webpanel mcp` while a person watches."""

import base64

from playwright.sync_api import expect

from tests.support.mcp_client import mcp_agent


def test_the_sdks_client_drives_the_game_to_a_hit_in_view_of_activity(sandbox, open_unity, panel, visit):
    unity = open_unity(playing=False)
    page = visit(panel.add(unity.project)).page
    page.get_by_role("link", name="Activity").click()
    with mcp_agent(sandbox, unity.project) as agent:
        agent.call("play_control", command="play")
        cursor = agent.call("logs")["cursor"]
        picture, _ = agent.reply("screenshot").content
        assert base64.b64decode(picture.data)[:2] == b"\xff\xd8"
        enemy = next(target for target in agent.call("screenshot")["targets"] if target["name"] == "Slime")
        assert enemy["name"] in agent.call("input", kind="click", **enemy["point"])["hit"]
        assert any(
            "Slime took 1 damage" in entry["message"]
            for entry in agent.call("logs", cursor=cursor, levels=["log"])["entries"]
        )
    click = page.locator(".activity-entry").filter(has_text=f'"kind":"click","x":{enemy["point"]["x"]}')
    expect(click).to_contain_text("Owner MCP")
    expect(click.locator(".pill")).to_have_text("Done")
