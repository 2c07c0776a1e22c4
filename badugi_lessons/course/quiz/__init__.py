"""Banks of questions, attempts at them, endless drills, and what a learner knows."""

from badugi_lessons.course.progress import Progress

from .attempt import Attempt, Result, attempts
from .bank import LETTERS, Bank, Option, Question, digest
from .drills import BELIEFS, LEVELS, SKILLS, drill
from .generated import GENERATED, generated_bank
from .hand_in import HandIn, NewerHandIn, NotAHandIn
from .knowledge import (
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
from .practice import DUE, MIXED, PUZZLES, Workout
from .progress_export import export_progress, import_progress
from .puzzles import POSITIONS, STREETS, THEMES, themes_at
from .starting import latest, read_mode, start
from .validation import BankError, build_bank
