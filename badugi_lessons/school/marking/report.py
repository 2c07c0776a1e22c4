"""A class's marks as a teacher wants them: a report to print, and gradebooks."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path

from badugi_lessons._util import BadugiError, as_path, flag, must_be, write_files
from badugi_lessons.course.quiz import BankLike, load
from badugi_lessons.game.cards import spelt

from .finding_files import find_files
from .marks import LMS_OUTPUTS, Marks, Problem
from .report_page import report_page
from .roster import Roster
from .roster_layout import Columns
from .scoring import mark
from .spreadsheets import has_excel, to_csv, to_xlsx


class Report(Marks):
    """Marks that can be saved."""

    @classmethod
    def of(cls, marks: Marks) -> "Report":
        return cls(**vars(marks))

    def files(self, column: str | None = None) -> dict[str, bytes]:
        """Each file that `save` writes, by name."""
        must_be(isinstance(column, str | None), column, "The column", "its heading, as text")
        problems, imports = list(self.problems), {}
        try:
            if self.roster and self.roster.lms and (filled := self.for_lms(column)):
                imports[LMS_OUTPUTS[self.roster.lms]] = filled.content
                problems.insert(0, Problem("gradebook", "", "", filled.summary, minor=True))
        except BadugiError as error:
            problems.insert(0, Problem("gradebook", "", "", f"No file to import was made. {error}"))
        rows = [[p.kind, p.learner, p.file, p.message] for p in problems]
        tables: dict[str, Sequence[Sequence[object]]] = {
            "gradebook": [[_cell(value) for value in row] for row in self.grades()],
            "problems": [["problem", "learner", "file", "what happened"], *rows],
            "questions": self._questions(),
        }
        files = {"report.html": report_page(replace(self, problems=problems))}
        files |= {f"{name}.csv": to_csv(rows) for name, rows in tables.items()}
        if has_excel():
            files["gradebook.xlsx"] = to_xlsx(tables)
        return files | imports

    def save(self, folder: str | PathLike[str], column: str | None = None) -> list[Path]:
        """Write the report and the gradebooks. `column` names the assignment in an LMS.

        If that column cannot be filled in, the other files are written, and an error says why.
        """
        folder = as_path(folder, "The folder to write to")
        files = {folder / name: content for name, content in self.files(column).items()}
        written = write_files(files, keep=self.roster.path if self.roster else None)
        try:
            self.for_lms(column)
        except BadugiError as error:
            old = any((folder / name).exists() for name in LMS_OUTPUTS.values())
            raise BadugiError(
                f"The report is in {folder}, but no file to import was made. {error}"
                + " The one that is there is from an earlier marking." * old
            ) from None
        return written

    def _questions(self) -> list[list[object]]:
        popular = {slip.question.id: slip for slip in reversed(self.slips)}
        headings = "number,id,topic,facility,discrimination,question,commonest wrong answer"
        rows: list[list[object]] = [[*headings.split(","), "chosen by", "misconception"]]
        if self.analysis:
            figures = zip(self.analysis.facility, self.analysis.discrimination, strict=True)
            for number, (q, pair) in enumerate(zip(self.bank.questions, figures, strict=True), 1):
                slip, shares = popular.get(q.id), [_cell(round(share, 3)) for share in pair]
                wrong: list[object] = [None] * 3
                if slip:
                    wrong = [spelt(slip.option.text), slip.learners, slip.option.misconception]
                asked = spelt((slip.question if slip else q).text)
                rows.append([number, q.id, q.topic, *shares, asked, *wrong])
        return rows


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return None if value != value else value  # Only NaN differs from itself.


def collect(
    folder: str | PathLike[str],
    roster: str | PathLike[str] | None = None,
    quiz: BankLike | None = None,
    attempt: str = "first",
    *,
    names: Mapping[str, str] | None = None,
    earlier: Iterable[BankLike] = (),
    unfinished: bool = False,
    columns: Columns | None = None,
) -> Report:
    """Mark every hand-in in a folder, its subfolders and its zips.

    `quiz` is needed for a bank of your own; otherwise it is the one that most learners took.
    `attempt` is "first", "best" or "last". `names` says whom a typed name, or a file, belongs to.
    `earlier` is copies of the bank from before its wording was changed. With `unfinished`,
    a learner who finished no attempt is marked on what they answered. `columns` corrects
    how the roster is read.

    >>> from badugi_lessons import quiz
    >>> exam = quiz.start("rules", learner="Learner 01", mode="exam")
    >>> for question in exam.questions:
    ...     _ = exam.answer(question.id, question.key.id)
    >>> exam.finish().score, exam.hand_in(".").suffix
    (5, '.json')
    >>> report = collect(".")
    >>> len(report.gradebook), list(report.problems)
    (1, [])
    """
    told = {} if names is None else names
    texts = isinstance(told, Mapping) and all(isinstance(n, str) for n in (*told, *told.values()))
    must_be(texts, names, "names", 'a dictionary such as {"Annie": "Ana Lee"}')
    must_be(isinstance(columns, Columns | None), columns, "columns", 'like Columns(names=["Name"])')
    pupils = Roster.load(as_path(roster, "The roster"), columns) if roster else None
    banks = (
        [*earlier] if isinstance(earlier, Iterable) and not isinstance(earlier, str) else [earlier]
    )
    paths = [given for given in (roster, quiz, *banks) if isinstance(given, str | PathLike)]
    inputs = [as_path(path, "A file") for path in paths]
    files = find_files(as_path(folder, "The folder of hand-ins"), leave=inputs)
    if not files and not pupils:
        raise BadugiError(f"There are no hand-ins in {folder}. Put the learners' files in it.")
    bank = None if quiz is None else load(quiz)
    older = [load(one) for one in banks]
    return Report.of(
        mark(files, pupils, bank, attempt, told, older, flag(unfinished, "unfinished"))
    )
