"""How far a learner has got with each lesson's exercises and quiz."""

from typing import NamedTuple

from badugi_lessons.course.progress import Progress

from .knowledge import AttemptSummary, Knowledge
from .loading import load, shipped_banks


class LessonStatus(NamedTuple):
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


def status_of_lesson(bank_name: str, progress: Progress | Knowledge | None = None) -> LessonStatus:
    """Return how far a learner has got with the lesson whose banks have this name.

    >>> status = status_of_lesson("final")
    >>> status.has_quiz, status.best, status.done
    (True, None, False)
    """
    knowledge = (
        progress if isinstance(progress, Knowledge) else Knowledge.of(progress or Progress())
    )
    banks = shipped_banks()
    exercises_id = f"{bank_name}-exercises"
    exercises = load(exercises_id).questions if exercises_id in banks else ()
    solved_ids = knowledge.solved.get(exercises_id, ())
    return LessonStatus(
        solved=sum(exercise.id in solved_ids for exercise in exercises),
        exercises=len(exercises),
        has_quiz=bank_name in banks,
        best=knowledge.best.get(bank_name),
    )
