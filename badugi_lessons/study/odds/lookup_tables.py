"""Tables that find the values of millions of hands at once. Each is built on first use.

Here a card is its index in the deck, from 0 to 51. A hand is a row of four cards in an array, or
a *mask*: a number with one bit for each card. A value is known by its *place*, from 1 for the best
to 1,092 for the worst.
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

Ints: TypeAlias = NDArray[np.integer[Any]]  # Cards, places or counts, in the narrowest type.
Floats: TypeAlias = NDArray[np.floating[Any]]  # Chances, weights or shares of the pot.
Bools: TypeAlias = NDArray[np.bool_]

DECK_SIZE = 52
SUIT_COUNT = 4
RANK_COUNT = 13
BATCH_SIZE = 1 << 15  # This many rows are worked on at a time, so that memory stays flat.

GAP = DECK_SIZE  # This stands for a card that has been thrown and not yet replaced.
_CARDS_OR_GAP = DECK_SIZE + 1  # How many things can be in one position of a row.

# Each card's bit in a mask. A gap has none.
CARD_BIT = np.array([1 << card for card in range(DECK_SIZE)] + [0], np.uint64)
# For each card, a low bit for its suit and a high bit for its rank. Cards that share a bit clash.
SUIT_AND_RANK_BITS = np.array(
    [1 << (card % SUIT_COUNT) | 1 << (SUIT_COUNT + card // SUIT_COUNT) for card in range(DECK_SIZE)]
    + [0]
)

# The ranks of the value at each place, top card first. There is no value at place 0.
RANKS_AT: tuple[tuple[int, ...], ...] = (
    (),
    *(
        ranks
        for size in (4, 3, 2, 1)
        for ranks in sorted(combinations(range(RANK_COUNT, 0, -1), size))
    ),
)
PLACE_OF = {ranks: place for place, ranks in enumerate(RANKS_AT)}
WORST_PLACE = len(RANKS_AT) - 1
WORST_BADUGI_PLACE = comb(RANK_COUNT, 4)


def card_indexes(cards: Iterable[Card]) -> Ints:
    return np.array([card.index for card in cards], np.uint8)


def padded_row(cards: Sequence[Card]) -> Ints:
    """Return cards as a row of four, with a gap for each one that is missing."""
    return np.array([card.index for card in cards] + [GAP] * (4 - len(cards)), np.uint8)


def mask_of(cards: Iterable[Card]) -> np.uint64:
    return np.uint64(sum(1 << card.index for card in cards))


def masks_of(rows: Ints) -> Ints:
    """Return the mask of each row of cards."""
    masks = np.zeros(len(rows), np.uint64)
    for column in rows.T:
        masks |= CARD_BIT[column]
    return masks


def rank_bits(ranks: Iterable[int]) -> int:
    """Return a number with one bit for each rank. The ace has the lowest bit."""
    return sum(1 << (rank - 1) for rank in ranks)


@cache
def combination_rows(items: int, size: int) -> Ints:
    """Return every way to choose `size` of the numbers below `items`, with a row for each.

    >>> combination_rows(3, 2).tolist()
    [[0, 1], [0, 2], [1, 2]]
    """
    if size == 0:
        return np.zeros((1, 0), np.uint8)
    if items < DECK_SIZE:
        # The rows for a whole deck begin with the rows for any smaller one.
        return combination_rows(DECK_SIZE, size)[: comb(items, size)]
    below_each_top = [combination_rows(top, size - 1) for top in range(items)]
    tops = np.repeat(np.arange(items, dtype=np.uint8), [len(rows) for rows in below_each_top])
    return np.column_stack([np.concatenate(below_each_top), tops])


def completed_hands(kept: Ints, deck: Ints) -> Ints:
    """Return every hand of four that begins with the kept cards and has the rest from the deck."""
    drawn = deck[combination_rows(len(deck), 4 - len(kept))]
    return np.hstack([np.tile(kept, (len(drawn), 1)), drawn])


class CardSets(NamedTuple):
    """Every set of cards in which no two clash. A set is known by its row in these arrays.

    The rows go from best to worst, and sets of equal value are in the order of the deck.
    """

    cards: Ints  # The lowest comes first, and gaps fill up the row.
    size: Ints
    place: Ints
    without_top: Ints  # The set that is left when the top card is thrown.
    best_among: Ints  # Indexed by any four cards or gaps, in any order: the set that counts.


@cache
def card_sets() -> CardSets:
    """Return the table of every set of cards that can count."""
    cards, set_places = _sets_without_a_clash()
    sizes = (cards != GAP).sum(axis=1)
    best_among = _best_set_table(cards, sizes)
    lower_cards = np.where(np.arange(4) < sizes[:, None] - 1, cards, GAP)
    return CardSets(
        cards=cards,
        size=sizes,
        place=set_places,
        without_top=best_among[tuple(lower_cards.T)],
        best_among=best_among,
    )


def _sets_without_a_clash() -> tuple[Ints, Ints]:
    """Return the cards and the place of each set, best first. The empty set comes last."""
    place_by_rank_bits = np.full(1 << RANK_COUNT, WORST_PLACE + 1, np.int16)
    for place, ranks in enumerate(RANKS_AT[1:], start=1):
        place_by_rank_bits[rank_bits(ranks)] = place

    rows_by_size = [
        np.pad(combination_rows(DECK_SIZE, size), ((0, 0), (0, 4 - size)), constant_values=GAP)
        for size in range(5)
    ]
    cards = np.concatenate(rows_by_size)
    # The sum of the cards' bits equals their union only if no bit is shared.
    bits = np.asarray(sum(SUIT_AND_RANK_BITS[column] for column in cards.T))
    union = np.bitwise_or.reduce([SUIT_AND_RANK_BITS[column] for column in cards.T])
    no_clash = np.flatnonzero(bits == union)

    set_places = place_by_rank_bits[bits[no_clash] >> SUIT_COUNT]
    order = np.argsort(set_places, kind="stable")
    return cards[no_clash[order]], set_places[order]


def _best_set_table(cards: Ints, sizes: Ints) -> Ints:
    """Build `CardSets.best_among` for one card, then for two, and so on.

    The best set among some cards is all of them, or else the best after leaving one of them out.
    """
    best = np.array(len(cards) - 1, np.uint16)  # Among no cards, it is the empty set.
    for size in range(1, 5):
        best_of_fewer = best
        best = np.full((_CARDS_OR_GAP,) * size, len(cards), np.uint16)
        for left_out in range(size):
            np.minimum(best, np.expand_dims(best_of_fewer, left_out), out=best)
        rows = np.flatnonzero(sizes == size)
        for columns in permutations(cards[rows, :size].T):
            best[columns] = rows
    return best


def counting_sets(rows: Ints) -> Ints:
    """Return the set that counts in each row of four cards or gaps."""
    first, second, third, fourth = rows.T
    width = _CARDS_OR_GAP
    index = ((first.astype(np.int32) * width + second) * width + third) * width + fourth
    sets: Ints = card_sets().best_among.take(index)
    return sets


def places_of_rows(rows: Ints) -> Ints:
    """Return the place of each row. Unlike `places`, this allows gaps and checks nothing."""
    return card_sets().place.take(counting_sets(rows))


@cache
def _pair_tables() -> tuple[Ints, Ints]:
    """Return a number for each pair of cards, and the place of each hand by its two pairs.

    The place is 0 for a hand that repeats a card, or has a number that is not a card.
    """
    low, high = combination_rows(DECK_SIZE, 2).T
    not_a_pair = len(low)
    pair_numbers = np.full((256, 256), not_a_pair, np.int32)  # It is indexed by any two bytes.
    pair_numbers[low, high] = pair_numbers[high, low] = np.arange(len(low))

    sets = card_sets()
    place_by_pairs = sets.place[sets.best_among[low, high][:, low, high]]
    masks = CARD_BIT[low] | CARD_BIT[high]
    place_by_pairs[(masks[:, None] & masks) != 0] = 0
    return pair_numbers.ravel(), np.ascontiguousarray(np.pad(place_by_pairs, (0, 1)))


def places(hands: ArrayLike) -> Ints:
    """Return the place of each hand, from 1 for the best value to 1092 for the worst.

    A hand is a row of four cards. A card is 4 * rank + suit, with the ace as rank 0 and the
    suits in the order c, d, h, s.

    >>> places([[0, 5, 10, 15], [48, 49, 50, 51]]).tolist()
    [1, 1092]
    """
    rows = _read_rows(hands)
    pair_numbers, place_by_pairs = _pair_tables()
    pairs = rows.view(np.uint16)  # Two cards of one byte each are read as one number.
    result = np.empty(len(rows), place_by_pairs.dtype)
    for start in range(0, len(rows), BATCH_SIZE):
        batch = slice(start, start + BATCH_SIZE)
        first, second = pair_numbers.take(pairs[batch]).T
        place_by_pairs.take(first * len(place_by_pairs) + second, out=result[batch], mode="clip")
    if not result.all():
        raise _bad_row_error(rows, int(result.argmin()))
    return result


def _read_rows(hands: ArrayLike) -> Ints:
    """Return the hands as rows of four bytes, or raise an error that says why they are not."""
    try:
        rows = np.asarray(hands)
    except ValueError:
        raise BadugiError("The rows are of different lengths. Each needs four cards.") from None
    if rows.ndim != 2 or rows.shape[1] != 4 or rows.dtype.kind not in "iu":
        raise BadugiError(
            "places needs whole numbers in rows of four, as in [[0, 5, 10, 15]], but got "
            f"{rows.dtype} in shape {rows.shape}. For a hand in text, use evaluate(hand).place."
        )
    if rows.dtype != np.uint8 and rows.size and (rows.min() < 0 or rows.max() >= DECK_SIZE):
        is_bad = ((rows < 0) | (rows >= DECK_SIZE)).any(axis=1)
        raise _bad_row_error(rows, int(is_bad.argmax()))
    return np.ascontiguousarray(rows, np.uint8)


def _bad_row_error(rows: Ints, index: int) -> BadugiError:
    cards = rows[index].tolist()
    for card in cards:
        if not 0 <= card < DECK_SIZE:
            return BadugiError(f"Row {index:,} has the number {card}, but cards go from 0 to 51.")
    repeated = DECK[max(cards, key=cards.count)]
    return BadugiError(f"Row {index:,} has the {repeated.name} twice, but a deck has only one.")


class HandTable(NamedTuple):
    """Some hands, with a row for each in all three arrays."""

    cards: Ints
    mask: Ints
    place: Ints


@cache
def every_hand() -> HandTable:
    """Return all 270,725 hands, best first."""
    cards = combination_rows(DECK_SIZE, 4)
    hand_places = places_of_rows(cards)
    order = np.argsort(hand_places, kind="stable")
    return HandTable(cards=cards[order], mask=masks_of(cards[order]), place=hand_places[order])
