"""A class's marks as a teacher wants them: a report to print, and gradebooks."""

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path

from .. import marking, render
from .._util import BadugiError, write_files
from ..cards import spelt
from ..marking import LMS_OUTPUTS, Marks, Roster, find_files, mark
from ..quiz import Bank, BankLike, load


class Report(Marks):
    """Marks that can be saved."""

    @classmethod
    def of(cls, marks: Marks) -> "Report":
        return cls(**vars(marks))

    def files(self, column: str | None = None) -> dict[str, bytes]:
        """Each file that `save` writes, by name."""
        problems = [[p.kind, p.learner, p.file, p.message] for p in self.problems]
        tables: dict[str, Sequence[Sequence[object]]] = {
            "gradebook": [[_cell(value) for value in row] for row in self.grades()],
            "problems": [["problem", "learner", "file", "what happened"], *problems],
            "questions": self._questions(),
        }
        files = {"report.html": render.report_page(self)}
        files |= {f"{name}.csv": marking.to_csv(rows) for name, rows in tables.items()}
        if marking.has_excel():
            files["gradebook.xlsx"] = marking.to_xlsx(tables)
        if self.roster and self.roster.lms and (filled := self.for_lms(column)):
            files[LMS_OUTPUTS[self.roster.lms]] = filled.content
        return files

    def save(self, folder: str | PathLike[str], column: str | None = None) -> list[Path]:
        """Write the report and the gradebooks. `column` names the assignment in an LMS."""
        files = {Path(folder, name): content for name, content in self.files(column).items()}
        return write_files(files, keep=self.roster.path if self.roster else None)

    def _questions(self) -> list[list[object]]:
        popular = {slip.question.id: slip for slip in reversed(self.slips)}
        headings = "number,id,topic,facility,discrimination,question,commonest wrong answer"
        rows: list[list[object]] = [[*headings.split(","), "chosen by", "misconception"]]
        if self.analysis:
            figures = self.analysis.items.round(3).to_numpy().tolist()
            for number, (q, pair) in enumerate(zip(self.bank.questions, figures, strict=True), 1):
                slip = popular.get(q.id)
                wrong: list[object] = [None] * 3
                if slip:
                    wrong = [spelt(slip.option.text), slip.learners, slip.option.misconception]
                rows.append([number, q.id, q.topic, *map(_cell, pair), spelt(q.text), *wrong])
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
) -> Report:
    """Mark every hand-in in a folder, its subfolders and its zips.

    `quiz` is needed for a bank of your own; otherwise it is the one that most learners took.
    `attempt` is "first", "best" or "last". `names` says whom a typed name, or a file, belongs to.
    `earlier` is copies of the bank from before its wording was changed. With `unfinished`,
    a learner who finished no attempt is marked on what they answered.
    """
    pupils = Roster.load(Path(roster)) if roster else None
    banks = [earlier] if isinstance(earlier, str | PathLike | Bank) else list(earlier)
    inputs = [Path(given) for given in (roster, quiz, *banks) if isinstance(given, str | PathLike)]
    files = find_files(Path(folder).expanduser(), leave=inputs)
    if not files and not pupils:
        raise BadugiError(f"There are no hand-ins in {folder}. Put the learners' files in it.")
    bank = None if quiz is None else load(quiz)
    older = [load(one) for one in banks]
    return Report.of(mark(files, pupils, bank, attempt, names or {}, older, unfinished))
