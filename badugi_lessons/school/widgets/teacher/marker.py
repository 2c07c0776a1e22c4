"""The widget that marks a class's hand-ins, and offers the report and the gradebooks."""

from dataclasses import replace
from typing import Any

from badugi_lessons._util import BadugiError, as_path, capitalise_first, pluralise
from badugi_lessons.course.quiz import known_bank, read_bank, reread_bank
from badugi_lessons.course.render import bank_file_notes
from badugi_lessons.course.render.controls import QUIET, button, download, field, menu, upload
from badugi_lessons.course.render.markup import (
    Content,
    bold,
    heading,
    note,
    row,
    small,
    stack,
    text,
)
from badugi_lessons.course.render.styles import ALIGN_RIGHT, WRAP
from badugi_lessons.course.widgets import Panel
from badugi_lessons.school.marking import (
    ATTEMPTS,
    LMS_FILE_NAMES,
    Columns,
    File,
    Outputs,
    Problem,
    Report,
    RosterLine,
    assignment_headings,
    draw_findings,
    draw_scores,
    draw_summary,
    unpack_upload,
)

from .marker_inputs import MarkerInputs
from .roster_preview import UploadedRoster

_DOWNLOAD_LABELS = {
    "report.html": "Report",
    "gradebook.xlsx": "Gradebook (Excel)",
    "gradebook.csv": "Gradebook (CSV)",
    "problems.csv": "Problems",
    **{name: f"For {capitalise_first(lms)}" for lms, name in LMS_FILE_NAMES.items()},
}
_UNFINISHED_CHOICES = {"leave": "Leave unmarked", "mark": "Mark what they answered"}

# The wrong roster puts every hand-in in doubt, so these limits keep the page small.
_MAX_OWNER_MENUS = 30
_MAX_NAMES_IN_MENU = 300


