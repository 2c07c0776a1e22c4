"""Reads a spreadsheet that has one question to a row."""

from collections.abc import Iterator, Sequence
from itertools import chain

from badugi_lessons._util import Sheet

from .found import FoundOption, FoundQuestion, Unusable
from .keys import NUMBER, key_position, readings_of
from .layouts import Layout, Row, find_layout, has_headings

_MIN_CLEAR_KEYS = 2  # It takes this many keys of one kind to show how a sheet gives its keys.
_TRUE_AND_FALSE = ("True", "False")


def read_csv(readings: Sequence[Sheet]) -> Iterator[FoundQuestion] | None:
    """Return the questions in a text that has been split at each delimiter, or None if it has none.

    It raises `Unusable` if there are questions but it is not clear how to read them.
    """
    for sheet in sorted(readings, key=has_headings, reverse=True):
        if layout := find_layout(sheet):
            if sheet.has_unclosed_quote:
                row = len(sheet.rows)
                raise Unusable(f'Row {row} opens a quotation mark (") that is never closed.')
            return _questions(layout, place="row")
    return None


def read_workbook(sheets: Sequence[Sheet]) -> Iterator[FoundQuestion] | None:
    """Return the questions on all the sheets that have any, or None if no sheet has.

    It raises `Unusable` if a sheet has questions but it is not clear how to read them.
    """
    layouts = {}
    for sheet in sheets:
        try:
            if layout := find_layout(sheet):
                layouts[sheet.title] = layout
        except Unusable as reason:
            raise Unusable(f"On the sheet “{sheet.title:.40}”: {reason}") from None
    if not layouts:
        return None
    return chain.from_iterable(
        _questions(layout, place=f"sheet “{title:.40}”, row" if len(sheets) > 1 else "row")
        for title, layout in layouts.items()
    )


def _questions(layout: Layout, place: str) -> Iterator[FoundQuestion]:
    usual_way = NUMBER if layout.keys_are_numbers else _usual_way(layout)
    counts_from_zero = any(
        layout.key_in(row) == "0" and "0" not in layout.options_in(row) for row in layout.rows
    )
    for row in layout.rows:
        question = FoundQuestion(
            f"{place} {row.number}",
            text=row.cell(layout.question),
            name=row.cell(layout.name),
            explanation=row.cell(layout.explanation),
            topic=row.cell(layout.topic),
        )
        try:
            if row.cell(layout.picture).startswith("http"):
                raise Unusable("It has a picture, and a quiz here shows only text.")
            question.options = _options(layout, row, usual_way, counts_from_zero)
        except Unusable as reason:
            question.problem = str(reason)
        yield question


def _usual_way(layout: Layout) -> str:
    """Return the way in which every key with only one reading names its option, or ""."""
    readings = [readings_of(layout.key_in(row), layout.options_in(row)) for row in layout.rows]
    clear_ways = [way for reading in readings if len(reading) == 1 for way in reading]
    if len(clear_ways) >= _MIN_CLEAR_KEYS and len(set(clear_ways)) == 1:
        return clear_ways[0]
    return ""


def _options(layout: Layout, row: Row, usual_way: str, counts_from_zero: bool) -> list[FoundOption]:
    key = layout.key_in(row)
    texts = layout.options_in(row)
    if layout.key_is_an_option:
        wrong = [FoundOption(text) for text in texts if text]
        return [FoundOption(key, correct=True), *wrong] if key else wrong
    if not any(texts) and key.capitalize() in _TRUE_AND_FALSE:
        texts = list(_TRUE_AND_FALSE)
    if not any(texts):
        raise Unusable("It has no options to choose from.")
    if counts_from_zero and key.isdigit():
        raise Unusable(
            "One of the sheet's keys is 0, so its options may be counted from 0 or from 1. "
            "Give the keys as letters."
        )
    right = key_position(key, texts, usual_way)
    return [FoundOption(text, position == right) for position, text in enumerate(texts) if text]
