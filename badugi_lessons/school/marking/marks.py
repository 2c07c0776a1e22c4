"""What came of marking a class's hand-ins."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

from badugi_lessons._util import DataFrame, Drawable, count, data_frame
from badugi_lessons.course.quiz import Bank, HandIn, Option, Question

from . import lms
from .item_statistics import ItemAnalysis, analyse
from .roster import Roster, RosterLine

Kind: TypeAlias = Literal[  # In the order in which they are listed.
    "roster", "gradebook", "damaged", "unfinished", "wrong quiz", "other version", "ambiguous",
    "unknown", "wrong sender", "resit", "missing", "duplicate", "not a hand-in",
]  # fmt: skip
OUTPUTS = ("report.html", "gradebook.csv", "gradebook.xlsx", "problems.csv", "questions.csv")
LMS_OUTPUTS = {"canvas": "canvas-import.csv", "moodle": "moodle-import.csv"}
_HEADS = ("learner", "score", "out of", "passed", "status", "attempts", "mode", "finished", "file")


@dataclass(frozen=True)
class Problem:
    """Something that the teacher should know about a file or a learner."""

    kind: Kind
    learner: str  # Empty if the file does not say.
    file: str  # Empty if there is none.
    message: str
    minor: bool = False  # Whether there is nothing to do about it, or another problem covers it.
    guesses: tuple[RosterLine, ...] = ()  # Whose the file may be.

    def __str__(self) -> str:
        about = f"{self.learner} ({self.file})" if self.learner and self.file else None
        about = about or self.learner or self.file
        return f"{self.kind}: {about}{'. ' if about else ''}{self.message}"


NO_ANSWER = Option("", "No answer")


class Marked(NamedTuple):
    """One attempt, marked."""

    file: str
    hand_in: HandIn
    chosen: Mapping[str, Option]  # By question id. Empty for a bare score from paper.
    score: int
    own_paper: Bank | None = None  # If each learner had other questions under the same ids.


class Grade(NamedTuple):
    """A line of the gradebook."""

    learner: str
    pupil: RosterLine | None
    status: str
    sittings: tuple[Marked, ...] = ()  # The earliest first.
    counted: Marked | None = None


class WrongAnswer(NamedTuple):
    question: Question
    option: Option
    learners: int


@dataclass(frozen=True, eq=False, repr=False)
class Marks(Drawable, drawn_in="school.marking.report_page"):
    """Scores come from each learner's chosen `attempt`; what to teach comes from first attempts."""

    bank: Bank
    attempt: str
    entries: tuple[Grade, ...]
    problems: list[Problem]
    notes: list[str]  # Worth knowing, but nothing to put right.
    roster: Roster | None = None
    simulated: bool = False
    from_files: bool = True  # Whether any hand-in was made on a learner's own computer.

    @property
    def scores(self) -> list[int]:
        return [entry.counted.score for entry in self.entries if entry.counted]

    @property
    def passes(self) -> int:
        return sum(score >= self.bank.pass_mark for score in self.scores)

    @property
    def _firsts(self) -> list[Marked]:
        firsts = (entry.sittings[0] for entry in self.entries if entry.sittings)
        return [sitting for sitting in firsts if sitting.chosen]

    @cached_property
    def gradebook(self) -> DataFrame:
        """A row for each learner and a column for each question. No score is <NA>, never 0."""
        headings, *rows = self.grades()
        whole = ["score", "out of", "attempts", *headings[len(_HEADS) :]]
        kinds = dict.fromkeys(whole, "Int64") | {"passed": "boolean"}
        return data_frame(rows, columns=headings).astype(kinds)

    @cached_property
    def analysis(self) -> ItemAnalysis | None:
        """The item statistics, or None if nothing was marked."""
        ids = [question.id for question in self.bank.questions]
        marks = [[int(sitting.chosen[one].correct) for one in ids] for sitting in self._firsts]
        return analyse(marks, ids) if marks else None

    @property
    def topics(self) -> dict[str, float]:
        """The share of right answers in each topic, the weakest first."""
        marks = defaultdict(list)
        for sitting in self._firsts:
            for question in self.bank.questions:
                marks[question.topic or "No topic"].append(sitting.chosen[question.id].correct)
        shares = {topic: sum(right) / len(right) for topic, right in marks.items()}
        return dict(sorted(shares.items(), key=lambda pair: pair[1]))

    @property
    def slips(self) -> list[WrongAnswer]:
        """The wrong options that were chosen, the most popular first.

        Where papers differ, one learner's stands for all who had the same misconception there.
        """
        slips = []
        for question in self.bank.questions:
            alike = defaultdict(list)
            for sitting in self._firsts:
                option, own = sitting.chosen[question.id], sitting.own_paper
                if option != NO_ANSWER and not option.correct:
                    asked = own.question(question.id) if own else question
                    alike[option.misconception if own else option].append((asked, option))
            slips += [WrongAnswer(*some[0], len(some)) for some in alike.values()]
        return sorted(slips, key=lambda slip: -slip.learners)

    def for_lms(self, column: str | None = None) -> lms.Filled | None:
        """The roster with the scores filled in, if it came from Canvas or Moodle."""
        if not self.roster or not self.roster.lms:
            return None
        scores = {e.pupil: e.counted.score for e in self.entries if e.pupil and e.counted}
        column = (column or "").strip() or self.bank.title
        content, summary = lms.fill(self.roster, scores, len(self.bank.questions), column)
        if left := len(self.scores) - len(scores):
            summary += (
                f" The file lacks {count(left, 'score')} that could not be matched to a learner."
            )
        return lms.Filled(content, summary)

    def grades(self) -> list[list[object]]:
        """The gradebook as plain rows, the headings first."""
        ids = [question.id for question in self.bank.questions]
        rows: list[list[object]] = [
            [*_HEADS, *(f"question {one}" if one in _HEADS else one for one in ids)]
        ]
        for entry in self.entries:
            row: dict[str, object] = {"learner": entry.learner, "status": entry.status}
            row |= {"out of": len(ids), "attempts": len(entry.sittings)}
            marks: list[int | None] = [None] * len(ids)
            if sitting := entry.counted:
                row |= {"score": sitting.score, "passed": sitting.score >= self.bank.pass_mark}
                row |= {"mode": sitting.hand_in.mode, "file": sitting.file}
                finished = sitting.hand_in.finished
                row["finished"] = finished and f"{finished:%Y-%m-%d %H:%M} UTC"
                marks = [int(sitting.chosen[one].correct) for one in ids if sitting.chosen] or marks
            rows.append([*map(row.get, _HEADS), *marks])
        return rows

    def __repr__(self) -> str:
        marked = f"{count(len(self.scores), 'learner')} marked, {self.passes} passed"
        return f"<Report on {self.bank.id}: {marked}, {count(len(self.problems), 'problem')}>"
