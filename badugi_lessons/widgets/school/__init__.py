"""The pages of a class server: a learner's own, and the teacher's."""

from .classes import Classes, Invitation
from .in_class import InClass, Notice
from .learners import Learners
from .live import LiveQuiz
from .lobby import Lobby
from .overview import Overview
from .results import ExamResults, exported
from .terms import ExamList, ExamTerms
