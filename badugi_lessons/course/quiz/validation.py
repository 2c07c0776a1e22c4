"""Turns what a bank's file says into a Bank, and finds every fault on the way."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from itertools import groupby
from typing import Any

from badugi_lessons._util import BadugiError, join_words
from badugi_lessons.game.cards import CARD_PATTERN, Hand

from .bank import BANK_FORMAT, OPTION_LETTERS, Bank, Option, Question, default_pass_mark, short_hash

MAX_BANK_BYTES = 2 << 20  # 2 MB.
MAX_QUESTIONS = 1000
MAX_OPTIONS = len(OPTION_LETTERS)
MAX_TEXT_LENGTH = 5000
_MAX_ACCENTS = 30  # Normalising a run of accents takes time in the square of its length.
_MAX_FAULTS_SHOWN = 20
_MAX_SPELLING_HINTS = 1000

_BANK_SETTINGS = ("format", "id", "title", "pass_mark", "questions")
_QUESTION_SETTINGS = ("id", "text", "options", "explanation", "topic", "lesson")
_OPTION_SETTINGS = ("id", "text", "correct", "feedback", "misconception")

_ID = re.compile(r"\w[\w.-]{0,79}")
_CARDS_IN_BRACKETS = re.compile(rf"\[({CARD_PATTERN}(?: +\w{{1,3}})*)\]")
_CONTROL_CHARACTER = re.compile("[\0-\x08\x0b-\x1f\ud800-\udfff]")
_LESSON = re.compile(r"(https?://\S+|[^:]*)")  # A web address, or a file beside the notebook.


class BankError(BadugiError):
    """A bank that cannot be used. `faults` has a sentence for each thing wrong with it."""

    def __init__(self, name: str, faults: Sequence[str]) -> None:
        self.faults = list(faults)
        lines = [f"{name} cannot be used:", *faults[:_MAX_FAULTS_SHOWN]]
        if len(faults) > _MAX_FAULTS_SHOWN:
            lines.append(f"... and {len(faults) - _MAX_FAULTS_SHOWN} more.")
        super().__init__("\n- ".join(lines))


class NotABank(BankError):
    """A file that is not a bank in TOML, and from which no question can be taken."""


class _TableReader:
    """Reads one TOML table. It adds each fault to `faults`, instead of stopping at the first."""

    def __init__(
        self, data: dict[str, Any], location: str, faults: list[str], settings: Sequence[str]
    ) -> None:
        self.data = data
        self.location = location
        self.faults = faults
        for name in data:
            if name not in settings:
                self.add_fault(f"'{name:.40}' is not a setting here. {self._hint(name, settings)}")

    def _hint(self, name: str, settings: Sequence[str]) -> str:
        """Return which setting to use. Looking for a close one is slow, so it is done sparingly."""
        if len(self.faults) < _MAX_SPELLING_HINTS:
            for close in get_close_matches(name[:40].lower(), settings, n=1):
                return f"Did you mean '{close}'?"
        return f"Use {join_words(settings, 'or')}."

    def add_fault(self, message: str) -> None:
        self.faults.append(f"{self.location}: {message}")

    def read_text(self, name: str, required: bool = False) -> str:
        value = self.data.get(name, "")
        if isinstance(value, bool) or not isinstance(value, str | int):
            self.add_fault(f"'{name}' must be text in double quotes.")
            return ""
        text = str(value).strip()
        if _has_pile_of_accents(text):
            self.add_fault(f"'{name}' has over {_MAX_ACCENTS} accents on one letter.")
            return ""
        text = unicodedata.normalize("NFC", text)
        if required and not text:
            self.add_fault(f"'{name}' is missing or empty.")
        if len(text) > MAX_TEXT_LENGTH:
            self.add_fault(f"'{name}' is longer than {MAX_TEXT_LENGTH:,} characters.")
            return ""
        if _CONTROL_CHARACTER.search(text):
            self.add_fault(f"'{name}' has a control character. Write a backslash as two: \\\\.")
        for cards in dict.fromkeys(_CARDS_IN_BRACKETS.findall(text)):
            try:
                Hand(cards)
            except BadugiError as error:
                self.add_fault(f"[{cards:.40}] in '{name}': {error}")
        return text

    def read_id(self, default: str = "") -> str:
        """Return the table's id, which is required unless there is a default."""
        text = self.read_text("id", required=not default)
        if text and not is_valid_id(text):
            self.add_fault(f"the id '{text:.40}' must be up to 80 letters, digits and hyphens.")
        return text or default

    def read_tables(self, name: str, min_count: int, max_count: int) -> list[dict[str, Any]]:
        """Return the tables of a bank's questions, or of a question's options."""
        tables = self.data.get(name, [])
        if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
            example = "[[questions]]" if name == "questions" else '{ text = "..." }'
            self.add_fault(f"each of the {name} must be written as {example}.")
            return []
        if not min_count <= len(tables) <= max_count:
            self.add_fault(
                f"there must be {min_count} to {max_count:,} {name}, not {len(tables):,}."
            )
        return tables if len(tables) <= max_count else []

    def check_unique(self, values: Iterable[str], description: str) -> None:
        for value, times in Counter(filter(None, values)).items():
            if times > 1:
                self.add_fault(f"{times} {description} '{value:.60}'. Each needs its own.")


