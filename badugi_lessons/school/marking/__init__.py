"""A teacher's work on quizzes: exporting them, and marking the files that learners hand in.

Marking begins at `collecting.collect`. `finding_files` gathers the files, `rosters` reads the
class list, and `scoring` marks the class with the help of `matching` and `answer_key`. The result
is a `Report`, which can be drawn, saved, or filled into a gradebook from Canvas or Moodle (`lms`).
"""

from .bank_advice import STARTER_BANK, advice
from .choosing_attempts import ATTEMPTS
from .collecting import collect
from .finding_files import File, find_files, unpack_upload
from .grades import NO_ANSWER, MarkedAttempt, Problem
from .item_statistics import item_analysis
from .lms import assignment_headings
from .names import name_in_words
from .quiz_export import FORMATS, export
from .report import LMS_FILE_NAMES, Outputs, Report
from .report_page import draw_findings, draw_scores, draw_summary
from .rosters import SYSTEMS, TOP_ROWS, Columns, Layout, Roster, RosterLine, UnclearRoster
from .scoring import mark_hand_ins
from .shuffling import with_balanced_keys
from .simulation import simulated_class
