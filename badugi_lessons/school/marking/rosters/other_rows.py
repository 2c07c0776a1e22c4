"""Finds the rows of a roster that are not learners, from where they are and not what they say."""

import re
from itertools import groupby, takewhile

from ..spreadsheets import cell_at, is_blank
from . import vocabulary
from .layout import SAMPLE_COLUMNS, SAMPLE_ROWS, Layout, mostly

_Row = list[str]


def rows_about_assignments(layout: Layout) -> list[int]:
    """Return the indexes of Google Classroom's rows of dates and points, in any language.

    They come straight under the headings, with a label in place of a name and no address.
    """
    if len(layout.name_columns) < 2:
        return []
    labelled = list(takewhile(lambda row: _has_only_a_label(layout, row), layout.sample_rows))
    learners = [row for row in layout.sample_rows[len(labelled) :] if not is_blank(row)]
    if len(labelled) < 2 or not mostly(map(_has_an_address, learners)):
        return []
    return [layout.heading_index + number for number in range(1, len(labelled) + 1)]


def _has_only_a_label(layout: Layout, row: _Row) -> bool:
    label_column, other_column = sorted(layout.name_columns)
    has_more = any(cell_at(row, at).strip() for at in (other_column, *layout.columns_headed("id")))
    return bool(cell_at(row, label_column).strip()) and not has_more and not _has_an_address(row)


def _has_an_address(row: _Row) -> bool:
    return any(map(vocabulary.is_email, row[:SAMPLE_COLUMNS]))


def rows_of_other_tables(layout: Layout) -> list[int]:
    """Return the indexes of the rows in any later table that has other headings than the roster.

    A table begins after a blank row. One that repeats the roster's headings is more of the roster.
    """
    blocks = _blocks(layout)
    if not layout.has_headings or not blocks:
        return []
    rows = layout.sheet.rows
    learners = [rows[index] for index in blocks[0][:SAMPLE_ROWS]]
    indexes = []
    is_other_table = False
    for block in blocks[1:]:
        top = [rows[index] for index in block[:3]]  # A title, the headings, and a row under them.
        if any(_repeats_the_headings(layout, row) for row in top[:2]):
            is_other_table = False
        elif _begins_a_table(layout, top, learners):
            is_other_table = True
        if is_other_table:
            indexes += block
    return indexes


def _blocks(layout: Layout) -> list[list[int]]:
    """Return the indexes of the rows under the headings, in the groups that blank rows divide."""
    rows = layout.sheet.rows
    runs = groupby(range(layout.heading_index + 1, len(rows)), lambda index: is_blank(rows[index]))
    return [list(indexes) for is_gap, indexes in runs if not is_gap]


def _repeats_the_headings(layout: Layout, row: _Row) -> bool:
    """Return whether a row has the roster's own headings, or ones that mean the same."""
    pairs = [(cell_at(row, at).strip(), heading) for at, heading in enumerate(layout.headings)]
    if not all(pairs[column][0] for column in layout.name_columns if column < len(pairs)):
        return False
    return all(_meaning(cell) == _meaning(heading) for cell, heading in pairs if cell and heading)


def _meaning(heading: str) -> str:
    return vocabulary.heading_kind(heading) or heading.casefold()


def _begins_a_table(layout: Layout, top: list[_Row], learners: list[_Row]) -> bool:
    """Return whether the first rows after a gap have headings, perhaps under a title."""
    if vocabulary.is_staff_heading(next(cell for cell in top[0] if cell.strip())):
        return True
    if _count_filled(top[0]) == 1:
        top = top[1:]
    if len(top) < 2 or _count_filled(top[0]) < 2:
        return False
    first, second = top[:2]
    if not all(_shape(cell) in ("", "words") for cell in first):
        return False
    usual = {cell for learner in learners for cell in learner}  # Such as the role "Student".
    unusual = [cell for cell in first if cell not in usual and not vocabulary.is_also_a_name(cell)]
    if any(vocabulary.heading_kind(cell) and cell not in second for cell in unusual):
        return True
    columns = [column for column, cell in enumerate(first[:SAMPLE_COLUMNS]) if cell.strip()]
    return any(_is_unlike(layout, column, second, learners) for column in columns)


def _is_unlike(layout: Layout, column: int, row: _Row, learners: list[_Row]) -> bool:
    """Return whether a row has another sort of thing in a column than any learner has."""
    shape = _shape(cell_at(row, column))
    shapes = {_shape(cell_at(learner, column)) for learner in learners}
    if not cell_at(layout.headings, column):  # Words here may be the second half of "Lee, Ana".
        return shape not in ("", "words")
    return bool(shape) and "" not in shapes and shape not in shapes


def _shape(cell: str) -> str:
    """Return what sort of thing a cell holds, or "" if it is empty."""
    text = cell.strip()
    if "@" in text:
        return "address"
    if re.search(r"\d", text):
        return "words and figures" if " " in text else "figures"
    return "words" if text else ""


def _count_filled(row: _Row) -> int:
    return sum(bool(cell.strip()) for cell in row[:SAMPLE_COLUMNS])
