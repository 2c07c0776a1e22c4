"""Drills on one hand: what it is called, and which of its cards are dead."""

from collections.abc import Callable
from itertools import combinations
from random import Random

from ..._util import NUMBERS, sentence
from ...cards import SUIT_NAMES, bracketed, clash
from ...ranking import BADUGI_LOW, Value
from .draft import Draft, Slip
from .mistakes import Cards, legal_sets, misreadings, named
from .tricky_hands import tricky


def why_not(value: Value, counted: Cards) -> str:
    """What is wrong with counting these cards of the hand."""
    for a, b in combinations(counted, 2):
        if clash(a, b):
            shared = "have the same rank" if a.rank == b.rank else f"are both {SUIT_NAMES[a.suit]}"
            return f"But {a.label} and {b.label} {shared}, so they cannot both count."
    if len(counted) < value.size:
        return f"But {NUMBERS[value.size]} cards can count here: {value.cards.label}."
    return f"But that leaves {named(counted)}, and {value} is lower."


def slips(value: Value, answer: Callable[[Cards], str]) -> list[Slip]:
    return [Slip(answer(cards), b, why_not(value, cards)) for b, cards in misreadings(value)]


def one_way(value: Value) -> bool:
    """Whether only one set of cards makes the value. Of a plain pair, either card could count."""
    sets = legal_sets(value.hand, value.size)
    return sum(BADUGI_LOW.key(cards) == value.key for cards in sets) == 1


def left_out(value: Value, counted: Cards, nothing: str) -> str:
    rest = value.hand.without(counted)
    return bracketed(rest) if rest else nothing


def name_the_hand(rng: Random, level: int) -> Draft:
    value = tricky(rng, level)
    wrong = slips(value, lambda cards: sentence(named(cards)))
    least = 3 if 1 < value.size < 4 else 2
    text = f"What is {bracketed(value.hand)} worth?"
    return Draft(text, sentence(str(value)), value.explain(), wrong, least)


def dead_card(rng: Random, level: int) -> Draft | None:
    value = tricky(rng, level)
    if not one_way(value):
        return None

    def answer(counted: Cards) -> str:
        return left_out(value, counted, "None: all four count")

    text = f"Which card or cards are dead in {bracketed(value.hand)}?"
    least = 3 if value.size < 4 else 2
    return Draft(text, answer(value.cards), value.explain(), slips(value, answer), least)
