"""The exact chance of reaching a goal within several draws, when discards do not come back.

Between draws the player follows one plan: stop at the goal; otherwise hold on to the ranks and
suits collected so far, and keep as many cards as can be part of the goal. Among equal choices,
keep the cards that the most unseen cards complete. A card that is kept at the first draw, and can
never be part of the goal, is let go at the second unless it does better to stay.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations, permutations
from math import comb

import numpy as np

from badugi_lessons._util import BadugiError, track, whole_number
from badugi_lessons.game.cards import DECK, Hand, HandLike
from badugi_lessons.game.ranking import BADUGI_LOW

from .counting import ANY_BADUGI, Drawing, Goal, RangeLike, filled, indexes
from .lookup_tables import (
    MARKS,
    RANKS_AT,
    Bools,
    Ints,
    counting,
    every_hand,
    mask_of,
    masks_of,
    padded,
    sets,
)

# Each way to keep some of four cards, as the positions kept.
_KEEPS = [kept for size in range(4, -1, -1) for kept in combinations(range(4), size)]


def to_badugi(
    hand: HandLike, draws: int = 3, *, discard: HandLike | None = None, dead: HandLike = ()
) -> Fraction:
    """The chance of holding a badugi within some draws.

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
    """The chance of holding `goal` or better within some draws.

    `discard` is the first one. Without it, as many cards are kept as can be part of the goal.

    >>> chance("As 2h 3d Kd", "eight badugi or better", draws=1)
    Fraction(5, 48)
    """
    drawing = Drawing.read(hand, discard, dead)
    draws = whole_number(draws, "The number of draws", 0, 3)
    chase = Chase(drawing, Goal.read(goal))
    if draws == 0 or (discard is None and chase.reached(drawing.hand)):
        return Fraction(chase.reached(drawing.hand))
    if discard is None:
        return max(chase.within(keep, draws) for keep in chase.largest_keeps(drawing.hand))
    if draws > 1 and BADUGI_LOW.value(drawing.kept).size < len(drawing.kept):
        raise BadugiError(
            f"Some of {drawing.kept} clash, so they cannot all be worth keeping. "
            "Throw the dead ones too, or ask about one draw."
        )
    return chase.within(drawing.kept, draws)


def can_count(goal: Goal, kept: int, draws: int) -> bool:
    """Whether there are few enough cases. Short of a badugi, every discard has to be tracked."""
    return goal.size == 4 or kept >= 2 or draws < 3


