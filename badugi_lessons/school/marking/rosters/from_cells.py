"""Works out a roster's layout from what its cells look like, when no heading is one we know."""

import re
from dataclasses import replace
from typing import NamedTuple

from badugi_lessons._util import Sheet

from ..names import tidy
from ..spreadsheets import cell_at, is_blank
from . import vocabulary
from .layout import NO_HEADINGS, SAMPLE_ROWS, Layout, mostly

_LOOKS_LIKE_A_TITLE = re.compile(r"(?i)\d|:$|\b(class|club|group|list|roster)\b")


def layout_from_cells(sheet: Sheet, heading_index: int | None) -> Layout:
    """Return a layout whose names are the one or two columns that hold words.

    `heading_index` is None unless the teacher has said where the headings are.
    """
    top = _first_table_row(sheet)
    layout = Layout(sheet, top if heading_index is None else heading_index)
    samples = _column_samples(layout, top)
    id_columns = [
        column for column, cells in samples.items() if mostly(map(vocabulary.is_id, cells))
    ]
    name_columns = [
        column for column, cells in samples.items() if mostly(map(vocabulary.could_be_name, cells))
    ]
    if len(name_columns) > 2:
        name_columns = []  # The teacher has to choose.
    layout = replace(layout, name_columns=name_columns, id_columns=id_columns)
    if heading_index is None:
        return _judge_first_row(layout)
    return layout


def _first_table_row(sheet: Sheet) -> int:
    """Return the index of the first row that is neither empty nor a title."""
    rows = {index: row for index, row in enumerate(sheet.rows[:SAMPLE_ROWS]) if not is_blank(row)}
    is_table = mostly(map(_has_several_columns, rows.values()))
    for index, row in rows.items():
        stands_alone = is_table and is_blank(row[1:])
        if not stands_alone and not vocabulary.is_title(row[0]):
            return index
    return 0


def _column_samples(layout: Layout, top: int) -> dict[int, list[str]]:
    """Return a sample of each filled column. With nothing below it, the row at `top` is used."""
    samples = {column: layout.sample(column) for column in range(layout.width)}
    if any(samples.values()):
        return {column: cells for column, cells in samples.items() if cells}
    return {column: [cell] for column, cell in enumerate(layout.sheet.rows[top]) if cell.strip()}


def _judge_first_row(layout: Layout) -> Layout:
    """Decide whether the row that is taken for headings is that, is a learner, or is in doubt."""
    first_row = layout.sheet.rows[layout.heading_index]
    without_headings = replace(layout, heading_index=NO_HEADINGS)

    # A learner's row has IDs in the columns of IDs, and a row of headings does not.
    id_cells = [cell_at(first_row, column) for column in layout.id_columns]
    id_cells = [cell for cell in id_cells if cell.strip()]
    if id_cells:
        return without_headings if all(map(vocabulary.is_id, id_cells)) else layout

    # "Lee, Ana" is a name, but "Nimi;Luokka" may be a name or may be headings.
    if _has_several_columns(first_row) and all(map(vocabulary.could_be_name, first_row[:2])):
        return replace(layout, headings_in_doubt=True)

    # So may a first line that is unlike the rest.
    later_rows = layout.sheet.rows[layout.heading_index + 1 : SAMPLE_ROWS]
    first_shape = _shape(first_row)
    if mostly(_shape(row) != first_shape for row in later_rows if not is_blank(row)):
        return replace(layout, headings_in_doubt=True)
    return without_headings


def _has_several_columns(row: list[str]) -> bool:
    """Return whether a row has more than one real cell. "Lee, Ana" has one, split at its comma."""
    return any(cell and not cell.startswith(" ") for cell in row[1:])


class _Shape(NamedTuple):
    """What a line of a list looks like. The names in one list tend to look alike."""

    is_numbered: bool
    has_several_words: bool
    last_word_is_lower_case: bool
    looks_like_a_title: bool


def _shape(row: list[str]) -> _Shape:
    line = tidy(" ".join(row))
    name = vocabulary.without_numbering(line)
    last_word = name.rpartition(" ")[2]
    return _Shape(
        is_numbered=name != line,
        has_several_words=" " in name,
        last_word_is_lower_case=last_word[:1].islower(),
        looks_like_a_title=bool(_LOOKS_LIKE_A_TITLE.search(name)),
    )
