"""One sitting of a quiz. Each answer is saved as it is given."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property, lru_cache
from os import PathLike
from pathlib import Path
from typing import Any
from uuid import uuid4

from .._util import BadugiError, Drawable, count
from ..progress import Progress, data_of, now
from .bank import Bank, Option, Question, digest
from .checking import build_bank
from .handin import HandIn
from .loading import BankLike, load

MODES = ("practice", "exam")


@dataclass(frozen=True, repr=False)
class Result(Drawable, drawn_in="questions"):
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


class Attempt(Drawable, drawn_in="questions"):
    """Use `quiz.start`. An answer is final in practice mode; in an exam, only once it is finished.

    The attempt keeps its own copy of the bank, so a later edit cannot change how it is marked.
    """

    def __init__(self, bank: Bank, learner: str, mode: str, number: int) -> None:
        self.bank, self.mode, self.number = bank, mode, number
        self.id, self.started = uuid4().hex, now()
        self.finished: datetime | None = None
        self.revised = False  # Whether this carries on from an attempt at an older bank.
        self._progress, self._answers = Progress(learner), dict[str, str]()
        self.times: dict[str, datetime] = {}  # When each answer was given.
        self._saved = False  # Nothing is saved until there is an answer.
        # An exam's order depends on the name alone, so it is the same on any machine.
        self._seed = digest(bank.id, self._progress.key, 0 if mode == "exam" else number)

    @property
    def learner(self) -> str:
        return self._progress.learner

    @property
    def problem(self) -> str | None:
        """Why the answers are not being saved, or None if they are."""
        return self._progress.problem

    @cached_property
    def questions(self) -> tuple[Question, ...]:
        """The questions and their options, in the order this learner sees them."""
        questions = [question.shuffled(self._seed) for question in self.bank.questions]
        if self.mode == "exam":
            questions.sort(key=lambda question: digest(self._seed, question.id))
        return tuple(questions)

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
        return done[::-1]

    def hand_in(self, folder: str | PathLike[str] = ".") -> Path:
        """Write the file for the teacher into `folder`, and give its path."""
        return self.to_hand_in().write(folder)

    def refresh(self) -> None:
        """Catch up with what other kernels have saved."""
        if self._saved and not self.learner:  # The learner may since have given a name.
            owners = [entry.learner for entry in self._progress.store.find(kind=self._kind)]
            names = [name for name in Progress.learners() if name.casefold() in owners]
            self._progress = Progress(names[0] if names else "")
        steps = self._progress.timed(self._kind)
        if not self._progress.store.trouble:  # If the file is damaged, memory is all there is.
            self._answers, self.finished = {}, None
            self._saved = bool(steps)
        seen = set()
        for at, step in steps:
            with suppress(BadugiError, KeyError):
                if step.get("finished") and len(self._answers) == len(self.bank.questions):
                    self.finished = at
                    break
                question = self.bank.question(step["question"])
                if self.mode == "exam" or question.id not in seen:
                    self._answers[question.id] = question.option(step["option"]).id
                    self.times[question.id] = at
                    seen.add(question.id)

    @property
    def _kind(self) -> str:
        return f"attempt {self.id}"

    def _log(self, step: dict[str, Any]) -> None:
        if not self._saved:
            self._save()
        self._progress.log(self._kind, step)
        self.refresh()

    def _save(self) -> None:
        same: dict[str, Any] = {"seed": self._seed, "number": self.number, "mode": self.mode}
        same |= {"quiz": self.bank.id, "bank": self.bank.to_data()}
        self._progress.log("attempt", {"id": self.id, "started": self.started.isoformat(), **same})
        # If another kernel began this very attempt first, both carry on with that one.
        for entry in self._progress.store.find(learner=self._progress.key, kind="attempt"):
            other = data_of(entry)
            if same.items() <= other.items():
                steps = self._progress.entries(f"attempt {other.get('id')}")
                if not any(step.get("finished") for step in steps):
                    self.id = other.get("id", self.id)
                    break
        self._saved = True

    def __repr__(self) -> str:
        state = "finished" if self.finished else f"{len(self._answers)} answered"
        return (
            f"<Attempt at {self.bank.id}: {count(len(self.bank.questions), 'question')}, {state}>"
        )


def attempts(progress: Progress, quiz: str | None = None) -> Iterator[Attempt]:
    """A learner's attempts at one quiz or at all of them, the latest first."""
    learner = progress.learner
    for data in reversed(progress.entries("attempt")):
        if quiz in (None, data.get("quiz")):
            try:
                attempt = restore(data, learner)
            except BadugiError:
                continue
            attempt.refresh()
            if attempt.answers:
                yield attempt


@lru_cache(maxsize=256)
def _bank_in(saved: str) -> Bank:
    return build_bank(json.loads(saved), "Its quiz")


def restore(data: dict[str, Any], learner: str) -> Attempt:
    """The attempt that a saved entry describes."""
    try:
        attempt = Attempt(
            _bank_in(json.dumps(data["bank"])), learner, data["mode"], data["number"] + 0
        )
        attempt.id, attempt._seed = str(data["id"]), str(data["seed"])
        attempt.started = datetime.fromisoformat(data["started"]).astimezone(UTC)
    except (KeyError, TypeError, ValueError, AttributeError, OverflowError):
        raise BadugiError("A saved attempt is garbled.") from None
    attempt._saved = True
    return attempt


def start(
    bank: BankLike = "final",
    learner: str | None = None,
    mode: str = "practice",
    fresh: bool = False,
) -> Attempt:
    """Begin a quiz, or carry on with an unfinished attempt unless `fresh` is true.

    "mock" is a new mock exam each time. If the bank has been edited since an unfinished attempt
    began, its answers are kept for the questions that are as they were.
    """
    mode, progress = read_mode(mode), Progress(learner)
    chosen = load(_next_mock(progress, mode, fresh) if bank == "mock" else bank)
    last = next((a for a in attempts(progress, chosen.id) if a.mode == mode), None)
    if last and not last.finished and not fresh and last.bank == chosen:
        return last
    attempt = Attempt(chosen, progress.learner, mode, last.number + 1 if last else 1)
    if last and not last.finished and not fresh:
        attempt.revised = True
        before = {(q.id, q.fingerprint, q.key.id) for q in last.bank.questions}
        for q in chosen.questions:
            if q.id in last.answers and (q.id, q.fingerprint, q.key.id) in before:
                attempt.answer(q.id, last.answers[q.id])
    return attempt


def read_mode(typed: str) -> str:
    if (mode := str(typed).strip().lower()) not in MODES:
        raise BadugiError(f"The mode is 'practice' or 'exam', not {typed!r:.40}.")
    return mode


def _next_mock(progress: Progress, mode: str, fresh: bool) -> str:
    """The learner's unfinished mock exam, or the first one that they have not seen."""
    seen = [str(data.get("quiz")) for data in progress.entries("attempt")]
    for name in reversed(seen):
        last = next(attempts(progress, name), None) if name.startswith("mock-") else None
        if last and last.mode == mode:
            if not last.finished and not fresh:
                return name
            break
    return next(name for n in range(1, len(seen) + 2) if (name := f"mock-{n}") not in seen)
