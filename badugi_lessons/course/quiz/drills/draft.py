"""What a drill writes, before it is made into a question."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

OPTIONS_PER_QUESTION = 4  # A question has fewer if too few misconceptions apply to it.
MAX_MISTAKES = OPTIONS_PER_QUESTION - 1

PLAYER_NAMES = (
    "Fox", "Owl", "Hare", "Wolf", "Bear", "Crow", "Deer",
    "Lynx", "Mole", "Seal", "Swan", "Toad", "Wren", "Yak",
)  # fmt: skip


class Mistake(NamedTuple):
    """The answer that a misconception gives, and what is wrong with it in this question."""

    answer: str
    misconception: str  # A name from `quizzes/parts/misconceptions.toml`.
    correction: str


class Draft(NamedTuple):
    """A question whose wrong options have yet to be chosen.

    `mistakes` has the most tempting first. Any that give the right answer, or repeat an earlier
    one, are dropped. If fewer than `min_mistakes` are left, the drill writes another draft.
    """

    text: str
    right_answer: str
    explanation: str
    mistakes: Sequence[Mistake]
    min_mistakes: int = MAX_MISTAKES
    lesson: str = ""  # Where it is taught, if that is not the drill's usual lesson.


def pick_names(rng: Random, player_count: int) -> list[str]:
    return rng.sample(PLAYER_NAMES, player_count)
