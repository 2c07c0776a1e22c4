"""What a drill writes, before it is made into a question."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

PLAYERS = (
    *("Fox", "Owl", "Hare", "Wolf", "Bear", "Crow", "Deer", "Lynx"),
    *("Mole", "Seal", "Swan", "Toad", "Wren", "Yak"),
)


class Slip(NamedTuple):
    """The answer that a mistaken belief gives, and what is wrong with it here."""

    text: str
    belief: str
    why: str


class Draft(NamedTuple):
    text: str
    right: str
    explanation: str
    slips: Sequence[Slip]  # The most tempting first. Any that give the right answer are dropped.
    least: int = 3  # With fewer different wrong answers than this, the drill tries again.
    lesson: str = ""  # If it is not the usual one for the drill.


def players(rng: Random, number: int) -> list[str]:
    return rng.sample(PLAYERS, number)
