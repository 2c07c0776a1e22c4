"""A whole term: assignments, and one gradebook with every mark."""

from .assignments import (
    MAX_COUNT,
    Homework,
    assignments_of,
    change_assignment,
    describe,
    set_assignment,
)
from .exporting import TermFiles, term_files
from .marks import (
    add_column,
    clashing_entries,
    delete_column,
    enter_mark,
    excuse,
    read_number,
    set_weight,
)
from .term_gradebook import Cell, Column, Row, TermGradebook, assignment_cell
