"""The user's own Chrome, Edge or Chromium, driven by Playwright."""

import os
import re
import shutil
from contextlib import closing, contextmanager, suppress
from functools import cached_property

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Error, expect, sync_playwright

from tests.support.panel import share_host
from tests.support.waiting import eventually

PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# A name for the guests' listener that, unlike a loopback address, is not a secure context.
LAN_NAME = f"--host-resolver-rules=MAP game.test {share_host()}"
# Each new profile would load the address bar's popups and a spare process, which costs more than most tests do.
UNUSED_FEATURES = ["WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess"]

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
PHONE_ON_ITS_SIDE = {**PHONE, "viewport": {"width": 844, "height": 390}}

expect.set_options(timeout=20_000)


@contextmanager
def launched():
    paths = [os.environ.get("WEBPANEL_BROWSER"), *map(shutil.which, PROGRAMS)]
    choices = [{"executable_path": path} for path in paths if path] + [{"channel": "chrome"}, {"channel": "msedge"}, {}]
    with sync_playwright() as playwright:
        for choice in choices:
            browser = None
            with suppress(Error):
                browser = _launch(playwright.chromium, choice)
            if browser:
                yield browser
                browser.close()
                return
    raise RuntimeError("Install Chrome, Edge or Chromium, or set WEBPANEL_BROWSER to its program.")


def _launch(chromium, choice):
    # Only the last --disable-features counts, so ours must repeat Playwright's, which a first launch tells.
    with closing(chromium.launch(args=QUIET, **choice)) as first:
        command = first.new_browser_cdp_session().send("SystemInfo.getInfo")["commandLine"]
    disabled = [*re.findall(r'--disable-features="?([^\s"]+)', command), *UNUSED_FEATURES]
    return chromium.launch(args=[*QUIET, LAN_NAME, f"--disable-features={','.join(disabled)}"], **choice)


class EditorPage:
    """An Editor's page, as a user works it."""

    def __init__(self, page):
        self.page = page
        self.picture = page.get_by_label("Game view")
        self.log = page.get_by_role("log")
        self.status = page.locator("#status")
        self.outcome = page.locator(".input-outcome")
        self.notices = page.locator(".editor-notices")
        self.alert = page.get_by_role("alert")
        self.tree = page.get_by_role("tree")
        self.inspector = page.get_by_role("region", name="Inspector")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True).first

    def shows_picture(self):
        self.page.locator("canvas[data-frame]").wait_for()

    def point(self, x, y):
        """The place on screen of a fraction of the picture."""
        self.shows_picture()
        box = self.picture.bounding_box()
        return box["x"] + x * box["width"], box["y"] + y * box["height"]

    def outline(self, path):
        return self.page.locator(f'.target[data-path="{path}"]').first

    def middle_of(self, path):
        # Outlines are redrawn all the time, so one is found and measured in a single step.
        middle = """path => {
            const box = [...document.querySelectorAll(".target")].find(target => target.dataset.path === path)
                ?.getBoundingClientRect();
            return box?.width && [box.x + box.width / 2, box.y + box.height / 2];
        }"""
        self.shows_picture()
        return tuple(eventually(lambda: self.page.evaluate(middle, path), 30))

    def click(self, path, **options):
        self.page.mouse.click(*self.middle_of(path), **options)

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=6)
        self.page.mouse.up()

    def touch(self, phase, *points):
        """Playwright itself can only tap. `phase` is Start, Move or End, and `points` are the fingers now down."""
        fingers = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(points)]
        self.devtools.send("Input.dispatchTouchEvent", {"type": f"touch{phase}", "touchPoints": fingers})

    @cached_property
    def devtools(self):
        return self.page.context.new_cdp_session(self.page)

    def pixels(self):
        return self.picture.evaluate("canvas => canvas.toDataURL()")

    def rows(self):
        return self.log.locator(".message").all_text_contents()

    def row(self, text):
        return self.log.locator(".entry").filter(has_text=text)

    def search_log(self, text):
        self.page.get_by_label("Search the log").fill(text)

    def log_option(self, label):
        self._choose("More for the log", label)

    def picture_option(self, label):
        self._choose("More for the picture", label)

    def item(self, name):
        return self.tree.get_by_role("treeitem").filter(has=self.page.get_by_text(name, exact=True))

    def _choose(self, menu, label):
        opener = self.page.get_by_label(menu)
        opener.click()
        opener.locator("..").get_by_text(label).click()
        # A menu stays open for its tick boxes.
        if opener.evaluate("summary => summary.parentElement.open"):
            opener.click()


def serious_findings(page, *rules):
    """By the given axe rules, or else by all."""
    options = {"resultTypes": ["violations"]} | ({"runOnly": list(rules)} if rules else {})
    found = Axe().run(page, options=options).response["violations"]
    return [
        (finding["id"], node["target"], node["failureSummary"])
        for finding in found
        if finding["impact"] in ("serious", "critical")
        for node in finding["nodes"]
    ]


def drop_sockets_later(page):
    """Call before the page loads. Returns a function that closes its sockets, as a lost connection does."""
    page.add_init_script("""
        window.sockets = [];
        window.WebSocket = class extends WebSocket {
            constructor(...given) { super(...given); sockets.push(this); }
        };
    """)
    return lambda: page.evaluate("sockets.splice(0).forEach(socket => socket.close())")
