"""Small things that every part needs: errors, argument checks, wording, files and progress bars."""

from .arguments import check_seed, flag, is_list, must_be, one_a_seat, one_of, whole_number
from .data_frames import DataFrame, data_frame
from .drawable import Drawable, Hooks
from .errors import BadugiError
from .files import (
    as_path,
    decode,
    encoding_doubt,
    encoding_of,
    read_file,
    safe_name,
    text_of,
    write_files,
)
from .margins import Z_95, of_mean, of_share
from .optional_imports import needs
from .progress_bar import listener, track
from .words import NUMBERS, ORDINALS, count, listed, sentence
