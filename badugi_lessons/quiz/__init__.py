"""Banks of questions, attempts at them, endless drills, and each learner's progress."""

from ..progress import Progress
from .attempt import Attempt, Result, attempts, read_mode, start
from .bank import LETTERS, Bank, Option, Question, digest
from .checking import BankError, build_bank
from .drills import LEVELS, SKILLS, drill
from .exercises import load_exercises, record, solved, standing
from .generated import GENERATED, generated_bank
from .handin import HandIn, NewerHandIn, NotAHandIn
from .loading import (
    LARGEST_BANK,
    BankLike,
    faults,
    load,
    of_the_course,
    path_of,
    read_bank,
    shipped,
)
from .memory import RECENT, Mastery, Memory, Reminder
from .misconceptions import BELIEFS
from .transfer import export_progress, import_progress
from .workout import DUE, MIXED, Workout

__all__ = [
    "Progress",
    "drill",
    "export_progress",
    "faults",
    "import_progress",
    "load",
    "start",
]
