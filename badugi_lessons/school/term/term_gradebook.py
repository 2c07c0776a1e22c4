"""Works out the term's marks and totals from a class's records. Every page and file shows these."""

from collections.abc import Sequence
from datetime import datetime
from itertools import chain, count
from typing import NamedTuple

from badugi_lessons.course.progress import now
from badugi_lessons.school.classes import (
    Assignment,
    Exam,
    Examiner,
    ExamState,
    Gradebook,
    Learner,
    OwnColumn,
    SchoolClass,
    TermMark,
    Weight,
    has_yet_to_finish,
    summarise_progress,
)
from badugi_lessons.school.marking import RosterLine

from .assignments import Homework, describe, homework_of

TOTAL_TITLE = "Term total"
_ASSIGNMENT_OUT_OF = 100


class Column(NamedTuple):
    """An exam, a live quiz, an assignment, or a column of the teacher's own."""

    record: Exam | Assignment | OwnColumn
    title: str  # No other column has the same, since Canvas and Moodle find one by it.
    kind: str  # In words, such as "live quiz".
    out_of: float
    weight: float

    @property
    def id(self) -> str:
        return self.record.id


class Cell(NamedTuple):
    """One learner's result in one column."""

    score: float | None = None
    excused: bool = False
    missing: bool = False  # Whether there is no work, although the time for it has passed.
    homework: Homework | None = None  # In an assignment's column.
    is_typed: bool = False  # Whether the teacher typed the score.


class Row(NamedTuple):
    """A learner, or someone on the roster who has not joined and has no mark."""

    name: str
    learner: Learner | None
    line: RosterLine | None
    cells: Sequence[Cell]
    total: float | None  # In per cent. It is None until something counts.


class TermGradebook:
    """The columns, the oldest first, and a row for each person."""

    def __init__(self, examiner: Examiner) -> None:
        self._examiner = examiner
        self._records = records = examiner.school_class
        self._now = now()
        exams = [exam for exam in records.all(Exam) if self._is_in_the_book(exam)]
        self._exam_books = {exam.id: Gradebook(examiner, exam) for exam in exams}
        everything: list[Exam | Assignment | OwnColumn] = [
            *exams,
            *records.all(Assignment),
            *records.all(OwnColumn),
        ]
        self.columns: list[Column] = []
        taken = {TOTAL_TITLE.casefold()}
        for record in sorted(everything, key=self._date_of):
            column = self._column_of(record)
            titles = chain([column.title], (f"{column.title} no. {number}" for number in count(2)))
            title = next(title for title in titles if title.casefold() not in taken)
            taken.add(title.casefold())
            self.columns.append(column._replace(title=title))

    def _is_in_the_book(self, exam: Exam) -> bool:
        state = self._examiner.state(exam)
        is_unused = state is ExamState.DRAFT and not self._records.work_at(exam.id)
        return state is not ExamState.RUNNING and not is_unused

    def _date_of(self, record: Exam | Assignment | OwnColumn) -> datetime:
        if isinstance(record, Exam):
            return record.opens or self._now
        return record.set_at if isinstance(record, Assignment) else record.made

    def _column_of(self, record: Exam | Assignment | OwnColumn) -> Column:
        stored = self._records.find(Weight, record.id)
        weight = stored.weight if stored else 1
        if isinstance(record, Exam):
            question_count = len(self._exam_books[record.id].bank.questions)
            kind = "live quiz" if record.is_live else "exam"
            return Column(record, record.title, kind, question_count, weight)
        if isinstance(record, Assignment):
            return Column(record, describe(record), "assignment", _ASSIGNMENT_OUT_OF, weight)
        return Column(record, record.title, "your own", record.out_of, weight)

    def column(self, column_id: str) -> Column | None:
        return next((column for column in self.columns if column.id == column_id), None)

    def rows(self) -> list[Row]:
        """Return a row for every learner, and for everyone else on the roster, in order of name."""
        records = self._records
        rows = [self.row_of(learner) for learner in records.all(Learner)]
        for line in records.roster.lines if records.roster else []:
            if not records.learner_on_line(line):
                cells = [self._cell(column, None) for column in self.columns]
                rows.append(Row(line.name, None, line, cells, self._total(cells)))
        return sorted(rows, key=lambda row: row.name.casefold())

    def row_of(self, learner: Learner) -> Row:
        cells = [self._cell(column, learner) for column in self.columns]
        name, line = self._records.gradebook_name(learner), self._records.line_of(learner)
        return Row(name, learner, line, cells, self._total(cells))

    def _cell(self, column: Column, learner: Learner | None) -> Cell:
        record = column.record
        if isinstance(record, Assignment):
            return assignment_cell(self._records, record, learner)
        cell = Cell()
        if isinstance(record, Exam):
            cell = self._exam_cell(record, learner.id if learner else "")
        return _with_teachers_entry(cell, self._records, column.id, learner)

    def _exam_cell(self, exam: Exam, learner_id: str) -> Cell:
        mark = self._exam_books[exam.id].mark(learner_id) if learner_id else None
        if mark:
            return Cell(mark.score)
        is_missing = not has_yet_to_finish(self._records, exam, learner_id, self._now)
        is_zero = is_missing and self._records.details.missing_is_zero
        return Cell(0 if is_zero else None, missing=is_missing)

    def _total(self, cells: Sequence[Cell]) -> float | None:
        """Return the weighted mean of a learner's percentages, in the columns that count."""
        earned = possible = 0.0
        for column, cell in zip(self.columns, cells, strict=True):
            if not cell.excused and cell.score is not None:
                earned += column.weight * cell.score / column.out_of
                possible += column.weight
        return round(100 * earned / possible, 1) if possible else None


def assignment_cell(records: SchoolClass, assignment: Assignment, learner: Learner | None) -> Cell:
    """Return a learner's result. It has no score until it is done or due."""
    summary = summarise_progress(records.progress_file(learner)) if learner else None
    homework = homework_of(assignment, summary.deeds if summary else ())
    is_due = assignment.due <= now()
    if summary and summary.problem:
        cell = Cell()
    elif homework.is_done or is_due:
        # Work that was never begun scores 0. Otherwise doing nothing would beat doing half.
        score = round(_ASSIGNMENT_OUT_OF * homework.share_that_counts)
        cell = Cell(score, missing=not homework.share_done, homework=homework)
    else:
        cell = Cell(homework=homework)
    return _with_teachers_entry(cell, records, assignment.id, learner)


def _with_teachers_entry(
    cell: Cell, records: SchoolClass, column_id: str, learner: Learner | None
) -> Cell:
    entered = term_mark_of(records, learner.id, column_id) if learner else None
    if entered and entered.score is not None:
        cell = cell._replace(score=entered.score, missing=False, is_typed=True)
    if entered and entered.excused:
        cell = cell._replace(excused=True, missing=False)
    return cell


def term_mark_of(records: SchoolClass, learner_id: str, column_id: str) -> TermMark | None:
    """Return the latest entry for a learner in a column, or for anyone merged into them."""
    marks = term_marks_of(records, learner_id, column_id)
    return max(marks, key=lambda mark: mark.entered, default=None)


def term_marks_of(records: SchoolClass, learner_id: str, column_id: str) -> list[TermMark]:
    found = [records.find(TermMark, f"{id} {column_id}") for id in records.ids_of(learner_id)]
    return [mark for mark in found if mark]
