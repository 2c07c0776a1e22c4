"""The states of an exam and of an attempt, and what each lets a learner do.

Nothing here changes a record. A state follows from the records and the clock, so a deadline passes
whether or not the server is running.
"""

from collections.abc import Iterable
from datetime import datetime
from enum import StrEnum

from .class_records import ClassRecords
from .exam_records import Exam, ExamAttempt
from .record_types import Learner


class ExamState(StrEnum):
    """Where an exam or a live quiz has got to. Each value is what the teacher's pages say."""

    DRAFT = "Not open yet"  # It has no opening time, and learners do not see it.
    SCHEDULED = "Opens later"
    OPEN = "Open"
    EXTRA_TIME = "Open for extra time"  # The deadline has passed, but not for everyone.
    RUNNING = "Running"  # A live quiz that has not been ended.
    CLOSED = "Closed"  # Nobody is writing it, and nobody can start.


class AttemptState(StrEnum):
    """Where an attempt has got to."""

    WRITING = "Writing"
    OUT_OF_TIME = "Out of time"  # More time would reopen it.
    TIMED_OUT = "Timed out"  # It ran out of time, and is over for good.
    HANDED_IN = "Handed in"
    SET_ASIDE = "Set aside"


def attempt_state(exam: Exam, attempt: ExamAttempt, now: datetime) -> AttemptState:
    if attempt.set_aside:
        return AttemptState.SET_ASIDE
    if attempt.finished:
        return AttemptState.TIMED_OUT if attempt.timed_out else AttemptState.HANDED_IN
    return AttemptState.OUT_OF_TIME if exam.ended_at(attempt, now) else AttemptState.WRITING


def exam_state(records: ClassRecords, exam: Exam, now: datetime) -> ExamState:
    if exam.is_live:
        return ExamState.CLOSED if exam.closes else ExamState.RUNNING
    if exam.closes and exam.closes <= now:
        with_extra_time = [id for id in exam.extra_minutes if records.find(Learner, id)]
        if any(has_yet_to_finish(records, exam, id, now) for id in with_extra_time):
            return ExamState.EXTRA_TIME
        return ExamState.CLOSED
    if exam.opens is None:
        return ExamState.DRAFT
    return ExamState.OPEN if exam.opens <= now else ExamState.SCHEDULED


def attempts_left(exam: Exam, attempts: Iterable[ExamAttempt]) -> int:
    """Return how many more attempts a learner has, given theirs. One set aside is given back."""
    return max(0, exam.max_attempts - sum(not attempt.set_aside for attempt in attempts))


def has_closed_for(exam: Exam, learner_id: str, now: datetime) -> bool:
    """Return whether a learner's own deadline, with any extra time, has passed."""
    deadline = exam.deadline(learner_id)
    return deadline is not None and deadline <= now


def has_yet_to_finish(records: ClassRecords, exam: Exam, learner_id: str, now: datetime) -> bool:
    """Return whether a learner is writing an exam, or has the time and an attempt to start it."""
    if has_closed_for(exam, learner_id, now):
        return False
    attempts = records.attempts_by(learner_id, exam.id)
    if attempts_left(exam, attempts):
        return True
    return any(attempt_state(exam, attempt, now) is AttemptState.WRITING for attempt in attempts)


def learners_yet_to_finish(records: ClassRecords, exam: Exam, now: datetime) -> list[Learner]:
    """Return the learners who are writing an exam or could still start it, in order of name."""
    learners = records.learners_by_name()
    return [learner for learner in learners if has_yet_to_finish(records, exam, learner.id, now)]
