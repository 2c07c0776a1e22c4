"""How each learner is getting on with the lessons, worked out from their saved answers."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from badugi_lessons._util import BadugiError
from badugi_lessons.course import quiz
from badugi_lessons.course.lessons import LESSONS
from badugi_lessons.course.progress import Progress, Store, Workspace, using_workspace
from badugi_lessons.course.quiz import MISCONCEPTIONS, Bank, Option, Question

from .school_class import MAX_LEARNERS

# As a rule of thumb, a learner is stuck if four of their last six answers were wrong.
RECENT_ANSWERS = 6
WRONG_WHEN_STUCK = 4


class Answer(NamedTuple):
    """One answer to an exercise, a drill or a quiz question."""

    time: datetime
    correct: bool
    topic: str
    slip: str  # What the answer shows if it is wrong, in the course's own words.
    lesson_bank: str = ""  # The `bank` of the lesson that it belongs to, if any.


class ProgressSummary(NamedTuple):
    """What the teacher's Progress page shows of one learner."""

    standings: list[quiz.LessonStatus]  # One for each lesson, in order.
    last_answered: datetime | None
    why_stuck: str  # Empty unless they seem to be stuck.
    slips: frozenset[str]
    lessons_begun: frozenset[str]  # The `bank` of each lesson in which they have given an answer.


def summarise_progress(progress_file: Path) -> ProgressSummary:
    """Return a summary of a learner's work. It is worked out again only when the file changes."""
    return _summarise(progress_file, Store(progress_file).file_stamp)


def commonest_slips(summaries: Iterable[ProgressSummary], limit: int) -> list[tuple[str, int]]:
    """Return the slips that the most learners have made, each with its number of learners."""
    learner_counts = Counter(slip for summary in summaries for slip in summary.slips)
    slips = sorted(learner_counts, key=lambda slip: (-learner_counts[slip], slip))
    return [(slip, learner_counts[slip]) for slip in slips[:limit]]


@lru_cache(MAX_LEARNERS)
def _summarise(progress_file: Path, file_stamp: object) -> ProgressSummary:
    """Read a progress file and summarise it. `file_stamp` is only there for the cache's key."""
    with using_workspace(Workspace(Store(progress_file, show_path=False))):
        progress = Progress()
    memory = quiz.Knowledge.of(progress)
    answers = sorted(
        [*_exercise_answers(progress), *_practice_answers(progress), *_quiz_answers(progress)]
    )
    return ProgressSummary(
        standings=[quiz.status_of_lesson(lesson.bank, memory) for lesson in LESSONS],
        last_answered=answers[-1].time if answers else None,
        why_stuck=_why_stuck(answers),
        slips=frozenset(answer.slip for answer in answers if answer.slip and not answer.correct),
        lessons_begun=frozenset(answer.lesson_bank for answer in answers),
    )


def _why_stuck(answers: list[Answer]) -> str:
    recent = answers[-RECENT_ANSWERS:]
    wrong = [answer for answer in recent if not answer.correct]
    if len(wrong) < WRONG_WHEN_STUCK:
        return ""
    return f"{len(wrong)} of the last {len(recent)} wrong: {wrong[-1].topic}"


def _exercise_answers(progress: Progress) -> Iterator[Answer]:
    for entry in progress.read(kind=quiz.EXERCISE_ENTRY):
        try:
            bank = _course_banks()[entry.fields["bank"]]
            question = bank.question(entry.fields["id"])
            option = question.option(entry.fields["option"])
        except (KeyError, TypeError, BadugiError):
            continue  # An imported entry may have no option, or be for an exercise that we lack.
        yield _answer_to(question, option, bank, entry.time)


def _practice_answers(progress: Progress) -> Iterator[Answer]:
    for entry in progress.read(kind=quiz.PRACTICE_ENTRY):
        fields = entry.fields
        yield Answer(
            time=entry.time,
            correct=bool(fields.get("correct")),
            topic=str(fields.get("topic"))[:60],
            slip=_describe_misconception(str(fields.get("misconception"))),
        )


def _quiz_answers(progress: Progress) -> Iterator[Answer]:
    for attempt in quiz.attempts(progress):
        for question_id, option_id in attempt.answers.items():
            question = attempt.bank.question(question_id)
            time = attempt.answer_entries[question_id].time
            yield _answer_to(question, question.option(option_id), attempt.bank, time)


def _answer_to(question: Question, option: Option, bank: Bank, time: datetime) -> Answer:
    misconception = _describe_misconception(option.misconception)
    return Answer(
        time=time,
        correct=option.correct,
        topic=question.topic or bank.title,
        slip=misconception or f"{question.text} They chose: {option.text}",
        lesson_bank=bank.id.removesuffix("-exercises"),
    )


def _describe_misconception(name: str) -> str:
    """Return a sentence about one of the course's misconceptions, or "" for any other name."""
    belief = MISCONCEPTIONS.get(name)
    return f"They think that {belief}." if belief else ""


@cache
def _course_banks() -> dict[str, Bank]:
    return {name: quiz.load(name) for name in quiz.shipped_banks()}
