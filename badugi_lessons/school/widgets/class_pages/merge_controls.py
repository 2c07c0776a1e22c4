"""The part of a teacher's page that previews a merge, asks what counts, and undoes it."""

from dataclasses import dataclass, field

from badugi_lessons._util import BadugiError
from badugi_lessons.course.render.controls import QUIET, button
from badugi_lessons.course.render.markup import Content, bold, note, row, small, stack, table, text
from badugi_lessons.course.render.styles import WRAP
from badugi_lessons.school.classes import (
    KEEP_ALL,
    Candidate,
    Exam,
    Gradebook,
    Learner,
    MergePlan,
    Override,
    mark_of,
    merge,
    record_of,
    undo_merge,
    unmerge_change,
)
from badugi_lessons.school.term import clashing_entries

from .change_notes import describe_mark, done_note, draw_link_changes, draw_mark_changes
from .class_panel import ClassPanel


@dataclass
class PendingMerge:
    """A merge that the teacher is looking at. `MergePlan` explains the fields."""

    learner: Learner
    into: Learner
    takes_line: bool = False
    counted: dict[str, str] = field(default_factory=dict)


class MergeControls(ClassPanel):
    """A panel on which two learners can be merged, and which says what its last change did."""

    _pending_merge: PendingMerge | None = None
    _notice: Content = None

    def _plan(self, pending: PendingMerge) -> MergePlan:
        return MergePlan(self.examiner, pending.learner, pending.into, pending.takes_line)

    def on_counts(self, choice: str) -> None:
        """Choose what counts in one exam. `choice` is its id, a space, and the record's id."""
        exam_id, _, record_id = choice.partition(" ")
        if self._pending_merge:
            self._pending_merge.counted[exam_id] = record_id

    def on_keep_apart(self, _: str) -> None:
        self._pending_merge = None
        self._act_to_confirm = ""

    def on_merge(self, _: str) -> None:
        pending = self._pending_merge
        assert pending, "The button is drawn only with a merge's preview."
        plan = self._plan(pending)
        if clashes := self._clashes(plan):
            raise BadugiError(clashes)
        links = draw_link_changes(self.school_class, plan.links)
        changes = merge(
            self.examiner, pending.learner, pending.into, pending.counted, pending.takes_line
        )
        self.on_keep_apart("")
        self._merged(plan)
        headline = f"{plan.learner.name} is merged into {plan.into.name}."
        self._notice = done_note(headline, draw_mark_changes(changes), links)

    def _clashes(self, plan: MergePlan) -> str:
        """Return why a merge would lose a mark that the teacher typed, or "" if it would not."""
        clashes = clashing_entries(self.examiner, plan.learner, plan.into)
        advice = "Take one of them away in the Gradebook, and then you can merge."
        return " ".join([*clashes, advice]) if clashes else ""

    def _merged(self, plan: MergePlan) -> None:
        """React to a merge that has just been made."""

    def on_unmerge(self, learner_id: str) -> None:
        links = unmerge_change(self.school_class, learner_id).links
        changes = undo_merge(self.examiner, learner_id)
        self._act_to_confirm = ""
        self._notice = done_note(
            f"{self.school_class.get(Learner, learner_id).name} is back, with their own work.",
            draw_mark_changes(changes),
            draw_link_changes(self.school_class, links),
        )

    def _draw_undo_merge(self, learner_id: str) -> Content:
        """Draw a button that undoes the latest merge into a learner, if there has been one."""
        merges = self.school_class.merges_into(learner_id)
        if not merges:
            return None
        latest = merges[-1]
        return row(
            small(f"{latest.learner.name} was merged in at {self.format_time(latest.merged)}."),
            button("Undo the merge", "unmerge", latest.id, style=QUIET),
            style=WRAP,
        )

    def _draw_merge_preview(self) -> Content:
        pending = self._pending_merge
        if not pending:
            return None
        cancel = button("Keep them apart", "keep_apart", style=QUIET)
        try:
            plan = self._plan(pending)
        except BadugiError as error:  # One of the two has been removed in another tab.
            return [note(str(error), tone="warn"), row(cancel)]
        if clashes := self._clashes(plan):
            return [note(clashes, tone="warn"), row(cancel)]
        unanswered = [exam for exam in plan.exams if not plan.is_answered(exam, pending.counted)]
        warning = (
            f"All the work of {plan.learner.name} becomes that of {plan.into.name}. "
            "You can undo it afterwards."
        )
        confirm = self.confirm_button("Merge the two", "merge", warning, can_undo=True)
        return stack(
            text(bold(f"If {plan.learner.name} is merged into {plan.into.name}"), style=WRAP),
            self._draw_marks(plan, pending),
            [
                self._draw_question(plan, exam, pending)
                for exam in plan.exams
                if exam.id in plan.questions
            ],
            draw_link_changes(self.school_class, plan.links),
            self._draw_endings(plan),
            small(
                "Their other marks, their work in the lessons, their extra time and their devices "
                "are joined too."
            ),
            text(bold("Choose what counts, and then you can merge.")) if unanswered else confirm,
            row(cancel),
        )

    def _draw_marks(self, plan: MergePlan, pending: PendingMerge) -> Content:
        """Draw a table of what each of the two has in each exam, and what they would have."""
        if not plan.exams:
            return text("Neither has taken an exam or a live quiz.")
        rows = []
        for exam in plan.exams:
            after = "You choose"
            if plan.is_answered(exam, pending.counted):
                after = describe_mark(plan.mark_after(exam, pending.counted))
            marks = [self._describe_work(exam, one) for one in (plan.learner, plan.into)]
            rows.append([exam.title, *marks, bold(after)])
        headings = ["Exam", plan.learner.name, plan.into.name, "After"]
        return table(headings, rows, "Marks before and after the merge")

    def _describe_work(self, exam: Exam, learner: Learner) -> str:
        if not self.school_class.work_of(learner.id, exam.id):
            return "not taken"
        return describe_mark(mark_of(self.examiner, exam, learner.id))

    def _draw_question(self, plan: MergePlan, exam: Exam, pending: PendingMerge) -> Content:
        total = len(Gradebook(self.examiner, exam).bank.questions)
        choices = {
            record_of(candidate).id: self._describe_candidate(plan, candidate, total)
            for candidate in plan.questions[exam.id]
        }
        if plan.can_keep_all(exam):
            choices[KEEP_ALL] = f"Keep them all, and count the {exam.counted_attempt}"
        chosen = pending.counted.get(exam.id)
        buttons = [
            button(
                label, "counts", f"{exam.id} {id}", pressed=id == chosen, style="text-align:left"
            )
            for id, label in choices.items()
        ]
        outcome = "The others are set aside."
        if exam.is_live:
            outcome = "Their votes become one attempt. Your choice decides where they differ."
        return stack(
            text(bold(f"Which attempt counts in {exam.title}? "), outcome, style=WRAP),
            row(buttons),
            gap=4,
        )

    def _describe_candidate(self, plan: MergePlan, candidate: Candidate, total: int) -> str:
        is_staying = record_of(candidate).learner_id == plan.into.id
        name = plan.into.name if is_staying else plan.learner.name
        if isinstance(candidate, Override):
            return f"{name}, your override: {candidate.score} of {total}"
        score = f"{candidate.score} of {total}"
        if not candidate.ended:
            score += " so far"
        return f"{name}, {candidate.label}: {score}, {self.format_time(candidate.started)}"

    def _draw_endings(self, plan: MergePlan) -> Content:
        warnings = []
        for attempt in plan.to_end:
            name = self.school_class.get(Learner, attempt.learner_id).name
            title = self.school_class.get(Exam, attempt.exam_id).title
            warnings.append(
                note(
                    bold(f"{name} is still writing {title}. "),
                    "Merging hands that attempt in as it stands, and undoing the merge does not "
                    "reopen it. To let them finish, merge afterwards.",
                    tone="warn",
                )
            )
        return warnings
