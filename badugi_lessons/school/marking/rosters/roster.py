"""A class list: a teacher's own, or a gradebook exported from Canvas or Moodle."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from copy import copy
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path

from badugi_lessons._util import (
    MAX_SHEET_BYTES,
    BadugiError,
    capitalise_first,
    encoding_warning,
    join_words,
    pluralise,
)

from ..names import loose_spellings, name_in_words, tidy, unaccented_words
from .detection import detect_layout
from .layout import NO_HEADINGS, Columns, Layout
from .rows import RosterLine, RowReader, bare_id

# How much the summary shows.
_MAX_NAMES_SHOWN = 4
_MAX_ID_COLUMNS_SHOWN = 4
_MAX_ROWS_SHOWN = 10
_MAX_CELLS_SHOWN = 8

# A mistyped name is compared with only a few others, so that a large roster stays quick.
_MAX_COMPARED_PER_WORD = 20
_MAX_COMPARED_WITH_NO_WORD = 40


class UnclearRoster(BadugiError):
    """The file is a table, but the teacher has to say where its names are."""

    def __init__(self, file: str, layout: Layout) -> None:
        super().__init__(
            f'{file} is not clear. {layout.why_unclear} Give one column the heading "Name", or say '
            "which it is: in the notebook's menus, or with --name-column."
        )
        self.layout = layout


class Roster:
    """The people in a class, with a look-up by name, number or email address.

    >>> roster = Roster(b"Last name,First name,ID\\nLee,Ana,101\\nIto,Ben,102")
    >>> [line.name for line in roster.matches("LEE, ana") + roster.matches("102")]
    ['Ana Lee', 'Ben Ito']
    """

    def __init__(
        self, content: bytes, file: str = "The roster", columns: Columns | None = None
    ) -> None:
        self.path: Path | None = None
        try:
            layout = detect_layout(content, columns or Columns())
        except BadugiError as error:
            raise BadugiError(f"{file} cannot be used as a roster. {error}") from None
        if not layout.name_columns:
            raise UnclearRoster(file, layout)
        self._read(layout)
        if not self.lines and layout.headings_in_doubt:  # The only row must be a learner.
            self._read_without_headings()
        if not self.lines:
            raise BadugiError(f"{file} has headings but no learners. Add a row for each learner.")

    @classmethod
    def load(cls, path: Path, columns: Columns | None = None) -> "Roster":
        """Read a roster from a file."""
        try:
            with path.open("rb") as file:
                roster = cls(file.read(MAX_SHEET_BYTES + 1), str(path), columns)
        except OSError as error:
            raise BadugiError(f"The roster {path} cannot be opened: {error.strerror}.") from None
        roster.path = path
        return roster

    def _read(self, layout: Layout) -> None:
        reader = RowReader(layout)
        self.layout = layout
        self.lms = layout.lms
        self.left_out = reader.left_out
        self.lines = _with_distinct_names(reader.lines)
        self._index: dict[Hashable, list[RosterLine]] = defaultdict(list)
        for original, line in zip(reader.lines, self.lines, strict=True):
            for key in _index_keys(line, original.name):
                self._index[key].append(line)

    def _read_without_headings(self) -> None:
        self._read(replace(self.layout, heading_index=NO_HEADINGS, headings_in_doubt=False))

    def settled_by(self, typed_names: Iterable[str]) -> "Roster":
        """Return the roster with a doubtful first row as a learner, if one of the names fits it."""
        if not self.layout.headings_in_doubt:
            return self
        alternative = copy(self)
        alternative._read_without_headings()
        for name in typed_names:
            lines = alternative.matches(name) or alternative.containing(name)
            if any(line.row == self.layout.heading_index for line in lines):
                return alternative
        return self

    def matches(self, typed: str) -> list[RosterLine]:
        """Return the lines with this name or ID. The strictest way that finds any decides."""
        for keys in _lookup_keys(typed):
            lines = {line for key in keys for line in self._index.get(key, ())}
            if lines:
                return sorted(lines, key=lambda line: line.row)
        return []

    def containing(self, typed: str) -> list[RosterLine]:
        """Return the lines whose names have every word of this one, and perhaps more."""
        words = set(unaccented_words(typed))
        candidates = min(map(self._lines_with_word, words), key=len, default=[])
        return [
            line
            for line in candidates
            if any(words <= set(unaccented_words(name)) for name in (line.name, *line.other_names))
        ]

    def resembling(self, typed: str) -> list[RosterLine]:
        """Return a few lines that a mistyped name might mean. They are only suggestions."""
        words = unaccented_words(typed)
        candidates = [
            line for word in words for line in self._lines_with_word(word)[:_MAX_COMPARED_PER_WORD]
        ]
        if not candidates:
            candidates = self.lines[:_MAX_COMPARED_WITH_NO_WORD]
        by_spelling = {" ".join(unaccented_words(line.name)): line for line in candidates}
        closest = get_close_matches(" ".join(words), by_spelling, n=3, cutoff=0.75)
        return [by_spelling[spelling] for spelling in closest]

    def _lines_with_word(self, word: str) -> list[RosterLine]:
        return self._index.get(("word", word), [])

    @property
    def doubt(self) -> str:
        """What the teacher has yet to settle about the first row, or "" if nothing."""
        if not self.layout.headings_in_doubt:
            return ""
        return (
            f"{self._describe_row(self.layout.heading_index)}, may be headings or a learner. It is "
            "left out unless a hand-in has that name. Say which row has the headings: in the "
            "notebook, or with --heading-row (0 for none)."
        )

    def summary(self) -> list[str]:
        """Return a few lines that say what was read, for the teacher to check."""
        layout = self.layout
        warning = encoding_warning(layout.sheet.encoding)
        summary = [
            self._describe_learners(accents_first=bool(warning)),
            self._describe_columns(),
            f"It is a {capitalise_first(self.lms)} gradebook."
            if self.lms
            else "It is a plain class list.",
        ]
        if warning:
            summary.append(warning)
        if layout.unread_sheets:
            unread = join_words(layout.unread_sheets)
            summary.append(f"Only the sheet “{layout.sheet.title}” was read, not {unread}.")
        if self.left_out:
            summary.append(self._describe_left_out())
        return summary

    def _describe_learners(self, accents_first: bool) -> str:
        """Give the number of learners and a few names. Accented ones reveal a wrong encoding."""
        names = [line.name for line in self.lines]
        if accents_first:
            names.sort(key=str.isascii)
        examples = [f"{name:.60}" for name in names[:_MAX_NAMES_SHOWN]]
        if len(names) > _MAX_NAMES_SHOWN:
            examples.append("…")
        return f"{pluralise(len(names), 'learner')}: {'; '.join(examples)}"

    def _describe_columns(self) -> str:
        layout = self.layout
        text = f"Names come from {join_words(map(layout.label, layout.name_columns))}"
        if layout.id_columns:
            labels = map(layout.label, layout.id_columns[:_MAX_ID_COLUMNS_SHOWN])
            text += f", and IDs from {join_words(labels)}"
        return f"{text}." if layout.has_headings else f"{text}. There are no headings."

    def _describe_left_out(self) -> str:
        reasons = [f"{self._describe_row(row)}: {reason}." for row, reason in self.left_out.items()]
        text = f"Left out: {' '.join(reasons[:_MAX_ROWS_SHOWN])}"
        if len(reasons) > _MAX_ROWS_SHOWN:
            text += f" And {pluralise(len(reasons) - _MAX_ROWS_SHOWN, 'more row')}."
        return text

    def _describe_row(self, index: int) -> str:
        cells = [tidy(cell) for cell in self.layout.sheet.rows[index][:_MAX_CELLS_SHOWN]]
        text = ", ".join(cell for cell in cells if cell)
        return f"Row {index + 1}, “{text:.40}”"


def _with_distinct_names(lines: list[RosterLine]) -> list[RosterLine]:
    """Add an ID of their own, or else a row number, to the names of people who share a name."""
    name_counts = Counter(name_in_words(line.name) for line in lines)
    id_counts = Counter(identifier for line in lines for identifier in set(line.ids))
    distinct = []
    for line in lines:
        if name_counts[name_in_words(line.name)] > 1:
            own_ids = [identifier for identifier in line.ids if id_counts[identifier] == 1]
            label = own_ids[0] if own_ids else f"row {line.row + 1}"
            line = replace(line, name=f"{line.name} ({label})")
        distinct.append(line)
    return distinct


def _lookup_keys(name: str) -> list[list[Hashable]]:
    """Return the keys to look a name up by, in groups from the strictest to the loosest."""
    return [
        [("id", bare_id(tidy(name)).casefold())],
        [("exact", name_in_words(name))],
        [("unaccented", unaccented_words(name))],
        [("loose", spelling) for spelling in loose_spellings(name)],
    ]


def _index_keys(line: RosterLine, original_name: str) -> set[Hashable]:
    """Return every key that leads to a line. `original_name` is its name with nothing added."""
    forms = {original_name, *line.other_names}
    keys: set[Hashable] = {("id", identifier.casefold()) for identifier in line.ids}
    for name in forms | {line.name}:
        for group in _lookup_keys(name):
            keys.update(group)
    for name in forms:
        keys.update(("word", word) for word in unaccented_words(name))
    return keys
