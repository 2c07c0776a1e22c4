"""How far a learner has got with each lesson's exercises and quiz."""

from typing import NamedTuple

from badugi_lessons.course.progress import Progress

from .knowledge import AttemptSummary, Memory
from .loading import load, shipped


class Standing(NamedTuple):
    """How far a learner has got with one lesson."""

    solved: int  # How many of the exercises they have solved.
    exercises: int  # How many exercises there are.
    has_quiz: bool
    best: AttemptSummary | None  # Their best finished attempt at the lesson's quiz.

    @property
    def done(self) -> bool:
        """Whether the quiz is passed. A lesson with no quiz needs every exercise solved."""
        if self.has_quiz:
            return bool(self.best and self.best.passed)
        return self.exercises > 0 and self.solved == self.exercises


def standing(bank_name: str, progress: Progress | Memory | None = None) -> Standing:
    """Return how far a learner has got with the lesson whose banks have this name.

    >>> status = standing("final")
    >>> status.has_quiz, status.best, status.done
    (True, None, False)
    """
    knowledge = progress if isinstance(progress, Memory) else Memory.of(progress or Progress())
    banks = shipped()
    exercises_id = f"{bank_name}-exercises"
    exercises = load(exercises_id).questions if exercises_id in banks else ()
    solved_ids = knowledge.solved.get(exercises_id, ())
    return Standing(
        solved=sum(exercise.id in solved_ids for exercise in exercises),
        exercises=len(exercises),
        has_quiz=bank_name in banks,
        best=knowledge.best.get(bank_name),
    )
