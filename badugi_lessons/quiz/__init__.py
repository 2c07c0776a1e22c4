"""Banks of questions, attempts at them, endless drills, and each learner's progress."""

from .attempt import Attempt, Result, start
from .bank import Bank, Option, Question
from .drills import drill
from .exercises import standing
from .loading import faults, load
from .progress import Progress
from .transfer import export_progress, import_progress

__all__ = [
    "Attempt",
    "Bank",
    "Option",
    "Progress",
    "Question",
    "Result",
    "drill",
    "export_progress",
    "faults",
    "import_progress",
    "load",
    "standing",
    "start",
]
