"""Classes on a server: who is in them, their exams and live quizzes, and how they are doing."""

from .exams import SHOWN, Examiner
from .learner_progress import Headway, commonest_slips, headway
from .records import Bookmark, Exam, Member, Script, Upload, new_id
from .school import School
from .school_class import ROSTER, NameTaken, Room
