"""Works out where a roster's names are, and which system it came from. Doubts are kept."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from badugi_lessons._util import BadugiError, is_list, listed, must_be, whole_number

from . import names, roster_headings as words
from .spreadsheets import Sheet, readings

SYSTEMS = ("canvas", "moodle", "none")
TITLE_ROWS = 30  # The most rows that may come before the headings.
_MOODLE_ITEM = re.compile(r".*\(real\)|(assignment|quiz): .+|course total.*")
_MOODLE_TIME = re.compile(r"(1\d|20)\d{8}|[12][.,]\d+E\+0?9")  # Excel may shorten it.


class Columns(NamedTuple):
    """A teacher's word on how to read a roster. Whatever is left out is worked out.

    A column is given by its heading, or by its number from 1.
    """

    names: Sequence[str | int] = ()  # The whole name's; or the first name's, then the last name's.
    ids: Sequence[str | int] | None = None
    heading_row: int | None = None  # Counted from 1. With no headings, 0.
    system: str | None = None  # "canvas", "moodle" or "none".


@dataclass(frozen=True)
class Layout:
    sheet: Sheet
    header: int = -1  # The row of the headings, or -1.
    names: Sequence[int] = ()  # One column, or two. None, if that is not clear.
    ids: Sequence[int] = ()
    lms: str | None = None
    sure: bool = True  # Whether the row that is taken for headings cannot be a pupil.
    why: str = "No heading says which column holds the names."  # If there are no `names`.
    ordered: bool = False  # Whether the first of two columns is known to hold first names.
    unread: Sequence[str] = ()  # A workbook's other sheets.

    @cached_property
    def headings(self) -> list[str]:
        return list(map(names.tidy, self.sheet.rows[self.header])) if self.header >= 0 else []

    @property
    def width(self) -> int:
        return max(map(len, self.sheet.rows))

    def cells(self, at: int) -> list[str]:
        """What is filled in at the top of a column, below the headings."""
        rows = self.sheet.rows[self.header + 1 :][:200]
        return [cell for row in rows if (cell := "".join(row[at : at + 1]).strip())]

    def label(self, at: int) -> str:
        heading = "".join(self.headings[at : at + 1])
        return f"“{heading:.40}”" if heading else f"column {at + 1}"

    def columns(self, kind: str) -> list[int]:
        return [at for at, heading in enumerate(self.headings) if words.meaning(heading) == kind]


def lay_out(content: bytes, told: Columns) -> Layout:
    sheets = [one for one in readings(content) if any("".join(row).strip() for row in one.rows)]
    if not sheets:
        raise BadugiError("It is empty.")
    for given in (told.names, () if told.ids is None else told.ids):
        must_be(is_list(given), given, "Columns", 'a list of headings or numbers, such as ["Name"]')
    header = told.heading_row
    if header is not None:
        header = whole_number(header, "The heading row", 0, max(len(s.rows) for s in sheets)) - 1
        sheets = [sheet for sheet in sheets if header < len(sheet.rows)]
    guesses = [_by_headings(sheet, header) or _by_cells(sheet, header) for sheet in sheets]
    wanted = {_key(column) for column in told.names}
    layout = max(guesses, key=lambda guess: _fit(guess, wanted))
    if layout.sheet.unclosed:
        row = len(layout.sheet.rows)
        raise BadugiError(f'Row {row} opens a quotation mark (") and does not close it.')
    if len(told.names) > 2:
        raise BadugiError("Names are in one column, or in two: first names, then last names.")
    if told.system not in (None, *SYSTEMS):
        raise BadugiError(f"The system is {listed(SYSTEMS, 'or')}, not {told.system!r:.40}.")
    if wanted & set(map(_key, layout.headings)):
        layout = replace(layout, sure=True)
    lms = told.system or _system(layout)
    if lms in SYSTEMS[:2] and layout.header < 0:
        raise BadugiError("A gradebook has a row of headings. Say which row that is.")
    if lms == "moodle" and len(layout.names) < 2 and not layout.columns("name"):
        layout = replace(layout, names=[0, 1])
    if lms == "canvas" and "id" not in map(_key, layout.headings):
        raise BadugiError('A Canvas gradebook has a column "ID". Export it again.')
    named = _found(layout, told.names) or layout.names
    ids = layout.ids if told.ids is None else _found(layout, told.ids)
    return replace(
        layout,
        names=named,
        ordered=bool(layout.ordered or told.names or lms == "moodle"),
        ids=[at for at in ids if at not in named],
        lms=None if lms == "none" else lms,
        unread=[sheet.title for sheet in sheets if sheet.title != layout.sheet.title],
    )


def _key(column: object) -> str:
    return names.tidy(str(column)).casefold()


def _fit(guess: Layout, wanted: set[str]) -> tuple[int, ...]:
    """How likely it is that this is the right sheet, split in the right way."""
    cells = [cell for row in guess.sheet.rows[:TITLE_ROWS] for cell in row]
    unsplit = sum(bool(re.search(r"[;\t|]|,.*,", cell[:500])) for cell in cells)
    known = sum(words.meaning(heading) is not None for heading in guess.headings[:50])
    if guess.sheet.title:  # The sheet that was open comes first, and is kept if it has headings.
        known, unsplit = min(known, 1), 0
    return len(wanted & set(map(_key, guess.headings))), known, -unsplit, bool(guess.names)


def _found(layout: Layout, columns: Iterable[str | int]) -> list[int]:
    keys = list(map(_key, layout.headings))
    known = {str(at + 1): at for at in range(layout.width)}
    known |= {key: at for at, key in enumerate(keys) if keys.count(key) == 1}
    for column in columns:
        if _key(column) not in known:
            have = listed(map(layout.label, range(min(12, layout.width))))
            fault = "more than one" if _key(column) in keys else "no"
            raise BadugiError(
                f"It has {fault} column {column!r:.40}. Its first columns are {have}."
            )
    return [one - 1 if isinstance(one, int) else known[_key(one)] for one in columns]


def _mostly(marks: Iterable[bool]) -> bool:
    return sum(1 if mark else -1 for mark in marks) > 0


def _heading_row(rows: list[list[str]]) -> int:
    """The first row that is most like headings, or -1. A title such as "Students" is narrower."""
    best, most, widest, pupils = -1, (0, 0), 0, 0
    for number, row in enumerate(rows[:TITLE_ROWS]):
        filled = [cell.strip() for cell in row[:50] if cell.strip()]
        known = [cell for cell in filled if words.meaning(cell)]
        if not all(cell.endswith(":") for cell in filled):  # As in "Name:, Mr Fox".
            known = [cell for cell in known if not cell.endswith(":")]
        if len(known) == 1 and words.is_also_a_name(known[0]):
            at = [cell.strip() for cell in row].index(known[0])
            surnames = filled[1:] and _mostly(map(_one_word, Layout(Sheet(rows), number).cells(at)))
            known = [] if len(filled) <= widest or surnames else known
        if known and not any(map(words.is_address, row)) and (len(known), len(filled)) > most:
            best, most, pupils = number, (len(known), len(filled)), 0
        elif filled and not words.is_title(" ".join(row)):
            widest, pupils = max(widest, len(filled)), pupils + 1
        if pupils > 1 and best >= 0 and (most[1] > 1 or words.is_just_name(rows[best][0])):
            break  # Any later headings belong to a second table.
    return best


def _one_word(cell: str) -> bool:
    return len(cell.split()) == 1


def _by_headings(sheet: Sheet, header: int | None) -> Layout | None:
    layout = Layout(sheet, _heading_row(sheet.rows) if header is None else header)
    headings = layout.headings
    addresses = [
        at for at in range(len(headings)) if _mostly(map(words.is_address, layout.cells(at)))
    ]
    layout = replace(layout, ids=sorted({*layout.columns("id"), *addresses}))
    chosen = []
    for kind in ("first", "last", "name"):
        found = [at for at in layout.columns(kind) if at not in addresses]
        found = [at for at in found if not words.is_preferred(headings[at])] or found
        found = [at for at in found if not _mostly(map(words.is_code, layout.cells(at)))] or found
        for other in found[1:]:
            if _differ(layout, found[0], other, at_all=headings[found[0]] == headings[other]):
                both = f"Columns {found[0] + 1} and {other + 1}"
                return replace(layout, why=f"{both} are both headed as names, and they differ.")
        chosen.append(found[:1])
    first, last, whole = chosen
    half = [at for at in first + last if not words.is_preferred(headings[at])]
    halves = whole and words.is_just_name(headings[whole[0]]) and len(first + last) == 1
    if halves and half and _differ(layout, whole[0], half[0]):  # "Vorname, Name"; "Name, Surname".
        first, last = first or whole, last or whole
    first = first or (layout.columns("nickname")[:1] if not whole else [])
    legal = not any(words.is_preferred(headings[at]) for at in first + last)
    named = first + last if first and last and (legal or not whole) else whole or first or last
    if len(named) == 1 and (half_at := _other_half(layout, named[0])) is not None:
        part, rest = layout.label(named[0]), layout.label(half_at)
        return replace(layout, why=f"{part} holds part of each name, and {rest} may hold the rest.")
    return replace(layout, names=named, ordered=True) if named else None


def _other_half(layout: Layout, at: int) -> int | None:
    """Beside single names, a column of words under a heading that we do not know."""
    if sum(map(bool, layout.headings)) < 2 or not _mostly(map(_one_word, layout.cells(at))):
        return None
    whole = at in layout.columns("name")
    for other, heading in list(enumerate(layout.headings))[max(0, at - 1) : at + 2]:
        cells = layout.cells(other)
        varied = 2 * len(set(cells)) > len(layout.cells(at)) and _mostly(map(words.is_word, cells))
        if other != at and varied and not (heading and (whole or words.meaning(heading))):
            return other
    return None


def _differ(layout: Layout, one: int, other: int, at_all: bool = False) -> bool:
    rows = (row for row in layout.sheet.rows[layout.header + 1 :][:200] if row[max(one, other) :])
    pairs = [(row[one], row[other]) for row in rows if row[one].strip() and row[other].strip()]
    if at_all:
        return _mostly(names.plain(a) != names.plain(b) for a, b in pairs)
    return _mostly(set(names.plain(a)).isdisjoint(names.plain(b)) for a, b in pairs)


def _by_cells(sheet: Sheet, header: int | None) -> Layout:
    """With no heading that we know, names are the one or two columns that hold words."""
    rows = {number: row for number, row in enumerate(sheet.rows[:200]) if "".join(row).strip()}
    in_table = _mostly(map(_in_columns, rows.values()))
    titles = {n for n, row in rows.items() if in_table and not "".join(row[1:]).strip()}
    top = next((n for n in rows if n not in titles and not words.is_title(rows[n][0])), 0)
    below = Layout(sheet, top if header is None else header)
    cells = {at: filled for at in range(below.width) if (filled := below.cells(at))}
    cells = cells or {at: [cell] for at, cell in enumerate(sheet.rows[top]) if cell.strip()}
    ids = [at for at in cells if _mostly(map(words.is_code, cells[at]))]
    named = [at for at in cells if _mostly(map(words.is_word, cells[at]))]
    layout = replace(below, names=named if len(named) <= 2 else (), ids=ids)
    if header is not None:
        return layout
    first = defaultdict(str, enumerate(sheet.rows[top]))
    if codes := [words.is_code(first[at]) for at in ids if first[at].strip()]:
        return replace(layout, header=-1) if all(codes) else layout
    # "Lee, Ana" is a name, but "Nimi;Luokka" may be either. So may a first line unlike the rest.
    in_columns = _in_columns(sheet.rows[top]) and all(map(words.is_word, sheet.rows[top][:2]))
    shape = _shape(sheet.rows[top])
    odd = _mostly(shape != _shape(row) for number, row in rows.items() if number > top)
    return replace(layout, sure=False) if in_columns or odd else replace(layout, header=-1)


def _in_columns(row: list[str]) -> bool:
    return any(cell and not cell.startswith(" ") for cell in row[1:])


def _shape(row: list[str]) -> tuple[bool, ...]:
    line = names.tidy(" ".join(row))
    name = words.unnumbered(line)
    title = re.search(r"(?i)\d|:$|\b(class|club|group|list|roster)\b", name)
    return line == name, " " in name, name.rpartition(" ")[2][:1].islower(), bool(title)


def _system(layout: Layout) -> str | None:
    """Only what that system alone writes counts: a teacher's own list has names and IDs too."""
    keys = [names.wide(_key(heading)) for heading in layout.headings]
    if "id" in keys and layout.names:
        cells = {_key(cell) for row in layout.sheet.rows[:200] for cell in row[:20]}
        shortest = layout.headings[:3] == ["Student", "ID", "Section"]  # With no right to SIS data.
        if shortest or cells & {"points possible", "sis user id", "sis login id"}:
            return "canvas"
    times = set(layout.cells(len(keys) - 1)) if len(keys) > 3 else set()
    stamped = len(times) == 1 and bool(_MOODLE_TIME.fullmatch(times.pop()))
    stamped = stamped and len(keys) - 1 not in layout.columns("id")
    # In any language, an item such as "Aufgabe: Title (Punktwert)" has a total that ends alike.
    endings = [key.rpartition("(")[2] for key in keys]
    typed = any(":" in k and k[-1] == ")" and endings.count(k.rpartition("(")[2]) > 1 for k in keys)
    items = typed or any(map(_MOODLE_ITEM.fullmatch, keys[2:]))
    whole = layout.names and set(layout.names) <= set(layout.columns("name"))
    return "moodle" if not whole and layout.ids and (stamped or items) else None
