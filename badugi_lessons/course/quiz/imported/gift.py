"""Reads GIFT, which is Moodle's plain text format for questions.

A question is `::name::[format]text {=right#feedback ~wrong#feedback ####explanation} more text`.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ..validation import MAX_OPTIONS
from .found import FoundOption, FoundQuestion, Unusable
from .markup import PICTURE, from_html, from_markdown

_CATEGORY = "$CATEGORY:"
_BLANK = "_____"  # It stands for the missing word, where the options are inside a sentence.
_SIGN_OF_GIFT = re.compile(
    r"^[ \t]*+(?:::|\$CATEGORY:)|\{\s*+(?:[=~#]|(?i:T|F|TRUE|FALSE)\s*+[#}])", re.MULTILINE
)
# While a question is taken apart, each escaped character is hidden as a lone surrogate. Decoded
# text never holds one of those.
_ESCAPABLE = "\\:#={}~n"
_HIDDEN = {character: chr(0xD800 + index) for index, character in enumerate(_ESCAPABLE)}
_REVEALED = str.maketrans("".join(_HIDDEN.values()), _ESCAPABLE.replace("n", "\n"))
_ESCAPE = re.compile(rf"\\([{re.escape(_ESCAPABLE)}])")
_FORMAT = re.compile(r"\[(html|markdown|plain|moodle)\]")
_OPTION = re.compile(r"([=~])\s*+(?:%(-?\d{1,3}(?:[.,]\d{1,20})?)%)?([^=~]*+)")
_TRUE_OR_FALSE = {"T": True, "TRUE": True, "F": False, "FALSE": False}
_FULL_MARKS = 100


@dataclass
class _Block:
    """The lines of one question, with their escapes hidden."""

    first_line: int
    topic: str
    lines: list[str] = field(default_factory=list)
    is_open: bool = False  # Whether its "{" has not been closed yet.
    has_answers: bool = False
    has_gap: bool = False  # Whether a blank line has followed its last line.

    def add(self, line: str) -> None:
        self.lines.append(line)
        self.has_gap = False
        if "{" in line or "}" in line:
            self.is_open = line.rfind("{") > line.rfind("}")
            self.has_answers = True

    def ends_before(self, line: str) -> bool:
        """Return whether the line begins another question.

        GIFT wants a blank line between questions and none inside one, but people forget both.
        """
        if line.startswith("::"):
            return True
        if self.has_gap:
            return not (self.is_open and line.startswith(("=", "~", "#", "}")))
        return self.has_answers and self.lines[-1].endswith("}") and "{" in line


def looks_like_gift(text: str) -> bool:
    """Return whether the text has anything that only GIFT would have."""
    return _SIGN_OF_GIFT.search(text) is not None


def read_gift(text: str) -> Iterator[FoundQuestion]:
    """Yield each question in the text, including those that cannot be used."""
    for block in _blocks(text):
        question = FoundQuestion(f"line {block.first_line}", text="", topic=block.topic)
        try:
            _read_question("\n".join(block.lines), question)
        except Unusable as reason:
            question.problem = str(reason)
        yield question


def _blocks(text: str) -> Iterator[_Block]:
    topic = ""
    block = None
    for number, raw_line in enumerate(text.split("\n"), start=1):
        line = raw_line.strip()
        if line.startswith(_CATEGORY):
            topic = _topic_of(line.removeprefix(_CATEGORY))
        elif not line and block:
            block.has_gap = True
        elif line and not line.startswith("//"):
            line = _ESCAPE.sub(lambda escape: _HIDDEN[escape[1]], line)
            if block and block.ends_before(line):
                yield block
                block = None
            block = block or _Block(number, topic)
            block.add(line)
    if block:
        yield block


def _topic_of(category: str) -> str:
    """Return the last part of a category such as "$course$/top/Week 3", unless Moodle named it."""
    name = re.split(r"(?<!/)/(?!/)", category.strip().rstrip("/"))[-1].replace("//", "/").strip()
    is_moodles_own = name == "top" or name.startswith(("$", "Default for "))
    return "" if is_moodles_own else name


def _read_question(source: str, question: FoundQuestion) -> None:
    """Fill in the question from its source. It gets its text even if it is then `Unusable`."""
    if source.startswith("::") and "::" in source[2:]:
        name, _, source = source[2:].partition("::")
        question.name = name.translate(_REVEALED).strip()
    before, opening, rest = source.strip().partition("{")
    answers, closing, after = rest.partition("}")
    if after.lstrip().startswith("//"):
        after = after.partition("\n")[2]
    text_format = _format_of(before, default="plain")
    has_missing_word = bool(_plain_text(after, text_format))
    stem = f"{before}{_BLANK}{after}" if has_missing_word else before
    question.text = _plain_text(stem, text_format)
    if not opening:
        raise Unusable("It has no answers in curly brackets.")
    if not closing:
        raise Unusable("Its answers have no closing }.")
    if "{" in answers or "{" in after:
        raise Unusable("It has more than one {. Where that is part of the text, write \\{.")
    answers, _, explanation = answers.partition("####")
    question.options = _read_options(answers.strip(), text_format)
    if any(PICTURE in text for text in (question.text, *(o.text for o in question.options))):
        raise Unusable("It has a picture, a sound or a formula, and a quiz here shows only text.")
    # A learner is shown the explanation, and not the right option's own feedback.
    key_feedback = next((option.feedback for option in question.options if option.correct), "")
    question.explanation = _feedback(explanation, text_format) or key_feedback


def _read_options(answers: str, text_format: str) -> list[FoundOption]:
    if not answers:
        raise Unusable("It is an essay question, with no options to choose from.")
    if answers.startswith("#"):
        raise Unusable("It asks for a number to be typed, and has no options to choose from.")
    first_word, *feedback = answers.split("#", maxsplit=2)
    if first_word.strip().upper() in _TRUE_OR_FALSE:
        return _true_and_false(_TRUE_OR_FALSE[first_word.strip().upper()], feedback, text_format)
    if "~" not in answers and "->" in answers:
        raise Unusable("It is a matching question, and not a choice of one option.")
    if "~" not in answers:
        raise Unusable("It asks for an answer to be typed: it has no wrong options, marked with ~.")
    if not answers.startswith(("=", "~")):
        raise Unusable("Its first option does not begin with = or ~.")
    return _choices(answers, text_format)


def _true_and_false(key: bool, feedback: list[str], text_format: str) -> list[FoundOption]:
    """Return the two options. GIFT gives the feedback for the wrong answer first."""
    if_wrong, if_right, *_ = [_feedback(text, text_format) for text in [*feedback, "", ""]]
    return [
        FoundOption(
            str(value), correct=value == key, feedback=if_right if value == key else if_wrong
        )
        for value in (True, False)
    ]


def _choices(answers: str, text_format: str) -> list[FoundOption]:
    escape_hint = "Where = or ~ is part of the text, put a backslash before it."
    count = answers.count("=") + answers.count("~")
    if count > MAX_OPTIONS:
        raise Unusable(f"It has {count:,} options, and may have {MAX_OPTIONS}. {escape_hint}")
    options = []
    marks = []
    for sign, weight, rest in _OPTION.findall(answers):
        usual_mark = _FULL_MARKS if sign == "=" else 0
        marks.append(float(weight.replace(",", ".")) if weight else usual_mark)
        text, _, feedback = rest.partition("#")
        is_right = marks[-1] >= _FULL_MARKS
        options.append(
            FoundOption(_plain_text(text, text_format), is_right, _feedback(feedback, text_format))
        )
    right_count = sum(option.correct for option in options)
    if right_count > 1:
        raise Unusable(f"{right_count} of its options are right, and one may be. {escape_hint}")
    if any(0 < mark < _FULL_MARKS for mark in marks):
        if right_count:
            raise Unusable("It gives part marks for an option. Here an option is right or wrong.")
        raise Unusable("Its marks are shared among several options, and a learner can choose one.")
    return options


def _format_of(source: str, default: str) -> str:
    marker = _FORMAT.match(source.lstrip())
    return marker[1] if marker else default


def _plain_text(source: str, default_format: str) -> str:
    """Return one text of a question. It has the question's format, unless it names its own."""
    text_format = _format_of(source, default_format)
    text = source.strip().removeprefix(f"[{text_format}]")
    text = text.replace("\n", " ").translate(_REVEALED).strip()
    if text_format in ("html", "moodle"):
        return from_html(text)
    return from_markdown(text) if text_format == "markdown" else text


def _feedback(source: str, default_format: str) -> str:
    return _plain_text(source, default_format).replace(PICTURE, "(picture not shown)")
