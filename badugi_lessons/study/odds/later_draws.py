"""Counts the second and third draws of the hands that missed a goal at the first.

The plan that the player follows is described in `draw_chances`. Cards are in arrays, with a row
for each hand, so that thousands of hands are counted together.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import combinations, permutations
from math import comb

import numpy as np

from badugi_lessons._util import with_progress_bar

from .goals import Drawing, Goal
from .lookup_tables import (
    DECK_SIZE,
    SUIT_AND_RANK_BITS,
    Ints,
    card_indexes,
    completed_hands,
    every_hand,
    mask_of,
    masks_of,
)

# Each way to keep some of four cards, as the positions that are kept.
_KEEPS = [positions for size in range(4, -1, -1) for positions in combinations(range(4), size)]
_KEEP_SIZES = np.array([len(positions) for positions in _KEEPS])
# For each of those, all four positions, with the kept ones first.
_KEPT_FIRST = np.array([[*keep, *sorted({0, 1, 2, 3} - set(keep))] for keep in _KEEPS])
# This is more than any count of winning hands, so that keeping more cards always scores higher.
_SCORE_PER_CARD = 1 << 20


class LaterDraws:
    """The draws that follow a player's first, on the way to one goal.

    A *winning hand* is any four cards that reach the goal.
    """

    def __init__(self, first_draw: Drawing, goal: Goal) -> None:
        self._goal = goal
        unseen = first_draw.unseen
        self._available = card_indexes([*first_draw.kept, *unseen])
        self._cards_left = len(unseen) - first_draw.cards_needed  # After the first draw.
        self._winning_hands = _count_winning_hands(
            goal, unavailable=mask_of([*first_draw.dead, *first_draw.discard])
        )

    def expected_hits(self, held: Ints, hands: Ints, draws: int) -> Fraction:
        """Return how many of `hands` reach the goal in one or two more draws, on average.

        Every hand begins with the `held` cards, which are never thrown.
        """
        total = Fraction(0)
        for kept, thrown in self._choose_discards(held, hands):
            if draws == 1:
                total += self._hits_in_one_draw(kept, thrown, self._cards_left)
            else:
                total += self._hits_in_two_draws(kept, thrown)
        return total

    def _choose_discards(self, held: Ints, hands: Ints) -> Iterator[tuple[Ints, Ints]]:
        """Split each hand into the cards kept and thrown. Yield them by how many are kept."""
        collected = np.bitwise_or.reduce(SUIT_AND_RANK_BITS[held], initial=0)
        choice = np.full(len(hands), _KEEPS.index(tuple(range(len(held)))))
        best_score = np.zeros(len(hands), int)
        for index, positions in enumerate(_KEEPS):
            size = len(positions)
            if not len(held) < size < 4:
                continue
            columns = [hands[:, position] for position in positions]
            bits = sum(SUIT_AND_RANK_BITS[column] for column in columns)
            allowed = self._goal.can_include(columns) & ((bits & collected) == collected)
            score = allowed * (size * _SCORE_PER_CARD + self._winning_hands[size][tuple(columns)])
            choice[score > best_score] = index
            best_score = np.maximum(best_score, score)

        kept_first = np.take_along_axis(hands, _KEPT_FIRST[choice], axis=1)
        sizes = _KEEP_SIZES[choice]
        for size in np.unique(sizes):
            rows = kept_first[sizes == size]
            yield rows[:, :size], rows[:, size:]

    def _winning_draws(self, kept: Ints, thrown: Ints) -> Ints:
        """Count, for each row, the winning hands with the kept cards and none of the thrown ones.

        This is inclusion and exclusion. Start from all that hold the kept cards. Take away those
        with one thrown card, put back those with two, which were taken away twice, and so on.
        """
        total = np.zeros(len(kept), int)
        for size in range(4 - kept.shape[1] + 1):
            for thrown_columns in combinations(thrown.T, size):
                columns = (*kept.T, *thrown_columns)
                if len(columns) == 4:
                    total += (-1) ** size * self._goal.is_reached_by(np.array(columns).T)
                else:
                    total += (-1) ** size * self._winning_hands[len(columns)][columns]
        return total

    def _hits_in_one_draw(
        self, kept: Ints, thrown: Ints, cards_left: int, weights: Ints | int = 1
    ) -> Fraction:
        """Add up each row's chance of hitting with one draw. A row counts `weights` times."""
        hits = self._winning_draws(kept, thrown) * weights
        return Fraction(int(hits.sum()), comb(cards_left, 4 - kept.shape[1]))

    def _hits_in_two_draws(self, kept: Ints, thrown: Ints) -> Fraction:
        """Add up each row's chance of hitting at the second draw or the third."""
        cards_left = self._cards_left
        cards_needed = 4 - kept.shape[1]
        winning_draws = self._winning_draws(kept, thrown)
        if cards_needed == 1:
            # Count the ordered pairs of cards in which at least one is an out.
            pairs = winning_draws * (2 * cards_left - 1 - winning_draws)
            return Fraction(int(pairs.sum()), cards_left * (cards_left - 1))

        total = Fraction(int(winning_draws.sum()))
        masks = masks_of(kept)
        for mask in with_progress_bar(np.unique(masks), "Counting every draw"):
            same_cards = masks == mask
            total += self._hits_at_third_draw(kept[same_cards][0], thrown[same_cards])
        return total / comb(cards_left, cards_needed)

    def _hits_at_third_draw(self, held: Ints, earlier_discards: Ints) -> Fraction:
        """Add up the chance of hitting at the third draw, over every second draw that misses.

        The second draw is to the `held` cards, after throwing any row of `earlier_discards`.
        """
        cards_left = self._cards_left - (4 - len(held))
        hands = completed_hands(held, np.setdiff1d(self._available, held))
        misses = hands[~self._goal.is_reached_by(hands)]
        total = Fraction(0)
        for kept, thrown in self._choose_discards(held, misses):
            whole_hands = np.hstack([kept, thrown])
            if self._goal.size == 4:
                # An earlier discard can never complete a badugi of the cards kept since. It only
                # rules out the second draws that would bring it back.
                weights = _count_disjoint_discards(earlier_discards, whole_hands, held)
                total += self._hits_in_one_draw(kept, thrown, cards_left, weights)
                continue
            for discard in earlier_discards:
                possible = (masks_of(whole_hands) & masks_of(discard[None])) == 0
                all_thrown = np.hstack([thrown[possible], np.tile(discard, (possible.sum(), 1))])
                total += self._hits_in_one_draw(kept[possible], all_thrown, cards_left)
        return total


