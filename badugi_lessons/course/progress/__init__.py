"""Learners' saved work: who is signed in, what they have done, and the file that holds it."""

from .database import DamagedFileError, UnusableFileError, salvage, whole_copy
from .edited_code import CODE, EditedCell, edited_cells, marked_as_imported, save_edit
from .entries import (
    DRAFT,
    EARLIEST_TIME,
    NOBODY,
    REMOVED,
    SIGNED_IN,
    Entry,
    is_far_ahead,
    now,
    tidy_name,
)
from .learner_progress import Progress, current_workspace, data_folder, using_workspace
from .observer import Observer
from .play_records import (
    DEAL_ENTRY,
    FROM_A_HISTORY,
    OTHER_DEAL_ENTRY,
    JudgedDeal,
    JudgedDecision,
    Stretch,
)
from .serialization import RECORD_CONVERTER, read_record
from .store import Store
from .workspace import CurrentLearner, Workspace
