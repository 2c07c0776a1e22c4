"""Marks a class's hand-ins, and gives the teacher the gradebook and the report."""

from collections.abc import Sequence
from dataclasses import dataclass, field as default, replace
from typing import Any

from badugi_lessons._util import BadugiError, as_path, count, sentence
from badugi_lessons.course.quiz import Bank, of_the_course, read_bank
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
from badugi_lessons.course.render.styles import RIGHT, WRAP
from badugi_lessons.course.widgets import Panel
from badugi_lessons.school import marking
from badugi_lessons.school.marking import (
    ATTEMPTS,
    LMS_OUTPUTS,
    Columns,
    File,
    Marked,
    Problem,
    Report,
    Roster,
    RosterLine,
    class_findings,
    class_summary,
    find_files,
    mark,
    scores,
    unpack,
)

from .roster_preview import ClassList

_DOWNLOADS = {
    "report.html": "Report",
    "gradebook.xlsx": "Gradebook (Excel)",
    "gradebook.csv": "Gradebook (CSV)",
    "problems.csv": "Problems",
    **{name: f"For {sentence(lms)}" for lms, name in LMS_OUTPUTS.items()},
}
_UNFINISHED = {"leave": "Leave unmarked", "mark": "Mark what they answered"}
_MOST_MENUS, _MOST_NAMES = 30, 300  # A wrong roster puts every hand-in in doubt.


@dataclass(frozen=True)
class Given:
    """All that the teacher has chosen."""

    folder: str = ""
    uploads: dict[str, File] = default(default_factory=dict)
    listed: ClassList | None = None
    own: Bank | None = None
    earlier: tuple[Bank, ...] = ()
    instead: Bank | None = None  # A quiz of the course that is being marked for the moment.
    attempt: str = "first"
    unfinished: bool = False
    column: str = ""
    names: dict[str, str] = default(default_factory=dict)  # Whose the teacher says a file is.
    sat: Sequence[Marked] = ()  # On a class server, or on paper.

    @property
    def roster(self) -> Roster | None:
        return self.listed.roster if self.listed else None

    def marked(self) -> Report:
        if self.listed and not self.roster:
            raise BadugiError("Choose the roster's column of names first.")
        files = list(self.uploads.values())
        if self.folder:
            files += find_files(as_path(self.folder, "The folder"))
        sat = () if self.instead else self.sat
        if not files and not sat:
            raise BadugiError("Choose the hand-in files first, or name a folder that has some.")
        bank, earlier = (self.instead, ()) if self.instead else (self.own, self.earlier)
        how = self.attempt, self.names, earlier, self.unfinished, sat
        return Report.of(mark(files, self.roster, bank, *how))


