"""How each learner is getting on with the lessons, from their saved answers."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from badugi_lessons._util import BadugiError
from badugi_lessons.course import quiz
from badugi_lessons.course.lessons import LESSONS
from badugi_lessons.course.progress import Progress, Store, Workspace, using_workspace
from badugi_lessons.course.quiz import BELIEFS, Bank, Option, Question

from .school_class import MOST_MEMBERS

# A learner is stuck with this many wrong among their latest answers. It is a rule of thumb.
WRONG, LATEST = 4, 6


class Reply(NamedTuple):
    at: datetime
    correct: bool
    topic: str
    slip: str  # What a wrong answer shows, in the course's own words.
    lesson: str = ""  # Its `bank`.


class Headway(NamedTuple):
    standings: list[quiz.Standing]  # For each lesson.
    last: datetime | None
    stuck: str  # Why they seem to be, if they do.
    slips: frozenset[str]
    begun: frozenset[str]  # The `bank` of each lesson in which they have answered anything.


@cache
def _shipped() -> dict[str, Bank]:
    return {name: quiz.load(name) for name in quiz.shipped()}


def _reply(at: datetime, question: Question, option: Option, bank: Bank) -> Reply:
    belief = BELIEFS.get(option.misconception)
    slip = f"They think that {belief}." if belief else f"{question.text} They chose: {option.text}"
    return Reply(
        at, option.correct, question.topic or bank.title, slip, bank.id.removesuffix("-exercises")
    )


def _replies(progress: Progress) -> Iterator[Reply]:
    for entry in progress.read(kind=quiz.EXERCISE):
        with suppress(KeyError, TypeError, BadugiError):
            bank = _shipped()[entry.fields["bank"]]
            question = bank.question(entry.fields["id"])
            yield _reply(entry.time, question, question.option(entry.fields["option"]), bank)
    for entry in progress.read(kind=quiz.PRACTICE):
        data = entry.fields
        belief = BELIEFS.get(str(data.get("misconception")))
        slip = f"They think that {belief}." if belief else ""
        yield Reply(entry.time, bool(data.get("correct")), f"{data.get('topic')!s:.60}", slip)
    for attempt in quiz.attempts(progress):
        for id, chosen in attempt.answers.items():
            question = attempt.bank.question(id)
            yield _reply(attempt.steps[id].time, question, question.option(chosen), attempt.bank)


def headway(file: Path) -> Headway:
    return _worked_out(file, Store(file).stamp)


@lru_cache(MOST_MEMBERS)
def _worked_out(file: Path, stamp: object) -> Headway:
    with using_workspace(Workspace(Store(file))):
        progress = Progress()
    known, replies = quiz.Memory.of(progress), sorted(_replies(progress))
    wrong = [reply for reply in replies[-LATEST:] if not reply.correct]
    stuck = ""
    if len(wrong) >= WRONG:
        stuck = f"{len(wrong)} of the last {len(replies[-LATEST:])} wrong: {wrong[-1].topic}"
    slips = frozenset(reply.slip for reply in replies if reply.slip and not reply.correct)
    standings = [quiz.standing(lesson.bank, known) for lesson in LESSONS]
    return Headway(
        standings,
        replies[-1].at if replies else None,
        stuck,
        slips,
        frozenset(reply.lesson for reply in replies),
    )


def commonest_slips(everyone: Iterable[Headway], most: int) -> list[tuple[str, int]]:
    """Each with the number of learners who have made it."""
    learners = Counter(slip for one in everyone for slip in one.slips)
    return sorted(learners.items(), key=lambda pair: (-pair[1], pair[0]))[:most]
