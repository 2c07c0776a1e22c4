"""Drills on hands: what one is called, which of its cards are dead, and which of several wins."""

from collections.abc import Callable
from itertools import combinations, pairwise
from random import Random
from typing import Any

from badugi_lessons._util import NUMBER_WORDS, capitalise_first
from badugi_lessons.game.cards import SUIT_NAMES, bracketed, clash
from badugi_lessons.game.ranking import BADUGI_LOW, Value, Verdict

from .draft import MAX_MISTAKES, Draft, Mistake, pick_names
from .misconceptions import (
    COMMON_READINGS,
    READINGS,
    SORT_KEYS,
    Cards,
    clash_free_sets,
    hand_name,
    misreadings,
)
from .random_hands import hand_of_size, rival_hand, showdown_hand, tricky_hand

_RIVAL_TRIES = 25


def misreading_mistakes(value: Value, answer_for: Callable[[Cards], str]) -> list[Mistake]:
    """Return a mistake for each way to misread a hand.

    `answer_for` words the answer of someone who counts the cards that it is given.
    """
    return [
        Mistake(answer_for(cards), misconception, _why_not_counted(value, cards))
        for misconception, cards in misreadings(value)
    ]


def _why_not_counted(value: Value, counted: Cards) -> str:
    """Return what is wrong with counting these cards of the hand."""
    for first, second in combinations(counted, 2):
        if clash(first, second):
            if first.rank == second.rank:
                reason = "have the same rank"
            else:
                reason = f"are both {SUIT_NAMES[first.suit]}"
            return f"But {first.label} and {second.label} {reason}, so they cannot both count."
    if len(counted) < value.size:
        return f"But {NUMBER_WORDS[value.size]} cards can count here: {value.cards.label}."
    return f"But that leaves {hand_name(counted)}, and {value} is lower."


def has_one_reading(value: Value) -> bool:
    """Return whether only one set of cards makes the value. Of a plain pair, either could count."""
    candidates = clash_free_sets(value.hand, value.size)
    return sum(BADUGI_LOW.sort_key(cards) == value.sort_key for cards in candidates) == 1


def other_cards(value: Value, counted: Cards, *, if_none: str) -> str:
    """Return the cards of the hand that are not counted, written for a question."""
    others = value.hand.without(counted)
    return bracketed(others) if others else if_none


def name_the_hand(rng: Random, level: int) -> Draft:
    """Ask what a hand is worth."""
    value = tricky_hand(rng, level)
    return Draft(
        text=f"What is {bracketed(value.hand)} worth?",
        right_answer=capitalise_first(str(value)),
        explanation=value.explain(),
        mistakes=misreading_mistakes(value, lambda cards: capitalise_first(hand_name(cards))),
        min_mistakes=3 if value.size in (2, 3) else 2,
    )


def dead_card(rng: Random, level: int) -> Draft | None:
    """Ask which cards of a hand do not count."""
    value = tricky_hand(rng, level)
    if not has_one_reading(value):
        return None

    def answer_for(counted: Cards) -> str:
        return other_cards(value, counted, if_none="None: all four count")

    return Draft(
        text=f"Which card or cards are dead in {bracketed(value.hand)}?",
        right_answer=answer_for(value.cards),
        explanation=value.explain(),
        mistakes=misreading_mistakes(value, answer_for),
        min_mistakes=3 if value.size < 4 else 2,
    )


def _why_misjudged(misconception: str, first: Value, second: Value) -> str:
    """Return where a misconception goes wrong when it compares these two hands."""
    if misconception in COMMON_READINGS:
        for value in (first, second):
            if hand_name(READINGS[misconception](value)) != str(value):
                return f"{value.hand.label} is really {value}."
    return Verdict((first, second)).reason


