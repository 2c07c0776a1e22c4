"""Values of millions of hands at once, from tables that are built on first use.

Here a card is its place in the deck, 0 to 51, and a set of cards is a *mask*: a number with one
bit for each card in it.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations, permutations
from math import comb
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from badugi_lessons._util import BadugiError
from badugi_lessons.game.cards import DECK, Card

Ints: TypeAlias = NDArray[np.integer[Any]]  # Cards, places, counts: as narrow as will hold them.
Floats: TypeAlias = NDArray[np.floating[Any]]  # Chances, weights, shares of the pot.
Bools: TypeAlias = NDArray[np.bool_]

GAP = 52  # Stands for a card that has been thrown and not yet replaced.
BIT = np.array([1 << card for card in range(52)] + [0], np.uint64)
# One bit for a card's suit and one for its rank. Two cards clash if they share a bit.
MARKS = np.array([1 << card % 4 | 16 << card // 4 for card in range(52)] + [0])
# The ranks of every value, top card first, by place. Place 0 is no value.
RANKS_AT: tuple[tuple[int, ...], ...] = (
    (),
    *(ranks for size in (4, 3, 2, 1) for ranks in sorted(combinations(range(13, 0, -1), size))),
)
PLACE_OF = {ranks: place for place, ranks in enumerate(RANKS_AT)}
WORST = len(RANKS_AT) - 1
WORST_BADUGI = comb(13, 4)
BATCH = 1 << 15  # Rows worked on at a time, so that memory stays flat.


def padded(cards: Sequence[Card]) -> Ints:
    """Cards as a row of four. A missing or unknown card is a gap."""
    return np.array([card.index for card in cards] + [GAP] * (4 - len(cards)), np.uint8)


def mask_of(cards: Iterable[Card]) -> np.uint64:
    return np.uint64(sum(1 << card.index for card in cards))


def masks_of(rows: Ints) -> Ints:
    masks = np.zeros(len(rows), np.uint64)
    for column in rows.T:
        masks |= BIT[column]
    return masks


@cache
def choices(items: int, size: int) -> Ints:
    """Every way to choose `size` of the numbers below `items`, a row to each.

    >>> choices(3, 2).tolist()
    [[0, 1], [0, 2], [1, 2]]
    """
    if items < 52 and size:  # The rows for a whole deck begin with those for any smaller one.
        return choices(52, size)[: comb(items, size)]
    if size == 0:
        return np.zeros((1, 0), np.uint8)
    lower = [choices(top, size - 1) for top in range(items)]
    tops = np.repeat(np.arange(items, dtype=np.uint8), [len(rows) for rows in lower])
    return np.column_stack([np.concatenate(lower), tops])


class Sets(NamedTuple):
    """Every set of cards in which no two clash. A set is known by its row in these arrays.

    The rows go from best to worst, and sets of equal value are in the order of the deck.
    """

    cards: Ints  # Lowest first, filled up with gaps.
    size: Ints
    place: Ints
    without_top: Ints  # The set that is left when the top card is thrown.
    counting: Ints  # For any four cards or gaps, in any order: the set that counts.


@cache
def sets() -> Sets:
    place_of = np.full(1 << 13, WORST + 1, np.int16)
    for place, ranks in enumerate(RANKS_AT[1:], start=1):
        place_of[sum(1 << rank - 1 for rank in ranks)] = place
    every = [np.pad(choices(52, n), ((0, 0), (0, 4 - n)), constant_values=GAP) for n in range(5)]
    cards = np.concatenate(every)
    marks = sum(MARKS[column] for column in cards.T)
    clean = np.flatnonzero(marks == np.bitwise_or.reduce([MARKS[column] for column in cards.T]))
    places = place_of[np.asarray(marks)[clean] >> 4]
    order = np.argsort(places, kind="stable")
    cards, places = cards[clean[order]], places[order]
    sizes = (cards != GAP).sum(axis=1)
    # The best set among some cards is all of them, or else the best after leaving one out.
    best = np.array(len(cards) - 1, np.uint16)
    for size in range(1, 5):
        smaller, best = best, np.full((53,) * size, len(cards), np.uint16)
        for left_out in range(size):
            np.minimum(best, np.expand_dims(smaller, left_out), out=best)
        rows = np.flatnonzero(sizes == size)
        for arranged in permutations(cards[rows, :size].T):
            best[arranged] = rows
    lower = np.where(np.arange(4) < sizes[:, None] - 1, cards, GAP)
    return Sets(cards, sizes, places, best[tuple(lower.T)], best)


def counting(rows: Ints) -> Ints:
    """The set that counts in each row of four cards or gaps."""
    a, b, c, d = rows.T
    found: Ints = sets().counting.take(((a.astype(np.int32) * 53 + b) * 53 + c) * 53 + d)
    return found


@cache
def _by_pairs() -> tuple[Ints, Ints]:
    """A number for each pair of cards, and the place of each pair of pairs: 0 if impossible."""
    low, high = choices(52, 2).T
    pair = np.full((256, 256), len(low), np.int32)
    pair[low, high] = pair[high, low] = np.arange(len(low))
    table = sets().place[sets().counting[low, high][:, low, high]]
    masks = BIT[low] | BIT[high]
    table[masks[:, None] & masks != 0] = 0
    return pair.ravel(), np.ascontiguousarray(np.pad(table, (0, 1)))


def places(hands: ArrayLike) -> Ints:
    """The place of each hand, from 1 for the best value to 1092 for the worst.

    A hand is a row of four cards. A card is 4 * rank + suit, with the ace as rank 0 and the
    suits in the order c, d, h, s.

    >>> places([[0, 5, 10, 15], [48, 49, 50, 51]]).tolist()
    [1, 1092]
    """
    rows = _rows_of_four(hands)
    pair, table = _by_pairs()
    pairs = rows.view(np.uint16)  # Two cards of a byte each, read as one number.
    found = np.empty(len(rows), table.dtype)
    for start in range(0, len(rows), BATCH):
        first, second = pair.take(pairs[start : start + BATCH]).T
        table.take(first * len(table) + second, out=found[start : start + BATCH], mode="clip")
    if not found.all():
        at = int(found.argmin())
        raise _not_a_hand(at, rows[at])
    return found


def _rows_of_four(hands: ArrayLike) -> Ints:
    try:
        rows = np.asarray(hands)
    except ValueError:
        raise BadugiError("The rows are of different lengths. Each needs four cards.") from None
    if rows.ndim != 2 or rows.shape[1] != 4 or rows.dtype.kind not in "iu":
        raise BadugiError(
            "places needs whole numbers in rows of four, as in [[0, 5, 10, 15]], but got "
            f"{rows.dtype} in shape {rows.shape}. For a hand in text, use evaluate(hand).place."
        )
    if rows.dtype != np.uint8 and rows.size and not 0 <= rows.min() <= rows.max() < 52:
        at = int(((rows < 0) | (rows > 51)).any(axis=1).argmax())
        raise _not_a_hand(at, rows[at])
    return np.ascontiguousarray(rows, np.uint8)


def _not_a_hand(at: int, row: Ints) -> BadugiError:
    cards = row.tolist()
    for card in cards:
        if not 0 <= card < 52:
            return BadugiError(f"Row {at:,} has the number {card}, but cards go from 0 to 51.")
    twice = DECK[max(cards, key=cards.count)]
    return BadugiError(f"Row {at:,} has the {twice.name} twice, but a deck has only one.")


class Hands(NamedTuple):
    cards: Ints
    mask: Ints
    place: Ints


@cache
def every_hand() -> Hands:
    """All 270,725 hands, best first."""
    cards = choices(52, 4)
    place = sets().place[counting(cards)]
    order = np.argsort(place, kind="stable")
    return Hands(cards[order], masks_of(cards[order]), place[order])
