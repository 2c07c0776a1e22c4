"""The teacher's changes to the term's gradebook: columns, weights, marks and excusals."""

import re
from dataclasses import replace

from badugi_lessons._util import BadugiError
from badugi_lessons.course.progress import now, tidy_name
from badugi_lessons.school.classes import (
    Assignment,
    Examiner,
    Learner,
    OwnColumn,
    SchoolClass,
    TermMark,
    Weight,
    new_id,
)

from .term_gradebook import Column, TermGradebook, term_mark_of, term_marks_of

MAX_NUMBER = 1000  # For a weight, and for what a column is out of.


def read_number(typed: str, what: str, most: float = MAX_NUMBER) -> float:
    """Return a number that a teacher typed, with a point or a comma before any decimals.

    >>> read_number(" 7,5 ", "A mark")
    7.5
    """
    match = re.fullmatch(r"[0-9]{1,9}([.,][0-9]{1,2})?", typed.strip())
    number = float(match[0].replace(",", ".")) if match else None
    if number is None or number > most:
        raise BadugiError(f"{what} is a number from 0 to {most:g}, not {typed!r:.20}.")
    return number


def add_column(records: SchoolClass, typed_title: str, out_of: float) -> OwnColumn:
    title = tidy_name(typed_title)
    if not title:
        raise BadugiError("Give the column a name first.")
    if not out_of:
        raise BadugiError("A column has to be out of more than 0.")
    column = OwnColumn(new_id(), title, out_of, made=now())
    records.save(column, announce=False)
    return column


def delete_column(records: SchoolClass, column: Assignment | OwnColumn) -> None:
    """Delete an assignment or an own column, with what the teacher has entered in it."""
    with records.lock:
        records.save(delete=[column, *records.entered_in(column.id)])


def set_weight(records: SchoolClass, column: Column, weight: float) -> None:
    records.save(Weight(column.id, weight), announce=False)


def enter_mark(records: SchoolClass, column: Column, learner: Learner, score: float | None) -> None:
    """Give a learner a score in a column or, with None, take the teacher's score away."""
    _change(records, column, learner, score=score, excused=False)


def excuse(records: SchoolClass, column: Column, learner: Learner, *, is_excused: bool) -> None:
    """Leave a column out of a learner's total, or put it back. Their score in it is kept."""
    _change(records, column, learner, excused=is_excused)


def _change(records: SchoolClass, column: Column, learner: Learner, **changes: object) -> None:
    """Save a learner's entry. Someone who is only on the roster becomes a learner with it."""
    with records.lock:
        records.get(type(column.record), column.id)
        old = term_mark_of(records, learner.id, column.id)
        mark = TermMark(f"{learner.id} {column.id}", learner.id, column.id, entered=now())
        if old:
            mark = replace(mark, score=old.score, excused=old.excused)
        mark = replace(mark, **changes)  # type: ignore[arg-type]
        if mark.score is None and not mark.excused:
            # An empty entry is not kept, or it could hide a real one after a merge.
            records.save(delete=term_marks_of(records, learner.id, column.id))
            return
        newcomer = [] if records.find(Learner, learner.id) else [learner]
        records.check_room_for(len(newcomer))
        records.save(*newcomer, mark)


def clashing_entries(examiner: Examiner, one: Learner, other: Learner) -> list[str]:
    """Describe each column in which the teacher has entered different things for two learners."""
    clashes = []
    for column in TermGradebook(examiner).columns:
        first, second = (
            term_mark_of(examiner.school_class, learner.id, column.id) for learner in (one, other)
        )
        if first and second and _in_words(first) != _in_words(second):
            clashes.append(
                f"In {column.title}, {one.name} {_in_words(first)} "
                f"and {other.name} {_in_words(second)}."
            )
    return clashes


def _in_words(mark: TermMark) -> str:
    return "is excused" if mark.excused else f"has {mark.score:g}"
