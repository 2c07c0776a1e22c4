"""The teacher's gradebook for the term."""

from badugi_lessons._util import BadugiError, capitalise_first, join_words, pluralise
from badugi_lessons.course.render.controls import QUIET, button, download, field, menu
from badugi_lessons.course.render.markup import (
    Content,
    badge,
    details,
    heading,
    link,
    note,
    row,
    small,
    stack,
    table,
    tag,
    text,
)
from badugi_lessons.course.render.styles import SPREAD_OUT, TOP_BORDER, WRAP
from badugi_lessons.school.classes import Exam, Examiner, Learner, OwnColumn, learner_for_line
from badugi_lessons.school.term import (
    Cell,
    Column,
    Row,
    TermFiles,
    TermGradebook,
    add_column,
    delete_column,
    enter_mark,
    excuse,
    read_number,
    set_weight,
    term_files,
)
from badugi_lessons.school.widgets.class_pages.class_panel import ClassPanel, scrolling_grid

from .homework_notes import homework_badges, learner_link

_MAX_ROWS = 300
_FILE_LABELS = {
    "term-gradebook.csv": "CSV",
    "term-gradebook.xlsx": "Excel",
    "term-for-canvas.csv": "For Canvas",
    "term-for-moodle.csv": "For Moodle",
}


