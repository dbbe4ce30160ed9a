import re

from playwright.sync_api import expect

from tests.support.waiting import eventually


def test_a_streamed_row_says_when_it_was_logged(unity, editor, view):
    editor.post("stream", on=True)
    eventually(lambda: "log" in editor.get()["stream"]["parts"])
    editor.messages()
    unity.log("Boom", level="Error", stack="Dragon.Die ()")
    row = view.row("Boom")
    frame = editor.get("logs", q="Boom")["entries"][0]["frame"]
    expect(row).to_contain_text(f"frame {frame}")
    expect(view.row("Player ready")).not_to_contain_text("frame")
    row.click()
    expect(row).to_contain_text(re.compile(rf"Logged at \d\d:\d\d:\d\d\.\d{{3}}, in frame {frame}"))
