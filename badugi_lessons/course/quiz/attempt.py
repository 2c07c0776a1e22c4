"""One learner's attempt at a quiz. Each answer is saved as it is given.

An attempt is saved as an opening entry, which holds a copy of the bank, and then a series of
steps: an entry for each answer, and one for finishing.
"""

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

from badugi_lessons._util import BadugiError, Drawable, pluralise
from badugi_lessons.course.progress import RECORD_CONVERTER, Entry, Progress, now, read_record

from .bank import Bank, Option, Question, short_hash
from .hand_in import HandIn
from .identity import is_same_quiz
from .validation import build_bank

MODES = ("practice", "exam")
OPENING_ENTRY = "attempt"  # The kind of the entry that opens an attempt.
STEP_PREFIX = "attempt "  # The kind of a step is this, followed by the attempt's id.


@dataclass(frozen=True, repr=False)
class Result(Drawable, drawn_in="course.render.questions"):
    """A finished attempt, marked against the bank as it was at the time."""

    bank: Bank
    responses: tuple[tuple[Question, Option], ...]  # Each question, with the option chosen.

    @property
    def score(self) -> int:
        return sum(option.correct for _, option in self.responses)

    @property
    def total(self) -> int:
        return len(self.responses)

    @property
    def passed(self) -> bool:
        return self.score >= self.bank.pass_mark

    @property
    def missed(self) -> tuple[Question, ...]:
        """The questions that were answered wrongly."""
        return tuple(question for question, option in self.responses if not option.correct)

    def __repr__(self) -> str:
        return f"<{self.score} of {self.total}: {'passed' if self.passed else 'not passed'}>"


@dataclass
class _Opening:
    """What an opening entry holds. The names of the fields are in learners' files."""

    id: str
    started: datetime
    seed: str  # Decides the order of the questions and their options.
    number: int  # It is 1 for the learner's first attempt at this quiz in this mode.
    mode: str
    quiz: str  # The bank's id.
    bank: Any  # As `Bank.to_data` gives it.


