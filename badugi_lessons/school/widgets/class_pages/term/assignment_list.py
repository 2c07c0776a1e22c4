"""The teacher's page of assignments."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import timedelta

from badugi_lessons._util import BadugiError, join_words
from badugi_lessons.course.lessons import LESSONS
from badugi_lessons.course.progress import now
from badugi_lessons.course.render.controls import QUIET, button, field, menu
from badugi_lessons.course.render.markup import (
    Content,
    badge,
    bold,
    details,
    heading,
    meter,
    row,
    small,
    stack,
    text,
)
from badugi_lessons.course.render.styles import SPREAD_OUT, TOP_BORDER, WRAP
from badugi_lessons.school.classes import Assignment, Examiner, Learner
from badugi_lessons.school.term import (
    MAX_COUNT,
    Cell,
    assignment_cell,
    assignments_of,
    change_assignment,
    delete_column,
    describe,
    set_assignment,
)
from badugi_lessons.school.widgets.class_pages.class_panel import ClassPanel

from .homework_notes import homework_badges, learner_link

_COUNTS = {"puzzles": "Puzzles", "drills": "Practice questions", "deals": "Deals with the coach"}
_USUAL_WAIT = timedelta(days=7)
_USUAL_HOUR = 9
_MAX_SHARERS_NAMED = 3


class AssignmentList(ClassPanel):
    """Sets an assignment, and shows who has done each, the latest first."""

    title = "Assignments"

    def __init__(self, examiner: Examiner) -> None:
        super().__init__(examiner)
        self._changing_id = ""  # The assignment whose settings are open.
        self._clear_form()

    def _clear_form(self) -> None:
        self._lessons: list[str] = []
        self._typed_counts = dict.fromkeys(_COUNTS, "")
        self._typed_due: str | None = None  # It is None while the box has its usual time.

    @property
    def _changing(self) -> Assignment:
        return self.school_class.get(Assignment, self._changing_id)

    def on_lesson(self, bank: str) -> None:
        if bank and bank not in self._lessons:
            self._lessons.append(bank)

    def on_drop(self, bank: str) -> None:
        self._lessons.remove(bank)

    def on_count(self, name_and_text: str) -> None:
        name, _, typed = name_and_text.partition(" ")
        self._typed_counts[name] = typed

    def on_due(self, typed: str) -> None:
        self._typed_due = typed

    def _due_text(self) -> str:
        if self._typed_due is not None:
            return self._typed_due
        usual = (now() + _USUAL_WAIT).astimezone(self.time_zone).replace(hour=_USUAL_HOUR, minute=0)
        return self.time_for_box(usual)

    def on_set(self, _: str) -> None:
        counts = {name: _read_count(name, typed) for name, typed in self._typed_counts.items()}
        due = self.read_time(self._due_text())
        if self._changing_id:
            change_assignment(self.school_class, self._changing, due, self._lessons, **counts)
        else:
            set_assignment(self.school_class, due, self._lessons, **counts)
        self.on_change("")

    def on_change(self, assignment_id: str) -> None:
        """Fill the form in from an assignment. An empty id clears it, for a new one."""
        self._changing_id, self._act_to_confirm = assignment_id, ""
        self._clear_form()
        if assignment_id:
            old = self._changing
            self._lessons = list(old.lessons)
            self._typed_counts = {name: str(getattr(old, name) or "") for name in _COUNTS}
            self._typed_due = self.time_for_box(old.due)

    def on_late(self, yes_or_no: str) -> None:
        self.school_class.update(self._changing, counts_late_work=yes_or_no == "yes")

    def on_delete(self, _: str) -> None:
        delete_column(self.school_class, self._changing)
        self.on_change("")

    def draw(self) -> Content:
        assignments = assignments_of(self.school_class)[::-1]
        if self._changing_id and not self.school_class.find(Assignment, self._changing_id):
            self.on_change("")  # Another teacher has deleted it.
        new_one = None if self._changing_id else [heading("A new assignment"), self._form()]
        return [new_one, [self._draw_one(assignment) for assignment in assignments]]

    def _form(self) -> Content:
        lessons = {lesson.bank: lesson.label for lesson in LESSONS}
        chosen = [
            button(
                f"{lessons[bank]} ✕",
                "drop",
                bank,
                style=QUIET,
                aria_label=f"Take out {lessons[bank]}",
            )
            for bank in self._lessons
        ]
        choices: dict[str, str] = {"": "Add another" if chosen else "None"} | lessons
        boxes = [
            field(label, "count", self._typed_counts[name], key=name, width=70, hint="0")
            for name, label in _COUNTS.items()
        ]
        return [
            row(menu("Lessons", "lesson", choices, ""), chosen),
            row(boxes, gap=12),
            row(
                field("Due", "due", self._due_text(), kind="datetime-local"),
                button("Save" if self._changing_id else "Set it", "set", primary=True),
                button("Cancel", "change") if self._changing_id else None,
            ),
            small(
                "A lesson is done when its quiz is passed. Puzzles, questions and deals count from "
                "when it is set, right or wrong. "
                f"Times are in your own time zone, {self.time_zone}."
            ),
        ]

    def _draw_one(self, assignment: Assignment) -> Content:
        records = self.school_class
        cells = {
            one: assignment_cell(records, assignment, one) for one in records.learners_by_name()
        }
        expected = [cell for cell in cells.values() if not cell.excused]
        done_count = sum(bool(cell.homework and cell.homework.is_done) for cell in expected)
        least_done_first = sorted(
            cells, key=lambda one: homework.share_done if (homework := cells[one].homework) else 0
        )
        sharers = _sharers(cells)
        lines = [
            row(
                text(learner_link(one.name, one), style=WRAP),
                homework_badges(cells[one], one),
                badge(f"Same work as {join_words(sharers[one])}", "bad") if sharers[one] else None,
                gap=6,
            )
            for one in least_done_first
        ]
        title = describe(assignment)
        change = button(
            "Change", "change", assignment.id, style=QUIET, aria_label=f"Change {title}"
        )
        return stack(
            row(bold(title), change, style=f"{SPREAD_OUT};font-size:17px"),
            small(f"Due at {self.format_time(assignment.due)}"),
            self._settings(assignment) if assignment.id == self._changing_id else None,
            meter(done_count / max(1, len(expected)), title),
            details(f"{done_count} of {len(expected)} have done it", stack(lines, gap=4)),
            gap=6,
            style=TOP_BORDER,
        )

    def _settings(self, assignment: Assignment) -> Content:
        late_choices = {"no": "does not count", "yes": "counts"}
        return stack(
            self._form(),
            row(
                menu(
                    "In the gradebook, late work",
                    "late",
                    late_choices,
                    "yes" if assignment.counts_late_work else "no",
                )
            ),
            self.confirm_button(
                "Delete this assignment", "delete", "Its column leaves the gradebook."
            ),
        )


def _sharers(cells: Mapping[Learner, Cell]) -> dict[Learner, list[str]]:
    """Return, for each learner, the names of those who have handed in any of the same answers."""
    owners: dict[str, list[Learner]] = defaultdict(list)
    for learner, cell in cells.items():
        for deed in cell.homework.deeds if cell.homework else ():
            owners[deed.entry_id].append(learner)
    names: dict[Learner, set[str]] = {learner: set() for learner in cells}
    for group in owners.values():
        for learner in group:
            names[learner] |= {other.name for other in group if other != learner}
    return {learner: sorted(found)[:_MAX_SHARERS_NAMED] for learner, found in names.items()}


def _read_count(name: str, typed: str) -> int:
    digits = typed.strip() or "0"
    if not (digits.isascii() and digits.isdigit() and len(digits) < 9 and int(digits) <= MAX_COUNT):
        raise BadugiError(
            f"“{_COUNTS[name]}” is a whole number up to {MAX_COUNT}, not {typed!r:.20}."
        )
    return int(digits)
