"""Banks of questions, attempts at them, endless drills, and each learner's progress."""

from .attempt import Attempt, Result, start
from .bank import Bank, Option, Question
from .exercises import standing
from .loading import faults, load
from .progress import Progress

__all__ = [
    "Attempt",
    "Bank",
    "Option",
    "Progress",
    "Question",
    "Result",
    "faults",
    "load",
    "standing",
    "start",
]
