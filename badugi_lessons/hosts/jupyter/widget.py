"""Shows a panel in a notebook: one anywidget carries its messages, and a still is left behind."""

import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from threading import Thread
from typing import Any

import anywidget
import traitlets

from badugi_lessons._util import listener
from badugi_lessons.course.progress import Workspace
from badugi_lessons.course.widgets import Page, Panel
from badugi_lessons.hosts.shared import answer, framed

_HOSTS = Path(__file__).parents[1]
_LOOK_EVERY = 0.5  # Seconds.


class Screen(anywidget.AnyWidget):
    _esm = (_HOSTS / "screen.js").read_text(encoding="utf-8")
    _css = (_HOSTS / "screen.css").read_text(encoding="utf-8")
    page: Any = traitlets.Dict().tag(sync=True)

    def __init__(self, panel: Panel) -> None:
        super().__init__()
        self.panel, panel.send = panel, self.show
        self.on_msg(self._receive)

    def show(self, page: Page) -> None:
        self.page = page

    def _receive(self, _: object, message: dict[str, Any], files: list[memoryview]) -> None:
        token = listener.set(lambda label, share: self.send({"label": label, "share": share}))
        with self.panel.workspace.lock:
            try:
                self.show(answer(self.panel, message, map(bytes, files)))
            finally:
                listener.reset(token)
                self.send({})


@cache
def _keep_watch(workspace: Workspace) -> None:
    """Watch for changes with no click here: from another kernel, or a full disk cleared."""

    def watch() -> None:
        while True:
            time.sleep(_LOOK_EVERY)
            with suppress(Exception):  # The next click meets the same fault, and shows it.
                workspace.catch_up()

    Thread(target=watch, daemon=True).start()


def display(panel: Panel) -> tuple[dict[str, Any], dict[str, Any]]:
    """The live widget, and its still for a page with no kernel."""
    screen = getattr(panel.send, "__self__", None) or Screen(
        panel
    )  # One, however often it is shown.
    screen.show(panel.redraw())
    _keep_watch(panel.workspace)
    live, metadata = screen._repr_mimebundle_() or ({}, {})
    return {**live, "text/html": framed(panel.still), "text/plain": repr(panel)}, metadata