class GradebookPage(ClassPanel):
    """Shows every mark and each total. One column at a time can be opened, to change it."""

    title = "Gradebook"

    def __init__(self, examiner: Examiner) -> None:
        super().__init__(examiner)
        self._column_id = ""  # The column that is open.
        # What was typed as a mark but could not be saved, by the column's id and the row's key.
        self._refused_marks: dict[tuple[str, str], str] = {}
        self._new_title = ""
        self._new_out_of = "100"
        self._total_only = True
        # The files are kept with the marks that they were made of.
        self._files: tuple[object, TermFiles] | None = None

    @property
    def _column(self) -> Column:
        column = TermGradebook(self.examiner).column(self._column_id)
        if column is None:
            raise BadugiError("That column has been deleted.")
        return column

    def _learner(self, key: str) -> Learner:
        """Return the learner whom `_key_of` named. Someone only on the roster is not saved yet."""
        if not key.startswith("line-"):
            return self.school_class.get(Learner, key)
        line = self.school_class.line_at(int(key.removeprefix("line-")))
        if line is None:
            raise BadugiError("The roster has changed. Look at the list again.")
        return learner_for_line(self.school_class, line)

    def on_open(self, column_id: str) -> None:
        self._column_id, self._act_to_confirm = column_id, ""

    def on_weight(self, typed: str) -> None:
        set_weight(self.school_class, self._column, read_number(typed, "A weight"))

    def on_score(self, key_and_text: str) -> None:
        key, _, typed = key_and_text.partition(" ")
        column, learner = self._column, self._learner(key)
        try:
            score = read_number(typed, "A mark", column.out_of) if typed.strip() else None
        except BadugiError:  # The teacher types on, so the fault has to stay beside its box.
            self._refused_marks[column.id, key] = typed
        else:
            enter_mark(self.school_class, column, learner, score)
            self._refused_marks.pop((column.id, key), None)

    def on_excuse(self, key_and_choice: str) -> None:
        key, _, yes_or_no = key_and_choice.partition(" ")
        if key:
            excuse(
                self.school_class, self._column, self._learner(key), is_excused=yes_or_no == "yes"
            )

    def on_delete(self, _: str) -> None:
        record = self._column.record
        assert isinstance(record, OwnColumn)
        delete_column(self.school_class, record)
        self.on_open("")

    def on_title(self, typed: str) -> None:
        self._new_title = typed

    def on_out_of(self, typed: str) -> None:
        self._new_out_of = typed

    def on_add(self, _: str) -> None:
        out_of = read_number(self._new_out_of, "What it is out of")
        self.on_open(add_column(self.school_class, self._new_title, out_of).id)
        self._new_title = ""

    def on_missing(self, choice: str) -> None:
        self.school_class.update(self.school_class.details, missing_is_zero=choice == "zero")

    def on_lms(self, choice: str) -> None:
        self._total_only, self._files = choice == "total", None

    def on_export(self, _: str) -> None:
        gradebook = TermGradebook(self.examiner)
        files = term_files(gradebook, self.school_class.roster, total_only=self._total_only)
        self._files = (gradebook.columns, gradebook.rows()), files

    def draw(self) -> Content:
        gradebook = TermGradebook(self.examiner)
        rows = gradebook.rows()
        if column := gradebook.column(self._column_id):
            return self._draw_column(column, gradebook.columns.index(column), rows)
        if self._files and self._files[0] != (gradebook.columns, rows):
            self._files = None  # A mark has changed since they were made.
        if not gradebook.columns:
            empty = note("Each exam, live quiz and assignment will get a column here.")
            return [empty, self._new_column_form()]
        missing = "zero" if self.school_class.details.missing_is_zero else "out"
        return [
            self._unmarked_warnings(gradebook.columns, rows),
            _grid(gradebook.columns, rows[:_MAX_ROWS]),
            small(
                "Click a column's name to set its weight, type marks or excuse someone. A total is "
                "the weighted mean of a learner's percentages. EX is excused, and ! is missing.",
                f" The files have all {len(rows):,} rows." if len(rows) > _MAX_ROWS else None,
            ),
            row(
                menu(
                    "A missed exam or live quiz",
                    "missing",
                    {"out": "is left out", "zero": "counts as 0"},
                    missing,
                )
            ),
            self._new_column_form(),
            self._exports(),
        ]

    def _unmarked_warnings(self, columns: list[Column], rows: list[Row]) -> Content:
        """Warn of marks that were refused, and of gaps in a column that is being marked."""
        warnings = []
        for index, column in enumerate(columns):
            refused = [one.name for one in rows if (column.id, _key_of(one)) in self._refused_marks]
            cells = [one.cells[index] for one in rows if not one.cells[index].excused]
            blank_count = sum(cell.score is None for cell in cells)
            if refused:
                warnings.append(f"{column.title}: the mark of {join_words(refused)} is not saved.")
            elif isinstance(column.record, OwnColumn) and 0 < blank_count < len(cells):
                blanks = pluralise(blank_count, "blank")
                warnings.append(f"{column.title} has {blanks}, which no total counts.")
        return note([text(one, style=WRAP) for one in warnings], tone="warn") if warnings else None

    def _new_column_form(self) -> Content:
        return details(
            "Add a column of your own",
            row(
                field("Name", "title", self._new_title, submit="add", hint="such as Bot project"),
                field("Out of", "out_of", self._new_out_of, width=80),
                button("Add the column", "add"),
            ),
        )

    def _exports(self) -> Content:
        roster = self.school_class.roster
        lms_menu = None
        if roster and roster.lms:
            choices = {"total": "only the total", "all": "every column and the total"}
            lms_menu = menu(
                f"{roster.lms.title()} gets", "lms", choices, "total" if self._total_only else "all"
            )
        if self._files is None:
            return row(button("Make the files", "export", primary=True), lms_menu, style=TOP_BORDER)
        _, made = self._files
        links = [
            download(_FILE_LABELS[name], name, content) for name, content in made.files.items()
        ]
        return [
            row(links, lms_menu, style=TOP_BORDER),
            text(made.lms_note, style=f"font-size:13px;{WRAP}"),
        ]

    def _draw_column(self, column: Column, index: int, rows: list[Row]) -> Content:
        record = column.record
        lines = [self._draw_mark(column, one, one.cells[index]) for one in rows[:_MAX_ROWS]]
        if isinstance(record, Exam):
            advice = small(
                "To correct a mark, go to ", link("its own page", f"exam-{record.id}.html"), "."
            )
        elif isinstance(record, OwnColumn):
            advice = small("Each mark is saved as you leave its box. Tab goes to the next.")
        else:
            advice = small("A mark that you type takes the place of the share that was done.")
        delete = self.confirm_button("Delete this column", "delete", "Its marks go with it.")
        return [
            row(
                text(
                    heading(column.title),
                    small(f"{capitalise_first(column.kind)}, out of {column.out_of:g}"),
                    style=WRAP,
                ),
                button("Back to the gradebook", "open", primary=True),
                style=SPREAD_OUT,
            ),
            row(
                field(
                    "Weight", "weight", self.text_for_box("weight", f"{column.weight:g}"), width=80
                ),
                small("A weight of 0 keeps it out of the total."),
            ),
            _excusals(index, rows[:_MAX_ROWS]),
            advice,
            table(["Learner", "Mark"], lines, column.title),
            delete if isinstance(record, OwnColumn) else None,
        ]

    def _draw_mark(self, column: Column, person: Row, cell: Cell) -> list[Content]:
        """Draw one line. It has no control but its box, so that Tab goes from mark to mark."""
        key = _key_of(person)
        mark: Content = score_text(cell._replace(excused=False))
        remarks: Content = badge("Excused") if cell.excused else None
        if cell.homework:
            remarks = homework_badges(cell, person.learner)
        if not isinstance(column.record, Exam):
            typed = f"{cell.score:g}" if cell.is_typed else ""
            if (column.id, key) in self._refused_marks:
                typed = self._refused_marks[column.id, key]
                fault = f"Not saved. Type a number from 0 to {column.out_of:g}."
                remarks = note(fault, tone="bad")
            label = tag("span", f"Mark for {person.name}", class_="bl-speech")
            hint = "" if cell.is_typed or cell.score is None else f"{cell.score:g}"
            mark = field(label, "score", typed, key=key, hint=hint, width=80)
        return [text(person.name, style=f"{WRAP};min-width:6em"), row(mark, remarks, gap=6)]


