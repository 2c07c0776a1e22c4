"""Merges two learners who are one person. `unmerging` undoes it."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import TypeAlias

from badugi_lessons._util import BadugiError
from badugi_lessons.course.progress import Entry, now

from .changes import Change, LinkChange
from .exam_marks import Gradebook, MarkChange, apply_change
from .exam_records import Exam, ExamAttempt
from .exams import Examiner
from .gradebook import Mark, ScoredAttempt
from .record_types import CombinedVotes, Learner, Merge, Override, Work
from .roster_links import linked_to
from .school_class import ProgressLeftBehind, SchoolClass

KEEP_ALL = "all"  # The choice that sets nothing aside, and leaves it to the exam's rule.
Candidate: TypeAlias = ScoredAttempt | Override


def record_of(candidate: Candidate) -> Work:
    """Return the record that a teacher chooses when they choose this to count."""
    return candidate if isinstance(candidate, Override) else candidate.record


class MergePlan:
    """What a merge would do. Nothing is saved.

    `into` stays, with their name and learner key, unless only the other has joined. They keep
    their link to the roster. They take the other's if they have none, or if `takes_line` is set.
    """

    def __init__(
        self, examiner: Examiner, learner: Learner, into: Learner, takes_line: bool = False
    ) -> None:
        self._examiner = examiner
        self._records = records = examiner.school_class
        learner, into = records.get(Learner, learner.id), records.get(Learner, into.id)
        if learner.id == into.id:
            raise BadugiError("Choose two different learners to merge.")
        preferred, other = (learner, into) if takes_line else (into, learner)
        self.line = records.line_of(preferred) or records.line_of(other)
        if learner.joined and not into.joined:
            learner, into = into, learner
        self.learner = learner
        self.into = into
        self.exams = [exam for exam in records.all(Exam) if self._work(exam)]
        self.to_end = self._attempts_to_end()
        # For each exam in which the teacher has to say what counts: what each of the two has.
        self.questions = {exam.id: found for exam in self.exams if (found := self._choices(exam))}

    def _work(self, exam: Exam) -> list[Work]:
        ids = (self.learner.id, self.into.id)
        return [work for id in ids for work in self._records.work_of(id, exam.id)]

    def _attempts_to_end(self) -> list[ExamAttempt]:
        """Return the attempts in progress that the other learner must not be put into."""
        to_end = []
        for writer, other in ((self.learner, self.into), (self.into, self.learner)):
            attempt = self._examiner.attempt_in_progress(writer.id)
            if not attempt:
                continue
            exam = self._records.get(Exam, attempt.exam_id)
            has_moved_on = any(
                theirs.exam_id == exam.id or theirs.started > attempt.started
                for theirs in self._records.attempts_by(other.id)
            )
            as_merged = replace(attempt, learner_id=self.into.id)
            runs_out = self._exam_after(exam).ended_at(as_merged, now())
            if has_moved_on or runs_out or self._examiner.was_shown_keys(other.id, exam, attempt):
                to_end.append(attempt)
        return to_end

    def _candidates(self, exam: Exam, learner: Learner) -> list[Candidate]:
        attempts = Gradebook(self._examiner, exam).attempts(learner.id)
        work = self._records.work_of(learner.id, exam.id)
        overrides = [record for record in work if isinstance(record, Override)]
        candidates: list[Candidate] = [*attempts, *overrides]
        return [candidate for candidate in candidates if not candidate.set_aside]

    def _choices(self, exam: Exam) -> list[Candidate]:
        """Return all that could count in an exam, or nothing if there is no choice to make."""
        if not all(self._records.work_of(one.id, exam.id) for one in (self.learner, self.into)):
            return []
        theirs, own = self._candidates(exam, self.learner), self._candidates(exam, self.into)
        if not (theirs and own):
            return []
        votes = self._live_attempts(exam)
        if len(votes) == len(theirs + own) and not _disagree(*votes):
            return []
        return own + theirs

    def _live_attempts(self, exam: Exam) -> list[ExamAttempt]:
        """Return the attempts of `into` and of the other at a live quiz, if both have voted."""
        if not exam.is_live:
            return []
        found = [self._examiner.live_attempt(exam, one.id) for one in (self.into, self.learner)]
        attempts = [attempt for attempt in found if attempt and not attempt.set_aside]
        return attempts if len(attempts) == len(found) else []

    def can_keep_all(self, exam: Exam) -> bool:
        """Return whether the exam's rule could choose, which it cannot for votes or overrides."""
        has_override = any(isinstance(one, Override) for one in self.questions.get(exam.id, ()))
        return not has_override and not self._live_attempts(exam)

    def is_answered(self, exam: Exam, counted: Mapping[str, str]) -> bool:
        """Return whether `counted` says what counts in an exam, or need not."""
        if exam.id not in self.questions:
            return True
        if counted.get(exam.id) == KEEP_ALL:
            return self.can_keep_all(exam)
        return counted.get(exam.id) in [record_of(one).id for one in self.questions[exam.id]]

    def check(self, counted: Mapping[str, str]) -> None:
        """Raise an error unless `counted` answers every question."""
        for exam in self.exams:
            if not self.is_answered(exam, counted):
                raise BadugiError(f"Both took {exam.title}. Choose which attempt counts.")

    def mark_after(self, exam: Exam, counted: Mapping[str, str]) -> Mark | None:
        """Return the mark that the merged learner would have in an exam."""
        work, _ = self._merged_work(exam, counted.get(exam.id, KEEP_ALL))
        return Gradebook(self._examiner, self._exam_after(exam)).mark_for(work)

    def _merged_work(self, exam: Exam, choice: str) -> tuple[list[Work], CombinedVotes | None]:
        """Return both learners' work in an exam as it would be, and any votes made into one."""
        unchosen = set()
        if choice != KEEP_ALL:
            unchosen = {record_of(one).id for one in self.questions.get(exam.id, ())} - {choice}
        work = {one.id: self._settled(exam, one, one.id in unchosen) for one in self._work(exam)}
        votes = None
        if attempts := self._live_attempts(exam):
            kept, dropped = attempts
            first, second = (dropped, kept) if choice == dropped.id else (kept, dropped)
            votes = CombinedVotes(kept, dropped, answers=second.answers | first.answers)
            work[kept.id] = replace(kept, answers=votes.answers)
            del work[dropped.id]
            if choice == dropped.id:
                unchosen.discard(kept.id)
        merged = [
            replace(record, learner_id=self.into.id, set_aside=record.set_aside or id in unchosen)
            for id, record in work.items()
        ]
        return merged, votes

    def _settled(self, exam: Exam, record: Work, is_unchosen: bool) -> Work:
        """End an attempt for good if it may not go on, or if extra time could reopen it."""
        if not isinstance(record, ExamAttempt) or exam.is_live:
            return record
        if is_unchosen or record in self.to_end or exam.ended_at(record, now()):
            return self._examiner.ended(record)
        return record

    def change(self, counted: Mapping[str, str]) -> tuple[Change, Merge]:
        """Return the merge's change to the records, and the record that can undo it."""
        self.check(counted)
        save: list[Work] = []
        votes = []
        for exam in self.exams:
            work, combined = self._merged_work(exam, counted.get(exam.id, KEEP_ALL))
            save += work
            if combined:
                votes.append(combined)
        before = {work.id: work for exam in self.exams for work in self._work(exam)}
        exams = [new for old in self._records.all(Exam) if (new := self._exam_after(old)) != old]
        undo = Merge(
            id=self.learner.id,
            learner=self.learner,
            into_id=self.into.id,
            merged=now(),
            into_row=self.into.roster_row,
            moved_ids=tuple(id for id, work in before.items() if work.learner_id != self.into.id),
            set_aside_ids=tuple(w.id for w in save if w.set_aside and not before[w.id].set_aside),
            votes=tuple(votes),
            extra_time_exam_ids=tuple(exam.id for exam in exams),
        )
        merged = replace(self.into, devices=self.into.devices + self.learner.devices)
        change = Change(
            save=[linked_to(merged, self.line), *(w for w in save if w != before[w.id]), *exams],
            delete=[self.learner, *(combined.dropped for combined in votes)],
            links=self.links,
        )
        return change, undo

    @property
    def links(self) -> list[LinkChange]:
        """Where the marks of each of the two went on the roster, if that changes."""
        lines = [(one, self._records.line_of(one)) for one in (self.learner, self.into)]
        return [LinkChange(one, line, self.line) for one, line in lines if line != self.line]

    def _exam_after(self, exam: Exam) -> Exam:
        """Return an exam with extra time passed on, if only the learner who goes has any."""
        minutes = exam.extra_minutes.get(self.learner.id)
        if not minutes or exam.extra_minutes.get(self.into.id):
            return exam
        return replace(exam, extra_minutes=exam.extra_minutes | {self.into.id: minutes})


