"""Checks that an entry from outside is one that the course could have saved."""

import json
import math
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from badugi_lessons._util import BadugiError
from badugi_lessons.course.progress import (
    CODE,
    DEAL_ENTRY,
    EARLIEST_TIME,
    OTHER_DEAL_ENTRY,
    REMOVED,
    SIGNED_IN,
    EditedCell,
    Entry,
    Progress,
    is_far_ahead,
    read_record,
)

from .attempt import OPENING_ENTRY, STEP_PREFIX, Attempt
from .knowledge import EXERCISE_ENTRY, PRACTICE_ENTRY, Answer
from .validation import MAX_TEXT_LENGTH

_MAX_LABEL_LENGTH = 200  # For an entry's id, and for its kind.
_MAX_DEPTH = 20
_MAX_NUMBER = 2**53  # JSON cannot carry a larger whole number exactly.
_MAX_COUNT = 1_000_000  # For a drill's level, and for the number of an attempt.
_JOURNAL_PREFIX = "coach-"


@dataclass
class _ExerciseAnswer:
    bank: str
    id: str
    correct: bool
    option: str = ""


@dataclass
class _QuizAnswer:
    question: str
    option: str


@dataclass
class _Draft:
    id: str
    text: str


def check_entry(entry: Entry) -> None:
    """Raise an error that says what is wrong with an entry, if anything is.

    An entry of a kind or a format that the course does not know needs only to be sound JSON.
    """
    for label in (entry.id, entry.kind):
        if not isinstance(label, str) or not label.isprintable() or len(label) > _MAX_LABEL_LENGTH:
            raise BadugiError("Its id or its kind is not a short line of text.")
    if entry.kind in (SIGNED_IN, REMOVED):
        raise BadugiError(f"An entry of the kind '{entry.kind}' is not a learner's work.")
    _check_time(read_record(entry.at, datetime))
    fields = entry.fields
    if not fields and entry.data != json.dumps({}):
        raise BadugiError("Its data cannot be read.")
    _check_values(fields, depth=0)
    _check_shape(entry, fields)


def _check_time(time: datetime) -> None:
    if time < EARLIEST_TIME:
        raise BadugiError(f"It is dated in the year {time.year}, which is impossible.")
    if is_far_ahead(time):
        raise BadugiError(
            f"It is dated in the year {time.year}, which is in the future. "
            "If a computer's clock is wrong, put it right and export the file again."
        )


def _check_values(value: object, depth: int) -> None:
    if depth > _MAX_DEPTH:
        raise BadugiError("Its data is nested too deeply.")
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            _check_values(item, depth + 1)
    elif isinstance(value, int | float) and (abs(value) > _MAX_NUMBER or math.isnan(value)):
        raise BadugiError("It holds an impossible number.")


def _check_shape(entry: Entry, fields: dict[str, Any]) -> None:
    if entry.kind == PRACTICE_ENTRY:
        _check_practice(read_record(fields, Answer))
    elif entry.kind == EXERCISE_ENTRY:
        read_record(fields, _ExerciseAnswer)
    elif entry.kind == OPENING_ENTRY:
        _check_opening(Attempt.restore(entry, Progress("")))
    elif entry.kind.startswith(STEP_PREFIX) and fields.get("finished") is not True:
        read_record(fields, _QuizAnswer)
    elif entry.kind == CODE:
        read_record(fields, EditedCell)
    elif entry.kind == "draft" and not _is_of_a_later_format(fields):
        read_record(fields, _Draft)
    elif entry.kind.startswith(_JOURNAL_PREFIX) and not _is_of_a_later_format(fields):
        _check_journal(entry.kind, fields)


def _is_of_a_later_format(fields: dict[str, Any]) -> bool:
    version = fields.get("format")
    return isinstance(version, int) and version > 1


def _check_practice(answer: Answer) -> None:
    if not 0 <= answer.level < _MAX_COUNT:
        raise BadugiError("Its 'level' is impossible.")
    if max(map(len, (answer.item, answer.topic, answer.misconception))) > MAX_TEXT_LENGTH:
        raise BadugiError(f"It has a text of over {MAX_TEXT_LENGTH:,} characters.")


def _check_opening(attempt: Attempt) -> None:
    _check_time(attempt.started)
    if not 0 <= attempt.number < _MAX_COUNT:
        raise BadugiError("Its 'number' is impossible.")


def _check_journal(kind: str, fields: dict[str, Any]) -> None:
    # The journal loads the coach, which a lesson with only a quiz should not have to wait for.
    from badugi_lessons.course import journal

    if kind in (DEAL_ENTRY, OTHER_DEAL_ENTRY):
        read_record(fields, journal.DealResult)
    elif kind == journal.MISTAKE_ENTRY:
        read_record(fields, journal.Mistake)
    elif kind == journal.PUT_RIGHT_ENTRY and not isinstance(fields.get("key"), str):
        raise BadugiError("Its 'key' is missing or garbled.")
