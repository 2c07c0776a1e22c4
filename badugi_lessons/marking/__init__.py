"""Hand-ins, rosters, statistics and gradebooks."""

from .gathering import MOST_FILES, File, find_files, unpack
from .layout import SYSTEMS, TITLE_ROWS, Columns, Layout
from .lms import assignments
from .marks import LMS_OUTPUTS, NO_ANSWER, Marked, Marks, Problem
from .matching import NO_HAND_IN
from .names import exact as name_in_words
from .roster import Pupil, Roster, UnclearRoster
from .scoring import ATTEMPTS, SIMULATED, mark
from .sheets import has_excel, printable, to_csv, to_xlsx
from .statistics import ItemAnalysis, item_analysis
