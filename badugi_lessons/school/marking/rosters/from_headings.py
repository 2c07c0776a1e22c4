"""Works out a roster's layout from headings that we know, such as "Surname" or "E-mail"."""

from dataclasses import replace

from badugi_lessons._util import Sheet

from ..names import unaccented_words
from ..spreadsheets import cell_at
from . import vocabulary
from .layout import NO_HEADINGS, SAMPLE_COLUMNS, TOP_ROWS, Layout, mostly


def layout_from_headings(sheet: Sheet, heading_index: int | None) -> Layout | None:
    """Return the layout that the headings give, or None if none of them is for names.

    `heading_index` is None unless the teacher has said where the headings are. If the headings
    leave a doubt, the layout has no name columns, and says why.
    """
    if heading_index is None:
        heading_index = _find_heading_row(sheet)
    layout = Layout(sheet, heading_index)
    emails = [
        column
        for column in range(len(layout.headings))
        if mostly(map(vocabulary.is_email, layout.sample(column)))
    ]
    layout = replace(layout, id_columns=sorted({*layout.columns_headed("id"), *emails}))

    candidates = {kind: _candidates(layout, kind, emails) for kind in ("first", "last", "name")}
    for columns in candidates.values():
        if conflict := _describe_conflict(layout, columns):
            return replace(layout, why_unclear=conflict)

    name_columns = _choose_name_columns(
        layout,
        first=candidates["first"][:1],
        last=candidates["last"][:1],
        whole=candidates["name"][:1],
    )
    if not name_columns:
        return None
    if len(name_columns) == 1:
        neighbour = _column_with_rest_of_name(layout, name_columns[0])
        if neighbour is not None:
            part, rest = layout.label(name_columns[0]), layout.label(neighbour)
            doubt = f"{part} holds part of each name, and {rest} may hold the rest."
            return replace(layout, why_unclear=doubt)
    return replace(layout, name_columns=name_columns, first_names_first=True)


def _find_heading_row(sheet: Sheet) -> int:
    """Return the index of the row with the most headings that we know, or `NO_HEADINGS`.

    A tie goes to the wider row, because a title such as "Students" is narrower than the table.
    """
    best_index = NO_HEADINGS
    best_known = best_width = 0
    widest_data_row = 0
    data_rows_since_best = 0
    for index, row in enumerate(sheet.rows[:TOP_ROWS]):
        filled = _filled_cells(row)
        known = _known_headings(filled)
        if len(known) == 1 and _is_learners_name(known[0], sheet, index, widest_data_row):
            known = []

        is_better = (len(known), len(filled)) > (best_known, best_width)
        if known and is_better and not any(map(vocabulary.is_email, row)):
            best_index, best_known, best_width = index, len(known), len(filled)
            data_rows_since_best = 0
        elif filled and not vocabulary.is_title(" ".join(row)):
            widest_data_row = max(widest_data_row, len(filled))
            data_rows_since_best += 1

        if data_rows_since_best > 1 and _heads_a_table(sheet, best_index, best_width):
            break  # Any later headings belong to a second table.
    return best_index


def _filled_cells(row: list[str]) -> list[str]:
    return [cell.strip() for cell in row[:SAMPLE_COLUMNS] if cell.strip()]


def _known_headings(cells: list[str]) -> list[str]:
    """Return the cells that are headings, without labels such as the one in "Name:, Mr Fox"."""
    known = [cell for cell in cells if vocabulary.heading_kind(cell)]
    if all(cell.endswith(":") for cell in cells):
        return known
    return [cell for cell in known if not cell.endswith(":")]


def _is_learners_name(heading: str, sheet: Sheet, index: int, widest_row_above: int) -> bool:
    """Return whether the only heading in the row at `index`, such as "Child", is really a name.

    It is if the row is no wider than the learners above, or if it tops a column of surnames.
    """
    if not vocabulary.is_also_a_name(heading):
        return False
    row = sheet.rows[index]
    width = len(_filled_cells(row))
    if width <= widest_row_above:
        return True
    column = [cell.strip() for cell in row].index(heading)
    return width > 1 and _holds_single_words(Layout(sheet, index), column)


