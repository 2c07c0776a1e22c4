"""The exact chance of reaching a goal within several draws, when discards do not come back.

Between draws the player follows one plan. They stop at the goal. Otherwise they hold on to the
ranks and suits collected so far, and keep as many cards as can be part of the goal. Among equal
choices, they keep the cards that the most unseen cards complete. A card that is kept at the first
draw, and can never be part of the goal, is thrown at the second unless keeping it does better.
"""

from fractions import Fraction
from itertools import combinations
from math import comb

import numpy as np

from badugi_lessons._util import BadugiError, whole_number
from badugi_lessons.game.cards import Hand, HandLike
from badugi_lessons.game.ranking import BADUGI_LOW

from .goals import ANY_BADUGI, MAX_DRAWS, Drawing, Goal
from .later_draws import LaterDraws
from .lookup_tables import card_indexes, completed_hands, padded_row
from .ranges import RangeLike


def to_badugi(
    hand: HandLike, draws: int = 3, *, discard: HandLike | None = None, dead: HandLike = ()
) -> Fraction:
    """Return the chance of holding a badugi within some draws.

    >>> to_badugi("As 2h 3d Kd", draws=3)
    Fraction(2215, 4324)
    """
    return chance(hand, ANY_BADUGI, draws, discard=discard, dead=dead)


def chance(
    hand: HandLike,
    goal: RangeLike,
    draws: int = 3,
    *,
    discard: HandLike | None = None,
    dead: HandLike = (),
) -> Fraction:
    """Return the chance of holding `goal` or better within some draws.

    `discard` is thrown at the first draw. Without it, as many cards are kept as can be part of
    the goal.

    >>> chance("As 2h 3d Kd", "eight badugi or better", draws=1)
    Fraction(5, 48)
    """
    drawing = Drawing.read(hand, discard, dead)
    draws = whole_number(draws, "The number of draws", 0, MAX_DRAWS)
    target = Goal.read(goal)
    already_reached = target.is_reached_by(padded_row(drawing.hand)[None]).all()
    if draws == 0:
        return Fraction(1 if already_reached else 0)
    if discard is None:
        if already_reached:
            return Fraction(1)
        return max(
            chance_of_drawing(drawing._replace(kept=kept), target, draws)
            for kept in _largest_keeps(drawing.hand, target)
        )
    if draws > 1 and BADUGI_LOW.value(drawing.kept).size < len(drawing.kept):
        raise BadugiError(
            f"Some of {drawing.kept} clash, so they cannot all be worth keeping. "
            "Throw the dead ones too, or ask about one draw."
        )
    return chance_of_drawing(drawing, target, draws)


def can_count(goal: Goal, cards_kept: int, draws: int) -> bool:
    """Return whether there are few enough cases to count.

    A goal short of a badugi has the most, because every discard has to be tracked.
    """
    return goal.size == 4 or cards_kept >= 2 or draws < 3


def chance_of_drawing(drawing: Drawing, goal: Goal, draws: int) -> Fraction:
    """Return the chance of the goal for a player whose first draw is `drawing`.

    Some of the kept cards may be no part of the goal. The player throws those at the second draw,
    if that does better than holding them.
    """
    drawing.check_enough_cards(draws)
    kept = drawing.kept
    cores = [kept]
    if draws > 1:
        for core in _largest_keeps(kept, goal):
            if core != kept and (len(kept) > 2 or can_count(goal, len(core), draws)):
                cores.append(core)
    return max(_chance_holding(core, drawing, goal, draws) for core in cores)


def _largest_keeps(hand: Hand, goal: Goal) -> list[Hand]:
    """Return each way to keep as many of these cards as can be part of the goal."""
    subsets = [Hand(cards) for size in range(5) for cards in combinations(hand, size)]
    keeps = [cards for cards in subsets if goal.can_include(list(card_indexes(cards)[:, None]))[0]]
    largest = max(map(len, keeps))
    return [cards for cards in keeps if len(cards) == largest]


def _chance_holding(core: Hand, drawing: Drawing, goal: Goal, draws: int) -> Fraction:
    """Return the chance of the goal when, of the kept cards, only `core` is held to the end."""
    kept = drawing.kept
    unseen = card_indexes(drawing.unseen)
    core_cards = np.sort(card_indexes(core))
    kept_cards = np.concatenate([core_cards, card_indexes(kept.without(core))])
    hands = completed_hands(kept_cards, unseen)
    misses = hands[~goal.is_reached_by(hands)]

    if draws == 1 or len(core) == 4 or len(misses) == 0:
        return 1 - Fraction(len(misses), len(hands))
    if len(core) == len(kept) == 3:
        # A card that misses cannot improve on the other three, so every draw has the same outs.
        return 1 - Fraction(comb(len(misses), draws), comb(len(hands), draws))
    if not can_count(goal, len(kept), draws):
        raise BadugiError(
            "There are too many cases to count three draws of three or four cards towards a "
            "goal short of a badugi. Ask for two draws, or make the goal a badugi."
        )

    first_hits = len(hands) - len(misses)
    later_hits = LaterDraws(drawing, goal).expected_hits(core_cards, misses, draws - 1)
    return (first_hits + later_hits) / len(hands)