class Chase:
    """One player drawing towards one goal."""

    def __init__(self, drawing: Drawing, goal: Goal) -> None:
        self.drawing, self.goal = drawing, goal
        self.unseen = indexes(drawing.unseen)

    def reached(self, cards: Hand) -> bool:
        return bool(self._reached(padded(cards)[None])[0])

    def largest_keeps(self, hand: Hand) -> list[Hand]:
        """Each way to keep as many of these cards as can be part of the goal."""
        options = [Hand(kept) for size in range(5) for kept in combinations(hand, size)]
        options = [k for k in options if self._promising(list(indexes(k)[:, None])).all()]
        return [kept for kept in options if len(kept) == len(options[-1])]

    def within(self, kept: Hand, draws: int) -> Fraction:
        """The chance for a player who keeps these cards at the first draw."""
        self.drawing._replace(kept=kept).check_deck(draws)
        later = [
            core
            for core in self.largest_keeps(kept)
            if draws > 1
            and core != kept
            and (len(kept) > 2 or can_count(self.goal, len(core), draws))
        ]
        return max(self._holding(core, kept, draws) for core in [kept, *later])

    def _holding(self, core: Hand, kept: Hand, draws: int) -> Fraction:
        """The same, where only the `core` of those cards is held through the later draws."""
        held, left = np.sort(indexes(core)), len(self.unseen) - (4 - len(kept))
        first = np.concatenate([held, indexes(kept.without(core))])
        hands = filled(first, self.unseen)
        missed = hands[~self._reached(hands)]
        if draws == 1 or len(core) == 4 or not len(missed):
            return 1 - Fraction(len(missed), len(hands))
        if len(core) == len(kept) == 3:  # One card cannot improve on the other three.
            return 1 - Fraction(comb(len(missed), draws), comb(len(hands), draws))
        if not can_count(self.goal, len(kept), draws):
            raise BadugiError(
                "There are too many cases to count three draws of three or four cards towards a "
                "goal short of a badugi. Ask for two draws, or make the goal a badugi."
            )
        self._winners = _winners(self.goal, mask_of(self.drawing.dead + self.drawing.hand), kept)
        self._deck = np.concatenate([first, self.unseen])
        total = Fraction(len(hands) - len(missed))
        for keep, thrown in self._plan(held, missed):
            if draws == 2:
                total += self._last_draw(keep, thrown, left)
            else:
                total += self._two_draws(keep, thrown, left)
        return total / len(hands)

    def _reached(self, hands: Ints) -> Bools:
        reached: Bools = sets().place[counting(hands)] <= self.goal.place
        return reached

    def _promising(self, cards: Sequence[Ints]) -> Bools:
        """Whether the cards, given as columns, can all be part of the goal."""
        marks, clean = np.zeros(1, int), np.ones(1, bool)
        for column in cards:
            marks, clean = marks | MARKS[column], clean & (marks & MARKS[column] == 0)
        promising: Bools = clean & _promising_ranks(self.goal)[marks >> 4]
        return promising

    def _plan(self, held: Ints, hands: Ints) -> Iterator[tuple[Ints, Ints]]:
        """The cards kept and thrown from hands that start with `held`, by how many are kept."""
        collected = np.bitwise_or.reduce(MARKS[held], initial=0)
        choice = np.full(len(hands), _KEEPS.index(tuple(range(len(held)))))
        best = np.zeros(len(hands), int)
        for number, keep in enumerate(_KEEPS):
            if len(held) < len(keep) < 4:
                cards = [hands[:, at] for at in keep]
                marks = sum(MARKS[column] for column in cards)
                allowed = self._promising(cards) & (marks & collected == collected)
                score = allowed * ((len(keep) << 20) + self._winners[len(keep)][tuple(cards)])
                choice[score > best] = number
                best = np.maximum(best, score)
        orders = np.array([[*keep, *(at for at in range(4) if at not in keep)] for keep in _KEEPS])
        ordered = np.take_along_axis(hands, orders[choice], axis=1)
        sizes = np.array([len(keep) for keep in _KEEPS])[choice]
        for size in np.unique(sizes):
            rows = ordered[sizes == size]
            yield rows[:, :size], rows[:, size:]

    def _ways(self, keep: Ints, thrown: Ints) -> Ints:
        """How many winning hands hold the kept cards and none of the thrown ones.

        Start from all that hold the kept cards. Take away those with one thrown card, put back
        those with two, which were taken away twice, and so on.
        """
        ways = np.zeros(len(keep), int)
        for size in range(4 - keep.shape[1] + 1):
            for extra in combinations(thrown.T, size):
                cards = (*keep.T, *extra)
                whole = len(cards) == 4
                found = (
                    self._reached(np.array(cards).T) if whole else self._winners[len(cards)][cards]
                )
                ways += (-1) ** size * found
        return ways

    def _last_draw(self, keep: Ints, thrown: Ints, left: int, times: Ints | int = 1) -> Fraction:
        """The sum over the rows of the chance that one more draw from `left` cards hits."""
        ways = self._ways(keep, thrown) * times
        return Fraction(int(ways.sum()), comb(left, 4 - keep.shape[1]))

    def _two_draws(self, keep: Ints, thrown: Ints, left: int) -> Fraction:
        """The sum over the rows of the chance that one of two more draws hits."""
        need = 4 - keep.shape[1]
        if need == 1:
            outs = self._ways(keep, thrown)
            return Fraction(int((outs * (2 * left - 1 - outs)).sum()), left * (left - 1))
        total = Fraction(int(self._ways(keep, thrown).sum()))
        masks = masks_of(keep)
        for mask in track(np.unique(masks), "Counting every draw"):
            held, first_thrown = keep[masks == mask][0], thrown[masks == mask]
            hands = filled(held, np.setdiff1d(self._deck, held))
            for then, second_thrown in self._plan(held, hands[~self._reached(hands)]):
                both = np.hstack([then, second_thrown])
                if self.goal.size == 4:
                    # A card of the first discard can never complete a badugi of the cards kept
                    # since. It only rules out the second draws that would bring it back.
                    times = _missing_all(first_thrown, both, held)
                    total += self._last_draw(then, second_thrown, left - need, times)
                    continue
                for gone in first_thrown:
                    rows = masks_of(both) & masks_of(gone[None]) == 0
                    out = np.hstack([second_thrown[rows], np.tile(gone, (rows.sum(), 1))])
                    total += self._last_draw(then[rows], out, left - need)
        return total / comb(left, need)


def _missing_all(discards: Ints, hands: Ints, held: Ints) -> Ints:
    """For each hand, how many of the discards share no card with it. Counted as in `_ways`."""
    need = discards.shape[1]
    new = hands[~np.isin(hands, held)].reshape(-1, need)
    times = np.full(len(hands), len(discards))
    for size in range(1, need + 1):
        parts = [list(part) for part in combinations(range(need), size)]
        every = np.concatenate([masks_of(discards[:, part]) for part in parts])
        seen, counts = np.unique(every, return_counts=True)
        for part in parts:
            masks = masks_of(new[:, part])
            at = seen.searchsorted(masks).clip(max=len(seen) - 1)
            times += (-1) ** size * counts[at] * (seen[at] == masks)
    return times


@cache
def _promising_ranks(goal: Goal) -> Bools:
    """True for each set of ranks, as bits, that is part of a value of the goal."""
    table = np.zeros(1 << 13, bool)
    for ranks in RANKS_AT[1 : goal.place + 1]:
        if len(ranks) == goal.size:
            for size in range(goal.size + 1):
                for part in combinations(ranks, size):
                    table[sum(1 << rank - 1 for rank in part)] = True
    return table


@lru_cache(maxsize=4)
def _winners(goal: Goal, seen: np.uint64, kept: Hand) -> list[Ints]:
    """How many possible hands reach the goal: in all, and holding any one, two or three cards."""
    every = every_hand()
    good = slice(every.place.searchsorted(np.int16(goal.place), side="right"))
    hands = every.cards[good][every.mask[good] & seen & ~mask_of(kept) == 0].astype(int)
    shape = (len(DECK),) * 3
    triples = np.concatenate([np.ravel_multi_index(t, shape) for t in combinations(hands.T, 3)])
    ordered = np.bincount(triples, minlength=len(DECK) ** 3).reshape(shape)
    three = np.sum([ordered.transpose(order) for order in permutations(range(3))], axis=0)
    two = three.sum(axis=2) // 2
    return [np.array(len(hands)), two.sum(axis=1) // 3, two, three]
