"""The report on a marked class: its scores, what to teach again, and the files to save."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from os import PathLike
from pathlib import Path

from badugi_lessons._util import (
    BadugiError,
    DataFrame,
    Drawable,
    as_path,
    check_argument,
    data_frame,
    pluralise,
    write_files,
)
from badugi_lessons.course.quiz import Bank, Option, Question
from badugi_lessons.course.render import to_html

from . import report_page, report_tables
from .grades import NO_ANSWER, Grade, MarkedAttempt, Problem, WrongAnswer
from .item_statistics import ItemAnalysis, analyse_marks
from .lms import FilledGradebook, fill_gradebook
from .rosters import Roster
from .spreadsheets import can_write_xlsx, to_csv, to_xlsx

LMS_FILE_NAMES = {"canvas": "canvas-import.csv", "moodle": "moodle-import.csv"}
OUTPUT_NAMES = (
    "report.html",
    "gradebook.csv",
    "gradebook.xlsx",
    "problems.csv",
    "questions.csv",
    *LMS_FILE_NAMES.values(),
)


@dataclass(frozen=True)
class Outputs:
    """The files that are made from a report, and what became of the one for Canvas or Moodle."""

    files: dict[str, bytes]  # By name.
    lms_summary: str  # What was filled in, or "" if there is no such file.
    lms_error: str  # Why it could not be filled in, or "".
    roster_path: Path | None  # This is never overwritten.

    def write(self, folder: str | PathLike[str]) -> list[Path]:
        """Write the files and return their paths. Any `lms_error` is raised afterwards."""
        folder = as_path(folder, "The folder to write to")
        contents = {folder / name: content for name, content in self.files.items()}
        paths = write_files(contents, protected=self.roster_path)
        if self.lms_error:
            message = f"The report is in {folder}, but no file to import was made. {self.lms_error}"
            if any((folder / name).exists() for name in LMS_FILE_NAMES.values()):
                message += " The one that is there is from an earlier marking."
            raise BadugiError(message)
        return paths


@dataclass(frozen=True, eq=False, repr=False)
class Report(Drawable, drawn_in="school.marking.report"):
    """The result of marking a class.

    The scores come from the attempts that count. The topics, slips and item statistics always
    come from first attempts, because a learner may have seen the answers before a second.
    """

    bank: Bank
    attempt: str  # Which attempt counts: "first", "best" or "last".
    grades: tuple[Grade, ...]  # The rows of the gradebook.
    problems: list[Problem]
    notes: list[str]  # Things that are worth knowing, but need no action.
    roster: Roster | None = None
    simulated: bool = False
    from_files: bool = True  # Whether any hand-in was made on a learner's own computer.
    lists_ids: bool = False  # Whether the gradebook's files have the roster's columns of IDs.

    @property
    def scores(self) -> list[int]:
        """The score of each learner who has one."""
        return [grade.counted.score for grade in self.grades if grade.counted]

    @property
    def passes(self) -> int:
        """How many learners reached the pass mark."""
        return sum(score >= self.bank.pass_mark for score in self.scores)

    @property
    def papers_differ(self) -> bool:
        """Whether learners had questions of their own, as in a generated exam."""
        return any(grade.counted.own_paper for grade in self.grades if grade.counted)

    @property
    def _first_attempts(self) -> list[MarkedAttempt]:
        """Each learner's first attempt, unless it is a bare score with no answers."""
        attempts = [grade.attempts[0] for grade in self.grades if grade.attempts]
        return [attempt for attempt in attempts if attempt.chosen]

    @cached_property
    def gradebook(self) -> DataFrame:
        """A row for each learner and a column for each question. No score is <NA>, never 0."""
        headings, *rows = report_tables.gradebook_rows(self.bank, self.grades)
        question_headings = headings[len(report_tables.GRADEBOOK_HEADINGS) :]
        types = dict.fromkeys(["score", "out of", "attempts", *question_headings], "Int64")
        types["passed"] = "boolean"
        return data_frame(rows, columns=headings).astype(types)

    @cached_property
    def analysis(self) -> ItemAnalysis | None:
        """The item statistics, or None if there are no answers to analyse."""
        question_ids = [question.id for question in self.bank.questions]
        marks = [
            [int(attempt.chosen[question_id].correct) for question_id in question_ids]
            for attempt in self._first_attempts
        ]
        return analyse_marks(marks, question_ids) if marks else None

    @property
    def topics(self) -> dict[str, float]:
        """The share of right answers in each topic, the weakest first."""
        results = defaultdict(list)
        for attempt in self._first_attempts:
            for question in self.bank.questions:
                results[question.topic or "No topic"].append(attempt.chosen[question.id].correct)
        shares = {topic: sum(correct) / len(correct) for topic, correct in results.items()}
        return {topic: shares[topic] for topic in sorted(shares, key=lambda topic: shares[topic])}

    @property
    def slips(self) -> list[WrongAnswer]:
        """The wrong options that were chosen, the most popular first."""
        attempts = self._first_attempts
        slips = [slip for question in self.bank.questions for slip in _slips(question, attempts)]
        return sorted(slips, key=lambda slip: slip.learners, reverse=True)

    def for_lms(self, column: str | None = None) -> FilledGradebook | None:
        """Return the roster with the scores filled in, if it came from Canvas or Moodle.

        `column` is the assignment's title. By default it is the quiz's title.
        """
        if not self.roster or not self.roster.lms:
            return None
        scores = {
            grade.roster_line: grade.counted.score
            for grade in self.grades
            if grade.roster_line and grade.counted
        }
        title = (column or "").strip() or self.bank.title
        content, summary = fill_gradebook(self.roster, scores, len(self.bank.questions), title)
        if unmatched := len(self.scores) - len(scores):
            lacking = pluralise(unmatched, "score")
            summary += f" The file lacks {lacking} that could not be matched to a learner."
        return FilledGradebook(content, summary)

    def outputs(self, column: str | None = None) -> Outputs:
        """Make the report's page, its tables and any file for Canvas or Moodle, in memory."""
        check_argument(isinstance(column, str | None), column, "The column", "its heading, as text")
        problems = list(self.problems)
        filled = None
        lms_error = ""
        try:
            filled = self.for_lms(column)
        except BadugiError as error:
            lms_error = str(error)
            problems.insert(0, Problem("gradebook", "", "", f"No file to import was made. {error}"))
        if filled:
            problems.insert(0, Problem("gradebook", "", "", filled.summary, minor=True))

        files = replace(self, problems=problems)._page_and_tables()
        if filled and self.roster and self.roster.lms:
            files[LMS_FILE_NAMES[self.roster.lms]] = filled.content
        return Outputs(
            files=files,
            lms_summary=filled.summary if filled else "",
            lms_error=lms_error,
            roster_path=self.roster.path if self.roster else None,
        )

    def _page_and_tables(self) -> dict[str, bytes]:
        gradebook = report_tables.gradebook_rows(self.bank, self.grades)
        if self.lists_ids and self.roster:
            gradebook = report_tables.with_ids(gradebook, self.grades, self.roster)
        tables = {
            "gradebook": report_tables.with_yes_and_no(gradebook),
            "problems": report_tables.problem_rows(self.problems),
            "questions": report_tables.question_rows(self.bank, self.analysis, self.slips),
        }
        files = {"report.html": report_page.printable_page(self, self.bank.title)}
        for name, rows in tables.items():
            files[f"{name}.csv"] = to_csv(rows)
        if can_write_xlsx():
            files["gradebook.xlsx"] = to_xlsx(tables)
        return files

    def files(self, column: str | None = None) -> dict[str, bytes]:
        """Return each file that `save` writes, by name."""
        return self.outputs(column).files

    def save(self, folder: str | PathLike[str], column: str | None = None) -> list[Path]:
        """Write the report and the gradebooks. `column` names the assignment in Canvas or Moodle.

        If that column cannot be filled in, the other files are written, and an error says why.
        """
        return self.outputs(column).write(folder)

    def __repr__(self) -> str:
        totals = f"{pluralise(len(self.scores), 'learner')} marked, {self.passes} passed"
        return f"<Report on {self.bank.id}: {totals}, {pluralise(len(self.problems), 'problem')}>"


def _slips(question: Question, attempts: list[MarkedAttempt]) -> list[WrongAnswer]:
    """Return the wrong answers that were given to one question.

    If each learner had a paper of their own, the answers are grouped by misconception, and the
    first learner's question stands for its group.
    """
    groups: dict[Option | str, WrongAnswer] = {}
    for attempt in attempts:
        option = attempt.chosen[question.id]
        if option.correct or option == NO_ANSWER:
            continue
        group = option.misconception if attempt.own_paper else option
        if group in groups:
            groups[group] = groups[group]._replace(learners=groups[group].learners + 1)
        else:
            asked = attempt.own_paper.question(question.id) if attempt.own_paper else question
            groups[group] = WrongAnswer(asked, option, learners=1)
    return list(groups.values())


to_html.register(Report, report_page.draw_report)
