"""Reads the Aiken format: a question, options that begin "A." or "A)", and then "ANSWER: B"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ..bank import OPTION_LETTERS
from .found import FoundOption, FoundQuestion, Unusable
from .keys import LETTER, key_position

_ANSWER_LABEL = r"(?:correct answer|answer|ans)[ \t]*+:"
_ANSWER = re.compile(rf"(?i){_ANSWER_LABEL}(.*)")
_EXPLANATION = re.compile(r"(?i)(?:explanation|feedback|rationale)\s*+:(.*)")
_OPTION = re.compile(r"\(?([A-Za-z])(?:\)|\.(?![A-Za-z]\.))\s*+(.*)")  # "e.g." is no option.
_QUESTION_NUMBER = re.compile(r"(?i)(?:Q|Question )?\d{1,4}[.):]\s+")
_FIRST_TWO_OPTIONS = re.compile(r"(?im)^[ \t]*+\(?A[.)].*+\n\s*+\(?B[.)]")
_ANSWER_LINE = re.compile(rf"(?im)^[ \t]*+{_ANSWER_LABEL}[ \t]*+[^\s{{]")


@dataclass
class _Lines:
    """The lines of one question. Its text and each option may be wrapped over several."""

    first_line: int
    text: list[str] = field(default_factory=list)
    letters: str = ""
    options: list[list[str]] = field(default_factory=list)
    key: str | None = None
    explanation: list[str] = field(default_factory=list)

    def add(self, line: str, after_gap: bool) -> None:
        if self.key is not None:
            label = _EXPLANATION.fullmatch(line)
            self.explanation.append(label[1] if label else line)
        elif answer := _ANSWER.fullmatch(line):
            self.key = answer[1]
        elif option := self.option_in(line):
            self.letters += option[1].upper()
            self.options.append([option[2]])
        elif self.options:
            self.options[-1].append(line)
        else:
            self.text.append(f"\n{line}" if after_gap else line)

    def option_in(self, line: str) -> re.Match[str] | None:
        """Return the option that the line begins, if any. "I." may begin a line of the text."""
        option = _OPTION.fullmatch(line)
        if not option or not self.text:
            return None
        letter = option[1].upper()
        if not self.letters:
            return option if letter == "A" else None
        is_next = ord(letter) == ord(self.letters[-1]) + 1
        return option if is_next or option[1] in OPTION_LETTERS else None

    def ends_before(self, line: str, after_gap: bool) -> bool:
        """Return whether the line begins another question."""
        if self.key is not None:
            continues_explanation = bool(self.explanation) and not after_gap
            return not (_EXPLANATION.match(line) or continues_explanation)
        is_part_of_this = _ANSWER.match(line) or self.option_in(line)
        return bool(self.options) and after_gap and not is_part_of_this

    def split_off_next(self, line: str, line_number: int) -> "_Lines | None":
        """If the line is another option A, take the text above it and begin a question with it.

        That happens when no blank line follows an explanation, or a question with no ANSWER line.
        """
        option = self.option_in(line)
        if not option or option[1].upper() != "A" or len(self.options) < 2:
            return None
        if self.key is not None:
            has_text = len(self.explanation) > 1
            return _Lines(line_number - 1, [self.explanation.pop()]) if has_text else None
        text = self.options[-1][1:]
        if not text:
            return None
        del self.options[-1][1:]
        return _Lines(line_number - len(text), text)


def is_surely_aiken(text: str) -> bool:
    """Return whether the text has both an ANSWER line and options A and B."""
    return bool(_ANSWER_LINE.search(text) and _FIRST_TWO_OPTIONS.search(text))


def looks_like_aiken(text: str) -> bool:
    """Return whether the text has an ANSWER line, or options A and B."""
    return bool(_ANSWER_LINE.search(text) or _FIRST_TWO_OPTIONS.search(text))


def read_aiken(text: str) -> Iterator[FoundQuestion]:
    """Yield each question in the text, including those that cannot be used."""
    current = None
    after_gap = False
    for number, line in enumerate(map(str.strip, text.split("\n")), start=1):
        if not line:
            after_gap = True
            continue
        if current is None:
            current = _Lines(number)
        elif current.ends_before(line, after_gap):
            yield _question(current)
            current = _Lines(number)
        elif following := current.split_off_next(line, number):
            yield _question(current)
            current = following
        current.add(line, after_gap)
        after_gap = False
    if current:
        yield _question(current)


def _question(lines: _Lines) -> FoundQuestion:
    last_line = lines.text[-1] if lines.text else ""
    follows_a_title = re.match(r"\n(?i:Q|Question )?1[.):]\s", last_line)
    text = " ".join([last_line] if follows_a_title else lines.text).replace(" \n", "\n").strip()
    if number := _QUESTION_NUMBER.match(text):  # An exam asks the questions in another order.
        text = text[number.end() :]
    options = [FoundOption(" ".join(option)) for option in lines.options]
    explanation = " ".join(lines.explanation)
    question = FoundQuestion(f"line {lines.first_line}", text, options, explanation=explanation)
    try:
        options[_key_position(lines, [option.text for option in options])].correct = True
    except Unusable as reason:
        question.problem = str(reason)
    return question


def _key_position(lines: _Lines, options: list[str]) -> int:
    if not options:
        raise Unusable("It has no options. Each needs a line of its own, beginning A. or A).")
    if not lines.letters.startswith(OPTION_LETTERS[: len(options)]):
        letters = ", ".join(lines.letters[: len(OPTION_LETTERS)])
        raise Unusable(f"Its options are lettered {letters}, and not in order from A.")
    if lines.key is None:
        raise Unusable("It has no line such as “ANSWER: B”.")
    return key_position(lines.key, options[: len(OPTION_LETTERS)], usual_way=LETTER)
