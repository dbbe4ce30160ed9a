"""Tabs that are open while their Editor is removed, or the token is deleted."""

import pytest
from playwright.sync_api import expect


@pytest.mark.slow
def test_a_tab_says_that_its_editor_was_removed_and_comes_back_with_it(panel, open_unity, unity, editor, view):
    unity.crash()
    editor.reaches("not-running")
    assert panel.http.delete(f"/api{editor.path}").status_code == 204
    expect(view.alert).to_contain_text("There is no such Editor")
    open_unity().log("Back again")
    expect(view.row("Back again")).to_be_visible()
    expect(view.alert).to_have_text("", use_inner_text=True)


def test_a_tab_is_signed_out_with_the_token_and_back_in_with_the_new_link(panel, unity, view):
    (panel.home / "token").unlink()
    expect(view.alert).to_contain_text("You are not signed in")
    unity.log("Meanwhile")
    view.page.context.new_page().goto(f"{panel.url}/?token={(panel.home / 'token').read_text()}")
    expect(view.row("Meanwhile")).to_be_visible()