def is_valid_id(text: str) -> bool:
    """Return whether the text can be the id of a bank, a question or an option."""
    return _ID.fullmatch(text) is not None


def _has_pile_of_accents(text: str) -> bool:
    if text.isascii():
        return False
    # A few marks count as accents only once they are taken apart.
    accents = {
        mark for mark in set(text) if unicodedata.combining(unicodedata.normalize("NFD", mark)[0])
    }
    runs = groupby(text, key=accents.__contains__) if accents else ()
    return any(is_accent and len(list(run)) > _MAX_ACCENTS for is_accent, run in runs)


def build_bank(data: dict[str, Any], name: str) -> Bank:
    """Return the bank that `data` describes, or raise a BankError with all its faults.

    `name` is what the error calls the bank.
    """
    if _unquote_number(data.get("format", BANK_FORMAT)) != BANK_FORMAT:
        fault = (
            f"It has format {data['format']!r:.20}, but this version reads format {BANK_FORMAT}."
        )
        raise BankError(name, [fault])
    faults: list[str] = []
    reader = _TableReader(data, "The bank", faults, _BANK_SETTINGS)
    bank_id = reader.read_id()
    title = reader.read_text("title")
    tables = reader.read_tables("questions", min_count=1, max_count=MAX_QUESTIONS)
    questions = tuple(
        build_question(table, _location_of(table, number), faults)
        for number, table in enumerate(tables, start=1)
    )
    reader.check_unique((question.id for question in questions), "questions have the id")
    total = len(questions)
    pass_mark = _unquote_number(data.get("pass_mark", default_pass_mark(total)))
    if total and (type(pass_mark) is not int or not 0 <= pass_mark <= total):
        reader.add_fault(
            f"'pass_mark' must be a whole number up to {total}, not {pass_mark!r:.20}."
        )
    if faults:
        raise BankError(name, faults)
    return Bank(bank_id, title or bank_id, questions, pass_mark)


def _unquote_number(value: Any) -> Any:
    """Turn "20" into 20, since a teacher may put a number in quotes like the text around it."""
    if isinstance(value, str) and re.fullmatch("[0-9]{1,9}", value):
        return int(value)
    return value


def _location_of(question: dict[str, Any], number: int) -> str:
    if question.get("id"):
        return f"Question {number} ('{question['id']!s:.80}')"
    return f"Question {number}"


def build_question(data: dict[str, Any], location: str, faults: list[str]) -> Question:
    """Return the question that `data` describes, and add anything wrong with it to `faults`."""
    reader = _TableReader(data, location, faults, _QUESTION_SETTINGS)
    question_id = reader.read_id()
    text = reader.read_text("text", required=True)
    lesson = reader.read_text("lesson")
    options = _build_options(reader)
    if not _LESSON.fullmatch(lesson):
        reader.add_fault(
            "'lesson' must be a notebook, as in 01_rules.ipynb#The-deal, or a web address."
        )
    topic = reader.read_text("topic")
    explanation = reader.read_text("explanation")
    return Question(question_id, text, options, explanation, topic, lesson)


def _build_options(reader: _TableReader) -> tuple[Option, ...]:
    """Return the options of the question that is being read."""
    tables = reader.read_tables("options", min_count=2, max_count=MAX_OPTIONS)
    options = tuple(
        _build_option(table, f"{reader.location}, option {number}", reader.faults)
        for number, table in enumerate(tables, start=1)
    )
    texts = [" ".join(option.text.split()) for option in options]
    reader.check_unique(texts, "options have the text")
    written_ids = [option.id for option in options if option.id != default_option_id(option.text)]
    reader.check_unique(written_ids, "options have the id")
    right_count = sum(option.correct for option in options)
    if options and right_count != 1:
        reader.add_fault(
            f"exactly one option must have correct = true, but {right_count or 'none'} have."
        )
    return options


def default_option_id(text: str) -> str:
    """Return an id made from an option's text, so that moving it cannot change an old answer."""
    return short_hash(text.split())[:8]


def _build_option(data: dict[str, Any], location: str, faults: list[str]) -> Option:
    reader = _TableReader(data, location, faults, _OPTION_SETTINGS)
    text = reader.read_text("text", required=True)
    correct = data.get("correct", False)
    if not isinstance(correct, bool):
        reader.add_fault(f"'correct' must be true or false with no quotes, not {correct!r:.20}.")
    feedback = reader.read_text("feedback")
    misconception = reader.read_text("misconception")
    option_id = reader.read_id(default=default_option_id(text))
    return Option(option_id, text, bool(correct), feedback, misconception)