def _count_disjoint_discards(discards: Ints, hands: Ints, held: Ints) -> Ints:
    """Count, for each hand, the discards that share no card with it, by inclusion and exclusion."""
    width = discards.shape[1]
    drawn = hands[~np.isin(hands, held)].reshape(-1, width)
    total = np.full(len(hands), len(discards))
    for size in range(1, width + 1):
        subsets = [list(positions) for positions in combinations(range(width), size)]
        discard_masks = np.concatenate([masks_of(discards[:, subset]) for subset in subsets])
        distinct, counts = np.unique(discard_masks, return_counts=True)
        for subset in subsets:
            masks = masks_of(drawn[:, subset])
            index = distinct.searchsorted(masks).clip(max=len(distinct) - 1)
            total += (-1) ** size * counts[index] * (distinct[index] == masks)
    return total


@lru_cache(maxsize=4)
def _count_winning_hands(goal: Goal, unavailable: np.uint64) -> list[Ints]:
    """Count the hands that reach the goal without an unavailable card.

    Item n of the result is an array that is indexed by n cards, for n from 0 to 3. It says how many
    of the winning hands hold those cards.
    """
    table = every_hand()
    winning = slice(table.place.searchsorted(np.int16(goal.place), side="right"))
    hands = table.cards[winning][(table.mask[winning] & unavailable) == 0].astype(int)

    shape = (DECK_SIZE,) * 3
    triples = [np.ravel_multi_index(columns, shape) for columns in combinations(hands.T, 3)]
    by_sorted_triple = np.bincount(np.concatenate(triples), minlength=DECK_SIZE**3).reshape(shape)
    by_triple = np.sum(
        [by_sorted_triple.transpose(axes) for axes in permutations(range(3))], axis=0
    )
    by_pair = by_triple.sum(axis=2) // 2  # Each hand was counted once for each of its other cards.
    by_card = by_pair.sum(axis=1) // 3
    return [np.array(len(hands)), by_card, by_pair, by_triple]
