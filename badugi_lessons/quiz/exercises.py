"""A lesson's exercises, and how far a learner has got with each lesson."""

from typing import NamedTuple

from ..progress import Progress
from .attempt import Result, attempts
from .bank import Bank, Option, Question
from .loading import BankLike, load, shipped


def load_exercises(bank: BankLike) -> Bank:
    """The exercises of the lesson that has this name, or else any bank."""
    name = f"{bank}-exercises"
    return load(name if isinstance(bank, str) and name in shipped() else bank)


def record(progress: Progress, bank: Bank, question: Question, chosen: Option) -> None:
    progress.log("exercise", {"bank": bank.id, "id": question.id, "correct": chosen.correct})


def solved(progress: Progress, bank: Bank) -> set[str]:
    """The ids of the bank's questions that the learner has got right, at any try."""
    tries = progress.entries("exercise")
    right = [e.get("id") for e in tries if e.get("bank") == bank.id and e.get("correct")]
    return {question.id for question in bank.questions if question.id in right}


class Standing(NamedTuple):
    solved: int
    exercises: int
    has_quiz: bool
    best: Result | None  # The best finished attempt at the lesson's quiz.


def standing(name: str, progress: Progress | None = None) -> Standing:
    """How a learner stands with the lesson whose banks have this name.

    >>> standing("final")
    Standing(solved=0, exercises=0, has_quiz=True, best=None)
    """
    progress, known = progress or Progress(), shipped()
    results = filter(None, (attempt.result for attempt in attempts(progress, name)))
    best = max(results, key=lambda r: (r.passed, r.score / r.total), default=None)
    if f"{name}-exercises" not in known:
        return Standing(0, 0, name in known, best)
    bank = load_exercises(name)
    return Standing(len(solved(progress, bank)), len(bank.questions), name in known, best)
