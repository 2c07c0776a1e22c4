"""Shows the teacher how their roster was read, and lets them correct it."""

from dataclasses import dataclass

from badugi_lessons._util import sentence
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
from badugi_lessons.school.marking import (
    SYSTEMS,
    TITLE_ROWS,
    Columns,
    Layout,
    Roster,
    UnclearRoster,
)

_MOST_COLUMNS = 40  # In a menu.


@dataclass(frozen=True)
class ClassList:
    name: str
    content: bytes
    told: Columns
    layout: Layout
    roster: Roster | None  # None until the teacher says where the names are.

    @classmethod
    def read(cls, name: str, content: bytes, told: Columns) -> "ClassList":
        try:
            roster = Roster(content, name, told)
        except UnclearRoster as unclear:
            return cls(name, content, told, unclear.layout, None)
        return cls(name, content, told, roster.layout, roster)

    def corrected(self, choice: str) -> "ClassList":
        """After a choice in one of the menus, such as "first 2"."""
        what, _, value = choice.partition(" ")
        first, last = [*(str(at + 1) for at in self.layout.names), "", ""][:2]
        if what in ("first", "last"):
            names = [value, last] if what == "first" else [first, value]
            told = self.told._replace(names=[int(one) for one in dict.fromkeys(names) if one])
        elif what == "id":
            told = self.told._replace(ids=[int(value)] if value else [])
        elif what == "row":
            told = self.told._replace(heading_row=int(value))
        else:
            told = self.told._replace(system=value)
        return self.read(self.name, self.content, told)

    def draw(self, roster: Roster | None) -> Content:
        """`roster` is this one as marking left it: a hand-in can settle a doubt."""
        ask = note(f"{self.name}: {self.layout.why} Choose it below.", tone="warn")
        menus = self._menus(roster.layout if roster else self.layout)
        unfolded = not roster or bool(self.told.names)
        return stack(
            stack(self._as_read(roster) if roster else ask, gap=4),
            details("Correct the columns", menus, unfolded=unfolded),
            gap=4,
            style=WRAP,
        )

    def _as_read(self, roster: Roster) -> Content:
        first, *rest = roster.summary()
        top = roster.layout.header + 1
        doubt = [
            note(
                f"Is row {top}, “{_start(self.layout, top - 1)}”, headings or a learner?",
                tone="warn",
            ),
            row(button("Headings", "layout", f"row {top}"), button("A learner", "layout", "row 0")),
        ]
        return [
            text(bold(f"✓ {self.name}"), " has ", first, announce=True),
            small(" ".join(rest)),
            doubt if roster.doubt else None,
        ]

    def _menus(self, layout: Layout) -> Content:
        def choose(label: str, what: str, options: dict[str, str], now: object) -> Content:
            choices = {f"{what} {value}": shown for value, shown in options.items()}
            return menu(label, "layout", choices, f"{what} {now}")

        tops = range(min(TITLE_ROWS, len(layout.sheet.rows)))
        rows = {str(n + 1): f"Row {n + 1}: {start}" for n in tops if (start := _start(layout, n))}
        pupil = self.roster.pupils[0].row if self.roster else layout.header + 1
        example = [cell for cells in layout.sheet.rows[pupil : pupil + 1] for cell in cells]
        columns = {
            str(at + 1): f"{layout.label(at)}: {''.join(example[at : at + 1]):.16}".rstrip(": ")
            for at in range(min(_MOST_COLUMNS, layout.width))
        }
        first, last = [*(at + 1 for at in layout.names), "", ""][:2]
        systems = {one: sentence(one) for one in SYSTEMS} | {"none": "Neither"}
        return row(
            choose("Headings", "row", {"0": "There are none", **rows}, layout.header + 1),
            choose("Name, or first name", "first", {"": "Choose…", **columns}, first),
            choose("Last name", "last", {"": "No column of its own", **columns}, last),
            choose(
                "ID or email",
                "id",
                {"": "None", **columns},
                layout.ids[0] + 1 if layout.ids else "",
            ),
            choose("Canvas or Moodle", "system", systems, layout.lms or "none"),
            gap=12,
        )


def _start(layout: Layout, number: int) -> str:
    return f"{', '.join(filter(None, map(str.strip, layout.sheet.rows[number]))):.24}"
