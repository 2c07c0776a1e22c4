"""The base of every widget: Python draws it, and one small anywidget shows the drawing."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

import anywidget
import traitlets
from markupsafe import Markup

from .._util import BadugiError, listener
from ..markup import Content, bold, frame, note, small, tag

_HERE = Path(__file__).parents[1] / "hosts"


class _Screen(anywidget.AnyWidget):
    _esm = (_HERE / "screen.js").read_text(encoding="utf-8")
    _css = (_HERE / "screen.css").read_text(encoding="utf-8")
    page: Any = traitlets.Dict().tag(sync=True)


class Panel(ABC):
    """A subclass keeps its state, draws it in `draw`, and has an `on_<act>` for each control.

    Nothing here needs a browser: `press` does what a click does, and `html` is what it shows.
    """

    title: str  # Names the widget to a screen reader, and stands for it in plain text.
    _screen: _Screen | None = None
    _problem = ""
    _refused: tuple[str, str] | None = None  # The act and value that caused the problem.
    _turn = 0  # Counts button presses, so that a click on a page that is out of date is ignored.
    _heard = 0  # The page's own mark on the latest edit, for which a download has to wait.

    @abstractmethod
    def draw(self) -> Content:
        """The inside of the widget as it is now."""

    def shown(self) -> None:  # noqa: B027
        """Called when a cell has ended with the widget."""

    @property
    def html(self) -> Markup:
        problem = note(bold("That did not work. "), self._problem, tone="bad")
        page = frame(self.draw(), problem if self._problem else None)
        return tag("div", page, role="group", aria_label=self.title)

    def press(self, act: str, value: object = "", *files: bytes) -> None:
        """Use a control, then redraw. A user's mistake is shown in the widget, not raised."""
        self._problem, self._refused = "", None
        try:
            getattr(self, f"on_{act}")(str(value), *files)
        except BadugiError as error:
            self._problem, self._refused = str(error), (act, str(value))
            self._turn += 1  # Or the click that left a mistyped box would wipe the error away.
        self._redraw()

    def typed(self, act: str, now: object) -> str:
        """What a text box shows: `now`, or what was typed into it while that is being refused."""
        return self._refused[1] if self._refused and self._refused[0] == act else str(now)

    def _redraw(self) -> None:
        if self._screen is not None:
            self._screen.page = self._state(self.html)

    def _state(self, html: Markup) -> dict[str, object]:
        state = {"turn": self._turn, "heard": self._heard, "problem": bool(self._problem)}
        return {"html": str(html), **state}

    def _receive(self, screen: _Screen, message: dict[str, Any], files: list[memoryview]) -> None:
        token = listener.set(lambda label, at: screen.send({"label": label, "share": at}))
        self._heard = max(self._heard, message.get("edited", 0))
        try:
            if "problem" in message:  # The page could not send what the reader gave it.
                raise BadugiError(message["problem"])
            if message.get("turn", self._turn) == self._turn:
                self._turn += "turn" in message
                self.press(message["act"], message["value"], *map(bytes, files))
        except Exception as error:  # After a click Jupyter shows no traceback, so show this.
            known = isinstance(error, BadugiError)
            self._problem = str(error) if known else f"{type(error).__name__}: {error}"
            try:
                self._redraw()
            except Exception:
                screen.page = self._state(note(self._problem, tone="bad"))
        finally:
            listener.reset(token)
            screen.send({})

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        """The live widget, and its still for a page with no kernel."""
        if self._screen is None:
            self._screen = _Screen()
            self._screen.on_msg(self._receive)
        self.shown()
        self._redraw()
        live, metadata = self._screen._repr_mimebundle_() or ({}, {})
        caption = small("This is a still picture. To use it, choose Run ▸ Run All Cells.")
        still = tag("div", Markup(self._screen.page["html"]), caption)
        return {**live, "text/html": str(still), "text/plain": repr(self)}, metadata

    def __repr__(self) -> str:
        return f"<{self.title}>"
