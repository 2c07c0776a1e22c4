"""Questions, and banks of them."""

from __future__ import annotations

import json
import math
from collections.abc import Collection
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from hashlib import sha256
from typing import Any

from badugi_lessons._util import BadugiError, Drawable, join_words, pluralise

BANK_FORMAT = 1  # The version of a bank's file.
OPTION_LETTERS = "ABCDEFGH"  # These label a question's options, so it can have no more than eight.


def default_pass_mark(question_count: int) -> int:
    """Return five sixths of the questions, rounded up, such as 20 of 24."""
    return math.ceil(question_count * 5 / 6)


def short_hash(*parts: object) -> str:
    """Return a short hash of some values, which is the same on any machine."""
    return sha256(json.dumps(parts).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Option:
    """One of the answers that a question offers."""

    id: str
    text: str
    correct: bool = False
    feedback: str = ""
    misconception: str = ""  # The name of the mistaken belief that leads to this option.


@dataclass(frozen=True, repr=False)
class Question(Drawable, drawn_in="course.render.questions"):
    """A question with one right option. Cards in its texts are written as `[As 2h]`."""

    id: str
    text: str
    options: tuple[Option, ...]
    explanation: str = ""
    topic: str = ""
    lesson: str = ""  # Where it is taught, such as "03_betting.ipynb#The-blinds".

    @property
    def key(self) -> Option:
        """The right option."""
        return next(option for option in self.options if option.correct)

    @property
    def key_letter(self) -> str:
        return OPTION_LETTERS[self.options.index(self.key)]

    @cached_property
    def fingerprint(self) -> str:
        """A hash of all that a learner reads before answering. It does not reveal the key."""
        options = sorted((option.id, option.text.split()) for option in self.options)
        return short_hash(self.text.split(), options)

    @cached_property
    def copy_fingerprints(self) -> frozenset[str]:
        """Hashes of which a copy of this question shares at least one, whatever its ids.

        One is of the text and the key, and one of the text and all the options, so a copy may have
        other wrong options, or another key. Keep them from learners, since one depends on the key.
        """
        text = self.text.casefold().split()
        key = self.key.text.casefold().split()
        options = sorted(option.text.casefold().split() for option in self.options)
        return frozenset({short_hash(text, key), short_hash(text, options)})

    def is_among(self, fingerprints: Collection[str]) -> bool:
        """Return whether some fingerprints include one of this question or of a copy of it."""
        return any(one in fingerprints for one in (self.fingerprint, *self.copy_fingerprints))

    def is_version_of(self, other: Question) -> bool:
        """Return whether this is the same question as another, perhaps reworded.

        It must have the same id, and either the same options or most of the same words.
        """
        if self.id != other.id:
            return False
        if self.fingerprint == other.fingerprint:
            return True
        options = {option.text for option in self.options}
        # Unrelated questions often share a pair of options, such as "True" and "False".
        if len(options) > 2 and options == {option.text for option in other.options}:
            return True
        words = set(self.text.casefold().split())
        other_words = set(other.text.casefold().split())
        return len(words & other_words) > len(words | other_words) / 2

    def option(self, option_id: str) -> Option:
        """Return the option with this id."""
        for option in self.options:
            if option.id == option_id:
                return option
        ids = join_words((repr(option.id) for option in self.options), "and")
        raise BadugiError(f"Question '{self.id}' has no option {option_id!r:.40}. It has {ids}.")

    def shuffled(self, seed: str) -> Question:
        """Return the same question with its options in an order that `seed` decides."""
        order = sorted(self.options, key=lambda option: short_hash(seed, self.id, option.id))
        return replace(self, options=tuple(order))

    def __repr__(self) -> str:
        return f"<Question {self.id}: {self.text}>"


@dataclass(frozen=True)
class BankFile:
    """The file that a bank was read from, and what could not be used of it."""

    name: str
    content: bytes = field(repr=False)
    kind: str  # Such as "TOML" or "GIFT".
    encoding: str  # It is "" for a file, such as a workbook, that leaves no choice.
    left_out: tuple[str, ...] = ()  # A sentence for each question that could not be used.


@dataclass(frozen=True, repr=False)
class Bank:
    """The questions of one quiz, or the exercises of one lesson."""

    id: str
    title: str
    questions: tuple[Question, ...]
    pass_mark: int
    file: BankFile | None = field(default=None, compare=False)

    @property
    def left_out(self) -> tuple[str, ...]:
        """A sentence for each question in the bank's file that could not be used."""
        return self.file.left_out if self.file else ()

    @cached_property
    def _by_id(self) -> dict[str, Question]:
        return {question.id: question for question in self.questions}

    @cached_property
    def fingerprints(self) -> dict[str, str]:
        """The fingerprint of each question, by its id."""
        return {question.id: question.fingerprint for question in self.questions}

    def resembles(self, other: Bank) -> bool:
        """Return whether the two banks are the same quiz, perhaps after an edit.

        Different quizzes may share an id, so more than half of the questions must match too.
        """
        question_count = max(len(self.questions), len(other.questions))
        return self.id == other.id and self.count_shared(other) > question_count / 2

    def count_shared(self, other: Bank) -> int:
        """Return how many of these questions the other bank has too, perhaps reworded."""
        shared_ids = self._by_id.keys() & other._by_id.keys()
        return sum(self._by_id[one].is_version_of(other._by_id[one]) for one in shared_ids)

    def question(self, question_id: str) -> Question:
        """Return the question with this id."""
        if isinstance(question_id, str) and question_id in self._by_id:
            return self._by_id[question_id]
        ids = join_words(self._by_id)
        raise BadugiError(f"'{self.id}' has no question {question_id!r:.40}. It has {ids:.400}.")

    def in_exam_order(self, seed: str) -> tuple[Question, ...]:
        """Return the questions, and each one's options, in the order that `seed` decides.

        Only the seed is stored with an attempt, so the order for a seed must never change.
        """
        questions = sorted(self.questions, key=lambda question: short_hash(seed, question.id))
        return tuple(question.shuffled(seed) for question in questions)

    def to_data(self) -> dict[str, Any]:
        """Return the bank as the dicts and lists that its TOML file would hold."""
        # The trip through JSON turns the tuples into lists.
        data: dict[str, Any] = json.loads(json.dumps(asdict(replace(self, file=None))))
        del data["file"]
        return {"format": BANK_FORMAT, **data}

    def __repr__(self) -> str:
        size = pluralise(len(self.questions), "question")
        left_out = f", {len(self.left_out)} left out" if self.left_out else ""
        return f"<Bank {self.id}: {size}, pass mark {self.pass_mark}{left_out}>"
