"""Banks of questions, attempts at them, endless drills, and what a learner knows."""

from badugi_lessons.course.progress import Progress

from .attempt import OPENING_ENTRY, STEP_PREFIX, Attempt, Result, attempts, load_attempt
from .bank import OPTION_LETTERS, Bank, Option, Question, short_hash
from .bank_files import read_bank, reread_bank
from .claims import Claim, claim_on_present_name, describe_work, is_respelling
from .daily_ten import DailyTen
from .drills import LEVELS, MISCONCEPTIONS, SKILLS, drill
from .entry_checks import check_entry
from .generated import GENERATED_KINDS, generated_bank, is_mock, what_it_asks
from .hand_in import HandIn, NewerHandIn, NotAHandIn
from .identity import id_in_progress
from .knowledge import (
    DAILY_QUESTIONS,
    EXERCISE_ENTRY,
    LISTED_ATTEMPTS,
    PRACTICE_ENTRY,
    RECENT_ANSWERS,
    AttemptSummary,
    Knowledge,
    Mastery,
)
from .lesson_status import LessonStatus, status_of_lesson
from .loading import (
    BankLike,
    built_in_bank,
    faults,
    find_bank_file,
    known_bank,
    load,
    load_exercises,
    load_quietly,
    shipped_banks,
)
from .play_so_far import Leak, PlaySoFar
from .practice import DUE, MIXED, PUZZLES, PracticeRun
from .progress_export import (
    ProgressFile,
    arrival_of,
    export_progress,
    import_progress,
    read_progress_file,
    store_progress_file,
)
from .puzzles import POSITIONS, STREETS, THEMES, Puzzle, make_puzzle_at, themes_at
from .reminders import Reminder, can_review, question_to_review
from .room_puzzles import make_puzzle_quiz
from .sealing import seal, unseal
from .start_attempt import has_withheld, latest_attempt, parse_mode, start
from .toml_writer import bank_as_toml
from .validation import MAX_BANK_BYTES, BankError, NotABank, build_bank
from .what_next import NextStep, next_step
