"""Shows the teacher how their roster was read, and lets them correct it."""

from dataclasses import dataclass

from badugi_lessons._util import (
    capitalise_first,
    check_encoding,
    detect_encoding,
    encoding_choices,
    is_unicode,
)
from badugi_lessons.course.render.controls import button, menu
from badugi_lessons.course.render.markup import (
    Content,
    bold,
    details,
    note,
    row,
    small,
    stack,
    text,
)
from badugi_lessons.course.render.styles import WRAP
from badugi_lessons.school.marking import SYSTEMS, TOP_ROWS, Columns, Layout, Roster, UnclearRoster

_MAX_COLUMNS_IN_MENU = 40


@dataclass(frozen=True)
class UploadedRoster:
    """A roster's file, the teacher's corrections, and the result of reading the one by the other.

    Every control that it draws has the act "layout". A panel passes the value to `corrected`.
    """

    name: str
    content: bytes
    columns: Columns
    layout: Layout
    roster: Roster | None  # It is None if the teacher has yet to say where the names are.

    @classmethod
    def read(cls, name: str, content: bytes, columns: Columns) -> "UploadedRoster":
        try:
            roster = Roster(content, name, columns)
        except UnclearRoster as error:
            return cls(name, content, columns, error.layout, roster=None)
        return cls(name, content, columns, roster.layout, roster)

    def corrected(self, choice: str) -> "UploadedRoster":
        """Read the file again after a choice in one of the menus, such as "first 2"."""
        setting, _, value = choice.partition(" ")
        if setting in ("first", "last"):
            numbers = _name_column_numbers(self.layout) | {setting: value}
            distinct = dict.fromkeys(numbers.values())
            columns = self.columns._replace(names=[int(number) for number in distinct if number])
        elif setting == "id":
            columns = self.columns._replace(ids=[int(value)] if value else [])
        elif setting == "row":
            columns = self.columns._replace(heading_row=int(value))
        elif setting == "encoding":
            columns = self.columns._replace(encoding=value)
        else:
            columns = self.columns._replace(system=value)
        return self.read(self.name, self.content, columns)

    def draw(self, roster: Roster | None) -> Content:
        """Draw what was read, and the menus that correct it.

        `roster` is this one as marking left it, since a hand-in can settle a doubt about a row.
        """
        if roster:
            summary = self._draw_summary(roster)
            menus = self._draw_menus(roster.layout)
        else:
            summary = note(f"{self.name}: {self.layout.why_unclear} Choose it below.", tone="warn")
            menus = self._draw_menus(self.layout)
        unfolded = not roster or bool(self.columns.names)
        return stack(
            stack(summary, gap=4),
            row(self._draw_encoding_menu()),
            details("Correct the columns", menus, unfolded=unfolded),
            gap=4,
            style=WRAP,
        )

    def _draw_summary(self, roster: Roster) -> Content:
        learners, *remarks = roster.summary()
        parts = [
            text(bold(f"✓ {self.name}"), " has ", learners, announce=True),
            small(" ".join(remarks)),
        ]
        if roster.doubt:
            index = roster.layout.heading_index
            question = f"Is row {index + 1}, “{_row_start(self.layout, index)}”, "
            is_headings = button("Headings", "layout", f"row {index + 1}")
            is_learner = button("A learner", "layout", "row 0")
            parts.append(note(question + "headings or a learner?", tone="warn"))
            parts.append(row(is_headings, is_learner))
        return parts

    def _draw_encoding_menu(self) -> Content:
        """Draw a menu of encodings, unless the file leaves no doubt about its own."""
        is_workbook = bool(self.layout.sheet.title)
        if is_workbook or is_unicode(detect_encoding(self.content)):
            return None
        encoding = check_encoding(self.layout.sheet.encoding)
        return _menu("Encoding", "encoding", encoding_choices(encoding), encoding)

    def _draw_menus(self, layout: Layout) -> Content:
        rows = {"0": "There are none"}
        for index in range(min(TOP_ROWS, len(layout.sheet.rows))):
            if start := _row_start(layout, index):
                rows[str(index + 1)] = f"Row {index + 1}: {start}"
        columns = self._column_choices(layout)
        numbers = _name_column_numbers(layout)
        id_number = layout.id_columns[0] + 1 if layout.id_columns else ""
        systems = {system: capitalise_first(system) for system in SYSTEMS} | {"none": "Neither"}
        return row(
            _menu("Headings", "row", rows, layout.heading_index + 1),
            _menu("Name, or first name", "first", {"": "Choose…", **columns}, numbers["first"]),
            _menu("Last name", "last", {"": "No column of its own", **columns}, numbers["last"]),
            _menu("ID or email", "id", {"": "None", **columns}, id_number),
            _menu("Canvas or Moodle", "system", systems, layout.lms or "none"),
            gap=12,
        )

    def _column_choices(self, layout: Layout) -> dict[str, str]:
        """Return a caption for each column's number: its heading, and the first learner's cell."""
        first_row = self.roster.lines[0].row if self.roster else layout.heading_index + 1
        examples = layout.sheet.rows[first_row] if first_row < len(layout.sheet.rows) else []
        choices = {}
        for column in range(min(_MAX_COLUMNS_IN_MENU, layout.width)):
            example = examples[column] if column < len(examples) else ""
            choices[str(column + 1)] = f"{layout.label(column)}: {example:.16}".rstrip(": ")
        return choices


def _menu(label: str, setting: str, options: dict[str, str], selected: object) -> Content:
    """Draw a menu whose values begin with the setting's name, as `corrected` expects."""
    choices = {f"{setting} {value}": caption for value, caption in options.items()}
    return menu(label, "layout", choices, f"{setting} {selected}")


def _name_column_numbers(layout: Layout) -> dict[str, str]:
    """Return the numbers from 1 of the "first" and "last" name columns, with "" for none."""
    numbers = {"first": "", "last": ""}
    for setting, column in zip(("first", "last"), layout.name_columns, strict=False):
        numbers[setting] = str(column + 1)
    return numbers


def _row_start(layout: Layout, index: int) -> str:
    """Return enough of a row for the teacher to recognise it."""
    cells = [cell.strip() for cell in layout.sheet.rows[index] if cell.strip()]
    return f"{', '.join(cells):.24}"
