"""A teacher's work on quizzes: exporting them, and marking the files that learners hand in.

Marking begins at `collecting.collect`. `finding_files` gathers the files, `rosters` reads the
class list, and `scoring` marks the class with the help of `matching` and `answer_key`. The result
is a `Report`, which can be drawn, saved, or filled into a gradebook from Canvas or Moodle (`lms`).
"""

from .answer_key import AnswerKey
from .bank_advice import STARTER_BANK, advice
from .choosing_attempts import ATTEMPTS, index_that_counts, resit_problems
from .collecting import collect
from .finding_files import File, find_files, unpack_upload
from .grades import NO_ANSWER, NO_HAND_IN, Grade, MarkedAttempt, Problem
from .item_statistics import item_analysis
from .lms import EXCUSED, ColumnToFill, assignment_headings, fill_columns
from .matching import Matcher, sender_of, whose_problem
from .names import name_in_words, unaccented_words
from .quiz_export import FORMATS, export
from .report import LMS_FILE_NAMES, Outputs, Report
from .report_page import draw_findings, draw_scores, draw_summary
from .rosters import SYSTEMS, TOP_ROWS, Columns, Layout, Roster, RosterLine, UnclearRoster
from .scoring import (
    SIMULATED_PREFIX,
    mark_hand_ins,
    practice_notes,
    read_hand_in,
    with_class_problems,
)
from .shuffling import with_balanced_keys
from .simulation import simulated_class
from .spreadsheets import can_write_xlsx, to_csv, to_xlsx
