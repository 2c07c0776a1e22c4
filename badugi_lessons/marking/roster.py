"""A class list: a teacher's own, or a gradebook exported from Canvas or Moodle."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Literal, NamedTuple

from .._util import BadugiError
from . import names
from .sheets import LARGEST_SHEET, Sheet, readings

_WHO = "(student|pupil|learner|participant|candidate|child)s?"
# What a heading means, once its case, accents, spaces and punctuation have gone.
_HEADINGS = {
    "first": f"({_WHO}|legal|preferred)?(first|given|fore|christian)(names?)?|vorname|prenom"
    "|nombres?|voornaam|nome|imie",
    "last": f"({_WHO}|legal|preferred)?(last|family|sur)(names?)?|nachname|familienname"
    "|nom(defamille)?|apellidos?|achternaam|cognome|sobrenome|apelido|nazwisko",
    "name": f"({_WHO})?(full|sortable|display)?names?|(nameof)?{_WHO}|naam|eleves?|alumnos?"
    "|schuler(in)?|nomcomplet|nombrecompleto|last(name)?first(name)?|namelastfirst",
    "id": f"({_WHO}|sis|sisuser|user)?(id|idnumber)|{_WHO}(no|number)|(sis)?login(id)?|username"
    f"|({_WHO})?e?mail.*|adressede?(courriel|email)|(direccionde)?correo.*|idnummer",
}
_EMAIL = re.compile(r"[^@\s]+@[^@\s]+\.\w+")
_NOT_A_PUPIL = re.compile(
    r"points possible|test student|(class |grand )?(totals?|average|mean)\b[\d :]*"
    r"|(class|form|year|grade|group|period) \d.*|#.*|[ -/:-@`]*"
)
_CANVAS_ONLY = {"section", "sis user id", "sis login id"}
_TITLE_ROWS = 30  # The most rows that may come before the headings.


@dataclass(frozen=True)
class Pupil:
    name: str  # As the roster has it; when two share a name, with something to tell them apart.
    row: int  # Counted from 0 in the roster's sheet.
    ids: tuple[str, ...] = ()  # Numbers, logins and email addresses.


class _Layout(NamedTuple):
    header: int  # The row of the headings, or -1.
    names: Sequence[int]  # One column, or the first name's and then the last name's.
    ids: Sequence[int]
    lms: Literal["canvas", "moodle"] | None = None


class Roster:
    """Who is in the class, and which of them a name might mean."""

    def __init__(self, content: bytes, file: str = "The roster") -> None:
        self.path: Path | None = None
        try:
            self.sheet, layout = _understood(list(readings(content)))
        except BadugiError as error:
            raise BadugiError(f"{file} cannot be used as a roster. {error}") from None
        self.header, self.lms = layout.header, layout.lms
        entries = list(_entries(self.sheet, layout))
        if not entries:
            raise BadugiError(f"{file} has headings but no learners. Add a row for each learner.")
        self.pupils: list[Pupil] = []
        self._index: dict[Hashable, list[Pupil]] = defaultdict(list)
        namesakes = Counter(names.exact(entry.name) for entry in entries)
        owners = Counter(one for entry in entries for one in set(entry.ids))
        for entry in entries:
            pupil = entry
            if namesakes[names.exact(entry.name)] > 1:
                own = next((one for one in entry.ids if owners[one] == 1), f"row {entry.row + 1}")
                pupil = Pupil(f"{entry.name} ({own})", entry.row, entry.ids)
            self.pupils.append(pupil)
            keys = {key for name in (entry.name, pupil.name) for ks in _keys(name) for key in ks}
            keys |= {("id", one.casefold()) for one in pupil.ids}
            for key in keys | {("word", word) for word in names.plain(entry.name)}:
                self._index[key].append(pupil)

    @classmethod
    def load(cls, path: Path) -> "Roster":
        try:
            with path.expanduser().open("rb") as file:
                roster = cls(file.read(LARGEST_SHEET + 1), str(path))
        except OSError as error:
            raise BadugiError(f"The roster {path} cannot be opened: {error.strerror}.") from None
        roster.path = path.expanduser()
        return roster

    def matches(self, typed: str) -> list[Pupil]:
        """The pupils with this name, number or address. The closest way of matching decides."""
        for keys in _keys(typed):
            if found := {pupil for key in keys for pupil in self._index.get(key, ())}:
                return sorted(found, key=lambda pupil: pupil.row)
        return []

    def containing(self, typed: str) -> list[Pupil]:
        """The pupils whose names hold every word of this one, and perhaps a middle name."""
        words = set(names.plain(typed))
        fewest = min((self._index.get(("word", word), []) for word in words), key=len, default=[])
        return [pupil for pupil in fewest if words <= set(names.plain(pupil.name))]

    def resembling(self, typed: str) -> list[Pupil]:
        """A few pupils whom a mistyped name might mean: suggestions, never a match."""
        words = names.plain(typed)
        groups = [self._index.get(("word", word), ()) for word in words]
        near = [pupil for group in groups for pupil in group[:20]] or self.pupils[:40]
        spelt = {" ".join(names.plain(pupil.name)): pupil for pupil in near}
        return [spelt[one] for one in get_close_matches(" ".join(words), spelt, 3, 0.75)]


def _keys(name: str) -> list[list[Hashable]]:
    """Ways to look a name up, from the strictest to the loosest."""
    return [
        [("id", names.tidy(name).casefold())],
        [("exact", names.exact(name))],
        [("plain", names.plain(name))],
        [("loose", spelling) for spelling in names.loose(name)],
    ]


def _understood(sheets: list[Sheet]) -> tuple[Sheet, _Layout]:
    for way in (_by_headings, _by_addresses, _bare_list):
        found = [(sheet, layout) for sheet in sheets if (layout := way(sheet.rows))]
        if found:
            sheet, layout = max(found, key=lambda pair: len(pair[1].names) + len(pair[1].ids))
            if sheet.unclosed:
                row = len(sheet.rows)
                raise BadugiError(f'Row {row} opens a quotation mark (") and does not close it.')
            return sheet, layout
    if not any(cell.strip() for sheet in sheets for row in sheet.rows for cell in row):
        raise BadugiError("It is empty.")
    raise BadugiError(
        'Give its column of names the heading "Name", or use "First name" and "Last name".'
    )


def _meaning(heading: str) -> str | None:
    bare = re.sub("[^a-z]", "", "".join(names.plain(heading[:80].replace(",", " "))))
    return next((kind for kind, forms in _HEADINGS.items() if re.fullmatch(forms, bare)), None)


def _by_headings(rows: list[list[str]]) -> _Layout | None:
    """The row that is most like headings. A title such as "Students" has fewer cells."""
    best, most = None, (0, 0)
    for number, row in enumerate(rows[:_TITLE_ROWS]):
        columns = defaultdict(list)
        for at, heading in enumerate(row):
            if not re.search(r"\d", heading):  # "Student 1" is a pupil.
                columns[_meaning(heading)].append(at)
        first, last, whole = (columns[kind][:1] for kind in ("first", "last", "name"))
        if first and last:
            named = first + last
        elif whole and (first or last) and _is_just_name(row[whole[0]]):
            named = first + whole if first else whole + last  # "Vorname, Name"; "Name, Surname".
        else:
            named = whole or first or last
        likeness = (len(named) + len(columns["id"]), sum(bool(cell.strip()) for cell in row))
        if named and likeness >= most:
            if best and likeness == most and likeness != (1, 1):
                continue  # The same headings again, as on a second page.
            headings = {names.tidy(cell).casefold() for cell in row}
            addresses = [at for at in _address_columns(rows[number + 1 :]) if at not in named]
            lms: Literal["canvas", "moodle"] | None = None
            if {"student", "id"} <= headings and headings & _CANVAS_ONLY:
                lms = "canvas"
            elif len(named) == 2 and columns["id"] and len(headings) > 3:
                lms = "moodle"
            best, most = _Layout(number, named, sorted({*columns["id"], *addresses}), lms), likeness
    return best


def _is_just_name(heading: str) -> bool:
    return names.plain(heading) in {("name",), ("naam",)}


def _address_columns(rows: list[list[str]]) -> list[int]:
    cells = (pair for row in rows[:_TITLE_ROWS] for pair in enumerate(row))
    return sorted({at for at, cell in cells if _EMAIL.fullmatch(cell.strip()[:320])})


def _by_addresses(rows: list[list[str]]) -> _Layout | None:
    """Moodle in any language: two columns of names, a number, and later an email address."""
    for number, row in enumerate(rows[:_TITLE_ROWS]):
        if addresses := _address_columns([row]):
            above = [at for at in range(number) if any(rows[at])]
            if above and addresses[0] > 2 and len(rows[above[-1]]) >= len(row):
                return _Layout(above[-1], [0, 1], [2, *addresses], "moodle")
            break
    return None


def _bare_list(rows: list[list[str]]) -> _Layout | None:
    """No headings: a name on each line, perhaps in two parts, perhaps with numbers or addresses."""
    columns = defaultdict(list)
    for row in rows:
        for at, cell in enumerate(row):
            if re.search(r"[;\t|]|,.*,", cell):  # The file is split in some other way.
                return None
            if cell.strip():
                columns[at].append(bool(re.fullmatch(r"[^\s,]*[\d@][^\s,]*", cell.strip()[:320])))
    ids = [at for at, coded in sorted(columns.items()) if 2 * sum(coded) > len(coded)]
    named = sorted(columns.keys() - ids)
    return _Layout(-1, named, ids) if len(named) in (1, 2) else None


def _entries(sheet: Sheet, layout: _Layout) -> Iterator[Pupil]:
    headings = sheet.rows[layout.header] if layout.header >= 0 else []
    alone = sum(bool(cell.strip()) for cell in headings) == 1  # So a comma is part of a name.
    gap = " " if headings and not alone else ", "
    seen = set()
    for number, row in enumerate(sheet.rows):
        if number <= layout.header or row == headings:
            continue
        cells = defaultdict(str, enumerate(row))
        ids = tuple(filter(None, (names.tidy(cells[at]) for at in layout.ids)))
        parts = (names.tidy(cells[at]) for at in (range(len(row)) if alone else layout.names))
        name = gap.join(filter(None, parts)) or next((one for one in ids if "@" in one), "")
        label = "#" if name.startswith("#") else " ".join(names.exact(name))
        if not _NOT_A_PUPIL.fullmatch(label) and not (ids and (name, ids) in seen):
            seen.add((name, ids))
            yield Pupil(name, number, ids)
