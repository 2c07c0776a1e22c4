"""Banks of questions, attempts at them, endless drills, and each learner's progress."""

from .attempt import Attempt as Attempt, Result as Result, start
from .bank import Bank as Bank, Option as Option, Question as Question
from .drills import drill
from .exercises import standing as standing
from .loading import faults, load
from .progress import Progress
from .transfer import export_progress, import_progress

__all__ = [
    "Progress",
    "drill",
    "export_progress",
    "faults",
    "import_progress",
    "load",
    "start",
]
