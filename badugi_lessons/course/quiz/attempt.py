"""One sitting of a quiz. Each answer is saved as it is given."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property, lru_cache
from os import PathLike
from pathlib import Path
from typing import Any
from uuid import uuid4

from badugi_lessons._util import BadugiError, Drawable, count
from badugi_lessons.course.progress import RECORDS, Entry, Progress, now, read_record

from .bank import Bank, Option, Question, digest
from .hand_in import HandIn
from .validation import build_bank

ATTEMPT = "attempt"  # The kind of the entry that opens one. Its steps are of kind "attempt ID".


@dataclass(frozen=True, repr=False)
class Result(Drawable, drawn_in="course.render.questions"):
    """A finished attempt, marked against the bank as it was at the time."""

    bank: Bank
    marked: tuple[tuple[Question, Option], ...]  # Each question, and the option chosen.

    @property
    def score(self) -> int:
        return sum(option.correct for _, option in self.marked)

    @property
    def total(self) -> int:
        return len(self.marked)

    @property
    def passed(self) -> bool:
        return self.score >= self.bank.pass_mark

    @property
    def missed(self) -> tuple[Question, ...]:
        return tuple(question for question, option in self.marked if not option.correct)

    def __repr__(self) -> str:
        return f"<{self.score} of {self.total}: {'passed' if self.passed else 'not passed'}>"


@dataclass
class _Opening:
    id: str
    started: datetime
    seed: str
    number: int
    mode: str
    quiz: str
    bank: Any  # In the shape of its TOML file.


class Attempt(Drawable, drawn_in="course.render.questions"):
    """Use `quiz.start`. An answer is final in practice mode; in an exam, only once it is finished.

    The attempt belongs to the learner who began it, whoever signs in afterwards. It keeps
    its own copy of the bank, so a later edit cannot change how it is marked.
    """

    def __init__(self, bank: Bank, progress: Progress, mode: str, number: int) -> None:
        self.bank, self.mode, self.number = bank, mode, number
        self.id, self.started = uuid4().hex, now()
        self.revised = False  # Whether this carries on from an attempt at an older bank.
        self.opening: Entry | None = None  # Nothing is saved until there is an answer.
        self._progress, self._erased = progress, False
        self._begin_reading()
        # An exam's order depends on the name alone, so it is the same on any machine.
        self._seed = digest(bank.id, self.learner.casefold(), 0 if mode == "exam" else number)

    def _begin_reading(self) -> None:
        self._answers: dict[str, str] = {}
        self.steps: dict[str, Entry] = {}  # The entry of each answer.
        self.ending: Entry | None = None
        self._epoch, self._row = self._progress.store.epoch, 0

    @property
    def learner(self) -> str:
        return self._progress.learner

    @property
    def problem(self) -> str | None:
        """Why the answers are not being saved, or None if they are."""
        return self._progress.problem

    @property
    def finished(self) -> datetime | None:
        return self.ending.time if self.ending else None

    @cached_property
    def questions(self) -> tuple[Question, ...]:
        """The questions and their options, in the order this learner sees them."""
        if self.mode == "exam":
            return self.bank.in_exam_order(self._seed)
        return tuple(question.shuffled(self._seed) for question in self.bank.questions)

    @property
    def answers(self) -> dict[str, str]:
        """The id of the option chosen for each question answered so far."""
        return dict(self._answers)

    @property
    def result(self) -> Result | None:
        if self.finished is None:
            return None
        return Result(self.bank, tuple((q, q.option(self._answers[q.id])) for q in self.questions))

    def answer(self, question_id: str, option_id: str) -> None:
        self.bank.question(question_id).option(option_id)
        self.refresh()
        if self.finished:
            raise BadugiError("This attempt is finished. Start a fresh one to answer again.")
        if self.mode == "practice" and self._answers.get(question_id, option_id) != option_id:
            raise BadugiError(
                "That question has been answered already. Only in exam mode can an answer change."
            )
        self._log({"question": question_id, "option": option_id})

    def finish(self) -> Result:
        self.refresh()
        open_ = [n for n, q in enumerate(self.questions, start=1) if q.id not in self._answers]
        if open_:
            raise BadugiError(
                f"Answer every question before you finish: {count(len(open_), 'question')} "
                f"to go, starting with number {open_[0]}."
            )
        if not self.finished:
            self._log({"finished": True})
        assert self.result
        return self.result

    def to_hand_in(self) -> HandIn:
        self.refresh()
        if not self.learner:
            raise BadugiError(
                "A hand-in needs your name, as in quiz.start('final', learner='Ana')."
            )
        times = self.started, self.finished
        made = HandIn.of(self.bank, self.learner, self._answers, *times, self.mode, self.id)
        return replace(made, earlier=len(self.earlier_exams()))

    def earlier_exams(self) -> list[Attempt]:
        """The learner's exams of this quiz that were finished before this exam, the first first."""
        mine = attempts(self._progress, self.bank.id) if self.mode == "exam" else ()
        done = [a for a in mine if a.mode == "exam" and a.finished and a.started < self.started]
        return [attempt for attempt in reversed(done) if attempt.bank.resembles(self.bank)]

    def hand_in(self, folder: str | PathLike[str] = ".") -> Path:
        """Write the file for the teacher into `folder`, and give its path."""
        return self.to_hand_in().write(folder)

    def refresh(self) -> None:
        """Catch up with what has been saved since, here or by other kernels."""
        if not self.opening:
            return
        steps = self._progress.read(self._row, kind=f"{ATTEMPT} {self.id}")
        if self._epoch != self._progress.store.epoch:
            self._find_owner(self.opening)
            steps = self._progress.read(self._row, kind=f"{ATTEMPT} {self.id}")
        for step in steps:
            self._row = max(self._row, step.row)
            with suppress(BadugiError, KeyError):
                self._take(step)

    def _take(self, step: Entry) -> None:
        if self.ending:
            return
        if step.fields.get("finished") and len(self._answers) == len(self.bank.questions):
            self.ending = step
            return
        question = self.bank.question(step.fields["question"])
        earlier = self.steps.get(question.id)
        if not earlier or (self.mode == "exam" and step.time >= earlier.time):
            self._answers[question.id] = question.option(step.fields["option"]).id
            self.steps[question.id] = step

    def _find_owner(self, opening: Entry) -> None:
        """The attempt may have been erased, or its learner may have corrected their name."""
        workspace = self._progress.workspace
        owners = [entry.learner for entry in workspace.store.read(id=opening.id)]
        if not owners and workspace.store.trouble:
            return
        if len(owners) == 1 and self.learner.casefold() not in owners:
            self._progress = self._progress.bound(workspace.learners().get(owners[0], owners[0]))
        self._erased = not self._progress.read(id=opening.id)
        self._begin_reading()

    def _log(self, step: dict[str, Any]) -> None:
        if self._erased:
            raise BadugiError("This attempt has been erased. Start the quiz again.")
        if not self.opening:
            self._open()
        self._progress.log(f"{ATTEMPT} {self.id}", step)
        self.refresh()

    def _open(self) -> None:
        about = self._seed, self.number, self.mode, self.bank.id, self.bank.to_data()
        mine = RECORDS.unstructure(_Opening(self.id, self.started, *about))
        self.opening = self._progress.log(ATTEMPT, mine)
        # If another kernel began this very attempt first, both carry on with that one.
        for entry in self._progress.store.read(learner=self.opening.learner, kind=ATTEMPT):
            other = entry.fields
            if other | {"id": self.id, "started": mine["started"]} == mine:
                steps = self._progress.entries(f"{ATTEMPT} {other.get('id')}")
                if not any(step.get("finished") for step in steps):
                    self.id, self.opening = other.get("id", self.id), entry
                    break

    @classmethod
    def restore(cls, opening: Entry, progress: Progress) -> Attempt:
        """The attempt that an entry opens. Its answers are not read until it is refreshed."""
        saved = read_record(opening.fields, _Opening)
        attempt = cls(_bank_in(json.dumps(saved.bank)), progress, saved.mode, saved.number)
        attempt.id, attempt.started, attempt._seed = saved.id, saved.started, saved.seed
        attempt.opening = opening
        return attempt

    def __repr__(self) -> str:
        state = "finished" if self.finished else f"{len(self._answers)} answered"
        return (
            f"<Attempt at {self.bank.id}: {count(len(self.bank.questions), 'question')}, {state}>"
        )


def attempts(progress: Progress, quiz: str | None = None) -> Iterator[Attempt]:
    """A learner's attempts at one quiz or at all of them, the latest first."""
    progress = progress.bound()
    for opening in reversed(progress.read(kind=ATTEMPT)):
        if quiz in (None, opening.fields.get("quiz")):
            with suppress(BadugiError):
                attempt = Attempt.restore(opening, progress)
                attempt.refresh()
                if attempt.steps:
                    yield attempt


@lru_cache(maxsize=256)
def _bank_in(saved: str) -> Bank:
    data = json.loads(saved)
    return build_bank(data if isinstance(data, dict) else {}, "Its quiz")
