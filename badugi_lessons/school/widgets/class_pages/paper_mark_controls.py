"""The part of an exam's page where marks from paper are typed in."""

from abc import abstractmethod

from badugi_lessons._util import join_words, pluralise
from badugi_lessons.course.render.controls import QUIET, button, field
from badugi_lessons.course.render.markup import Content, note, row, small, text
from badugi_lessons.school.classes import (
    Examiner,
    Learner,
    PaperMark,
    PaperMarkDraft,
    apply_change,
    fits_exactly,
    paper_mark_change,
    paper_mark_of,
)

from .change_notes import draw_mark_changes
from .class_panel import ExamPanel
from .paper_marks import read_scores


class PaperMarkControls(ExamPanel):
    """A panel with a box that lists an exam's marks from paper, for the teacher to edit."""

    def __init__(self, examiner: Examiner, exam_id: str) -> None:
        super().__init__(examiner, exam_id)
        self._listed: dict[str, PaperMark] = {}  # The marks in the box when it was last drawn.

    @property
    def _draft(self) -> PaperMarkDraft | None:
        return self.school_class.paper_mark_drafts.get(self._exam_id)

    @abstractmethod
    def _tell(self, headline: str, *what_changed: Content) -> None:
        """Say what has been done."""

    def on_scores(self, typed: str) -> None:
        listed = self._draft.listed if self._draft else self._listed
        if typed.split() == _as_text(listed).split():
            self.on_discard("")
        else:
            self.school_class.paper_mark_drafts[self._exam_id] = PaperMarkDraft(typed, listed)

    def on_discard(self, _: str) -> None:
        self.school_class.paper_mark_drafts.pop(self._exam_id, None)

    def on_save(self, _: str) -> None:
        """Save the marks that have been typed. One that was there keeps the time of its entry."""
        draft, exam = self._draft, self.exam
        if draft is None:
            return
        total = len(self.examiner.bank_to_mark(exam).questions)
        scores = read_scores(draft.text, total, lambda name: self._identify(name, draft))
        with self.school_class.lock:
            change = paper_mark_change(self.school_class, exam, scores, draft.listed)
            changes = apply_change(self.examiner, change)
        self.on_discard("")
        remarks = list(change.remarks)
        if blanks := [name for name, score in scores.items() if score is None]:
            remarks.append(f"There is no score from paper for {'; '.join(blanks)}.")
        self._tell(
            "The marks from paper are saved.", draw_mark_changes(changes), map(text, remarks)
        )

    def _identify(self, name: str, draft: PaperMarkDraft) -> object:
        """Return a value that stands for whoever has exactly this name or ID, or else None."""
        roster = self.school_class.roster
        lines = roster.matches(name) if roster else []
        if len(lines) == 1 and fits_exactly(lines[0], name):
            return lines[0]
        if name in draft.listed:
            return draft.listed[name].learner_id
        for learner in self.school_class.learners_called(name):
            return self.school_class.line_of(learner) or learner.id
        return None

    def _saved_marks(self) -> dict[str, PaperMark]:
        """Return each learner's mark from paper, under a name that no other has."""
        exam = self.exam
        marks: dict[str, PaperMark] = {}
        for mark in self.school_class.at_exam(PaperMark, exam.id):
            learner = self.school_class.find(Learner, mark.learner_id)
            if learner and mark == paper_mark_of(self.school_class, exam, learner.id):
                name = self.school_class.gradebook_name(learner)
                while name in marks:
                    name += " again"
                marks[name] = mark
        return marks

    def _draw_paper_marks(self) -> Content:
        self._listed = self._saved_marks()
        draft = self._draft
        label = "Marks from paper: a name or an ID, and then a score, on each line"
        return [
            field(label, "scores", draft.text if draft else _as_text(self._listed), lines=8),
            row(
                button("Save these marks", "save"),
                small(f"{pluralise(len(self._listed), 'mark')} saved"),
                button("Undo my typing", "discard", style=QUIET) if draft else None,
            ),
            text(self._draw_warnings()),
        ]

    def _draw_warnings(self) -> Content:
        set_aside = [name for name, mark in self._listed.items() if mark.set_aside]
        sat_twice = [
            name
            for name, mark in self._listed.items()
            if not mark.set_aside and self._has_attempt(mark.learner_id)
        ]
        warnings = []
        if sat_twice:
            warnings.append(
                f"{join_words(sat_twice)} also sat it here. "
                "“Attempt that counts” chooses between the two marks. "
            )
        if set_aside:
            warnings.append(f"Set aside, and so not counted: {'; '.join(set_aside)}.")
        return note(warnings, tone="warn") if warnings else None

    def _has_attempt(self, learner_id: str) -> bool:
        attempts = self.school_class.attempts_by(learner_id, self._exam_id)
        return any(not attempt.set_aside for attempt in attempts)


def _as_text(marks: dict[str, PaperMark]) -> str:
    return "\n".join(f"{name}, {mark.score}" for name, mark in marks.items())
