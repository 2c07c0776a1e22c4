"""`Panel`, the base class of every widget.

A panel takes a message that says what the reader did, and returns a page of HTML. A host carries
both between the panel and the browser.
"""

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
from badugi_lessons.course.render.drawn_controls import Control, recording_controls
from badugi_lessons.course.render.markup import Content, bold, frame, note, tag

from .click_guard import ClickGuard


@dataclass
class Message:
    """What the reader did, as `screen.js` sends it. With no `act`, it only asks for the page."""

    act: str = ""
    value: str = ""
    seen: int | None = None  # The `turn` of the page that they saw. A program gives none.
    once: bool = False  # Whether a second click on the same page should be ignored.
    edited: int = 0  # When a box was last edited. A download waits until that edit is handled.
    problem: str = ""  # Why the page could not send what the reader gave it.
    tab: str = ""  # Which tab sent it, where a host shows one panel in several.
    has_timer: bool = False  # Whether the sender will use a `timer` control. A program will not.


class Drawing(TypedDict):
    """A drawing of a panel, as `screen.js` takes it."""

    html: str
    turn: int  # The page's number. It goes up as the panel changes.
    heard: int  # The latest `edited` that has been handled.
    problem: bool  # Whether the page shows an error.


class Panel(ABC):
    """The Python side of a widget.

    A subclass keeps its state, draws it in `draw`, and has a method `on_<act>` for each control.
    Nothing here needs a browser: `press` does what a click does, and `html` is what it shows.
    """

    title: str  # Names the widget to a screen reader, and stands for it in plain text.
    redraws_on_save = False  # Whether to redraw whenever anything is saved in the workspace.
    # If one of these acts comes too late, it is dropped without a word. What it asked for is done.
    harmless_acts: tuple[str, ...] = ()
    send: Callable[[Drawing], None] | None = None  # A host sets this, to get pages without asking.

    workspace: Workspace
    _known_learner: CurrentLearner  # Who was signed in when the panel last looked.
    _make_copy: Callable[[], "Panel"]  # Makes a new panel with the same arguments.
    _click_guard: ClickGuard
    _first_html = ""
    _needs_drawing = True
    _is_handling = False
    _sender_has_timer = False  # That of the latest message that was acted on.
    _problem = ""
    _refused_input: tuple[str, str] | None = None  # The act and value that caused the problem.
    _latest_edit = 0

    def __new__(cls, *arguments: Any, **keywords: Any) -> Self:
        # This is done here so that no subclass has to remember to call `super().__init__()`.
        panel = super().__new__(cls)
        panel.workspace = current_workspace()
        panel.workspace.sync()
        panel._known_learner = panel.workspace.current
        panel._make_copy = lambda: cls(*arguments, **keywords)
        panel._click_guard = ClickGuard()
        return panel

    @abstractmethod
    def draw(self) -> Content:
        """Return the inside of the widget as it is now."""

    def shared_state(self) -> object:
        """Return the state that the buttons act on, if something else can change it.

        A card table returns its deal. If the value has changed since the reader's page was drawn,
        their click is refused, even though the same button may still be there.
        """
        return None

    def workspace_changed(self, newcomer: bool) -> None:  # noqa: B027
        """React to a change of name or of saved work, or to a `newcomer` signing in."""

    def bookmark(self) -> str:
        """Return what a server must keep, besides saved work, to `reopen` this after a restart."""
        return ""

    def reopen(self, bookmark: str) -> None:  # noqa: B027
        """Go back to the state that `bookmark` describes."""

    def handle(self, message: Mapping[str, object], *files: bytes) -> Drawing:
        """Act on a `Message`, and return the new page. A user's mistake is shown, not raised."""
        with using_workspace(self.workspace):
            turn_on_arrival = self._click_guard.turn
            self._is_handling = True
            try:
                self.workspace.sync()
                self._follow_workspace()
                self._act_on(read_record(message, Message), files, turn_on_arrival)
            except BadugiError as error:
                self._problem = str(error)
                # Leaving a mistyped box by clicking a button must not wipe the error away.
                self._click_guard.ignore_pending_clicks()
            finally:
                self.workspace.sync()
                self._is_handling = False
            return self._draw_page(after_message=True)

    def _act_on(self, message: Message, files: tuple[bytes, ...], turn_on_arrival: int) -> None:
        guard = self._click_guard
        self._latest_edit = max(self._latest_edit, message.edited)
        seen = turn_on_arrival if message.seen is None else message.seen
        if message.act and guard.is_before_sign_in(seen):
            raise BadugiError("Someone else has sat down since, so that was not counted.")
        if self._needs_drawing or guard.shared_state != self.shared_state():
            self._draw_page()
        tab = None if message.seen is None else message.tab
        if message.once and guard.is_second_click(seen, tab):
            return
        control = guard.find_control(message.act, message.value, len(files))
        is_late = tab is not None and guard.has_changed(control, seen, tab)
        if tab is not None and message.act in self.harmless_acts and (is_late or not control):
            return
        self._problem = ""
        self._refused_input = None
        if message.problem:
            raise BadugiError(message.problem)
        if not message.act:
            return
        if is_late:
            raise BadugiError("Things had changed since you saw them, so that was not counted.")
        if control is None:
            raise BadugiError("That choice is not on the page as it is now.")
        if control.disabled:  # For example, one quick click too many on "Next".
            return
        guard.record_action(tab, message.once)
        self._sender_has_timer = message.has_timer
        self._call_handler(control, message.value, files)

    def _call_handler(self, control: Control, value: str, files: tuple[bytes, ...]) -> None:
        self._refused_input = (control.act, value)  # This stays if the handler raises.
        getattr(self, f"on_{control.act}")(value, *files)
        self._refused_input = None

    def _follow_workspace(self) -> None:
        """Notice whether the learner, or their saved work, has changed."""
        previous = self._known_learner
        self._known_learner = self.workspace.current
        is_newcomer = previous.person != self._known_learner.person
        if is_newcomer:
            self._click_guard.record_sign_in()
            self._problem = ""
            self._refused_input = None
            self._needs_drawing = True
        if previous != self._known_learner:
            self.workspace_changed(newcomer=is_newcomer)

    def _draw_contents(self) -> Content:
        """Return what goes in the frame. A base class may show something in place of `draw`."""
        return self.draw()

    def _draw_page(self, after_message: bool = False) -> Drawing:
        self._follow_workspace()
        with recording_controls() as controls:
            content = self._draw_contents()
        error = None
        if self._problem:
            explanation = note(bold("That did not work. "), self._problem, tone="bad")
            error = tag("div", explanation, class_="bl-problem")
        html = str(tag("div", frame(content, error), role="group", aria_label=self.title))
        self._click_guard.record_page(html, controls, self.shared_state(), after_message)
        self._first_html = self._first_html or html
        self._needs_drawing = False
        self.workspace.panels.add(self)
        return Drawing(
            html=html,
            turn=self._click_guard.turn,
            heard=self._latest_edit,
            problem=bool(self._problem),
        )

    def redraw(self) -> Drawing:
        """Return the page as it is now."""
        with using_workspace(self.workspace):
            self.workspace.sync()
            return self._draw_page()

    def push_update(self) -> None:
        """Send the host a new page. The workspace calls this when something has changed in it."""
        with using_workspace(self.workspace):
            if self._is_handling:
                return
            self._follow_workspace()
            self._needs_drawing = True
            if self.send:
                self.send(self._draw_page())

    @property
    def html(self) -> Markup:
        """What the widget shows now."""
        return Markup(self.redraw()["html"])

    @property
    def still(self) -> Markup:
        """The picture to keep in a saved notebook: the widget before anyone used it."""
        return Markup(self._first_html or self.html)

    def press(self, act: str, value: object = "", *files: bytes) -> None:
        """Use a control from a program, as a reader would with a click."""
        self.handle({"act": act, "value": str(value)}, *files)

    def text_for_box(self, act: str, current: object, key: str = "") -> str:
        """Return the text for a box: `current`, or what was typed there if that was refused."""
        if self._refused_input is not None:
            refused_act, refused_text = self._refused_input
            prefix = f"{key} " if key else ""
            if refused_act == act and refused_text.startswith(prefix):
                return refused_text.removeprefix(prefix)
        return str(current)

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        return Hooks.display(self)

    def __repr__(self) -> str:
        return f"<{self.title}>"
