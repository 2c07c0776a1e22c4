"""A class list: a teacher's own, or a gradebook exported from Canvas or Moodle."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from copy import copy
from dataclasses import dataclass, replace
from difflib import get_close_matches
from itertools import product
from pathlib import Path

from badugi_lessons._util import BadugiError, count, encoding_doubt, listed, sentence

from . import names, roster_headings
from .roster_layout import Columns, Layout, lay_out
from .spreadsheets import LARGEST_SHEET

# Some reasons why a row is left out.
NO_NAME, POINTS, TEST_STUDENT = "no name", "the points", "a test account"
_NOBODY = {"points possible": POINTS, "test student": TEST_STUDENT}


@dataclass(frozen=True)
class RosterLine:
    name: str  # As the roster has it; when two share a name, with something to tell them apart.
    row: int  # Counted from 0 in the roster's sheet.
    ids: tuple[str, ...] = ()  # Numbers, logins and email addresses.
    also: tuple[str, ...] = ()  # Other forms of the name, such as a preferred one.


class UnclearRoster(BadugiError):
    """The file is a table, but the teacher has to say where its names are."""

    def __init__(self, file: str, layout: Layout) -> None:
        super().__init__(
            f'{file} is not clear. {layout.why} Give one column the heading "Name", or say which '
            "it is: in the notebook's menus, or with --name-column."
        )
        self.layout = layout


class Roster:
    """Who is in the class, and which of them a name might mean."""

    def __init__(
        self, content: bytes, file: str = "The roster", columns: Columns | None = None
    ) -> None:
        self.path: Path | None = None
        try:
            layout = lay_out(content, columns or Columns())
        except BadugiError as error:
            raise BadugiError(f"{file} cannot be used as a roster. {error}") from None
        if not layout.names:
            raise UnclearRoster(file, layout)
        self._read(layout)
        if not self.pupils and not layout.sure:  # A single row, with no heading that we know.
            self._read(replace(layout, header=-1, sure=True))
        if not self.pupils:
            raise BadugiError(f"{file} has headings but no learners. Add a row for each learner.")

    def _read(self, layout: Layout) -> None:
        self.layout, self.lms = layout, layout.lms
        self.left_out: dict[int, str] = {}  # Why, for each row that is not empty.
        entries = list(_entries(layout, self.left_out))
        self.pupils: list[RosterLine] = []
        self._index: dict[Hashable, list[RosterLine]] = defaultdict(list)
        namesakes = Counter(names.exact(entry.name) for entry in entries)
        owners = Counter(one for entry in entries for one in set(entry.ids))
        for entry in entries:
            pupil = entry
            if namesakes[names.exact(entry.name)] > 1:
                own = next((one for one in entry.ids if owners[one] == 1), f"row {entry.row + 1}")
                pupil = replace(entry, name=f"{entry.name} ({own})")
            self.pupils.append(pupil)
            forms = {entry.name, *entry.also}
            keys = {key for name in {pupil.name, *forms} for ks in _keys(name) for key in ks}
            keys |= {("id", one.casefold()) for one in pupil.ids}
            for key in keys | {("word", word) for name in forms for word in names.plain(name)}:
                self._index[key].append(pupil)

    @classmethod
    def load(cls, path: Path, columns: Columns | None = None) -> "Roster":
        try:
            with path.open("rb") as file:
                roster = cls(file.read(LARGEST_SHEET + 1), str(path), columns)
        except OSError as error:
            raise BadugiError(f"The roster {path} cannot be opened: {error.strerror}.") from None
        roster.path = path
        return roster

    def knowing(self, typed: Iterable[str]) -> "Roster":
        """A first row that might be headings is a pupil if a hand-in has that name."""
        if self.layout.sure:
            return self
        other = copy(self)
        other._read(replace(self.layout, header=-1, sure=True))
        rows = {one.row for name in typed for one in other.matches(name) or other.containing(name)}
        return other if self.layout.header in rows else self

    @property
    def doubt(self) -> str:
        """What the teacher has yet to settle, if anything."""
        if self.layout.sure:
            return ""
        return (
            f"{self._row(self.layout.header)}, may be headings or a learner. It is left out unless "
            "a hand-in has that name. Say which row has the headings: in the notebook, or with "
            "--heading-row (0 for none)."
        )

    def summary(self) -> list[str]:
        """What was read, for the teacher to check."""
        layout, legacy = self.layout, encoding_doubt(self.layout.sheet.encoding)
        shown = sorted(self.pupils, key=lambda pupil: bool(legacy) and pupil.name.isascii())[:4]
        first = "; ".join(f"{pupil.name:.60}" for pupil in shown) + "; …" * (len(self.pupils) > 4)
        ids = f", and IDs from {listed(map(layout.label, layout.ids[:4]))}" if layout.ids else ""
        left = [f"{self._row(number)}: {why}." for number, why in self.left_out.items()]
        lines = [
            f"{count(len(self.pupils), 'learner')}: {first}",
            f"Names come from {listed(map(layout.label, layout.names))}{ids}."
            + " There are no headings." * (layout.header < 0),
            f"It is a {sentence(self.lms)} gradebook." if self.lms else "It is a plain class list.",
            legacy,
            f"Only the sheet “{layout.sheet.title}” was read, not {listed(layout.unread)}."
            * bool(layout.unread),
            f"Left out: {' '.join(left[:10])}" * bool(left)
            + f" And {count(len(left) - 10, 'more row')}." * (len(left) > 10),
        ]
        return list(filter(None, lines))

    def _row(self, number: int) -> str:
        cells = filter(None, map(names.tidy, self.layout.sheet.rows[number][:8]))
        return f"Row {number + 1}, “{', '.join(cells):.40}”"

    def matches(self, typed: str) -> list[RosterLine]:
        """The pupils with this name, number or address. The closest way of matching decides."""
        for keys in _keys(typed):
            if found := {pupil for key in keys for pupil in self._index.get(key, ())}:
                return sorted(found, key=lambda pupil: pupil.row)
        return []

    def containing(self, typed: str) -> list[RosterLine]:
        """The pupils whose names hold every word of this one, and perhaps a middle name."""
        words = set(names.plain(typed))
        fewest = min((self._index.get(("word", word), []) for word in words), key=len, default=[])
        return [
            pupil
            for pupil in fewest
            if any(words <= set(names.plain(name)) for name in (pupil.name, *pupil.also))
        ]

    def resembling(self, typed: str) -> list[RosterLine]:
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


def _entries(layout: Layout, left_out: dict[int, str]) -> Iterator[RosterLine]:
    heads = layout.headings
    kinds = {kind: layout.columns(kind) for kind in ("first", "middle", "last", "name", "nickname")}
    alone = sum(map(bool, heads)) == 1 and len(layout.names) == 1  # So a comma is part of a name.
    gap = " " if layout.ordered and not alone else ", "
    seen: dict[object, int] = {}
    for number, row in enumerate(layout.sheet.rows):
        cells = defaultdict(str, enumerate(map(names.unwrapped, row)))
        if number == layout.header or not any(re.search(r"\w", cell) for cell in cells.values()):
            continue
        ids = tuple(filter(None, (cells[at] for at in layout.ids)))
        split = alone and (len(heads) == 1 or " " not in roster_headings.unnumbered(cells[0]))
        parts = [cells[at] for at in (range(len(row)) if split else layout.names)]
        own = roster_headings.unnumbered(gap.join(filter(None, parts)))
        also = _forms(own, {kind: [cells[at] for at in ats] for kind, ats in kinds.items()})
        also += [one for one in ids if " " in one]  # GitHub Classroom's identifier is a name.
        name = next(filter(None, [own * all(parts), *also, own, *ids]), "")
        filled = list(filter(None, cells.values()))
        why = _NOBODY.get(" ".join(names.exact(name)), "")
        if number < layout.header:
            why = "above the headings"
        elif filled == list(filter(None, heads)) or _are_headings(parts):
            why = "headings"
        elif not name:
            why = NO_NAME
        elif roster_headings.is_title(name) and not any(map(roster_headings.is_address, ids)):
            why = "a title or a total"
        elif layout.lms == "canvas" and not (ids or seen) and _is_points(row):
            why = POINTS
        elif ids and seen.setdefault((name, ids), number) != number:
            why = f"the same as row {seen[name, ids] + 1}"
        if why:
            left_out[number] = why
        else:
            yield RosterLine(name, number, ids, tuple(dict.fromkeys(also)))


def _is_points(row: list[str]) -> bool:
    """Canvas indents "Points Possible", and has "(read only)" under each total."""
    return row[0].startswith("  ") or any(re.fullmatch(r"\(\D+\)", cell) for cell in row)


def _are_headings(cells: list[str]) -> bool:
    return all(
        roster_headings.meaning(cell) and not roster_headings.is_also_a_name(cell) for cell in cells
    )


def _forms(name: str, cells: dict[str, list[str]]) -> list[str]:
    """Each way to put a row's names together: legal or preferred, with a middle name or not."""
    firsts, middles, lasts, wholes, nicknames = ([*filter(None, some)] for some in cells.values())
    surname = name.partition(",")[0] if "," in name else name.partition(" ")[2]
    lasts = lasts or [surname, surname.rpartition(" ")[2]] * bool(surname)
    pairs = product(firsts + nicknames, ["", *middles], lasts)
    joined = [" ".join(filter(None, parts)) for parts in pairs if parts[-1] not in parts[0].split()]
    return [*wholes, *joined, *(one for one in nicknames if " " in one or not name)]
