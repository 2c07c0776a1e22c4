"""Scores a class's records for the gradebook, and says which marks a change would alter."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import NamedTuple

from badugi_lessons.course.progress import now
from badugi_lessons.course.quiz import Bank, HandIn, Result, build_bank
from badugi_lessons.school.marking import (
    NO_ANSWER,
    AnswerKey,
    File,
    MarkedAttempt,
    Problem,
    read_hand_in,
)

from .changes import Change
from .exam_records import Exam, ExamAttempt
from .exams import Examiner
from .gradebook import Mark, ScoredAttempt, final_mark, in_order
from .record_types import EarlierBank, Learner, Override, PaperMark, Upload, Work

_MAX_CACHED_HAND_INS = 1_000  # Any others are parsed again.
_read_hand_in = lru_cache(_MAX_CACHED_HAND_INS)(read_hand_in)


class MarkChange(NamedTuple):
    """A learner's score in an exam, before a change and after it. None is no mark."""

    learner_id: str
    name: str  # As the gradebook has it.
    exam: Exam
    before: int | None
    after: int | None


def score_of(examiner: Examiner, exam: Exam, attempt: ExamAttempt) -> int:
    """Return the number of right answers in an attempt. This is quicker than `result_of`."""
    return _count_right(examiner.bank_to_mark(exam, attempt), attempt)


def _count_right(bank: Bank, attempt: ExamAttempt) -> int:
    return sum(attempt.answers.get(question.id) == question.key.id for question in bank.questions)


def result_of(examiner: Examiner, exam: Exam, attempt: ExamAttempt) -> Result:
    """Return each question with the option that was chosen, in the order that the learner saw."""
    bank = examiner.bank_to_mark(exam, attempt)
    questions = bank.questions if exam.is_live else examiner.questions(exam, attempt)
    choices = []
    for question in questions:
        if question.id in attempt.answers:
            choices.append((question, question.option(attempt.answers[question.id])))
        else:
            choices.append((question, NO_ANSWER))
    return Result(bank, tuple(choices))


def hand_in_of(upload: Upload) -> HandIn | Problem | None:
    """Return the hand-in in an uploaded file, or what `marking.read_hand_in` says of it."""
    return _read_hand_in(File(upload.name, upload.content, upload.fault))


class Gradebook:
    """The marks in one exam. A learner's work is scored only when it is asked for."""

    def __init__(self, examiner: Examiner, exam: Exam, bank: Bank | None = None) -> None:
        """With a `bank`, everyone is marked by that in place of the exam's own questions."""
        self.exam = exam
        self.bank = bank or examiner.bank_to_mark(exam)
        self._examiner = examiner
        self._records = examiner.school_class
        self._now = now()
        self._earlier_banks = self._records.at_exam(EarlierBank, exam.id)

    @cached_property
    def _answer_key(self) -> AnswerKey:
        earlier = [build_bank(copy.bank, "An earlier bank") for copy in self._earlier_banks]
        return AnswerKey(self.bank, earlier)

    def learners(self) -> list[Learner]:
        """Return the learners who have any work in this exam."""
        ids = dict.fromkeys(work.learner_id for work in self._records.work_at(self.exam.id))
        return [learner for id in ids if (learner := self._records.find(Learner, id))]

    def attempts(self, learner_id: str) -> list[ScoredAttempt]:
        """Return a learner's attempts of every kind, the earliest first."""
        return self._score_all(self._records.work_of(learner_id, self.exam.id))

    def mark(self, learner_id: str) -> Mark | None:
        """Return a learner's mark, or None if they have none."""
        return self.mark_for(self._records.work_of(learner_id, self.exam.id))

    def mark_for(self, work: list[Work]) -> Mark | None:
        """Return the mark of a learner who had this work."""
        overrides = [record for record in work if isinstance(record, Override)]
        return final_mark(self.exam, self._score_all(work), overrides, len(self.bank.questions))

    def marked_file(self, upload: Upload, name: str = "") -> MarkedAttempt | Problem | None:
        """Return a marked hand-in, or the problem with it. `name` is whose it is."""
        hand_in = hand_in_of(upload)
        if not isinstance(hand_in, HandIn):
            return hand_in
        return self._answer_key.mark(upload.name, hand_in, name)

    def _score_all(self, work: Iterable[Work]) -> list[ScoredAttempt]:
        return in_order(scored for record in work if (scored := self._score(record)))

    def _score(self, record: Work) -> ScoredAttempt | None:
        """Return a scored attempt, or None for an override or a file that cannot be marked."""
        if isinstance(record, PaperMark):
            return ScoredAttempt(record, record.score, record.entered, ended=record.entered)
        if isinstance(record, ExamAttempt):
            is_generated = self.exam.generated_kind
            bank = self._examiner.bank(self.exam, record) if is_generated else self.bank
            ended = self.exam.ended_at(record, self._now)
            score = _count_right(bank, record)
            return ScoredAttempt(record, score, record.started, ended, len(record.answers))
        if isinstance(record, Upload):
            marked = self.marked_file(record)
            if isinstance(marked, MarkedAttempt):
                hand_in = marked.hand_in
                return ScoredAttempt(
                    record,
                    marked.score,
                    hand_in.started,
                    hand_in.finished,
                    answered=len(hand_in.answers),
                    file_identity=(hand_in.attempt, frozenset(hand_in.answers.items())),
                )
        return None

    def changes_to(self, other: "Gradebook") -> list[MarkChange]:
        """Return the marks that differ in another gradebook of the same exam."""
        changes = []
        for learner in self.learners():
            before, after = score_in(self.mark(learner.id)), score_in(other.mark(learner.id))
            if before != after:
                name = self._records.gradebook_name(learner)
                changes.append(MarkChange(learner.id, name, self.exam, before, after))
        return changes


