"""The panel on an exam's page where the teacher corrects one learner's mark."""

import re

from badugi_lessons._util import BadugiError, capitalise_first
from badugi_lessons.course.progress import now
from badugi_lessons.course.render.controls import QUIET, button, field, menu
from badugi_lessons.course.render.markup import (
    Content,
    badge,
    bold,
    details,
    note,
    row,
    small,
    stack,
    text,
)
from badugi_lessons.course.render.styles import TOP_BORDER, WRAP
from badugi_lessons.school.classes import (
    Change,
    Exam,
    ExamAttempt,
    Examiner,
    Gradebook,
    Learner,
    Mark,
    ScoredAttempt,
    Upload,
    apply_change,
    handover_change,
    learner_for_line,
    override_change,
    override_removal,
    set_aside_change,
)

from .change_notes import describe_mark, done_note, draw_mark_changes
from .key_controls import KeyControls

_ROW_PREFIX = "row "  # In a menu of learners, it marks a roster line that has no learner yet.


class MarkCorrections(KeyControls):
    """Sets one attempt aside, overrides one mark, or corrects a key and marks everyone again."""

    title = "Correct the marks"

    def __init__(self, examiner: Examiner, exam_id: str) -> None:
        super().__init__(examiner, exam_id)
        self._chosen = ""  # A value from `_learner_choices`.
        self._score = ""
        self._note = ""
        self._handover = ""  # A record's id, a space, and whom the teacher may give it to.
        self._notice: Content = None

    def version(self) -> object:
        """Follow the teacher's changes and the chosen learner, and nobody else's answers."""
        exam = self.school_class.find(Exam, self._exam_id)
        work = self.school_class.work_of(self._chosen, self._exam_id)
        ends = [exam.ended_at(one, now()) for one in work if exam and isinstance(one, ExamAttempt)]
        counts = self.school_class.announced_change_count, len(self.school_class.joined_learners())
        return counts, work, ends

    def _learner(self, choice: str) -> Learner | None:
        """Return the learner who is meant by a choice in a menu. They may not be saved yet."""
        if not choice.startswith(_ROW_PREFIX):
            return self.school_class.find(Learner, choice)
        line = self.school_class.line_at(int(choice.split()[1]))
        if line and choice == f"{_ROW_PREFIX}{line.row} {line.name}":  # The roster may be new.
            return learner_for_line(self.school_class, line)
        return None

    def _chosen_learner(self) -> Learner:
        if learner := self._learner(self._chosen):
            return learner
        raise BadugiError("That learner has been removed.")

    def _attempt(self, record_id: str) -> ScoredAttempt:
        for attempt in Gradebook(self.examiner, self.exam).attempts(self._chosen_learner().id):
            if attempt.record.id == record_id:
                return attempt
        raise BadugiError("That attempt has been removed.")

    def _apply(self, headline: str, change: Change) -> None:
        self._notice = done_note(headline, draw_mark_changes(apply_change(self.examiner, change)))
        self._act_to_confirm = self._handover = ""

    def on_learner(self, choice: str) -> None:
        self._chosen = choice
        self._score = self._note = self._handover = self._act_to_confirm = ""
        self._notice = None

    def on_set_aside(self, record_id: str) -> None:
        with self.school_class.lock:
            change = set_aside_change(self.examiner, self._attempt(record_id), set_aside=True)
            self._apply("The attempt is set aside.", change)

    def on_bring_back(self, record_id: str) -> None:
        with self.school_class.lock:
            change = set_aside_change(self.examiner, self._attempt(record_id), set_aside=False)
            self._apply("The attempt is brought back.", change)

    def on_owner(self, choice: str) -> None:
        self._handover = choice

    def on_hand_over(self, _: str) -> None:
        record_id, _, choice = self._handover.partition(" ")
        with self.school_class.lock:
            owner = self._learner(choice)
            if not owner:
                raise BadugiError("That learner has been removed.")
            change = handover_change(self.school_class, self._attempt(record_id), owner)
            self._apply(f"It now belongs to {self.school_class.gradebook_name(owner)}.", change)
        self._chosen = owner.id

    def on_score(self, typed: str) -> None:
        self._score = typed

    def on_note(self, typed: str) -> None:
        self._note = typed

    def on_override(self, _: str) -> None:
        typed = self._score.strip()
        score = int(typed) if re.fullmatch("[0-9]{1,4}", typed) else None
        with self.school_class.lock:
            learner = self._chosen_learner()
            change = override_change(self.examiner, self.exam, learner, score, self._note)
            self._apply("The mark is overridden.", change)
        self._chosen = learner.id
        self._score = self._note = ""

    def on_remove_override(self, _: str) -> None:
        change = override_removal(self.examiner, self.exam, self._chosen_learner().id)
        self._apply("The override is removed.", change)

    def draw(self) -> Content:
        choices = self._learner_choices()
        options = {"": "Choose…"} | choices
        learner = self._learner(self._chosen)
        return [
            details(
                "Correct one learner's mark",
                menu("Learner", "learner", options, self._chosen),
                stack(self._draw_learner(learner, choices) if learner else None),
                stack(self._notice),
            ),
            self._draw_key_controls(),
        ]

    def _learner_choices(self) -> dict[str, str]:
        """Return everyone who could have a mark, by a value that `_learner` understands."""
        records = self.school_class
        choices = {}
        for learner in records.all(Learner):
            name = records.gradebook_name(learner)
            choices[learner.id] = (
                name if name == learner.name else f"{name}, joined as {learner.name}"
            )
        for line in records.roster.lines if records.roster else ():
            if not records.learner_on_line(line):
                choices[f"{_ROW_PREFIX}{line.row} {line.name}"] = line.name
        return dict(sorted(choices.items(), key=lambda choice: choice[1].casefold()))

    def _draw_learner(self, learner: Learner, choices: dict[str, str]) -> Content:
        gradebook = Gradebook(self.examiner, self.exam)
        mark = gradebook.mark(learner.id)
        total = len(gradebook.bank.questions)
        return [
            text("In the gradebook: ", bold(describe_mark(mark)), announce=True),
            [
                self._draw_attempt(attempt, mark, total, choices)
                for attempt in gradebook.attempts(learner.id)
            ],
            stack(self._draw_override(mark, total), gap=6, style=TOP_BORDER),
        ]

    def _draw_attempt(
        self, attempt: ScoredAttempt, mark: Mark | None, total: int, choices: dict[str, str]
    ) -> Content:
        is_on_server = isinstance(attempt.record, ExamAttempt)
        label = (
            attempt.label if isinstance(attempt.record, Upload) else capitalise_first(attempt.label)
        )
        state = None
        if attempt.set_aside:
            state = badge("Set aside", "warn")
        elif mark and mark.counted == attempt and not mark.override:
            state = badge("Counts", "good")
        elif not attempt.ended:
            state = badge("Not finished", "info")
        return stack(
            row(
                text(bold(f"{label}: "), f"{attempt.score} of {total}"),
                small(self.format_time(attempt.started)),
                state,
                style=WRAP,
            ),
            self._draw_set_aside(attempt),
            None if is_on_server else self._draw_handover(attempt, choices),
            gap=4,
            style=TOP_BORDER,
        )

    def _draw_set_aside(self, attempt: ScoredAttempt) -> Content:
        record_id = attempt.record.id
        if attempt.set_aside:
            return row(button("Bring it back", "bring_back", record_id, style=QUIET))
        if not isinstance(attempt.record, ExamAttempt) or self.exam.is_live:
            return row(button("Set it aside", "set_aside", record_id, style=QUIET))
        if attempt.ended:
            hint = "They get that attempt back, if the exam is still open."
            if self.examiner.knows_too_much(self.exam, attempt.record.learner_id):
                hint = "They have seen the answers, so they can sit it again only if you allow it."
            return row(button("Set it aside", "set_aside", record_id, style=QUIET), small(hint))
        if self._act_to_confirm != record_id:
            return row(button("Set it aside", "ask", record_id, style=QUIET))
        return [
            note("They are still writing it. Setting it aside ends it for good.", tone="warn"),
            row(
                button("Cancel", "ask", primary=True), button("Yes, end it", "set_aside", record_id)
            ),
        ]

    def _draw_handover(self, attempt: ScoredAttempt, choices: dict[str, str]) -> Content:
        """Draw a menu that gives a paper mark or a file to another learner."""
        others = {
            f"{attempt.record.id} {choice}": name
            for choice, name in choices.items()
            if choice != attempt.record.learner_id
        }
        chooser = menu("It is really that of", "owner", {"": "Choose…"} | others, self._handover)
        if self._handover not in others:
            return row(chooser)
        return row(chooser, button(f"Give it to {others[self._handover]}", "hand_over"))

    def _draw_override(self, mark: Mark | None, total: int) -> Content:
        current = None
        if mark and mark.override:
            when = self.format_time(mark.override.entered)
            current = row(
                text(bold(f"Overridden at {when}: "), mark.note, style=WRAP),
                button("Remove the override", "remove_override", style=QUIET),
            )
        return [
            stack(current),
            row(
                field(f"Another mark, out of {total}", "score", self._score, width=70),
                field("Why", "note", self._note, submit="override", hint="only teachers see this"),
                button("Override the mark", "override"),
            ),
        ]
