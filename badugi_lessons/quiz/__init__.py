"""Banks of questions, attempts at them, endless drills, and what a learner knows."""

from ..progress import Progress
from .attempt import ATTEMPT, Attempt, Result, attempts
from .bank import LETTERS, Bank, Option, Question, digest
from .checking import BankError, build_bank
from .drills import LEVELS, SKILLS, drill
from .exercises import load_exercises, standing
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
from .memory import EXERCISE, LATEST, PRACTICE, RECENT, Brief, Mastery, Memory, Reminder
from .misconceptions import BELIEFS
from .sealing import seal, unseal
from .starting import latest, read_mode, start
from .transfer import export_progress, import_progress
from .workout import DUE, MIXED, Workout

__all__ = ["Progress", "drill", "export_progress", "faults", "import_progress", "load", "start"]
