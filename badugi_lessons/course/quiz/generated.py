"""Quizzes made from a seed. The seed is in the bank's id, so anyone can make the same one again."""

import re
from dataclasses import replace
from itertools import islice

from .bank import Bank, Question, default_pass_mark
from .drills import LEVELS, OPTIONS_PER_QUESTION, SKILLS, content_hash, drill

GENERATED_KINDS = (
    "mock",
    *SKILLS,
)  # The name of a generated bank is one of these, and then a seed.
_SEED_PATTERN = "[0-9]{1,18}"
_QUESTIONS_PER_LEVEL = 4  # In a quiz that is made from one drill.

# For each drill, the level of each question that a mock exam takes from it.
# Each topic gets as many questions as it has in the final quiz.
_MOCK_LEVELS = {
    "order-of-play": (1, 1, 1, 2, 2),
    "name-the-hand": (1, 2, 3),
    "dead-card": (1, 1, 2),
    "who-wins": (1, 1, 2, 3),
    "best-of-four": (1, 1, 2),
    "order-hands": (1, 2),
    "best-discard": (1,),
    "read-the-draw": (1, 2),
    "what-to-bet": (1,),
}


def is_mock(bank_id: str) -> bool:
    """Return whether a bank is a generated mock exam. A teacher's own "mock-exam" is not."""
    return bool(re.fullmatch(f"mock-{_SEED_PATTERN}", bank_id))


def is_generated(bank: Bank) -> bool:
    return _kind_in(bank.id) in GENERATED_KINDS


def generated_bank(name: str) -> Bank | None:
    """Return the bank with a name such as "mock-7" or "who-wins-7", or None for any other name.

    With no number the seed is 1, so "mock" is "mock-1".
    """
    match = re.fullmatch(f"({'|'.join(GENERATED_KINDS)})(?:-({_SEED_PATTERN}))?", name)
    if not match:
        return None
    kind = match[1]
    seed = int(match[2] or 1)
    if kind == "mock":
        title = f"Mock exam {seed}"
        questions = _mock_questions(seed)
    else:
        title = f"{SKILLS[kind].title} (set {seed})"
        questions = _drill_questions(kind, seed)
    return Bank(f"{kind}-{seed}", title, _renumbered(questions), default_pass_mark(len(questions)))


def skill_of(bank: Bank, question: Question) -> str | None:
    """Return the kind of drill that a question came from, or None if it was not generated."""
    kind = _kind_in(question.id)
    return kind if is_generated(bank) and kind in SKILLS else None


def _kind_in(numbered_id: str) -> str:
    """Return an id without its number, such as "who-wins" for "who-wins-7"."""
    return numbered_id.rpartition("-")[0]


def _drill_questions(kind: str, seed: int) -> list[Question]:
    questions: dict[str, Question] = {}
    for level in LEVELS:
        candidates = drill(kind, level, f"set {seed}")
        unseen = (question for question in candidates if content_hash(question) not in questions)
        for question in islice(unseen, _QUESTIONS_PER_LEVEL):
            questions[content_hash(question)] = question
    return list(questions.values())


def _mock_questions(seed: int) -> list[Question]:
    plan = [(kind, level) for kind, levels in _MOCK_LEVELS.items() for level in levels]
    questions: dict[str, Question] = {}
    for index, (kind, level) in enumerate(plan):
        for question in drill(kind, level, f"mock {seed} {index}"):
            identity = what_it_asks(question)
            # A showdown between two players has only three possible answers.
            has_enough_options = len(question.options) == OPTIONS_PER_QUESTION or kind == "who-wins"
            if identity not in questions and has_enough_options:
                questions[identity] = question
                break
    return list(questions.values())


def what_it_asks(question: Question) -> str:
    """Return a text that is the same for two generated questions that are too alike for a paper.

    Two questions on the order of play are alike if they end with the same sentence.
    """
    if _kind_in(question.id) != "order-of-play":
        return content_hash(question)
    last_line = question.text.rpartition("\n")[2]
    return last_line.rpartition(". ")[2]


def _renumbered(questions: list[Question]) -> tuple[Question, ...]:
    return tuple(
        replace(question, id=f"{_kind_in(question.id)}-{number}")
        for number, question in enumerate(questions, start=1)
    )