def who_wins(rng: Random, level: int) -> Draft:
    """Ask which of two hands wins."""
    first_name, second_name = pick_names(rng, 2)
    values = [showdown_hand(rng, level)]
    values.append(rival_hand(rng, level, values[0], dealt=list(values[0].hand)))
    rng.shuffle(values)
    first, second = values
    reason = Verdict((first, second)).reason

    def answer_for(sort_key: Callable[[Value], Any]) -> str:
        first_key, second_key = sort_key(first), sort_key(second)
        if first_key == second_key:
            return "They split the pot"
        return f"{first_name if first_key < second_key else second_name} wins"

    mistakes = [
        Mistake(answer_for(sort_key), misconception, _why_misjudged(misconception, first, second))
        for misconception, sort_key in SORT_KEYS.items()
    ]
    if first == second:
        mistakes.append(Mistake(f"{first_name} wins", "first-shown-wins", reason))
    # Thinking that high cards win misleads on almost any hands, so it makes no question hard.
    if level > 1 and rng.random() >= 0.3:
        mistakes = [mistake for mistake in mistakes if mistake.misconception != "high-wins"]
    text = (
        f"{first_name} shows {bracketed(first.hand)}\n"
        f"{second_name} shows {bracketed(second.hand)}\n"
        "Who wins?"
    )
    explanation = f"{first_name} has {first}, and {second_name} has {second}. {reason}"
    return Draft(
        text, answer_for(lambda value: value.sort_key), explanation, mistakes, min_mistakes=2
    )


def best_of_four(rng: Random, level: int) -> Draft | None:
    """Ask which of four hands wins. A different misconception prefers each of the losers."""
    best = hand_of_size(rng, 4 if rng.random() < 0.5 else 3)
    dealt = list(best.hand)
    mistakes: list[Mistake] = []
    for _ in range(_RIVAL_TRIES):
        rival = rival_hand(rng, level, best, dealt)
        if not best.beats(rival):
            continue
        used = {mistake.misconception for mistake in mistakes}
        for misconception, sort_key in SORT_KEYS.items():
            if misconception not in used and sort_key(rival) < sort_key(best):
                correction = f"It is {rival}, and loses to {best}. {Verdict((best, rival)).reason}"
                mistakes.append(Mistake(bracketed(rival.hand), misconception, correction))
                dealt += rival.hand
                break
        if len(mistakes) == MAX_MISTAKES:
            text = "Four players reach the showdown. Which hand wins?"
            explanation = f"It is {best}, which beats each of the others."
            return Draft(text, bracketed(best.hand), explanation, mistakes)
    return None


def order_hands(rng: Random, level: int) -> Draft | None:
    """Ask for three or four hands to be put in order."""
    hand_count = 4 if level == 3 else 3
    values = [showdown_hand(rng, level)]
    while len(values) < hand_count:
        dealt = [card for value in values for card in value.hand]
        values.append(rival_hand(rng, level, rng.choice(values), dealt))
    if len(set(values)) < hand_count:
        return None  # Two of them tie.
    rng.shuffle(values)
    names = dict(zip(values, pick_names(rng, hand_count), strict=True))
    best_first = sorted(values, key=lambda value: value.sort_key)
    lines = [f"{names[value]} shows {bracketed(value.hand)}" for value in values]
    holdings = ", then ".join(f"{names[value]} with {value}" for value in best_first)
    return Draft(
        text="\n".join([*lines, "Put them in order, from best to worst."]),
        right_answer=", ".join(names[value] for value in best_first),
        explanation=f"{capitalise_first(holdings)}.",
        mistakes=_wrong_orders(names),
    )


def _wrong_orders(names: dict[Value, str]) -> list[Mistake]:
    """Return a mistake for each misconception that puts the hands in a wrong order, with no tie."""
    mistakes = []
    for misconception, sort_key in SORT_KEYS.items():
        keys = {value: sort_key(value) for value in names}
        order = sorted(names, key=keys.__getitem__)
        if any(keys[earlier] == keys[later] for earlier, later in pairwise(order)):
            continue
        for earlier, later in combinations(order, 2):
            if later.beats(earlier):
                answer = ", ".join(names[value] for value in order)
                reason = _why_misjudged(misconception, earlier, later)
                correction = f"{names[later]} beats {names[earlier]}. {reason}"
                mistakes.append(Mistake(answer, misconception, correction))
                break
    return mistakes
