"""Quizzes made from a seed. The seed is in the bank's id, so anyone can make the same one again."""

import re
from dataclasses import replace
from itertools import islice

from .bank import Bank, Question
from .drills import SKILLS, content, drill

GENERATED = ("mock", *SKILLS)
PASS_MARK = 20
DRILL_LENGTH = 12  # Four questions at each level.

# A kind and a level for each question. Each topic has as many as it has in the 24-question quiz.
_MOCK = (
    *[("order-of-play", level) for level in (1, 1, 1, 2, 2)],
    *[("name-the-hand", level) for level in (1, 2, 3)],
    *[("dead-card", level) for level in (1, 1, 2)],
    *[("who-wins", level) for level in (1, 1, 2, 3)],
    *[("best-of-four", level) for level in (1, 1, 2)],
    *[("order-hands", level) for level in (1, 2)],
    *[("best-discard", 1), ("read-the-draw", 1), ("read-the-draw", 2), ("what-to-bet", 1)],
)


_SEED = "[0-9]{1,18}"


def is_mock(id: str) -> bool:
    """Whether a bank is a generated mock exam. A teacher may call their own "mock-exam"."""
    return bool(re.fullmatch(f"mock-{_SEED}", id))


def generated_bank(name: str) -> Bank | None:
    """The bank called "mock-7" or "who-wins-7", or None for any other name. "mock" is "mock-1"."""
    found = re.fullmatch(f"({'|'.join(GENERATED)})(?:-({_SEED}))?", name)
    if not found:
        return None
    kind, seed = found[1], int(found[2] or 1)
    if kind == "mock":
        return Bank(f"mock-{seed}", f"Mock exam {seed}", _numbered(_mock(seed)), PASS_MARK)
    questions: dict[str, Question] = {}
    for level in (1, 2, 3):
        new = (q for q in drill(kind, level, f"set {seed}") if content(q) not in questions)
        for question in islice(new, DRILL_LENGTH // 3):
            questions[content(question)] = question
    title = f"{SKILLS[kind].title} (set {seed})"
    return Bank(f"{kind}-{seed}", title, _numbered([*questions.values()]), DRILL_LENGTH * 5 // 6)


def skill_of(bank: Bank, question: Question) -> str | None:
    """The drill that a question of a generated bank came from."""
    kind = question.id.rpartition("-")[0]
    return kind if bank.id.rpartition("-")[0] in GENERATED and kind in SKILLS else None


def _mock(seed: int) -> list[Question]:
    questions: dict[str, Question] = {}
    for number, (kind, level) in enumerate(_MOCK):
        for question in drill(kind, level, f"mock {seed} {number}"):
            # Each of the questions on the order of play must end by asking something else.
            asks = question.text.rpartition(". ")[2].rpartition("\n")[2]
            mark = asks if kind == "order-of-play" else content(question)
            if mark not in questions and (len(question.options) == 4 or kind == "who-wins"):
                questions[mark] = question
                break
    return list(questions.values())


def _numbered(questions: list[Question]) -> tuple[Question, ...]:
    kinds = (question.id.rpartition("-")[0] for question in questions)
    return tuple(replace(q, id=f"{next(kinds)}-{n}") for n, q in enumerate(questions, start=1))
