"""The assignments on a learner's home page."""

from badugi_lessons._util import capitalise_first, pluralise
from badugi_lessons.course.progress import now
from badugi_lessons.course.render.controls import upload
from badugi_lessons.course.render.markup import (
    Content,
    bold,
    details,
    heading,
    link,
    note,
    row,
    small,
    stack,
    tag,
    text,
)
from badugi_lessons.course.render.styles import SPREAD_OUT, TOP_BORDER
from badugi_lessons.school.classes import Examiner, Learner
from badugi_lessons.school.term import Cell, Homework, assignment_cell, assignments_of
from badugi_lessons.school.widgets.class_pages.class_panel import ClassPanel

from .handing_in import hand_in_file
from .homework_notes import homework_badges


class OwnAssignments(ClassPanel):
    """Shows what is due, with a link to each part, and takes work that was done at home."""

    title = "Your assignments"

    def __init__(self, examiner: Examiner, learner_id: str) -> None:
        super().__init__(examiner)
        self._learner_id = learner_id
        self._news = ""

    def version(self) -> object:
        assignments = assignments_of(self.school_class)
        if not assignments:
            return None
        overdue_count = sum(assignment.due <= now() for assignment in assignments)
        return (
            self.school_class.announced_change_count,
            self.workspace.store.file_stamp,
            overdue_count,
        )

    def on_hand_in(self, _: str, content: bytes) -> None:
        self._news = ""
        self._news = hand_in_file(self.workspace, content)

    def draw(self) -> Content:
        assignments = assignments_of(self.school_class)
        if not assignments:
            return tag("span", class_="bl-nothing")
        learner = self.school_class.get(Learner, self._learner_id)
        to_do: list[Content] = []
        past: list[Content] = []
        for assignment in assignments:
            cell = assignment_cell(self.school_class, assignment, learner)
            if cell.homework is None:
                return note("Your work cannot be read just now. Tell your teacher.", tone="warn")
            is_settled = cell.excused or cell.homework.is_done
            is_past = is_settled and assignment.due <= now()
            (past if is_past else to_do).append(self._draw_one(cell, cell.homework, learner))
        return [
            heading(self.title),
            to_do or "Nothing is due.",
            details(pluralise(len(past), "earlier assignment"), past[::-1]) if past else None,
            details(
                "Hand in work from home",
                text(
                    "On the course's own site, open Practice and go to Your progress. "
                    "Export your work there, and choose that file here."
                ),
                upload("Your file", "hand_in", ".json"),
                small("It counts from when you hand it in, and is marked as from a file."),
            ),
            note(self._news, tone="good") if self._news else None,
        ]

    def _draw_one(self, cell: Cell, homework: Homework, learner: Learner) -> Content:
        lines = []
        for one in homework.tasks:
            count = f": {one.done} so far" if 0 < one.done < one.task.needed else ""
            tick = "✓ " if one.done == one.task.needed else ""
            lines.append(text(tick, link(capitalise_first(one.task.title), one.task.link), count))
        due = bold(f"Due at {self.format_time(homework.assignment.due)}")
        top = row(due, row(homework_badges(cell, learner), gap=4), style=SPREAD_OUT)
        return stack(top, lines, gap=4, style=TOP_BORDER)
