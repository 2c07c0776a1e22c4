"""Classes on a server: who is in them, their exams and live quizzes, and how they are doing."""

from .backups import Backup, Reason
from .class_archive import Contents, contents_of
from .exam_marks import marked_attempts, result_of, score_of
from .exam_records import Exam, ExamAttempt
from .exams import Examiner
from .learner_progress import ProgressSummary, commonest_slips, summarise_progress
from .record_types import ROSTER_ID, Bookmark, Learner, Upload, new_id, normalise_code
from .restoring import check_export, has_class, import_class, repair_progress, restore_backup
from .school import BACKUP_MINUTES, School
from .school_class import NameTaken, SchoolClass
from .unopened_class import UnopenedClass
