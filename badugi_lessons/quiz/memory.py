"""What a learner knows, and what is due for review, worked out from their saved answers."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from fsrs import Card, Rating, Scheduler

from .._util import BadugiError
from ..progress import Progress
from .attempt import attempts
from .bank import Question
from .drills import LEVELS, SKILLS
from .generated import skill_of
from .loading import load, shipped

RECENT = 10  # Mastery is the share right among this many of a topic's latest answers.

_SCHEDULER = Scheduler(enable_fuzzing=False)  # Fuzzing would use the global random stream.


class Answer(NamedTuple):
    at: datetime
    item: str  # A drill's kind, or "bank/question".
    correct: bool
    topic: str
    level: int = 1


class Reminder(NamedTuple):
    """Something that was missed: a question, which returns as it was, or a skill, on new cards."""

    due: datetime
    item: str
    question: Question | None
    level: int


class Mastery(NamedTuple):
    topic: str
    right: int
    asked: int

    @property
    def share(self) -> float:
        return self.right / self.asked


def record(progress: Progress, item: str, correct: bool, topic: str, level: int) -> None:
    progress.log("practice", {"item": item, "correct": correct, "topic": topic, "level": level})


class Memory:
    """A learner's answers in quizzes and in practice, as they stand now."""

    def __init__(self, progress: Progress) -> None:
        self.attempts = list(attempts(progress))
        self._questions: dict[str, Question] = {}
        self.answers = sorted([*self._in_quizzes(), *_in_practice(progress)], key=lambda a: a.at)

    def _in_quizzes(self) -> Iterator[Answer]:
        for attempt in reversed(self.attempts):
            if attempt.mode == "exam" and not attempt.finished:
                continue  # Even a count of reviews would tell which answers are wrong.
            for question_id, option_id in attempt.answers.items():
                question = attempt.bank.question(question_id)
                item = skill_of(attempt.bank, question) or f"{attempt.bank.id}/{question_id}"
                self._questions[item] = question
                topic = question.topic or attempt.bank.title
                yield Answer(attempt.times[question_id], item, question.key.id == option_id, topic)

    def reviews(self) -> list[Reminder]:
        """Everything that has ever been missed, the soonest due first."""
        since_missed: dict[str, list[Answer]] = {}
        for answer in self.answers:
            if answer.item in since_missed or not answer.correct:
                since_missed.setdefault(answer.item, []).append(answer)
        reviews = []
        for item, answers in since_missed.items():
            due = _due(tuple((answer.at, answer.correct) for answer in answers))
            level = next(answer.level for answer in reversed(answers) if not answer.correct)
            if item in SKILLS or item in self._questions:
                question = None if item in SKILLS else self._questions[item]
                reviews.append(Reminder(due, item, question, level))
        return sorted(reviews, key=lambda review: (review.due, review.item))

    def mastery(self) -> list[Mastery]:
        """Each topic that has been met, the weakest first."""
        marks = defaultdict(list)
        for answer in self.answers:
            marks[answer.topic].append(answer.correct)
        topics = [Mastery(t, sum(m[-RECENT:]), len(m[-RECENT:])) for t, m in marks.items()]
        return sorted(topics, key=lambda topic: (topic.share, topic.topic))


def up_to_date(review: Reminder) -> Question | None:
    """The question to ask again. If it is one of the course's, any correction to it is used."""
    bank, _, question_id = review.item.partition("/")
    if question_id and bank in shipped():
        with suppress(BadugiError):
            return load(bank).question(question_id)
    return review.question


def _in_practice(progress: Progress) -> Iterator[Answer]:
    for at, data in progress.timed("practice"):
        level = data["level"] if data.get("level") in list(LEVELS) else 1
        correct, topic = bool(data.get("correct")), str(data.get("topic"))
        yield Answer(at, str(data.get("item")), correct, topic, int(level))


@lru_cache(maxsize=1024)
def _due(history: tuple[tuple[datetime, bool], ...]) -> datetime:
    card = Card(card_id=0)
    for at, correct in history:
        card, _ = _SCHEDULER.review_card(card, Rating.Good if correct else Rating.Again, at)
    return card.due