def score_in(mark: Mark | None) -> int | None:
    """Return a mark's score, or None if there is no mark."""
    return mark.score if mark else None


def mark_of(examiner: Examiner, exam: Exam, learner_id: str) -> Mark | None:
    """Return a learner's final mark in an exam, as the gradebook has it."""
    if not examiner.school_class.work_of(learner_id, exam.id):
        return None
    return Gradebook(examiner, exam).mark(learner_id)


def marks_of(examiner: Examiner, learner_id: str) -> list[tuple[Exam, Mark]]:
    """Return each exam in which a learner has a mark, with the mark."""
    exams = examiner.school_class.all(Exam)
    return [(exam, mark) for exam in exams if (mark := mark_of(examiner, exam, learner_id))]


def mark_changes(examiner: Examiner, change: Change) -> list[MarkChange]:
    """Return the marks that a change would alter. Only the work that it touches is scored."""
    records = examiner.school_class
    touched = [record for record in (*change.save, *change.delete) if isinstance(record, Work)]
    touched_keys = {(record.KIND, record.id) for record in touched}
    new_work: dict[tuple[str, str], list[Work]] = defaultdict(list)  # By exam and learner.
    for record in touched:
        if old := records.find(type(record), record.id):
            new_work.setdefault((old.exam_id, old.learner_id), [])
    for saved in change.save:
        if isinstance(saved, Work):
            new_work[saved.exam_id, saved.learner_id].append(saved)

    new_learners = {saved.id: saved for saved in change.save if isinstance(saved, Learner)}
    new_exams = {saved.id: saved for saved in change.save if isinstance(saved, Exam)}
    gradebooks = {
        exam.id: Gradebook(examiner, exam)
        for exam_id in {exam_id for exam_id, _ in new_work}
        if (exam := records.find(Exam, exam_id))
    }
    changes = []
    for (exam_id, learner_id), added in new_work.items():
        learner = new_learners.get(learner_id) or records.find(Learner, learner_id)
        if not learner or exam_id not in gradebooks:
            continue
        gradebook = gradebooks[exam_id]
        work = records.work_of(learner_id, exam_id)
        kept = [record for record in work if (record.KIND, record.id) not in touched_keys]
        before = score_in(gradebook.mark_for(work))
        if exam_id in new_exams:  # Extra time has changed hands.
            gradebook = Gradebook(examiner, new_exams[exam_id])
        after = score_in(gradebook.mark_for(kept + added))
        if before != after:
            name = records.gradebook_name(learner)
            changes.append(MarkChange(learner_id, name, gradebook.exam, before, after))
    return changes


def apply_change(examiner: Examiner, change: Change) -> list[MarkChange]:
    """Save a change, and return the marks that it altered, which the teacher has to be told."""
    records = examiner.school_class
    with records.lock:
        changes = mark_changes(examiner, change)
        if change.save or change.delete:
            records.save(*change.save, delete=change.delete)
            _forget_idle_learners(examiner)
    return changes


def _forget_idle_learners(examiner: Examiner) -> None:
    """Remove those who never joined and have no work left, such as a mistyped name."""
    records = examiner.school_class
    idle = [
        learner
        for learner in records.all(Learner)
        if not learner.joined
        and not (records.work_of(learner.id) or records.term_marks_of(learner.id))
    ]
    merges = [
        merge for one in idle for id in records.ids_of(one.id) for merge in records.merges_into(id)
    ]
    if idle:
        records.save(delete=[*idle, *merges])