def _excusals(index: int, rows: list[Row]) -> Content:
    """Draw a menu that excuses someone from a column, and a button to put each one back."""
    choices = {"": "Choose…"}
    choices |= {f"{_key_of(one)} yes": one.name for one in rows if not one.cells[index].excused}
    excused = [
        button(
            f"{one.name} ✕",
            "excuse",
            f"{_key_of(one)} no",
            style=f"{QUIET};{WRAP}",
            aria_label=f"Stop excusing {one.name}",
        )
        for one in rows
        if one.cells[index].excused
    ]
    return row(menu("Excuse", "excuse", choices, ""), excused)


def _key_of(person: Row) -> str:
    """Name a row to its controls. A line keeps its name when its first mark makes it a learner."""
    if person.line:
        return f"line-{person.line.row}"
    assert person.learner
    return person.learner.id


def score_text(cell: Cell) -> str:
    if cell.excused:
        return "EX"
    if cell.score is None:
        return "!" if cell.missing else ""
    return f"{cell.score:g}"


def total_text(person: Row) -> Content:
    missing_count = sum(cell.missing for cell in person.cells)
    total = "" if person.total is None else tag("b", f"{person.total:.1f}%")
    missing = tag("span", f"({missing_count} missing)", style="white-space:nowrap")
    return [total, [" ", missing] if missing_count else None]


def _grid(columns: list[Column], rows: list[Row]) -> Content:
    headings: list[Content] = [
        stack(
            button(
                column.title,
                "open",
                column.id,
                style=f"{QUIET};white-space:normal;width:100%;min-width:88px;{WRAP}",
            ),
            tag("span", f"/{column.out_of:g}, weight {column.weight:g}", style="font-weight:400"),
            gap=2,
        )
        for column in columns
    ]
    lines = [
        [
            tag("th", learner_link(person.name, person.learner), scope="row"),
            [
                tag("td", score_text(cell), class_="failed" if cell.missing else None)
                for cell in person.cells
            ],
            tag("td", total_text(person)),
        ]
        for person in rows
    ]
    return scrolling_grid(["Learner", *headings, "Total"], lines, "The gradebook")
