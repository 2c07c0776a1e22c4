"""Banks of questions, attempts at them, endless drills, and what a learner knows."""

from badugi_lessons.course.progress import Progress

from .attempt import Attempt, Result, attempts
from .bank import LETTERS, Bank, Option, Question, digest
from .drills import BELIEFS, LEVELS, SKILLS, drill
from .generated import GENERATED, generated_bank
from .hand_in import HandIn, NewerHandIn, NotAHandIn
from .knowledge import (
    EXERCISE,
    LISTED_ATTEMPTS,
    PRACTICE,
    RECENT_ANSWERS,
    AttemptSummary,
    Leak,
    Mastery,
    Memory,
    Reminder,
    question_to_review,
)
from .lesson_status import Standing, standing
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
from .practice import DUE, MIXED, PUZZLES, PracticeRun
from .progress_export import export_progress, import_progress
from .puzzles import POSITIONS, STREETS, THEMES, themes_at
from .starting import latest_attempt, parse_mode, start
from .validation import BankError, build_bank
