"""The records of assignments and of the term's gradebook. `school/term/` changes them.

Each record's `KIND` and field names are in teachers' files, so they must never change there.
"""

from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar


@dataclass(frozen=True)
class Assignment:
    """Work that every learner is to have done by some time."""

    KIND: ClassVar[str] = "assignment"

    id: str
    set_at: datetime  # Only puzzles, drills and deals since then count. A lesson counts whenever.
    due: datetime
    lessons: tuple[str, ...] = ()  # The `bank` of each.
    puzzles: int = 0
    drills: int = 0
    deals: int = 0
    counts_late_work: bool = False


@dataclass(frozen=True)
class OwnColumn:
    """A column of the gradebook that the teacher fills in, such as for a project."""

    KIND: ClassVar[str] = "column"

    id: str
    title: str
    out_of: float
    made: datetime


@dataclass(frozen=True)
class Weight:
    """How much one column counts toward the total. With no such record, its weight is 1."""

    KIND: ClassVar[str] = "weight"

    id: str  # That of the exam, live quiz, assignment or own column.
    weight: float


@dataclass(frozen=True)
class TermMark:
    """What the teacher has said about one learner in one column."""

    KIND: ClassVar[str] = "term mark"

    id: str  # The learner's id and the column's, with a space between.
    learner_id: str
    column_id: str
    entered: datetime
    score: float | None = None  # For an own column, or in place of an assignment's own result.
    excused: bool = False
