"""Makes a bank from the questions that were found in a file, giving it and them stable ids."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import PurePath

from badugi_lessons._util import safe_file_name

from ..bank import OPTION_LETTERS, Bank, Question, default_pass_mark, short_hash
from ..validation import MAX_OPTIONS, MAX_QUESTIONS, NotABank, build_question, is_valid_id

_WORDS_IN_ID = 5
_QUOTED_CHARACTERS = 60
_MAX_TITLE_LENGTH = 200
# An option such as "Both A and B", which means something else once the options are shuffled.
_NAMES_OTHER_OPTIONS = re.compile(
    r"(?i:both |either |neither |only |options |answers )?"
    r"[A-Ha-h](?:, [A-Ha-h])*+,? (?:and|or|nor|&) [A-Ha-h](?: only| are \w+)?\.?"
)


class Unusable(Exception):
    """A question that cannot be used. The message says why, in a sentence."""


@dataclass
class FoundOption:
    """An option as its file gives it."""

    text: str
    correct: bool = False
    feedback: str = ""


@dataclass
class FoundQuestion:
    """A question as its file gives it. `problem` is why its reader knows that it cannot be used."""

    place: str  # Such as "line 12" or "row 3".
    text: str
    options: list[FoundOption] = field(default_factory=list)
    name: str = ""
    explanation: str = ""
    topic: str = ""
    problem: str = ""


def assemble(questions: Iterable[FoundQuestion], file_name: str) -> tuple[Bank, list[str]]:
    """Return a bank of the questions that can be used, and a sentence for each of the others.

    The ids depend on the questions alone, and not on their order, their keys or the file's name.
    So a teacher's copy marks the hand-ins of a learner's copy, even after a key is put right.
    """
    found = list(islice(questions, MAX_QUESTIONS + 1))
    if len(found) > MAX_QUESTIONS:
        fault = f"It has over {MAX_QUESTIONS:,} questions. Split it into smaller files."
        raise NotABank(file_name, [fault])
    usable, left_out = _sort_out(found)
    if not usable:
        raise NotABank(file_name, left_out or ["It has no questions."])
    topics = {question.topic for question in usable}
    title = topics.pop() if len(topics) == 1 else ""
    fingerprints = sorted((question.id, question.fingerprint) for question in usable)
    bank = Bank(
        id=f"quiz-{short_hash(fingerprints)[:10]}",
        title=(title or _title_from(file_name))[:_MAX_TITLE_LENGTH],
        questions=tuple(usable),
        pass_mark=default_pass_mark(len(usable)),
    )
    return bank, left_out


def _sort_out(found: list[FoundQuestion]) -> tuple[list[Question], list[str]]:
    """Return the questions that can be used, and a sentence for each of the others."""
    name_counts = Counter(item.name for item in found)
    numbers: dict[str, int] = {}  # The number of each usable question, by its fingerprint.
    usable = []
    left_out = []
    for number, item in enumerate(found, start=1):
        try:
            question = _build(item)
            if question.fingerprint in numbers:
                raise Unusable(f"It repeats question {numbers[question.fingerprint]}.")
        except Unusable as reason:
            left_out.append(f"{_describe(item, number)}: {reason}")
            continue
        numbers[question.fingerprint] = number
        has_own_id = name_counts[item.name] == 1 and is_valid_id(item.name)
        usable.append(replace(question, id=item.name if has_own_id else _made_id(question)))
    return usable, left_out


def _build(item: FoundQuestion) -> Question:
    """Return the question, without its id, or raise `Unusable`."""
    if problem := item.problem or _problem_with(item):
        raise Unusable(problem)
    options = [
        {"text": option.text, "correct": option.correct, "feedback": option.feedback}
        for option in item.options
    ]
    data = {"text": item.text, "options": options, "explanation": item.explanation}
    faults: list[str] = []
    question = build_question({"id": "new", "topic": item.topic, **data}, "In it", faults)
    if faults:
        raise Unusable(faults[0].replace("In it:", "In it,", 1))
    return question


def _problem_with(item: FoundQuestion) -> str:
    """Return why the question is not one with a single right option, or "" if it is."""
    texts = [" ".join(option.text.split()) for option in item.options]
    right_count = sum(option.correct for option in item.options)
    if not item.text.strip():
        return "It has options, but asks nothing."
    if not 2 <= len(texts) <= MAX_OPTIONS:
        return f"A question needs 2 to {MAX_OPTIONS} options, and it has {len(texts):,}."
    if not all(texts):
        return "One of its options is empty."
    if right_count == 0:
        return "None of its options is marked as right."
    if right_count > 1:
        return f"{right_count} of its options are marked as right, and a question can have one."
    for position, text in enumerate(texts):
        if text in texts[:position]:
            return f"Two of its options are “{text:.40}”."
        if _names_other_options(text, texts):
            return f"“{text:.40}” names options by their letters, and the options are shuffled."
    return ""


def _names_other_options(text: str, option_texts: list[str]) -> bool:
    if not _NAMES_OTHER_OPTIONS.fullmatch(text):
        return False
    letters = set(re.findall(r"\b[A-H]\b", text.upper()))
    are_labels = letters <= set(OPTION_LETTERS[: len(option_texts)])
    are_things = any(other[-2:].strip() in letters for other in option_texts if " " not in other)
    return are_labels and not are_things  # Blood groups, say, are called A and B.


def _made_id(question: Question) -> str:
    """Return an id by which a teacher can recognise the question in a report."""
    first_words = safe_file_name(" ".join(question.text.split()[:_WORDS_IN_ID])).lower()
    return f"{first_words or 'question'}-{question.fingerprint[:8]}"


def _describe(item: FoundQuestion, number: int) -> str:
    words = " ".join((item.text or item.name)[: 10 * _QUOTED_CHARACTERS].split())
    words = "".join(filter(str.isprintable, words))
    if len(words) > _QUOTED_CHARACTERS:
        words = words[:_QUOTED_CHARACTERS].rstrip() + "…"
    description = f"Question {number} ({item.place})"
    return f"{description}, “{words}”" if words else description


def _title_from(file_name: str) -> str:
    stem = PurePath(file_name).stem.removesuffix(".gift")
    return "".join(filter(str.isprintable, stem)).strip() or "Quiz"