def _heads_a_table(sheet: Sheet, index: int, width: int) -> bool:
    """Return whether a row of headings is clearly more than a title."""
    if index == NO_HEADINGS:
        return False
    return width > 1 or vocabulary.is_just_name(sheet.rows[index][0])


def _holds_single_words(layout: Layout, column: int) -> bool:
    return mostly(len(cell.split()) == 1 for cell in layout.sample(column))


def _candidates(layout: Layout, kind: str, emails: list[int]) -> list[int]:
    """Return the columns that may hold one kind of name.

    Preferred names, and columns that are full of IDs, count only if there is nothing else.
    """
    columns = [column for column in layout.columns_headed(kind) if column not in emails]
    columns = _legal_columns(layout, columns) or columns
    without_ids = [
        column for column in columns if not mostly(map(vocabulary.is_id, layout.sample(column)))
    ]
    return without_ids or columns


def _legal_columns(layout: Layout, columns: list[int]) -> list[int]:
    """Return those of the columns that are not headed as preferred names."""
    return [column for column in columns if not vocabulary.is_preferred(layout.headings[column])]


def _describe_conflict(layout: Layout, columns: list[int]) -> str:
    """Say which two columns of one kind hold different names, or return "" if they all agree."""
    for other in columns[1:]:
        first = columns[0]
        if layout.headings[first] == layout.headings[other]:
            differ = mostly(left != right for left, right in _paired_names(layout, first, other))
        else:
            differ = _share_no_words(layout, first, other)
        if differ:
            return f"Columns {first + 1} and {other + 1} are both headed as names, and they differ."
    return ""


def _paired_names(
    layout: Layout, first: int, second: int
) -> list[tuple[tuple[str, ...], tuple[str, ...]]]:
    """Return the words in two columns, for each sampled row that has both filled in."""
    pairs = [(cell_at(row, first), cell_at(row, second)) for row in layout.sample_rows]
    return [
        (unaccented_words(left), unaccented_words(right))
        for left, right in pairs
        if left.strip() and right.strip()
    ]


def _share_no_words(layout: Layout, first: int, second: int) -> bool:
    pairs = _paired_names(layout, first, second)
    return mostly(set(left).isdisjoint(right) for left, right in pairs)


def _choose_name_columns(
    layout: Layout, first: list[int], last: list[int], whole: list[int]
) -> list[int]:
    """Choose between first and last names and whole names. Each list has one column or none."""
    if whole and _is_half_a_name(layout, whole[0], first + last):
        first = first or whole
        last = last or whole
    if not first and not whole:
        first = layout.columns_headed("nickname")[:1]
    if first and last:
        both = first + last
        if not whole or _legal_columns(layout, both) == both:
            return both
    return whole or first or last


def _is_half_a_name(layout: Layout, column: int, halves: list[int]) -> bool:
    """Return whether "Name" heads only half of a name, as in "Vorname, Name" or "Name, Surname".

    `halves` is the columns that are headed as first names or as last names.
    """
    if len(halves) != 1 or not _legal_columns(layout, halves):
        return False
    if not vocabulary.is_just_name(layout.headings[column]):
        return False
    return _share_no_words(layout, column, halves[0])


def _column_with_rest_of_name(layout: Layout, column: int) -> int | None:
    """Beside a column of single names, find one that looks like names but is not headed as such."""
    if len(layout.filled_headings) < 2 or not _holds_single_words(layout, column):
        return None
    headed_as_whole_names = column in layout.columns_headed("name")
    for neighbour in (column - 1, column + 1):
        if not 0 <= neighbour < len(layout.headings):
            continue
        heading = layout.headings[neighbour]
        if heading and (headed_as_whole_names or vocabulary.heading_kind(heading)):
            continue
        cells = layout.sample(neighbour)
        is_varied = 2 * len(set(cells)) > len(layout.sample(column))  # Unlike a class or a group.
        if is_varied and mostly(map(vocabulary.could_be_name, cells)):
            return neighbour
    return None
