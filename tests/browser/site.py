"""The built site, served under a sub-path, and a reader to drive it."""

from contextlib import contextmanager
from threading import Thread
from urllib.parse import quote

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from badugi_lessons.hosts.site.preview_server import make_preview_server

from .lab import PATIENCE, SKIP_BOTS


@contextmanager
def serving(folder):
    """Gives the address of `folder`, as a sub-path of its parent."""
    with make_preview_server(folder.parent) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{quote(folder.name)}/"
        finally:
            server.shutdown()


class Reader:
    """One tab."""

    def __init__(self, context, address):
        self.context, self.address, self.page = context, address, context.new_page()
        self.faults, self.workers = [], []
        self.page.set_default_timeout(PATIENCE)
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", lambda said: said.type == "error" and self.faults.append(said.text))
        self.page.on("worker", self.workers.append)

    def open(self, name):
        self.page.goto(f"{self.address}{name}.html")
        return self

    def follow(self, name):
        """Go there by the contents, as a reader would."""
        if not self.page.locator("#contents").is_visible():
            self.page.get_by_role("button", name="Contents").click()
        self.page.locator(f"#contents a[href='{name}.html']").click()
        self.page.wait_for_url(f"**/{name}.html")

    def cell(self, code):
        """The first cell whose own code has these words."""
        return (
            self.page.locator(".cell")
            .filter(has=self.page.locator("textarea", has_text=code))
            .first
        )

    def live(self, code):
        cell = self.cell(code)
        cell.scroll_into_view_if_needed()
        expect(cell).to_have_attribute("data-live", "", timeout=PATIENCE)
        return cell.locator(".bl-host")

    def run(self, cell, code=None, wait=True):
        if "no-code" in cell.get_attribute("class"):  # A test may borrow a cell that only imports.
            cell.locator("> details").evaluate("details => details.open = true")
        elif cell.locator("> details").get_attribute("open") is None:
            cell.locator("> details > summary").click()
        if code is not None:
            cell.get_by_label("Python code").fill(code)
        cell.get_by_role("button", name="Run", exact=True).click()
        if wait:
            self.settle()

    def click(self, widget, name):
        widget.get_by_role("button", name=name).first.click()
        self.settle()

    def settle(self):
        expect(self.page.locator(".cell[data-busy]")).to_have_count(0, timeout=3 * PATIENCE)
        if self.page.evaluate(SKIP_BOTS):
            self.settle()

    def until_still(self):
        self.page.evaluate(
            """() => Promise.allSettled(document.getAnimations()
                .filter((one) => one.effect.getTiming().iterations == 1)
                .map((one) => one.finished))"""
        )

    def violations(self):
        self.until_still()
        found = Axe().run(self.page).response["violations"]
        return [(v["id"], node["html"][:200]) for v in found for node in v["nodes"]]

    def overflows(self):
        return self.page.evaluate("document.documentElement.scrollWidth > innerWidth")