class Marker(Panel):
    """Marks hand-ins, with or without a roster. Nothing is saved except what you download."""

    title = "Mark hand-ins"

    def __init__(self, folder: str = "") -> None:
        as_path(folder, "The folder")  # This refuses anything that is not a path.
        self.report: Report | None = None
        self._inputs = MarkerInputs(folder=str(folder))
        self._cleared_inputs: MarkerInputs | None = None  # Undo brings these back.
        self._outputs: Outputs | None = None  # From the latest marking.
        self._selected_owner = ""  # Chosen in a "Whose is it?" menu, but not yet confirmed.

    def workspace_changed(self, newcomer: bool) -> None:
        if newcomer:  # The class's files and marks are not left for the next person.
            self.on_clear("")
            self._cleared_inputs = None

    def _change_inputs(self, **changes: Any) -> None:
        """Change the inputs, and remake any report on show. If that fails, nothing changes."""
        inputs = replace(self._inputs, **changes)
        if self.report:
            self._make_report(inputs)
        self._inputs = inputs

    def _make_report(self, inputs: MarkerInputs) -> None:
        report = inputs.make_report()
        self._outputs = report.outputs(inputs.column)
        self.report = report

    def _discard_report(self) -> None:
        self.report = None
        self._outputs = None

    def on_mark(self, _: str) -> None:
        self._discard_report()
        self._make_report(self._inputs)

    def on_clear(self, _: str) -> None:
        self._cleared_inputs = self._inputs
        self._inputs = MarkerInputs()
        self._discard_report()

    def on_restore(self, _: str) -> None:
        self._inputs = self._cleared_inputs or self._inputs
        self._cleared_inputs = None
        self._discard_report()

    def on_files(self, name: str, content: bytes) -> None:
        uploads = dict(self._inputs.uploads)
        for file in unpack_upload(name, content):
            _add_upload(uploads, file)
        self.report = None
        self._change_inputs(uploads=uploads)

    def on_folder(self, folder: str) -> None:
        folder = folder.strip().strip('"')  # Windows puts quotes around a copied path.
        if folder != self._inputs.folder:
            self.report = None
            self._change_inputs(folder=folder, names={})

    def on_roster(self, name: str, content: bytes) -> None:
        self._use_roster(UploadedRoster.read(name, content, Columns()))

    def on_layout(self, choice: str) -> None:
        if self._inputs.uploaded_roster:
            self._use_roster(self._inputs.uploaded_roster.corrected(choice))

    def _use_roster(self, uploaded: UploadedRoster) -> None:
        """Change the roster, and keep only those of the teacher's choices that still fit it."""
        roster = uploaded.roster
        names = {}
        column = ""
        if roster:
            old_names = self._inputs.names.items()
            names = {file: name for file, name in old_names if len(roster.matches(name)) == 1}
            if roster.lms and self._inputs.column in assignment_headings(roster):
                column = self._inputs.column
        else:
            self.report = None
        self._change_inputs(uploaded_roster=uploaded, names=names, column=column)

    def on_bank(self, name: str, content: bytes) -> None:
        self._change_inputs(own_bank=read_bank(content, name), earlier=(), other_quiz=None)

    def on_bank_encoding(self, encoding: str) -> None:
        assert self._inputs.own_bank, "The menu is drawn only with a bank."
        self._change_inputs(own_bank=reread_bank(self._inputs.own_bank, encoding))

    def on_quiz(self, name: str) -> None:
        name = name.strip(" '")
        bank = known_bank(name)
        if name and not bank:
            raise BadugiError(f"The course has no quiz {name!r:.80}. Choose its bank file.")
        self._change_inputs(other_quiz=bank, column="")

    def on_earlier(self, name: str, content: bytes) -> None:
        self._change_inputs(earlier=(*self._inputs.earlier, read_bank(content, name)))

    def on_attempt(self, attempt: str) -> None:
        self._change_inputs(attempt=attempt)

    def on_unfinished(self, choice: str) -> None:
        self._change_inputs(unfinished=choice == "mark")

    def on_column(self, column: str) -> None:
        self._change_inputs(column=column)

    def on_maybe(self, choice: str) -> None:
        """Offer a button that confirms the learner who is chosen in a "Whose is it?" menu."""
        self._selected_owner = choice

    def on_whose(self, choice: str) -> None:
        """Give a file to a learner. `choice` is their row in the roster, a space, and the file."""
        if not self.report or not self.report.roster:
            return
        row_index, _, file = choice.partition(" ")
        for line in self.report.roster.lines:
            if str(line.row) == row_index:
                self._change_inputs(names=self._inputs.names | {file: line.name})

    def on_unmatch(self, file: str) -> None:
        names = dict(self._inputs.names)
        names.pop(file, None)
        self._change_inputs(names=names)

    def draw(self) -> Content:
        if self._cleared_inputs and self._inputs == MarkerInputs():
            clear_or_undo = button("Undo", "restore", style=ALIGN_RIGHT)
        else:
            clear_or_undo = button("Clear", "clear", style=ALIGN_RIGHT)
        results: Content = None
        if self.report:
            results = self._draw_results(self.report)
        elif self._outputs:
            results = note("The files have changed. Press Mark again.")
        return [
            heading(self.title),
            self._draw_file_inputs(),
            row(
                menu("Attempt that counts", "attempt", ATTEMPTS, self._inputs.attempt),
                button("Mark", "mark", primary=True),
                clear_or_undo,
                gap=12,
            ),
            results,
        ]

    def _draw_file_inputs(self) -> Content:
        inputs = self._inputs
        roster = self.report.roster if self.report else inputs.roster
        folder = field(
            "Or their folder", "folder", inputs.folder, submit="mark", hint="such as hand-ins"
        )
        return [
            _with_tick(
                upload("Hand-in files, or a zip of them", "files", multiple=True),
                f"{pluralise(len(inputs.uploads), 'file')} added" if inputs.uploads else "",
            ),
            None if self.workspace.on_server or self.workspace.in_browser else folder,
            stack(  # This is one block, so that the controls below keep their positions.
                upload("Roster (class list), or Canvas or Moodle gradebook (optional)", "roster"),
                inputs.uploaded_roster.draw(roster) if inputs.uploaded_roster else None,
                gap=2,
            ),
            _with_tick(
                upload("Your own bank, if you set one", "bank"),
                inputs.own_bank.title if inputs.own_bank else "",
            ),
            bank_file_notes(inputs.own_bank, "bank_encoding"),
        ]

    def _draw_results(self, report: Report) -> Content:
        """Draw the report, with the controls for its problems and the files to download."""
        files = self._outputs.files if self._outputs else {}
        downloads = [
            download(label, name, files[name])
            for name, label in _DOWNLOAD_LABELS.items()
            if name in files
        ]
        return [
            note(
                bold(f"{pluralise(len(report.scores), 'learner')} marked. "),
                "The files to download are below.",
                tone="good" if report.scores else "warn",
            ),
            draw_summary(report, self._owner_menus(report).get),
            self._draw_remedies(report),
            heading("Download"),
            self._draw_lms_column(report),
            row(downloads),
            draw_scores(report),
            draw_findings(report),
        ]

    def _owner_menus(self, report: Report) -> dict[Problem, Content]:
        """Return the controls that go with each hand-in whose owner is not known."""
        unscored_first = sorted(report.grades, key=lambda grade: grade.counted is not None)
        lines = [grade.roster_line for grade in unscored_first if grade.roster_line]
        problems = [problem for problem in report.problems if problem.needs_owner]
        return {
            problem: self._draw_owner_menu(problem, lines[:_MAX_NAMES_IN_MENU])
            for problem in problems[:_MAX_OWNER_MENUS]
        }

    def _draw_owner_menu(self, problem: Problem, lines: list[RosterLine]) -> Content:
        """Draw a menu of learners, with a button for each guess and for the menu's choice.

        The menu alone decides nothing, because a stray arrow key can change it.
        """
        guesses = {f"{line.row} {problem.file}": line.name for line in problem.guesses}
        names = guesses | {f"{line.row} {problem.file}": line.name for line in lines}
        offered = dict(guesses)
        if self._selected_owner in names:
            offered[self._selected_owner] = names[self._selected_owner]
        buttons = [
            button(f"It is {name}", "whose", choice, style=QUIET)
            for choice, name in offered.items()
        ]
        choices = {"": "Choose…", **names}
        return row(menu("Whose is it?", "maybe", choices, self._selected_owner), buttons)

    def _draw_remedies(self, report: Report) -> Content:
        """Draw the teacher's own matches, and a control for each kind of problem that has one."""
        inputs = self._inputs
        kinds = {problem.kind for problem in report.problems}
        controls = []
        for file, name in inputs.names.items():
            undo = button("Undo", "unmatch", file, style=QUIET)
            controls.append(row(text(f"{file} belongs to {name}.", style=WRAP), undo))
        if "unfinished" in kinds:
            choice = "mark" if inputs.unfinished else "leave"
            controls.append(menu("Unfinished", "unfinished", _UNFINISHED_CHOICES, choice))
        if "other version" in kinds:
            controls.append(upload("The bank as it was before you edited it", "earlier"))
        if "wrong quiz" in kinds or inputs.other_quiz:
            quiz = inputs.other_quiz.id if inputs.other_quiz else ""
            controls.append(field("Mark another quiz instead", "quiz", quiz, hint="such as mock-7"))
        return controls

    def _draw_lms_column(self, report: Report) -> Content:
        """Draw the choice of a Canvas or Moodle column, and what came of filling it in."""
        if not (self._outputs and report.roster and report.roster.lms):
            return None
        column = self._inputs.column
        assignments = {title: title for title in assignment_headings(report.roster)}
        parts = []
        if assignments:
            choices = {"": "The column named below", **assignments}
            parts.append(menu("Put the scores in", "column", choices, column))
        if column not in assignments:
            parts.append(field("Column's name", "column", column, hint=report.bank.title))
        if error := self._outputs.lms_error:
            parts.append(note(f"There is no file to import yet. {error}", tone="warn"))
        else:
            parts.append(small(self._outputs.lms_summary))
        return parts


def _add_upload(uploads: dict[str, File], file: File) -> None:
    """Add a file. If a different one has its name, it is named "2/name", "3/name" and so on."""
    renamed = file
    number = 1
    while renamed.name in uploads and uploads[renamed.name] != renamed:
        number += 1
        renamed = file._replace(name=f"{number}/{file.name}")
    uploads[renamed.name] = renamed


def _with_tick(control: Content, confirmation: str) -> Content:
    """Draw a control, and under it a tick and the `confirmation`, unless that is empty."""
    tick = text(bold(f"✓ {confirmation}"), style=WRAP, announce=True) if confirmation else None
    return stack(control, tick, gap=2)
