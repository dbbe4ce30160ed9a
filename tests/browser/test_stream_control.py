from playwright.sync_api import expect


def test_a_slow_picture_offers_stream_and_every_tab_follows_the_switch(unity, editor, visit):
    unity.configure(animate=True, tick=0.1)
    view, other = visit(editor), visit(editor)
    view.button("Speed up with Stream").click()
    dialog = view.page.get_by_role("dialog", name="Stream")
    expect(dialog).to_contain_text("untried on real Unity")
    view.button("Turn on").dblclick()
    expect(other.button("Stream")).to_have_attribute("aria-pressed", "true")
    view.button("Stream").click()
    expect(dialog).to_contain_text("It is running. Unity ticks")
    view.button("Turn off").click()
    expect(other.page.locator(".stream-control")).to_have_attribute("aria-pressed", "false")


def test_the_page_says_why_it_cannot_stream_and_a_guest_has_no_control(unity, editor, view, invite, new_page):
    unity.configure(streamer_broken=["core"])
    editor.post("stream", on=True)
    expect(view.notices).to_contain_text("Streaming is off. Unity could not compile its C#")
    guest = new_page()
    guest.goto(invite("play").link)
    guest.locator("canvas[data-frame]").wait_for()
    expect(guest.locator(".stream-control")).to_have_count(0)
    expect(guest.locator(".editor-notices")).to_be_empty()
