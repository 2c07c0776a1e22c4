"""Turns what a bank's file says into a Bank, and finds every fault on the way."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from typing import Any

from badugi_lessons._util import BadugiError, listed
from badugi_lessons.game.cards import CARD, Hand

from .bank import FORMAT, LETTERS, Bank, Option, Question, digest

MOST_QUESTIONS = 1000
MOST_OPTIONS = len(LETTERS)
LONGEST_TEXT = 5000
_ID = re.compile(r"\w[\w.-]{0,79}")
_BRACKETS = re.compile(rf"\[({CARD}(?: +\w{{1,3}})*)\]")
_LESSON = re.compile(r"(https?://\S+|[^:]*)")  # A web address, or a file beside the notebook.


class BankError(BadugiError):
    """A bank that cannot be used. `faults` has a sentence for each thing wrong with it."""

    def __init__(self, name: str, faults: Sequence[str]) -> None:
        self.faults = list(faults)
        more = [f"... and {len(faults) - 20} more."] if len(faults) > 20 else []
        super().__init__("\n- ".join([f"{name} cannot be used:", *faults[:20], *more]))


class _Table:
    """One table of the file. Reading it notes faults instead of stopping at the first."""

    def __init__(self, data: dict[str, Any], where: str, faults: list[str], keys: str) -> None:
        self.data, self.where, self.faults = data, where, faults
        known = keys.split()
        for key in data:
            if key not in known:
                close = get_close_matches(key.lower()[:40], known, 1)
                hint = f"Did you mean '{close[0]}'?" if close else f"Use {listed(known, 'or')}."
                self.fault(f"'{key:.40}' is not a setting here. {hint}")

    def fault(self, what: str) -> None:
        self.faults.append(f"{self.where}: {what}")

    def text(self, key: str, needed: bool = False) -> str:
        value = self.data.get(key, "")
        if isinstance(value, bool) or not isinstance(value, str | int):
            self.fault(f"'{key}' must be text in double quotes.")
            return ""
        words = unicodedata.normalize("NFC", str(value)).strip()
        if needed and not words:
            self.fault(f"'{key}' is missing or empty.")
        if len(words) > LONGEST_TEXT:
            self.fault(f"'{key}' is longer than {LONGEST_TEXT:,} characters.")
            return ""
        if re.search("[\0-\x08\x0b-\x1f\ud800-\udfff]", words):
            self.fault(f"'{key}' has a control character. Write a backslash as two: \\\\.")
        for cards in _BRACKETS.findall(words):
            try:
                Hand(cards)
            except BadugiError as error:
                self.fault(f"[{cards:.40}] in '{key}': {error}")
        return words

    def id(self, default: str = "") -> str:
        found = self.text("id", needed=not default)
        if found and not _ID.fullmatch(found):
            self.fault(f"the id '{found:.40}' must be up to 80 letters, digits and hyphens.")
        return found or default

    def tables(self, key: str, least: int, most: int) -> list[dict[str, Any]]:
        found = self.data.get(key, [])
        if not isinstance(found, list) or not all(isinstance(item, dict) for item in found):
            shape = "[[questions]]" if key == "questions" else '{ text = "..." }'
            self.fault(f"each of the {key} must be written as {shape}.")
            return []
        if not least <= len(found) <= most:
            self.fault(f"there must be {least} to {most:,} {key}, not {len(found):,}.")
        return found if len(found) <= most else []

    def refuse_repeats(self, values: Iterable[str], what: str) -> None:
        for value, times in Counter(filter(None, values)).items():
            if times > 1:
                self.fault(f"{times} {what} '{value:.60}'. Each needs its own.")


def build_bank(data: dict[str, Any], name: str) -> Bank:
    """The bank that `data` describes, or a BankError with all its faults."""
    if _number(data.get("format", FORMAT)) != FORMAT:
        found = f"{data['format']!r:.20}"
        raise BankError(name, [f"It has format {found}, but this version reads format {FORMAT}."])
    faults: list[str] = []
    table = _Table(data, "The bank", faults, "format id title pass_mark questions")
    bank_id, title = table.id(), table.text("title")
    written = table.tables("questions", 1, MOST_QUESTIONS)
    questions = tuple(_question(item, n, faults) for n, item in enumerate(written, start=1))
    table.refuse_repeats((question.id for question in questions), "questions have the id")
    total = len(questions)
    pass_mark = _number(data.get("pass_mark", math.ceil(total * 5 / 6)))
    if total and (type(pass_mark) is not int or not 0 <= pass_mark <= total):
        table.fault(f"'pass_mark' must be a whole number up to {total}, not {pass_mark!r:.20}.")
    if faults:
        raise BankError(name, faults)
    return Bank(bank_id, title or bank_id, questions, pass_mark)


def _number(value: Any) -> Any:
    """A number may have been put in quotes, like the text around it."""
    return int(value) if isinstance(value, str) and re.fullmatch("[0-9]{1,9}", value) else value


def _question(data: dict[str, Any], number: int, faults: list[str]) -> Question:
    where = f"Question {number}" + (f" ('{data['id']!s:.80}')" if data.get("id") else "")
    table = _Table(data, where, faults, "id text options explanation topic lesson")
    question_id, stem, lesson = table.id(), table.text("text", needed=True), table.text("lesson")
    written = enumerate(table.tables("options", 2, MOST_OPTIONS), start=1)
    options = tuple(_option(item, f"{where}, option {n}", faults) for n, item in written)
    table.refuse_repeats((" ".join(o.text.split()) for o in options), "options have the text")
    table.refuse_repeats((o.id for o in options if o.id != _id_of(o.text)), "options have the id")
    right = sum(option.correct for option in options)
    if options and right != 1:
        table.fault(f"exactly one option must have correct = true, but {right or 'none'} have.")
    if not _LESSON.fullmatch(lesson):
        table.fault("'lesson' must be a notebook, as in 01_rules.ipynb#The-deal, or a web address.")
    topic, explanation = table.text("topic"), table.text("explanation")
    return Question(question_id, stem, options, explanation, topic, lesson)


def _id_of(text: str) -> str:
    """An option with no id is known by its text, so moving it cannot change an old answer."""
    return digest(text.split())[:8]


def _option(data: dict[str, Any], where: str, faults: list[str]) -> Option:
    table = _Table(data, where, faults, "id text correct feedback misconception")
    words, correct = table.text("text", needed=True), data.get("correct", False)
    if not isinstance(correct, bool):
        table.fault(f"'correct' must be true or false with no quotes, not {correct!r:.20}.")
    feedback, misconception = table.text("feedback"), table.text("misconception")
    return Option(table.id(_id_of(words)), words, bool(correct), feedback, misconception)
