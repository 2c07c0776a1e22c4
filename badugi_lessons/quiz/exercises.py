"""A lesson's exercises, and how far a learner has got with each lesson."""

from typing import NamedTuple

from ..progress import Progress
from .bank import Bank
from .loading import BankLike, load, shipped
from .memory import Brief, Memory


def load_exercises(bank: BankLike) -> Bank:
    """The exercises of the lesson that has this name, or else any bank."""
    name = f"{bank}-exercises"
    return load(name if isinstance(bank, str) and name in shipped() else bank)


class Standing(NamedTuple):
    solved: int
    exercises: int
    has_quiz: bool
    best: Brief | None  # The best finished attempt at the lesson's quiz.


def standing(name: str, progress: Progress | Memory | None = None) -> Standing:
    """How a learner stands with the lesson whose banks have this name.

    >>> standing("final")
    Standing(solved=0, exercises=0, has_quiz=True, best=None)
    """
    known = progress if isinstance(progress, Memory) else Memory.of(progress or Progress())
    banks, exercises = shipped(), f"{name}-exercises"
    asked = load(exercises).questions if exercises in banks else ()
    solved = sum(question.id in known.solved.get(exercises, ()) for question in asked)
    return Standing(solved, len(asked), name in banks, known.best.get(name))
