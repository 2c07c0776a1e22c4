"""Drills on the draw: what to throw, and what a draw gives away."""

from collections import Counter
from fractions import Fraction
from math import comb
from random import Random

from badugi_lessons._util import NUMBER_WORDS
from badugi_lessons.game.cards import DECK, SUITS, Hand, bracketed
from badugi_lessons.game.ranking import Value, rank_name, rank_with_article

from .comparing import has_one_reading, misreading_mistakes, other_cards
from .draft import MAX_MISTAKES, Draft, Mistake, pick_names
from .misconceptions import Cards, clash_free_sets, has_clash, misreadings
from .random_hands import KING, hand_of_size, tricky_hand

# Nobody would break a hand with this many counting cards, if none is above this rank.
_MAX_RANK_WORTH_KEEPING = {4: 8, 3: 7, 2: 4}
_OTHER_HAND_TRIES = 30


def badugi_or_better(max_rank: int) -> str:
    """Return words such as "an eight badugi or better"."""
    return f"{rank_with_article(max_rank)} badugi or better"


def _discard_answer(value: Value, kept: Cards) -> str:
    return other_cards(value, kept, if_none="Nothing: stand pat")


def _chance_of_badugi(hand: Hand, kept: Cards, max_rank: int) -> Fraction:
    """Return the chance that one draw to `kept` ends in a badugi with no card above `max_rank`."""
    if has_clash(kept) or any(card.rank > max_rank for card in kept):
        return Fraction(0)
    # Go through the free ranks, taking at most one card of each.
    # This counts the ways of doing so, by the suits that have been filled.
    ways = Counter([frozenset(card.suit for card in kept)])
    free_ranks = set(range(1, max_rank + 1)) - {card.rank for card in kept}
    for rank in sorted(free_ranks):
        of_rank = DECK[4 * (rank - 1) : 4 * rank]
        free_suits = {card.suit for card in of_rank if card not in hand}
        for filled_suits, way_count in list(ways.items()):
            for suit in free_suits - filled_suits:
                ways[filled_suits | {suit}] += way_count
    possible_draws = comb(len(DECK) - len(hand), len(hand) - len(kept))
    return Fraction(ways[frozenset(SUITS)], possible_draws)


def best_discard(rng: Random, level: int) -> Draft | None:
    """Ask what to throw: the dead cards at levels 1 and 2, and the best for a goal at level 3."""
    if level == 3:
        return _discard_for_a_goal(rng)
    hand_level = 1 if level == 1 else rng.choice((2, 3))
    value = tricky_hand(rng, hand_level, max_rank=rng.randint(6, KING))
    is_worth_keeping = value.size > 1 and value.ranks[0] <= _MAX_RANK_WORTH_KEEPING[value.size]
    if not is_worth_keeping or not has_one_reading(value):
        return None
    mistakes = misreading_mistakes(value, lambda kept: _discard_answer(value, kept))
    if value.size == 4:
        correction = "But you may stand pat, and a new card would most likely spoil this badugi."
        mistakes.insert(0, Mistake(bracketed(value.cards[:1]), "must-draw", correction))
    text = (
        f"You hold {bracketed(value.hand)} at the first draw.\n"
        "You want to keep the best hand that you have, and replace the rest. What do you throw?"
    )
    right_answer = _discard_answer(value, value.cards)
    min_mistakes = 3 if value.size < 4 else 2
    return Draft(text, right_answer, value.explain(), mistakes, min_mistakes)


def _discard_for_a_goal(rng: Random) -> Draft | None:
    value = hand_of_size(rng, rng.choice((2, 3, 3, 4, 4)))
    max_rank = rng.randint(6, 10)
    low_cards = [card for card in value.hand if card.rank <= max_rank]
    chances = {
        kept: _chance_of_badugi(value.hand, kept, max_rank)
        for size in range(len(value.hand) + 1)
        for kept in clash_free_sets(low_cards, size)
    }
    best = max(chances, key=chances.__getitem__)
    is_tied = list(chances.values()).count(chances[best]) > 1
    if len(best) < 2 or is_tied:
        return None
    text = (
        f"You hold {bracketed(value.hand)} at the last draw, and have seen no other cards.\n"
        f"You need {badugi_or_better(max_rank)}. Which discard gives the best chance of it?"
    )
    habit = "never-break" if value.size == 4 else "only-dead-cards"
    wrong_keeps: list[tuple[str, Cards]] = [(habit, value.cards)]
    if len(best) == 4:
        wrong_keeps.append(("must-draw", value.cards[1:]))
        explanation = f"You have {value} already."
    else:
        explanation = (
            f"Keep {Hand(best).label}: they do not clash, and none is above the "
            f"{rank_name(max_rank)}. The draw gets there {float(chances[best]):.1%} of the time, "
            "more than any other."
        )
    mistakes = []
    for misconception, kept in [*wrong_keeps, *misreadings(value)]:
        correction = "It cannot get there."
        if chance := _chance_of_badugi(value.hand, kept, max_rank):
            correction = f"It gets there {float(chance):.1%} of the time."
        mistakes.append(Mistake(_discard_answer(value, kept), misconception, correction))
    return Draft(text, _discard_answer(value, best), explanation, mistakes)


def read_the_draw(rng: Random, level: int) -> Draft | None:
    """Ask which of four hands would draw a given number of cards."""
    [name] = pick_names(rng, 1)
    value = _hand_to_draw_to(rng, level)
    if value.size == 1:
        return None
    mistakes: list[Mistake] = []
    offered_hands = set()
    for _ in range(_OTHER_HAND_TRIES):
        other = _hand_to_draw_to(rng, level)
        misconceptions = [
            misconception for misconception, cards in misreadings(other) if len(cards) == value.size
        ]
        if other.size == len(value.dead):
            misconceptions.append("drawn-is-kept")
        if misconceptions and other.size != value.size and other.hand not in offered_hands:
            offered_hands.add(other.hand)
            correction = f"But it is {other}, so {name} would {_describe_draw(other)}."
            misconception = rng.choice(misconceptions[:2])
            mistakes.append(Mistake(bracketed(other.hand), misconception, correction))
        if len(mistakes) == MAX_MISTAKES:
            text = (
                f"{name} always keeps the cards that count, and throws the rest.\n"
                f"With which of these hands would {name} {_describe_draw(value)}?"
            )
            explanation = f"{value.explain()} So {name} would {_describe_draw(value)}."
            return Draft(text, bracketed(value.hand), explanation, mistakes)
    return None


def _hand_to_draw_to(rng: Random, level: int) -> Value:
    """Return a tricky hand, or sometimes a badugi or a two-card hand, so that the draws vary."""
    roll = rng.random()
    if roll < 0.2:
        return hand_of_size(rng, 4)
    if roll < 0.4:
        return hand_of_size(rng, 2)
    return tricky_hand(rng, level)


def _describe_draw(value: Value) -> str:
    """Return what a player does who throws the dead cards, such as "draw two"."""
    return f"draw {NUMBER_WORDS[len(value.dead)]}" if value.dead else "stand pat"