class Marker(Panel):
    """Give it hand-ins, and perhaps a roster. Nothing is saved except what you download."""

    title = "Mark hand-ins"

    def __init__(self, folder: str = "") -> None:
        as_path(folder, "The folder")
        self._given = Given(str(folder))
        self._cleared: Given | None = None
        self.report: Report | None = None
        self._made: dict[str, bytes] = {}
        self._choice = ""  # A pupil's row and a file, chosen in a menu but not yet confirmed.

    def workspace_changed(self, newcomer: bool) -> None:
        if newcomer:  # The class's files and marks are not left for the next person.
            self.on_clear("")
            self._cleared = None

    def _change(self, **changes: Any) -> None:
        """A report on show is made again. A change that it cannot take is refused whole."""
        given = replace(self._given, **changes)
        if self.report:
            self._mark(given)
        self._given = given

    def _mark(self, given: Given) -> None:
        report = given.marked()
        self.report, self._made = report, report.files(given.column)

    def on_mark(self, _: str) -> None:
        self.report, self._made = None, {}
        self._mark(self._given)

    def on_clear(self, _: str) -> None:
        self._cleared, self._given, self.report, self._made = self._given, Given(), None, {}

    def on_restore(self, _: str) -> None:
        self._given, self._cleared = self._cleared or self._given, None
        self.report, self._made = None, {}

    def on_files(self, name: str, content: bytes) -> None:
        uploads = dict(self._given.uploads)
        for file in unpack(name, content):
            free, copies = file.name, 1
            while uploads.get(free, file)[1:] != file[1:]:  # Another file of that name.
                copies += 1
                free = f"{copies}/{file.name}"
            uploads[free] = file._replace(name=free)
        self.report = None
        self._change(uploads=uploads)

    def on_folder(self, folder: str) -> None:
        folder = folder.strip().strip('"')  # Windows puts quotes around a copied path.
        if folder != self._given.folder:
            self.report = None
            self._change(folder=folder, names={})

    def on_roster(self, name: str, content: bytes) -> None:
        self._list(ClassList.read(name, content, Columns()))

    def on_layout(self, choice: str) -> None:
        if self._given.listed:
            self._list(self._given.listed.corrected(choice))

    def _list(self, listed: ClassList) -> None:
        roster, old = listed.roster, self._given
        names = {f: who for f, who in old.names.items() if roster and len(roster.matches(who)) == 1}
        kept = roster and roster.lms and old.column in marking.assignments(roster)
        self.report = self.report if roster else None
        self._change(listed=listed, names=names, column=old.column if kept else "")

    def on_bank(self, name: str, content: bytes) -> None:
        self._change(own=read_bank(content, name), earlier=(), instead=None)

    def on_quiz(self, name: str) -> None:
        name = name.strip(" '")
        bank = of_the_course(name)
        if name and not bank:
            raise BadugiError(f"The course has no quiz {name!r:.80}. Choose its bank file.")
        self._change(instead=bank, column="")

    def on_earlier(self, name: str, content: bytes) -> None:
        self._change(earlier=(*self._given.earlier, read_bank(content, name)))

    def on_attempt(self, attempt: str) -> None:
        self._change(attempt=attempt)

    def on_unfinished(self, choice: str) -> None:
        self._change(unfinished=choice == "mark")

    def on_column(self, column: str) -> None:
        self._change(column=column)

    def on_maybe(self, choice: str) -> None:
        self._choice = choice

    def on_whose(self, choice: str) -> None:
        row_, _, file = choice.partition(" ")
        for pupil in self.report.roster.pupils if self.report and self.report.roster else ():
            if str(pupil.row) == row_:
                self._change(names=self._given.names | {file: pupil.name})

    def on_unmatch(self, file: str) -> None:
        self._change(names={one: who for one, who in self._given.names.items() if one != file})

    def draw(self) -> Content:
        given = self._given
        roster = self.report.roster if self.report else given.roster
        folder = field(
            "Or their folder", "folder", given.folder, submit="mark", hint="such as hand-ins"
        )
        undo = self._cleared and given == Given()
        return [
            heading(self.title),
            _step(
                upload("Hand-in files, or a zip of them", "files", multiple=True),
                f"{count(len(given.uploads), 'file')} added" if given.uploads else "",
            ),
            None if self.workspace.hosted else folder,
            stack(  # One block, so that the controls below keep their places on the page.
                upload("Roster (class list), or Canvas or Moodle gradebook (optional)", "roster"),
                given.listed.draw(roster) if given.listed else None,
                gap=2,
            ),
            _step(
                upload("Your own bank, if you set one", "bank"),
                given.own.title if given.own else "",
            ),
            row(
                menu("Attempt that counts", "attempt", ATTEMPTS, given.attempt),
                button("Mark", "mark", primary=True),
                button("Undo", "restore", style=RIGHT)
                if undo
                else button("Clear", "clear", style=RIGHT),
                gap=12,
            ),
            self._results(self.report) if self.report else None,
            note("The files have changed. Press Mark again.")
            if self._made and not self.report
            else None,
        ]

    def _results(self, report: Report) -> Content:
        given, kinds = self._given, {problem.kind for problem in report.problems}
        files = [
            download(label, name, self._made[name])
            for name, label in _DOWNLOADS.items()
            if name in self._made
        ]
        marked = f"{count(len(report.scores), 'learner')} marked. "
        other = given.instead.id if given.instead else ""
        doubts = [p for p in report.problems if p.kind in ("unknown", "ambiguous")][:_MOST_MENUS]
        entries = sorted(report.entries, key=lambda entry: entry.counted is not None)
        pupils = [entry.pupil for entry in entries if entry.pupil][:_MOST_NAMES]
        return [
            note(
                bold(marked),
                "The files to download are below.",
                tone="good" if report.scores else "warn",
            ),
            class_summary(report, {doubt: self._whose(doubt, pupils) for doubt in doubts}.get),
            [
                row(
                    _wrapping(f"{file} belongs to {name}."),
                    button("Undo", "unmatch", file, style=QUIET),
                )
                for file, name in given.names.items()
            ],
            menu("Unfinished", "unfinished", _UNFINISHED, "mark" if given.unfinished else "leave")
            if "unfinished" in kinds
            else None,
            upload("The bank as it was before you edited it", "earlier")
            if "other version" in kinds
            else None,
            field("Mark another quiz instead", "quiz", other, hint="such as mock-7")
            if "wrong quiz" in kinds or other
            else None,
            heading("Download"),
            self._column(report),
            row(files),
            scores(report),
            class_findings(report),
        ]

    def _whose(self, problem: Problem, pupils: list[RosterLine]) -> Content:
        """Ways to say whose a hand-in is. A menu alone decides nothing: an arrow key changes it."""
        names = {f"{pupil.row} {problem.file}": pupil.name for pupil in (*problem.guesses, *pupils)}
        offered = [*list(names)[: len(problem.guesses)], self._choice]
        choices = {"": "Choose…", **names}
        return row(
            menu("Whose is it?", "maybe", choices, self._choice),
            [
                button(f"It is {names[choice]}", "whose", choice, style=QUIET)
                for choice in dict.fromkeys(offered)
                if choice in names
            ],
        )

    def _column(self, report: Report) -> Content:
        column = self._given.column
        try:
            filled = report.for_lms(column)
            outcome = small(filled.summary) if filled else None
        except BadugiError as error:
            outcome = note(f"There is no file to import yet. {error}", tone="warn")
        if not (outcome and report.roster):
            return None
        existing = {heading: heading for heading in marking.assignments(report.roster)}
        return [
            menu("Put the scores in", "column", {"": "The column named below", **existing}, column)
            if existing
            else None,
            None
            if column in existing
            else field("Column's name", "column", column, hint=report.bank.title),
            outcome,
        ]


def _wrapping(*content: Content, announce: bool = False) -> Content:
    return text(*content, style=WRAP, announce=announce)


def _step(control: Content, done: str) -> Content:
    return stack(control, _wrapping(bold(f"✓ {done}"), announce=True) if done else None, gap=2)
