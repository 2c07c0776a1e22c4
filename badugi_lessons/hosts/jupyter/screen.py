"""Shows a panel in a notebook: one anywidget carries its messages, and a still is left behind."""

import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from threading import Thread
from typing import Any

import anywidget
import traitlets

from ..._util import listener
from ...progress import Desk
from ...widgets import Page, Panel
from ..carrying import answer, framed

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
        with self.panel.desk.lock:
            try:
                self.show(answer(self.panel, message, map(bytes, files)))
            finally:
                listener.reset(token)
                self.send({})


@cache
def _keep_watch(desk: Desk) -> None:
    """Other kernels sit at the same desk, and a full disk may be cleared, with no click here."""

    def watch() -> None:
        while True:
            time.sleep(_LOOK_EVERY)
            with suppress(Exception):  # The next click meets the same fault, and shows it.
                desk.catch_up()

    Thread(target=watch, daemon=True).start()


def display(panel: Panel) -> tuple[dict[str, Any], dict[str, Any]]:
    """The live widget, and its still for a page with no kernel."""
    screen = getattr(panel.send, "__self__", None) or Screen(
        panel
    )  # One, however often it is shown.
    screen.show(panel.redraw())
    _keep_watch(panel.desk)
    live, metadata = screen._repr_mimebundle_() or ({}, {})
    return {**live, "text/html": framed(panel.still), "text/plain": repr(panel)}, metadata
