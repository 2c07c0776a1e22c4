"""Shows a panel in a notebook. An anywidget carries its messages, and a still is saved with it."""

import logging
import time
from functools import cache
from pathlib import Path
from threading import Thread
from typing import Any

import anywidget
import traitlets
from IPython.core.getipython import get_ipython

from badugi_lessons._util import BadugiError, progress_callback
from badugi_lessons.course.progress import Workspace, data_folder
from badugi_lessons.course.widgets import Drawing, Panel
from badugi_lessons.hosts.log import rotating_log_handler, send_log_to
from badugi_lessons.hosts.shared import answer_message, came_from_a_cell
from badugi_lessons.hosts.stills import add_caption

_HOSTS = Path(__file__).parents[1]
_POLL_SECONDS = 0.5
_LOG_FILE = "errors.log"

logger = logging.getLogger(__name__)


class PanelWidget(anywidget.AnyWidget):
    """The Jupyter widget that shows one panel's page, and passes the reader's clicks to it."""

    _esm = (_HOSTS / "screen.js").read_text(encoding="utf-8")
    _css = (_HOSTS / "screen.css").read_text(encoding="utf-8")
    page: Any = traitlets.Dict().tag(sync=True)

    def __init__(self, panel: Panel) -> None:
        super().__init__()
        self.panel = panel
        panel.send = self.show
        self.on_msg(self._receive)

    def show(self, page: Drawing) -> None:
        self.page = page

    def _show_progress(self, label: str, share: float | None) -> None:
        self.send({"label": label, "share": share})

    def _receive(self, _: object, message: dict[str, Any], files: list[memoryview]) -> None:
        token = progress_callback.set(self._show_progress)
        with self.panel.workspace.lock:
            try:
                self.show(answer_message(self.panel, message, map(bytes, files)))
            finally:
                progress_callback.reset(token)
                self.send({})  # This tells the browser that the message has been dealt with.


@cache
def _start_log() -> None:
    """Send the log to a file in the data folder. A program that is not a notebook has its own."""
    if get_ipython() is not None:
        send_log_to(rotating_log_handler(data_folder() / _LOG_FILE))


@cache
def _start_polling(workspace: Workspace) -> None:
    """Keep looking for changes that come with no click, such as a sign-in in another notebook."""

    def poll() -> None:
        while True:
            time.sleep(_POLL_SECONDS)
            try:
                workspace.sync()
            except Exception:
                logger.exception("The workspace could not be brought up to date.")

    Thread(target=poll, daemon=True).start()


def _widget_for(panel: Panel) -> PanelWidget:
    """Return the panel's widget. A panel has only one, however often it is displayed."""
    widget = getattr(panel.send, "__self__", None)
    return widget if isinstance(widget, PanelWidget) else PanelWidget(panel)


def display(panel: Panel) -> tuple[dict[str, Any], dict[str, Any]]:
    """Return Jupyter's display data: the live widget, and its still for a page with no kernel."""
    _start_log()
    widget = _widget_for(panel)
    try:
        widget.show(panel.redraw())
        still = add_caption(panel.still)
    except Exception as error:
        if not isinstance(error, BadugiError) and not came_from_a_cell(error):
            logger.exception("%s could not be drawn.", type(panel).__name__)
        raise  # The cell fails, so that a notebook's tests notice.
    _start_polling(panel.workspace)
    live, metadata = widget._repr_mimebundle_() or ({}, {})
    return {**live, "text/html": still, "text/plain": repr(panel)}, metadata
