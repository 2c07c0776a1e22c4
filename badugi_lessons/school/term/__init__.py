"""A whole term: assignments, and one gradebook with every mark."""

from .assignments import (
    MAX_COUNT,
    Homework,
    assignments_of,
    describe,
    move_due_time,
    set_assignment,
)
from .exporting import TermFiles, term_files
from .marks import add_column, delete_column, enter_mark, excuse, read_number, set_weight
from .term_gradebook import Cell, Column, Row, TermGradebook, assignment_cell
