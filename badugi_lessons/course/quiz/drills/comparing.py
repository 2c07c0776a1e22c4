"""Drills on hands: what one is called, which of its cards are dead, and which of several wins."""

from collections.abc import Callable
from itertools import combinations, pairwise
from random import Random
from typing import Any

from badugi_lessons._util import NUMBERS, sentence
from badugi_lessons.game.cards import SUIT_NAMES, Card, bracketed, clash
from badugi_lessons.game.ranking import BADUGI_LOW, Value, Verdict

from .draft import Draft, Slip, players
from .misconceptions import (
    COMMON_READINGS,
    JUDGES,
    READINGS,
    Cards,
    legal_sets,
    lookalike,
    misreadings,
    named,
    sized,
    tricky,
)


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


SPLIT = "They split the pot"


def rival(rng: Random, level: int, value: Value, gone: list[Card]) -> Value:
    """A hand to set against another. The higher the level, the more alike the two look."""
    roll = rng.random()
    if value.size in (3, 4) and roll < (0.35, 0.15, 0.1)[level - 1]:  # Lower cards, but fewer.
        return sized(rng, value.size - 1, rng.randint(5, 9), gone)
    for _ in range(20 if level > 1 else 0):
        changes = rng.choice((1, 2, 2) if level == 2 else (0, 1, 1, 2))
        other = lookalike(rng, value, changes, gone)
        alike = other and (other.size == value.size or rng.random() < 0.2)
        if other and alike and (level == 3 or other != value):
            return other
    return sized(rng, max(2, value.size), 13, gone)


def first_hand(rng: Random, level: int) -> Value:
    return sized(rng, 4) if rng.random() < 0.35 else tricky(rng, level)


def _why(belief: str, first: Value, second: Value) -> str:
    """Where the belief goes wrong on these two hands."""
    for value in (first, second) if belief in COMMON_READINGS else ():
        if named(READINGS[belief](value)) != str(value):
            return f"{value.hand.label} is really {value}."
    return Verdict((first, second)).reason


def who_wins(rng: Random, level: int) -> Draft:
    names = players(rng, 2)
    first = first_hand(rng, level)
    values = [first, rival(rng, level, first, list(first.hand))]
    rng.shuffle(values)
    a, b = values

    def answer(key_a: Any, key_b: Any) -> str:
        return SPLIT if key_a == key_b else f"{names[key_b < key_a]} wins"

    wrong = [Slip(answer(key(a), key(b)), name, _why(name, a, b)) for name, key in JUDGES.items()]
    if a == b:
        wrong.append(Slip(answer(0, 1), "first-shown-wins", Verdict((a, b)).reason))
    if level > 1:  # This misleads on almost any hands, so it does not make a question hard.
        wrong = [slip for slip in wrong if slip.belief != "high-wins" or rng.random() < 0.3]
    lines = [f"{name} shows {bracketed(v.hand)}" for name, v in zip(names, values, strict=True)]
    holdings = f"{names[0]} has {a}, and {names[1]} has {b}."
    explanation = f"{holdings} {Verdict((a, b)).reason}"
    return Draft("\n".join([*lines, "Who wins?"]), answer(a.key, b.key), explanation, wrong, 2)


def best_of_four(rng: Random, level: int) -> Draft | None:
    best = sized(rng, 4) if rng.random() < 0.5 else sized(rng, 3)
    gone, wrong = list(best.hand), list[Slip]()
    for _ in range(25):
        other = rival(rng, level, best, gone)
        if best.beats(other):
            beliefs = [name for name, key in JUDGES.items() if key(other) < key(best)]
            fresh = [name for name in beliefs if name not in [slip.belief for slip in wrong]]
            if fresh:
                why = f"It is {other}, and loses to {best}. {Verdict((best, other)).reason}"
                wrong.append(Slip(bracketed(other.hand), fresh[0], why))
                gone += other.hand
        if len(wrong) == 3:
            text = "Four players reach the showdown. Which hand wins?"
            explanation = f"It is {best}, which beats each of the others."
            return Draft(text, bracketed(best.hand), explanation, wrong)
    return None


def order_hands(rng: Random, level: int) -> Draft | None:
    values = [first_hand(rng, level)]
    while len(values) < (4 if level == 3 else 3):
        gone = [card for value in values for card in value.hand]
        values.append(rival(rng, level, rng.choice(values), gone))
    if len(set(values)) < len(values):
        return None
    rng.shuffle(values)
    names = dict(zip(values, players(rng, len(values)), strict=True))

    def answer(order: list[Value]) -> str:
        return ", ".join(names[value] for value in order)

    wrong = []
    for belief, judge in JUDGES.items():
        keys = {value: judge(value) for value in values}
        order = sorted(values, key=keys.__getitem__)
        upset = next(((a, b) for a, b in combinations(order, 2) if b.beats(a)), None)
        if upset and all(keys[a] != keys[b] for a, b in pairwise(order)):
            why = f"{names[upset[1]]} beats {names[upset[0]]}. {_why(belief, *upset)}"
            wrong.append(Slip(answer(order), belief, why))
    right = sorted(values, key=lambda value: value.key)
    lines = [f"{names[value]} shows {bracketed(value.hand)}" for value in values]
    explanation = sentence(", then ".join(f"{names[v]} with {v}" for v in right)) + "."
    text = "\n".join([*lines, "Put them in order, from best to worst."])
    return Draft(text, answer(right), explanation, wrong)
