"""Marks a class's hand-ins, and gives the teacher the gradebook and the report."""

from pathlib import Path

from ..classroom import Report
from ..classroom.files import File, find_files, unpack
from ..classroom.marking import ATTEMPTS, mark
from ..classroom.quizzes import of_the_course
from ..classroom.report import LMS_OUTPUTS
from ..classroom.roster import Roster
from ..errors import BadugiError
from ..quiz import Bank, loading
from ..render import classroom as pictures
from ..render.controls import button, download, field, menu, upload
from ..render.markup import Content, bold, details, heading, note, row, small, stack, table, text
from ..words import count, sentence
from .panel import Panel

_DOWNLOADS = {
    "report.html": "Report",
    "gradebook.xlsx": "Gradebook (Excel)",
    "gradebook.csv": "Gradebook (CSV)",
    **{name: f"For {sentence(lms)}" for lms, name in LMS_OUTPUTS.items()},
}
_MOST_SHOWN = 300  # Rows of scores. The gradebook has them all.
_MOST_MENUS = 30


class Marker(Panel):
    """Give it hand-ins, and perhaps a roster. Nothing is saved except what you download."""

    title = "Mark hand-ins"

    def __init__(self, folder: str = "") -> None:
        self._clear()
        self._folder = str(folder)

    def _clear(self) -> None:
        self.report: Report | None = None
        self._uploads: dict[str, File] = {}
        self._roster: Roster | None = None
        self._roster_name = self._folder = self._column = ""
        self._bank: Bank | None = None
        self._earlier: list[Bank] = []
        self._attempt = "first"
        self._names: dict[str, str] = {}  # A file, and whose the teacher says it is.
        self._made: dict[str, bytes] = {}

    def on_clear(self, _: str) -> None:
        self._clear()

    def on_files(self, name: str, content: bytes) -> None:
        for file in unpack(name, content):
            free, copies = file.name, 1
            while self._uploads.get(free, file)[1:] != file[1:]:  # Another file of that name.
                copies += 1
                free = f"{copies}/{file.name}"
            self._uploads[free] = file._replace(name=free)
        self.report = None

    def on_folder(self, folder: str) -> None:
        folder = folder.strip().strip('"')  # Windows puts quotes around a copied path.
        if folder != self._folder:
            self._folder, self._names, self.report = folder, {}, None

    def on_roster(self, name: str, content: bytes) -> None:
        self._roster, self._roster_name, self._names = Roster(content, name), name, {}
        self._changed()

    def on_bank(self, name: str, content: bytes) -> None:
        self._bank, self._earlier = loading.read(content, name), []
        self._changed()

    def on_quiz(self, name: str) -> None:
        if name := name.strip(" '"):
            bank = of_the_course(name)
            if not bank:
                raise BadugiError(f"The course has no quiz {name!r:.80}. Choose its bank file.")
            self._bank, self._earlier = bank, []
            self._changed()

    def on_earlier(self, name: str, content: bytes) -> None:
        self._earlier.append(loading.read(content, name))
        try:
            self._changed()
        except BadugiError:
            self._earlier.pop()
            raise

    def on_attempt(self, attempt: str) -> None:
        self._attempt = attempt
        self._changed()

    def on_column(self, column: str) -> None:
        if self.report:
            self._made = self.report.files(column)
        self._column = column

    def on_whose(self, choice: str) -> None:
        row_, _, file = choice.partition(" ")
        for pupil in self._roster.pupils if self._roster else ():
            if str(pupil.row) == row_:
                self._names[file] = pupil.name
        self._changed()

    def on_unmatch(self, file: str) -> None:
        self._names.pop(file, None)
        self._changed()

    def _changed(self) -> None:
        if self.report:
            self.on_mark("")

    def on_mark(self, _: str) -> None:
        self.report, self._made = None, {}
        files = list(self._uploads.values())
        if self._folder:
            files += find_files(Path(self._folder).expanduser())
        if not files:
            raise BadugiError("Choose the hand-in files first, or name a folder that has some.")
        report = mark(files, self._roster, self._bank, self._attempt, self._names, self._earlier)
        try:
            self._made = report.files(self._column)
        except BadugiError:  # The column does not suit this roster.
            self._column = ""
            raise
        self.report = report

    def draw(self) -> Content:
        roster, bank = self._roster, self._bank
        outdated = self._made and not self.report
        listed = f"✓ {self._roster_name}: {count(len(roster.pupils), 'learner')}" if roster else ""
        return [
            heading(self.title),
            _step(
                upload("Hand-in files, or a zip of them", "files", multiple=True),
                f"✓ {count(len(self._uploads), 'file')} added" if self._uploads else "",
            ),
            field(
                "Or their folder", "folder", self._folder, submit="mark", hint="such as hand-ins"
            ),
            _step(
                upload("Roster (class list), or Canvas or Moodle gradebook (optional)", "roster"),
                listed,
            ),
            _step(
                upload("Your own bank, if you set one", "bank"), f"✓ {bank.title}" if bank else ""
            ),
            row(
                menu("Attempt that counts", "attempt", ATTEMPTS, self._attempt),
                button("Mark", "mark", primary=True),
                button("Clear", "clear", style="margin-left:auto"),
                gap=12,
            ),
            self._results(self.report) if self.report else None,
            note("The hand-ins have changed. Press Mark again.") if outdated else None,
        ]

    def _results(self, report: Report) -> Content:
        filled = report.for_lms(self._column)
        files = [
            download(label, name, self._made[name])
            for name, label in _DOWNLOADS.items()
            if name in self._made
        ]
        kinds = {problem.kind for problem in report.problems}
        earlier = upload("The bank as it was before you edited it", "earlier")
        other = field("Mark another quiz instead", "quiz", hint="such as mock-7")
        scores: list[list[Content]] = [
            [entry.learner, entry.counted.score if entry.counted else "none", entry.status]
            for entry in report.entries[:_MOST_SHOWN]
        ]
        first = f" (the first {_MOST_SHOWN})" if len(report.entries) > _MOST_SHOWN else ""
        marked = f"{count(len(report.scores), 'learner')} marked. "
        return [
            note(
                bold(marked),
                "The files to download are below.",
                tone="good" if report.scores else "warn",
            ),
            pictures.summary(report),
            self._questions(report),
            earlier if "other version" in kinds else None,
            other if "wrong quiz" in kinds else None,
            heading("Download"),
            row(files),
            [
                field(
                    "Assignment's name",
                    "column",
                    self._column,
                    hint=report.bank.title,
                ),
                small(filled.summary),
            ]
            if filled
            else None,
            details(f"Scores{first}", table(["Learner", "Score", "Status"], scores, "Scores")),
            pictures.findings(report),
        ]

    def _questions(self, report: Report) -> Content:
        """A menu for each hand-in whose owner is in doubt. Pupils with no score come first."""
        entries = sorted(report.entries, key=lambda entry: entry.counted is not None)
        pupils = [entry.pupil for entry in entries if entry.pupil][:_MOST_SHOWN]
        doubts = [p for p in report.problems if p.kind in ("unknown", "ambiguous")]
        menus = [
            menu(
                f"Who is {doubt.learner} ({doubt.file})?",
                "whose",
                {"": "Choose"} | {f"{pupil.row} {doubt.file}": pupil.name for pupil in pupils},
                "",
            )
            for doubt in doubts[:_MOST_MENUS]
        ]
        settled = [
            row(text(f"{file} belongs to {name}."), button("Undo", "unmatch", file))
            for file, name in self._names.items()
        ]
        return (
            stack(menus, settled, gap=6, style="overflow-wrap:anywhere")
            if menus or settled
            else None
        )


def _step(control: Content, done: str) -> Content:
    return stack(
        control,
        text(bold(done), announce=True) if done else None,
        gap=2,
        style="overflow-wrap:anywhere",
    )
