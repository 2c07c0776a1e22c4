"""The base of every widget. A panel takes a message and gives a page; a host carries both."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Self, TypedDict

from markupsafe import Markup

from badugi_lessons._util import BadugiError, Hooks
from badugi_lessons.course.progress import (
    CurrentLearner,
    Workspace,
    current_workspace,
    read_record,
    using_workspace,
)
from badugi_lessons.course.render.controls import offers
from badugi_lessons.course.render.markup import Content, bold, frame, note, tag


@dataclass
class Message:
    """What the reader did. With no `act`, it only asks for the page as it is now."""

    act: str = ""
    value: str = ""
    seen: int | None = None  # The `turn` of the page on which it was done.
    once: bool = False  # Whether it counts only on that very page, as most buttons do.
    edited: int = 0  # The page's own mark on an edit, for which a download has to wait.
    problem: str = ""  # Why the page could not send what the reader gave it.


class Page(TypedDict):
    html: str
    turn: int
    heard: int  # The latest `edited`.
    problem: bool


class Panel(ABC):
    """A subclass keeps its state, draws it in `draw`, and has an `on_<act>` for each control.

    Nothing here needs a browser: `press` does what a click does, and `html` is what it shows.
    """

    title: str  # Names the widget to a screen reader, and stands for it in plain text.
    workspace: Workspace
    _seat: CurrentLearner  # As the panel last heard of it.
    _again: Callable[[], "Panel"]  # Makes another like it.
    follows = False  # Whether to redraw whenever anything is saved at the workspace.
    send: Callable[[Page], None] | None = None  # A host sets this, to get pages unasked.
    _first = _last = ""  # Pages.
    _problem = ""
    _refused: tuple[str, str] | None = None  # The act and value that caused the problem.
    _turn = _heard = 0
    _came_at = 0  # The turn at which the present learner came.
    _busy = False

    def __new__(cls, *arguments: Any, **named: Any) -> Self:
        panel = super().__new__(cls)
        panel.workspace = current_workspace()
        panel.workspace.catch_up()
        panel._seat, panel._again = panel.workspace.current, lambda: cls(*arguments, **named)
        return panel

    @abstractmethod
    def draw(self) -> Content:
        """The inside of the widget as it is now."""

    def workspace_changed(self, newcomer: bool) -> None:  # noqa: B027
        """Someone else has sat down, or else the learner's name or saved work has changed."""

    def bookmark(self) -> str:
        """What a server keeps, beyond saved work, to `reopen` the panel after a restart."""
        return ""

    def reopen(self, bookmark: str) -> None:  # noqa: B027
        """Go back to where a new panel's forerunner was."""

    def handle(self, message: Mapping[str, object], *files: bytes) -> Page:
        """Act on a `Message`. A user's mistake is shown on the page, not raised."""
        with using_workspace(self.workspace):
            turn, self._busy = self._turn, True
            try:
                self.workspace.catch_up()
                self._follow_workspace()
                self._act(read_record(message, Message), turn, files)
            except BadugiError as error:
                self._problem = str(error)
                self._turn += 1  # Or the click that left a mistyped box would wipe the error away.
            finally:
                self.workspace.catch_up()
                self._busy = False
            return self._compose()

    def _act(self, message: Message, turn: int, files: tuple[bytes, ...]) -> None:
        act, value = message.act, message.value
        seen = turn if message.seen is None else message.seen
        self._heard = max(self._heard, message.edited)
        if act and seen < self._came_at:
            raise BadugiError("Someone else has sat down since, so that was not counted.")
        if message.once and seen != self._turn:  # A second click, or a late one.
            return
        page = self._last or self._compose()["html"]
        self._problem, self._refused = "", None
        if message.problem:
            raise BadugiError(message.problem)
        if act:
            if not offers(page, act, value, len(files)):
                if offers(page.replace(' disabled=""', ""), act, value, len(files)):
                    return  # One quick click too many on "Next".
                raise BadugiError("That choice is not on the page as it is now.")
            self._turn += message.once
            self._refused = act, value
            getattr(self, f"on_{act}")(value, *files)
            self._refused = None

    def _follow_workspace(self) -> None:
        old, self._seat = self._seat, self.workspace.current
        if old.person != self._seat.person:
            self._came_at = self._turn = self._turn + 1
            self._problem, self._refused, self._last = "", None, ""
        if old != self._seat:
            self.workspace_changed(newcomer=old.person != self._seat.person)

    def _inside(self) -> Content:
        return self.draw()

    def _compose(self) -> Page:
        self._follow_workspace()
        problem = note(bold("That did not work. "), self._problem, tone="bad")
        page = frame(
            self._inside(), tag("div", problem, class_="bl-problem") if self._problem else None
        )
        self._last = str(tag("div", page, role="group", aria_label=self.title))
        self._first = self._first or self._last
        self.workspace.panels.add(self)
        return Page(
            html=self._last, turn=self._turn, heard=self._heard, problem=bool(self._problem)
        )

    def redraw(self) -> Page:
        with using_workspace(self.workspace):
            self.workspace.catch_up()
            return self._compose()

    def refresh(self) -> None:
        """The workspace calls this when something has happened there."""
        with using_workspace(self.workspace):
            if not self._busy:
                self._follow_workspace()
                self._last = ""
                if self.send:
                    self.send(self._compose())

    @property
    def html(self) -> Markup:
        return Markup(self.redraw()["html"])

    @property
    def still(self) -> Markup:
        """The picture to keep in a saved notebook: as the widget was before anyone used it."""
        return Markup(self._first or self.html)

    def press(self, act: str, value: object = "", *files: bytes) -> None:
        self.handle({"act": act, "value": str(value)}, *files)

    def typed(self, act: str, now: object) -> str:
        """What a text box shows: `now`, or what was typed into it while that is being refused."""
        return self._refused[1] if self._refused and self._refused[0] == act else str(now)

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        return Hooks.display(self)

    def __repr__(self) -> str:
        return f"<{self.title}>"
