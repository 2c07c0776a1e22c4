"""A real JupyterLab on a copy of the course, and a browser to drive it."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import nbformat
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from badugi_lessons.hosts.commands import lab_arguments
from badugi_lessons.hosts.jupyter.course_copy import copy_course

PATIENCE = 60_000  # Milliseconds. Only a failing test waits this long.
QUIET_BROWSER = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
SETTINGS = {"docmanager-extension/plugin": {"autosave": False}}
# Presses Skip if bots are taking their turns, without moving the focus. Says whether it did.
SKIP_BOTS = """() => {
    const skip = document.querySelector("[data-act=skip][data-keys=s]");
    skip?.click();
    return Boolean(skip);
}"""
KERNEL = "jupyterapp.shell.currentWidget?.sessionContext?.session?.kernel"


def find_browser():
    names = [os.environ.get("BADUGI_BROWSER"), "chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, (shutil.which(name) for name in names if name)), None)


class Lab:
    def __init__(self, page, address, token, folder):
        self.page, self.address, self.token = page, address, token
        self.course, self.home = folder / "course", folder / "home"

    def command(self, name, **arguments):
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, arguments])

    def open(self, notebook):
        """Open a notebook in a fresh kernel, as a link to it would."""
        self.shut_down()
        self.page.goto(f"{self.address}/lab/tree/{notebook}.ipynb?reset&token={self.token}")
        self.page.wait_for_function(f"window.jupyterapp && {KERNEL}")
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def lesson(self, notebook):
        self.open(notebook)
        self.until_live()

    def until_live(self):
        """Wait for the lesson in front to start by itself."""
        self.page.wait_for_function(
            "jupyterapp.shell.currentWidget?.node.matches('.bl-lesson:not(.bl-starting)')"
        )
        self.settle()
        self.check_outputs()

    def shut_down(self):
        if self.page.url.startswith(self.address):
            self.page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")

    def cells(self, *sources):
        """Run a notebook made of these cells, with `widgets` imported. Gives its first widget."""
        name = f"scratch-{secrets.token_hex(4)}"
        cells = map(nbformat.v4.new_code_cell, ["from badugi_lessons import widgets", *sources])
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        notebook = nbformat.v4.new_notebook(cells=list(cells), metadata=kernel)
        nbformat.write(notebook, self.course / f"{name}.ipynb")
        self.open(name)
        self.run_all()
        return self.widgets.first

    def copy(self, lesson, change):
        """A copy of a lesson with its cells changed. Gives its name."""
        name = f"copy-{secrets.token_hex(4)}"
        notebook = nbformat.read(self.course / f"{lesson}.ipynb", as_version=4)
        change(notebook.cells)
        nbformat.write(notebook, self.course / f"{name}.ipynb")
        return name

    def run_all(self):
        self.page.evaluate("jupyterapp.shell.collapseLeft()")
        self.page.wait_for_function(f"{KERNEL}?.connectionStatus == 'connected'")
        self.settle()
        self.command("notebook:run-all-cells")
        self.settle()
        self.check_outputs()

    def check_outputs(self):
        errors = self.page.locator("[data-mime-type='application/vnd.jupyter.stderr']")
        assert errors.all_inner_texts() == []
        expect(self.page.get_by_text("Loading widget...")).to_have_count(0)
        expect(self.page.locator(".bl-host:empty")).to_have_count(0)

    def restart(self):
        """Kill the kernel, and run everything again."""
        self.page.evaluate(f"{KERNEL}.restart()")
        self.run_all()

    def settle(self):
        """Wait until the kernel has dealt with every click so far, and the page shows it."""
        self.page.evaluate(
            f"""async () => {{
                await new Promise((done) => setTimeout(done, 30));
                await {KERNEL}.requestExecute({{code: "", silent: true}}).done;
                await new Promise((done) => setTimeout(done, 30));
            }}"""
        )
        if self.page.evaluate(SKIP_BOTS):
            self.settle()

    @property
    def widgets(self):
        return self.page.locator(".bl-host:visible")

    def click(self, widget, name, exact=False):
        widget.get_by_role("button", name=name, exact=exact).first.click()
        self.settle()

    def theme(self, name):
        """Choose "Light" or "Dark"."""
        self.command("apputils:change-theme", theme=f"JupyterLab {name}")
        body = self.page.locator(f"body[data-jp-theme-name='JupyterLab {name}']")
        body.wait_for(state="attached")
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def width(self, pixels, height=1000):
        self.page.set_viewport_size({"width": pixels, "height": height})
        self.page.wait_for_timeout(300)

    def violations(self):
        """What axe finds wrong inside the widgets."""
        found = Axe().run(self.page, context=".bl-host").response["violations"]
        return [(v["id"], node["html"][:200]) for v in found for node in v["nodes"]]

    def overflowing(self):
        """The names of the widgets that are wider than the room they have."""
        return self.page.evaluate(
            """[...document.querySelectorAll(".bl-host .bl-frame")]
                .filter((frame) => frame.scrollWidth > frame.clientWidth + 1)
                .map((frame) => frame.parentElement.ariaLabel)"""
        )


@contextmanager
def chromium():
    expect.set_options(timeout=PATIENCE / 3)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_browser(), args=QUIET_BROWSER)


@contextmanager
def running_lab(browser, folder: Path, python=sys.executable):
    """Serve a copy of the course on this machine, with settings and progress kept in `folder`."""
    copy_course(folder / "course")
    for name, values in SETTINGS.items():
        path = folder / "config/lab/user-settings/@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    token = secrets.token_hex(16)
    places = {f"JUPYTER_{p.upper()}_DIR": str(folder / p) for p in ("config", "data", "runtime")}
    places |= {"BADUGI_HOME": str(folder / "home"), "IPYTHONDIR": str(folder / "ipython")}
    arguments = [*lab_arguments(folder / "course", browser=False), "--expose-app-in-browser"]
    arguments += ["--ip=127.0.0.1", "--port=0", f"--IdentityProvider.token={token}"]
    with (folder / "lab.log").open("w") as log:
        command = [python, "-m", "jupyterlab", *arguments]
        server = subprocess.Popen(command, env=os.environ | places, stdout=log, stderr=log)
    try:
        address = _address(server, folder)
        page = browser.new_page(viewport={"width": 1100, "height": 1000})
        page.set_default_timeout(PATIENCE)
        page.on("dialog", lambda dialog: dialog.accept())
        yield Lab(page, address, token, folder)
        page.close()
    finally:
        server.terminate()
        server.wait(60)


def _address(server, folder):
    deadline = time.monotonic() + PATIENCE / 1000
    while server.poll() is None and time.monotonic() < deadline:
        time.sleep(0.2)
        for info in (folder / "runtime").glob("jpserver-*.json"):
            if info.stat().st_size:
                return f"http://127.0.0.1:{json.loads(info.read_bytes())['port']}"
    raise RuntimeError(f"JupyterLab did not start:\n{(folder / 'lab.log').read_text()}")
