"""Banks of questions, attempts at them, endless drills, and what a learner knows."""

from ..progress import Progress
from .attempt import Attempt, Result, attempts
from .bank import LETTERS, Bank, Option, Question, digest
from .checking import BankError, build_bank
from .drills import BELIEFS, LEVELS, SKILLS, drill
from .generated import GENERATED, generated_bank
from .handin import HandIn, NewerHandIn, NotAHandIn
from .loading import (
    LARGEST_BANK,
    BankLike,
    faults,
    load,
    load_exercises,
    of_the_course,
    path_of,
    read_bank,
    seal,
    shipped,
    unseal,
)
from .memory import (
    EXERCISE,
    LATEST,
    PRACTICE,
    RECENT,
    Brief,
    Leak,
    Mastery,
    Memory,
    Reminder,
    Standing,
    question_of,
    standing,
)
from .puzzles import POSITIONS, STREETS, THEMES, themes_at
from .starting import latest, read_mode, start
from .transfer import export_progress, import_progress
from .workout import DUE, MIXED, PUZZLES, Workout

__all__ = ["Progress", "drill", "export_progress", "faults", "import_progress", "load", "start"]
