"""The base of the panels that follow a class as it changes."""

from datetime import UTC, datetime, tzinfo

from badugi_lessons._util import BadugiError
from badugi_lessons.course.progress import now
from badugi_lessons.course.render.controls import QUIET, button
from badugi_lessons.course.render.markup import Content, bold, note, row, stack
from badugi_lessons.course.widgets import Panel
from badugi_lessons.school.classes import Examiner


class Notice(Panel):
    """Stands in for a panel that is closed."""

    title = "Closed for now"

    def __init__(self, why: str) -> None:
        self._why = why

    def draw(self) -> Content:
        return note(bold(f"{self.title}. "), self._why)


class InClass(Panel):
    """A host draws it again whenever its `news` changes."""

    zone: tzinfo = UTC  # The reader's. The host sets it.
    _asking = ""  # The act that is waiting to be confirmed.

    def __init__(self, examiner: Examiner) -> None:
        self.examiner, self.room = examiner, examiner.room

    def news(self) -> object:
        return self.room.heard, now().timestamp() // 10

    def moved_on(self) -> None:
        """The host is about to draw it again, for its news."""

    def _inside(self) -> Content:
        try:
            return self.draw()
        except BadugiError as error:  # What it shows has been deleted.
            return note(str(error), tone="warn")

    def when(self, time: datetime) -> str:
        there = time.astimezone(self.zone)
        today = there.date() == now().astimezone(self.zone).date()
        return f"{there:%H:%M} today" if today else f"{there:%H:%M on %a} {there.day} {there:%b %Y}"

    def on_ask(self, act: str) -> None:
        self._asking = act

    def careful(self, label: str, act: str, warning: str, final: bool = True) -> Content:
        """A button for a grave step. It calls `on_<act>` at the second time of asking."""
        if self._asking != act:
            return row(button(label, "ask", act, style=QUIET))
        return stack(
            note(bold(f"{label}? "), warning, " It cannot be undone." * final, tone="warn"),
            row(
                button("Cancel", "ask", primary=True),
                button(f"Yes, {label[0].lower()}{label[1:]}", act),
            ),
        )
