"""Marking hand-ins: rosters, statistics, reports, gradebooks, and quizzes for other tools."""

from .exports import FORMATS, export, spread
from .finding_files import MOST_FILES, File, find_files, unpack
from .item_statistics import ItemAnalysis, item_analysis
from .lms import assignments
from .marks import LMS_OUTPUTS, NO_ANSWER, Marked, Marks, Problem
from .matching import NO_HAND_IN
from .names import exact as name_in_words
from .report import Report, collect
from .report_page import class_findings, class_summary, scores
from .roster import Roster, RosterLine, UnclearRoster
from .roster_layout import SYSTEMS, TITLE_ROWS, Columns, Layout
from .scoring import ATTEMPTS, SIMULATED, mark
from .setting_quizzes import STARTER, advice
from .simulation import simulated_class
from .spreadsheets import has_excel, printable, to_csv, to_xlsx
