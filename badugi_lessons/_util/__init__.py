"""Small things that every part needs: errors, argument checks, wording, files and progress bars."""

from .arguments import (
    check_argument,
    check_seat_names,
    check_seed,
    choose_by_name,
    is_list,
    true_or_false,
    whole_number,
)
from .bounded_parsing import OverLimit, ParseError, parse_json, parse_toml
from .data_frames import DataFrame, data_frame
from .drawable import Drawable, Hooks
from .encodings import (
    ENCODINGS,
    check_encoding,
    decode_as,
    decode_text,
    detect_encoding,
    encoding_choices,
    encoding_warning,
    is_unicode,
)
from .errors import BadugiError
from .file_kinds import (
    HAND_HISTORY,
    NOTEBOOK,
    WORKBOOK,
    FileKind,
    kind_of_binary_file,
    kind_of_text_file,
)
from .files import as_path, read_file, safe_file_name, write_files
from .long_work import Job, WorkStopped, job_runner, run_brief_job, run_long_job
from .margins import Z_95, margin_of_mean, margin_of_share
from .optional_imports import import_optional
from .progress_bar import progress_callback, with_progress_bar
from .sheets import MAX_SHEET_BYTES, Sheet, possible_sheets
from .words import NUMBER_WORDS, ORDINALS, capitalise_first, join_words, pluralise
