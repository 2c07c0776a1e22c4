"""Whose work it is, and where it is kept."""

from .learner import SIGNED_IN, Progress, data_of, now, tidy_name, time_of
from .store import Entry
