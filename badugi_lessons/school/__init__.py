"""Classes on a server: who is in them, their exams and live quizzes, and how they are doing."""

from .exams import SHOWN, Examiner
from .following import Headway, commonest_slips, headway
from .kinds import Bookmark, Exam, Member, Script, Upload, new_id
from .rooms import ROSTER, NameTaken, Room
from .schools import School
