"""Reads questions that were written for other programs: GIFT, Aiken and spreadsheets.

Each reader turns its file into `FoundQuestion`s. `assemble` makes a bank of those that can be used,
and says why each of the others cannot.
"""

from .aiken import is_surely_aiken, looks_like_aiken, read_aiken
from .found import FoundQuestion, Unusable, assemble
from .gift import looks_like_gift, read_gift
from .layouts import has_headings, looks_like_roster, looks_like_table
from .spreadsheet import read_csv, read_workbook
