"""The panels on a class server's own pages: the learner's home page, and the teacher's pages."""

from .class_panel import ClassPanel, ClosedNotice
from .class_progress import ClassProgress
from .exam_list import ExamList
from .exam_results import ExamResults, export_class
from .exam_settings import ExamSettings
from .invitation import Invitation
from .learner_home import LearnerHome
from .learner_list import LearnerList
from .live_quiz import LiveQuiz
from .mark_corrections import MarkCorrections
from .tables.class_tables import ClassTables
from .tables.own_deals import OwnDeals
from .tables.table_page import TablePage
from .teacher_home import TeacherHome
from .term.assignment_list import AssignmentList
from .term.gradebook_page import GradebookPage
from .term.learner_page import LearnerPage
from .term.own_assignments import OwnAssignments
