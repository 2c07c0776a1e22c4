"""The base of the panels that follow a class as it changes, and a stand-in for a closed panel."""

from collections.abc import Callable, Iterable
from datetime import UTC, datetime, tzinfo

from badugi_lessons._util import BadugiError
from badugi_lessons.course import render
from badugi_lessons.course.progress import now
from badugi_lessons.course.quiz import Question
from badugi_lessons.course.render.controls import QUIET, button
from badugi_lessons.course.render.markup import (
    Content,
    bold,
    details,
    note,
    row,
    small,
    stack,
    tag,
    text,
)
from badugi_lessons.course.render.styles import WRAP
from badugi_lessons.course.widgets import Panel
from badugi_lessons.school.classes import Exam, Examiner, Learner, SchoolClass
from badugi_lessons.study.coach import Spot

_REDRAW_SECONDS = 10  # A page can change with the clock alone, as when a deadline passes.
_USABLE_YEARS = range(2001, 3000)


class ClosedNotice(Panel):
    """Stands in for a panel that cannot be shown now, and says why."""

    title = "Closed for now"

    def __init__(self, reason: str) -> None:
        self._reason = reason

    def draw(self) -> Content:
        return note(bold(f"{self.title}. "), self._reason)


class ClassPanel(Panel):
    """A panel that shows part of a class. The host draws it again whenever `version` changes."""

    time_zone: tzinfo = UTC  # The reader's. The host sets it.
    # The host sets this too. Any thread may call it, to have `version` looked at straight away.
    wake_host: Callable[[], None] | None = None
    is_urgent = False  # Whether every change has to be shown at once, as at a card table.
    _act_to_confirm = ""  # The act whose `confirm_button` is asking whether to go ahead.

    def __init__(self, examiner: Examiner) -> None:
        self.examiner = examiner
        self.school_class = examiner.school_class

    def version(self) -> object:
        """Return a value that changes whenever the panel may need to be drawn again.

        The host calls this whenever something may have changed, so it has to be quick.
        """
        return self.school_class.change_count, self.clock_tick()

    def hear_of_change(self) -> None:
        """Tell the host that something to which the panel subscribes has changed."""
        if self.wake_host:
            self.wake_host()

    def next_change(self) -> datetime | None:
        """Return when the clock alone will next change `version`, if it has to be shown on time."""
        return None

    def clock_tick(self) -> float:
        """Return a number that changes every few seconds, for a `version` that follows the time."""
        return now().timestamp() // _REDRAW_SECONDS

    def version_changed(self) -> None:
        """The host calls this just before it draws the panel again for a new `version`."""

    def _draw_contents(self) -> Content:
        try:
            return self.draw()
        except BadugiError as error:  # The learner or the exam that it shows has been deleted.
            return note(str(error), tone="warn")

    def format_time(self, time: datetime) -> str:
        """Return a time in the reader's time zone, which it names."""
        return format_time(time, self.time_zone)

    def time_for_box(self, time: datetime) -> str:
        """Return a time as a box of the kind "datetime-local" takes it."""
        return f"{time.astimezone(self.time_zone):%Y-%m-%dT%H:%M}"

    def read_time(self, typed: str) -> datetime:
        """Return, in UTC, a time that was typed in the reader's time zone."""
        try:
            time = datetime.fromisoformat(typed)
        except ValueError:
            time = None
        if time is None or time.year not in _USABLE_YEARS:
            raise BadugiError(f"{typed!r:.40} is not a date and time that can be used.")
        return time.replace(tzinfo=self.time_zone).astimezone(UTC)

    def on_ask(self, act: str) -> None:
        """Ask the reader to confirm an act. "Cancel" sends an empty one."""
        self._act_to_confirm = act

    def confirm_button(self, label: str, act: str, warning: str, can_undo: bool = False) -> Content:
        """Return a button that shows a warning first, and calls `on_<act>` only after "Yes"."""
        if self._act_to_confirm != act:
            return row(button(label, "ask", act, style=QUIET))
        if not can_undo:
            warning += " It cannot be undone."
        return stack(
            note(bold(f"{label}? "), warning, tone="warn"),
            row(
                button("Cancel", "ask", primary=True),
                button(f"Yes, {label[0].lower()}{label[1:]}", act),
            ),
        )


class ExamPanel(ClassPanel):
    """A panel about one exam or live quiz."""

    def __init__(self, examiner: Examiner, exam_id: str) -> None:
        ClassPanel.__init__(self, examiner)
        self._exam_id = exam_id

    @property
    def exam(self) -> Exam:
        return self.school_class.get(Exam, self._exam_id)


def format_time(time: datetime, zone: tzinfo) -> str:
    """Return a time with the name of its zone, and with its date unless that is today.

    >>> format_time(datetime(2001, 2, 3, 9, 30, tzinfo=UTC), UTC)
    '09:30 on Sat 3 Feb 2001 (UTC)'
    """
    local = time.astimezone(zone)
    if local.date() == now().astimezone(zone).date():
        return f"{local:%H:%M} today ({zone})"
    return f"{local:%H:%M on %a} {local.day} {local:%b %Y} ({zone})"


def scrolling_grid(headings: Iterable[Content], rows: Iterable[Content], label: str) -> Content:
    """Draw a table whose first and last columns stay in view. Each row is a list of its cells."""
    head = tag("tr", [tag("th", heading, scope="col") for heading in headings])
    body = [tag("tr", cells) for cells in rows]
    grid = tag("table", tag("thead", head), tag("tbody", body), class_="grid")
    # It can take the focus, so that it can be scrolled sideways with the keyboard.
    return tag("div", grid, style="overflow-x:auto", tabindex=0, role="group", aria_label=label)


def spot_picture(exam: Exam, question: Question) -> Content:
    """Draw the table and the log of a live quiz's question, if it is a puzzle."""
    spot = exam.spots.get(question.id)
    return render.spot_picture(Spot.read(spot).view) if spot else None


def countdown(seconds: float, name: str = "") -> Content:
    """Draw the time that is left. `python.js` counts it down, afresh for each new `name`."""
    whole_seconds = int(seconds)
    hours, minutes = divmod(whole_seconds // 60, 60)
    time_left = f"{hours} h {minutes} min" if hours else f"{minutes}:{whole_seconds % 60:02}"
    return tag(
        "span",
        f"{time_left} left",
        data_seconds=whole_seconds,
        role="timer",
        data_value=name or None,
    )


def other_device_help(school_class: SchoolClass, learner_id: str) -> Content:
    """Draw what a learner needs in order to sign in somewhere else, folded away."""
    learner = school_class.get(Learner, learner_id)
    lost = (
        ""
        if school_class.details.is_friends
        else " If you lose it, your teacher can give you another."
    )
    return details(
        "Carry on from another device",
        text(
            "Join there with the class code ",
            bold(school_class.details.code),
            ", the name ",
            bold(learner.name),
            " and this key:",
            style=WRAP,
        ),
        text(format_key(learner.key), style="font:700 24px monospace"),
        small(f"Keep it to yourself.{lost}"),
    )


def format_key(learner_key: str) -> str:
    """Return a learner key in two halves, which is easier to copy.

    >>> format_key("K7QM2XAB")
    'K7QM 2XAB'
    """
    return f"{learner_key[:4]} {learner_key[4:]}"
