"""The records that marking produces: marked attempts, learners' grades, and problems."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from badugi_lessons.course.quiz import Bank, HandIn, Option, Question

from .rosters import RosterLine

# A report lists its problems in this order.
ProblemKind: TypeAlias = Literal[
    "roster",
    "gradebook",
    "damaged",
    "unfinished",
    "wrong quiz",
    "other version",
    "ambiguous",
    "unknown",
    "wrong sender",
    "resit",
    "missing",
    "duplicate",
    "overridden",
    "set aside",
    "not a hand-in",
]
NO_HAND_IN = "There is no hand-in."  # The message for a learner of whom there is no trace.
NO_ANSWER = Option("", "No answer")


@dataclass(frozen=True)
class Problem:
    """Something that the teacher should know about a file or a learner."""

    kind: ProblemKind
    learner: str  # It is empty if the file does not say.
    file: str  # It is empty if there is none.
    message: str
    minor: bool = False  # Whether there is nothing to do about it, or another problem covers it.
    guesses: tuple[RosterLine, ...] = ()  # Whose the file may be.

    @property
    def needs_owner(self) -> bool:
        """Whether the teacher has to say whose the file is."""
        return self.kind in ("unknown", "ambiguous")

    def __str__(self) -> str:
        if self.learner and self.file:
            return f"{self.kind}: {self.learner} ({self.file}). {self.message}"
        if self.learner or self.file:
            return f"{self.kind}: {self.learner or self.file}. {self.message}"
        return f"{self.kind}: {self.message}"


class MarkedAttempt(NamedTuple):
    """One attempt at a quiz, with its score."""

    file: str
    hand_in: HandIn
    chosen: Mapping[str, Option]  # By question id. It is empty for a bare score from paper.
    score: int
    own_paper: Bank | None = None  # Set if each learner had other questions under the same ids.


class Grade(NamedTuple):
    """One learner's row in the gradebook."""

    learner: str
    roster_line: RosterLine | None
    status: str
    attempts: tuple[MarkedAttempt, ...] = ()  # The earliest comes first.
    counted: MarkedAttempt | None = None  # The attempt that gives the learner's score.


class WrongAnswer(NamedTuple):
    """A wrong option, and how many learners chose it."""

    question: Question
    option: Option
    learners: int