def _disagree(one: ExamAttempt, other: ExamAttempt) -> bool:
    return one.answers | other.answers != other.answers | one.answers


def merge(
    examiner: Examiner,
    learner: Learner,
    into: Learner,
    counted: Mapping[str, str] | None = None,
    takes_line: bool = False,
) -> list[MarkChange]:
    """Give all of one learner's work, extra time and devices to another, as `MergePlan` says.

    `counted` has, by exam id, the id of the record that counts, or `KEEP_ALL`. The rest is set
    aside. In a live quiz the votes become one attempt, and the choice settles any that differ.
    """
    records = examiner.school_class
    plan = MergePlan(examiner, learner, into, takes_line)
    plan.check(counted or {})
    entries = _read_progress(records, plan.learner)
    had_ids = {entry.id for entry in _read_progress(records, plan.into)}
    _add_progress(records, plan.into, entries)
    with records.lock:  # Either of them may have answered while the progress was being copied.
        change, undo = MergePlan(examiner, learner, into, takes_line).change(counted or {})
        undo = replace(
            undo,
            entry_ids=tuple(entry.id for entry in entries),
            copied_entry_ids=tuple(entry.id for entry in entries if entry.id not in had_ids),
        )
        changes = apply_change(examiner, replace(change, save=[*change.save, undo]))
    with suppress(ProgressLeftBehind):  # All that it holds has been copied.
        records.delete_progress(plan.learner)
    return changes


def _read_progress(records: SchoolClass, learner: Learner) -> list[Entry]:
    store = records.workspace(learner).store
    if problem := store.problem:
        raise BadugiError(problem)
    return store.read(learner="")


def _add_progress(records: SchoolClass, learner: Learner, entries: list[Entry]) -> None:
    store = records.workspace(learner).store
    store.add(entries)
    if store.last_problem:
        raise BadugiError(store.last_problem)
