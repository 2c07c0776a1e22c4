"""The pages of a class server: a learner's own, and the teacher's."""

from .class_panel import InClass, Notice
from .class_progress import Overview
from .classes import Classes, Invitation
from .exam_results import ExamResults, exported
from .exam_settings import ExamList, ExamTerms
from .learner_home import Lobby
from .learners import Learners
from .live_quiz import LiveQuiz
