"""Whose work it is, and where it is kept."""

from .desk import Desk, Seat
from .entries import REMOVED, SIGNED_IN, Entry, now, tidy_name
from .home import Progress, at_desk, current_desk, data_folder
from .records import RECORDS, read_record
from .store import Store
