"""Classes on a server: who is in them, their exams and live quizzes, and how they are doing."""

from .arrivals import paper_mark_change, paper_mark_of, upload_change
from .backups import Backup, Reason
from .changes import Change, LinkChange
from .class_archive import Contents, contents_of
from .corrections import (
    add_earlier_bank,
    change_rules,
    correct_keys,
    corrected_from,
    handover_change,
    key_changes,
    override_change,
    override_removal,
    set_aside_change,
    with_key,
)
from .deeds import Deed
from .exam_marks import (
    Gradebook,
    MarkChange,
    apply_change,
    mark_changes,
    mark_of,
    marks_of,
    result_of,
    score_of,
)
from .exam_records import Exam, ExamAttempt
from .exam_states import AttemptState, ExamState, attempt_state, attempts_left, has_yet_to_finish
from .exams import Effects, Examiner
from .gradebook import Mark, ScoredAttempt
from .learner_progress import ProgressSummary, commonest_slips, knowledge_of, summarise_progress
from .live_quizzes import NeedsConfirming
from .merging import KEEP_ALL, Candidate, MergePlan, merge, record_of
from .name_matching import fits_exactly, line_for_name
from .record_types import (
    ROSTER_ID,
    Bookmark,
    ClassDetails,
    Learner,
    Merge,
    Override,
    PaperMark,
    Upload,
    new_id,
    normalise_code,
)
from .reporting import exam_report, learner_of_file
from .restoring import check_export, has_class, import_class, repair_progress, restore_backup
from .roster_links import learner_for_line, link_change, roster_change, roster_removal
from .school import BACKUP_MINUTES, School
from .school_class import NameTaken, PaperMarkDraft, ProgressLeftBehind, SchoolClass, checked_name
from .table_records import ClassGame, PlayedDeal, Seated, TableRecord, TableSettings
from .teams import TEAM_NAMES, team_scores
from .term_records import Assignment, OwnColumn, TermMark, Weight
from .unmerging import undo_merge, unmerge_change
from .unopened_class import UnopenedClass
