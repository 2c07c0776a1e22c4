"""The teacher's page about one learner."""

from badugi_lessons.course import render
from badugi_lessons.course.lessons import LESSONS
from badugi_lessons.course.render.controls import upload
from badugi_lessons.course.render.markup import (
    Content,
    badge,
    bold,
    details,
    heading,
    note,
    row,
    small,
    stack,
    table,
    text,
)
from badugi_lessons.course.render.styles import WRAP
from badugi_lessons.school.classes import (
    Examiner,
    Learner,
    ProgressSummary,
    knowledge_of,
    summarise_progress,
)
from badugi_lessons.school.term import TermGradebook
from badugi_lessons.school.widgets.class_pages.class_panel import ClassPanel

from .gradebook_page import score_text, total_text
from .handing_in import hand_in_file
from .homework_notes import homework_badges


class LearnerPage(ClassPanel):
    """Shows a learner's marks, lessons, play and leaks."""

    title = "One learner"

    def __init__(self, examiner: Examiner, learner_id: str) -> None:
        super().__init__(examiner)
        self._learner_id = learner_id
        self._news = ""

    @property
    def _learner(self) -> Learner:
        return self.school_class.get(Learner, self._learner_id)

    def on_hand_in(self, _: str, content: bytes) -> None:
        self._news = ""
        self._news = hand_in_file(self.school_class.workspace(self._learner), content)

    def draw(self) -> Content:
        learner = self._learner
        path = self.school_class.progress_file(learner)
        summary = summarise_progress(path)
        if summary.problem:
            warning = note(f"Their lesson work cannot be shown: {summary.problem}.", tone="warn")
            return [self._marks(learner), warning]
        knowledge = knowledge_of(path)
        done = render.work_done(knowledge, sum(status.done for status in summary.standings))
        last_active = None
        if summary.last_answered:
            last_active = small(f"Last active at {self.format_time(summary.last_answered)}.")
        return stack(
            stack(text(bold("So far: "), done or "nothing yet."), last_active, gap=2),
            note(bold("They seem stuck. "), summary.why_stuck, tone="warn")
            if summary.why_stuck
            else None,
            self._marks(learner),
            _lessons(summary),
            render.cost_of_play(knowledge.play, whose="their"),
            render.leak_list(knowledge.leaks(), "Their leaks"),
            render.mastery_meters(knowledge.mastery()) if knowledge.topics else None,
            details(
                "Add work that they sent you",
                upload("Their exported progress", "hand_in", ".json"),
                small("It counts as handed in now, and is marked as from a file."),
            ),
            note(self._news, tone="good") if self._news else None,
            gap=18,
        )

    def _marks(self, learner: Learner) -> Content:
        gradebook = TermGradebook(self.examiner)
        if not gradebook.columns:
            return None
        person = gradebook.row_of(learner)
        lines: list[list[Content]] = []
        for column, cell in zip(gradebook.columns, person.cells, strict=True):
            mark = score_text(cell)
            if cell.score is not None and not cell.excused:
                mark += f" of {column.out_of:g}"
            elif cell.missing:
                mark = "Missing"
            remarks = homework_badges(cell, learner) if cell.homework else None
            lines.append(
                [text(column.title, style=WRAP), row(mark, remarks, gap=6), f"{column.weight:g}"]
            )
        lines.append([bold("Total"), total_text(person), ""])
        return stack(heading("Marks"), table(["Work", "Mark", "Weight"], lines, "Marks"), gap=4)


def _lessons(summary: ProgressSummary) -> Content:
    begun = []
    for lesson, status in zip(LESSONS, summary.standings, strict=True):
        if status.done or status.best or status.solved:
            best = f", quiz {status.best.score}/{status.best.total}" if status.best else ""
            label = f"{lesson.label}{best}"
            begun.append(badge(f"✓ {label}", "good") if status.done else badge(label, "info"))
    return stack(heading("Lessons"), row(begun, gap=6) if begun else "None begun yet.", gap=4)