class Attempt(Drawable, drawn_in="course.render.questions"):
    """One learner's attempt at a quiz or an exam. Get one from `quiz.start`.

    In practice mode an answer is final. In an exam it can be changed until the exam is finished.

    The attempt belongs to the learner who began it, whoever signs in afterwards. It keeps
    its own copy of the bank, so a later edit cannot change how it is marked.
    """

    def __init__(self, bank: Bank, progress: Progress, mode: str, number: int) -> None:
        self.bank = bank
        self.mode = mode
        self.number = number
        self.id = uuid4().hex
        self.started = now()
        self.bank_was_edited = False  # Whether it carries on from an attempt at an older bank.
        self._opening: Entry | None = None  # Nothing is saved until there is an answer.
        self._progress = progress
        self._erased = False
        self._forget_steps()
        # An exam's order depends on the name alone, so it is the same on any machine.
        self._seed = short_hash(bank.id, self.learner.casefold(), 0 if mode == "exam" else number)

    def _forget_steps(self) -> None:
        """Forget the steps that have been read, so that they are all read again."""
        self._answers: dict[str, str] = {}
        self.answer_entries: dict[
            str, Entry
        ] = {}  # The entry of each answer, by its question's id.
        self.finish_entry: Entry | None = None
        self._epoch = self._progress.store.generation
        self._last_row_read = 0

    @property
    def learner(self) -> str:
        return self._progress.learner

    @property
    def problem(self) -> str | None:
        """Why the answers are not being saved, or None if they are."""
        return self._progress.problem

    @property
    def finished(self) -> datetime | None:
        """When the attempt was finished, or None if it has not been."""
        return self.finish_entry.time if self.finish_entry else None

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
    def unanswered(self) -> list[int]:
        """The indexes in `questions` of those that have no answer yet."""
        return [
            index
            for index, question in enumerate(self.questions)
            if question.id not in self._answers
        ]

    @property
    def result(self) -> Result | None:
        """The marked attempt, or None until it is finished."""
        if self.finished is None:
            return None
        chosen = [question.option(self._answers[question.id]) for question in self.questions]
        return Result(self.bank, tuple(zip(self.questions, chosen, strict=True)))

    def answer(self, question_id: str, option_id: str) -> None:
        """Save the learner's choice for one question."""
        self.bank.question(question_id).option(option_id)  # This raises if an id is unknown.
        self.refresh()
        if self.finished:
            raise BadugiError("This attempt is finished. Start a fresh one to answer again.")
        if self.mode == "practice" and self._answers.get(question_id, option_id) != option_id:
            raise BadugiError(
                "That question has been answered already. Only in exam mode can an answer change."
            )
        self._save_step({"question": question_id, "option": option_id})

    def finish(self) -> Result:
        """End the attempt and return its result. Every question must have an answer."""
        self.refresh()
        if unanswered := self.unanswered:
            raise BadugiError(
                "Answer every question before you finish: "
                f"{pluralise(len(unanswered), 'question')} "
                f"to go, starting with number {unanswered[0] + 1}."
            )
        if not self.finished:
            self._save_step({"finished": True})
        assert self.result
        return self.result

    def to_hand_in(self) -> HandIn:
        """Return the answers so far as a hand-in, whether or not the attempt is finished."""
        self.refresh()
        if not self.learner:
            raise BadugiError(
                "A hand-in needs your name, as in quiz.start('final', learner='Ana')."
            )
        hand_in = HandIn.of(
            self.bank,
            self.learner,
            self._answers,
            started=self.started,
            finished=self.finished,
            mode=self.mode,
            attempt=self.id,
        )
        return replace(hand_in, earlier=len(self.earlier_exams()))

    def earlier_exams(self) -> list[Attempt]:
        """Return the learner's finished exams of this quiz from before this one, oldest first."""
        if self.mode != "exam":
            return []
        latest_first = [
            attempt
            for attempt in attempts(self._progress, self.bank.id)
            if attempt.mode == "exam"
            and attempt.finished
            and attempt.started < self.started
            and is_same_quiz(attempt.bank, self.bank)
        ]
        return latest_first[::-1]

    def hand_in(self, folder: str | PathLike[str] = ".") -> Path:
        """Write the file for the teacher into `folder`, and return its path."""
        return self.to_hand_in().write(folder)

    def refresh(self) -> None:
        """Catch up with the steps that have been saved since, here or by other kernels."""
        if not self._opening:
            return
        steps = self._read_new_steps()
        # Reading is what makes the store notice that entries have been moved or removed.
        if self._epoch != self._progress.store.generation:
            self._follow_rename_or_erasure(self._opening)
            steps = self._read_new_steps()
        for step in steps:
            self._last_row_read = max(self._last_row_read, step.row)
            with suppress(BadugiError, KeyError):  # A garbled step is skipped.
                self._apply_step(step)

    def _read_new_steps(self) -> list[Entry]:
        return self._progress.read(self._last_row_read, kind=STEP_PREFIX + self.id)

    def _apply_step(self, step: Entry) -> None:
        if self.finish_entry:
            return
        if step.fields.get("finished") and len(self._answers) == len(self.bank.questions):
            self.finish_entry = step
            return
        question = self.bank.question(step.fields["question"])
        earlier = self.answer_entries.get(question.id)
        if not earlier or (self.mode == "exam" and step.time >= earlier.time):
            self._answers[question.id] = question.option(step.fields["option"]).id
            self.answer_entries[question.id] = step

    def _follow_rename_or_erasure(self, opening: Entry) -> None:
        """Find the attempt again, as its learner may have corrected their name or erased it."""
        workspace = self._progress.workspace
        owners = [entry.learner for entry in workspace.store.read(id=opening.id)]
        if not owners and workspace.store.last_problem:
            return
        if len(owners) == 1 and self.learner.casefold() not in owners:
            new_name = workspace.learners().get(owners[0], owners[0])
            self._progress = self._progress.fixed_to_learner(new_name)
        self._erased = not self._progress.read(id=opening.id)
        self._forget_steps()

    def _save_step(self, step: dict[str, Any]) -> None:
        if self._erased:
            raise BadugiError("This attempt has been erased. Start the quiz again.")
        if not self._opening:
            self._save_opening()
        self._progress.log(STEP_PREFIX + self.id, step)
        self.refresh()

    def _save_opening(self) -> None:
        opening = _Opening(
            id=self.id,
            started=self.started,
            seed=self._seed,
            number=self.number,
            mode=self.mode,
            quiz=self.bank.id,
            bank=self.bank.to_data(),
        )
        fields = RECORD_CONVERTER.unstructure(opening)
        self._opening = self._progress.log(OPENING_ENTRY, fields)
        # If another kernel began this very attempt first, both carry on with that one.
        for entry in self._progress.store.read(learner=self._opening.learner, kind=OPENING_ENTRY):
            other = entry.fields
            is_same_attempt = other | {"id": self.id, "started": fields["started"]} == fields
            if is_same_attempt:
                steps = self._progress.entries(f"{STEP_PREFIX}{other.get('id')}")
                if not any(step.get("finished") for step in steps):
                    self.id = other.get("id", self.id)
                    self._opening = entry
                    break

    @classmethod
    def restore(cls, opening: Entry, progress: Progress) -> Attempt:
        """Return the attempt that an entry opens. Its answers are read when it is refreshed."""
        saved = read_record(opening.fields, _Opening)
        if saved.mode not in MODES:
            raise BadugiError("Its 'mode' is neither 'practice' nor 'exam'.")
        attempt = cls(_bank_from_json(json.dumps(saved.bank)), progress, saved.mode, saved.number)
        attempt.id = saved.id
        attempt.started = saved.started
        attempt._seed = saved.seed
        attempt._opening = opening
        return attempt

    def __repr__(self) -> str:
        size = pluralise(len(self.bank.questions), "question")
        state = "finished" if self.finished else f"{len(self._answers)} answered"
        return f"<Attempt at {self.bank.id}: {size}, {state}>"


def load_attempt(opening: Entry, progress: Progress) -> Attempt | None:
    """Return the attempt that an entry opens, or None if it is garbled or has no answers."""
    try:
        attempt = Attempt.restore(opening, progress)
        attempt.refresh()
    except BadugiError:
        return None
    return attempt if attempt.answer_entries else None


def attempt_opened_by(opening_id: str, progress: Progress) -> Attempt | None:
    """Return the attempt whose opening entry has this id, if the learner has it."""
    openings = progress.read(id=opening_id)
    return load_attempt(openings[0], progress) if openings else None


def attempts(progress: Progress, bank_id: str | None = None) -> Iterator[Attempt]:
    """Yield a learner's attempts at one quiz or at all of them, the latest first."""
    progress = progress.fixed_to_learner()
    for opening in reversed(progress.read(kind=OPENING_ENTRY)):
        if bank_id in (None, opening.fields.get("quiz")):
            attempt = load_attempt(opening, progress)
            if attempt:
                yield attempt


@lru_cache(maxsize=256)
def _bank_from_json(text: str) -> Bank:
    """Build a saved bank. It is passed as text so that the result can be cached."""
    data = json.loads(text)
    return build_bank(data if isinstance(data, dict) else {}, "Its quiz")
