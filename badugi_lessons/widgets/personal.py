"""The base of widgets that say whose progress they keep, and let someone else take over."""

from typing import ClassVar
from weakref import WeakSet

from ..controls import QUIET, button, field
from ..markup import Content, bold, note, row, small
from ..progress import Progress
from .panel import Panel


def unsaved(problem: str | None) -> Content:
    """A warning, if progress cannot be saved."""
    if problem is None:
        return None
    carry_on = " You can carry on, but a restart will lose what you do now."
    return note(bold("Warning. "), problem, carry_on, tone="warn")


class Personal(Panel):
    """A subclass draws `self.who(name)`, and may define `signed_in`."""

    follows = False  # Whether to redraw whenever another of these widgets is used.
    _shown: ClassVar[WeakSet["Personal"]] = WeakSet()
    _naming = False
    _typed = ""

    def shown(self) -> None:
        self._shown.add(self)

    def press(self, act: str, value: object = "", *files: bytes) -> None:
        super().press(act, value, *files)
        for other in self._shown - {self}:
            if other.follows:
                other._redraw()

    def signed_in(self) -> None:
        """Called when a name has been given."""

    def on_rename(self, _: str) -> None:
        self._naming, self._typed = True, ""

    def on_name(self, name: str) -> None:
        self._typed = name

    def on_keep_name(self, _: str) -> None:
        self._naming = False

    def on_sign_in(self, _: str) -> None:
        Progress.sign_in(self._typed)
        self._naming = False
        self.signed_in()
        for other in self._shown - {self}:  # The rest of the page follows the new learner.
            if not other._naming:
                other.signed_in()
                other._redraw()

    def name_form(self, label: str, cancel: bool = True) -> Content:
        return row(
            field("Your name", "name", self._typed, submit="sign_in"),
            button(label, "sign_in", primary=True),
            button("Cancel", "keep_name") if cancel else None,
            tabindex=-1,
            data_focus=True,
        )

    def who(self, learner: str) -> Content:
        """The learner's name with a way to change it, or the form for a new one."""
        if self._naming:
            return self.name_form("Use this name")
        if not learner:
            return row(button("Give your name", "rename", style=QUIET))
        name = small(learner)
        return row(name, button("Not you?", "rename", style=QUIET), style="overflow-wrap:anywhere")
