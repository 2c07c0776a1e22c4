"""Tables of chances, worked out once, that let a bot size up a hand with one look-up.

Here a hand is known only by its place, from 1 for the best value to 1,092 for the worst. So is a
set of kept cards, and 0 is no cards at all. A range is an array with a chance for each place.
The tables ignore which cards are already out of the deck.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from badugi_lessons.game.cards import Card, Hand
from badugi_lessons.game.ranking import BADUGI_LOW
from badugi_lessons.study import odds
from badugi_lessons.study.odds import PLACE_OF, RANKS_AT, completed_hands

from .array_types import Amount, Count, Floats, Ints
from .public_state import DEALT_PAT, PAT, UNDRAWN

PLACES = np.arange(len(RANKS_AT))
SIZE = np.array([len(ranks) for ranks in RANKS_AT])  # How many cards count, by place.
TOP = np.array([max(ranks, default=0) for ranks in RANKS_AT])  # The top counting rank, by place.
# LOWEST[n, place] is what is kept by holding on to no more than the n lowest counting cards.
LOWEST = np.array([[PLACE_OF[ranks[::-1][:n][::-1]] for ranks in RANKS_AT] for n in range(5)])
SNOW = UNDRAWN + 1  # This is one more draw kind: a player who is pat, but has no badugi.

_INCOMPLETE = PLACES[SIZE < 4]
_TYPICAL_DISCARDS = [card.index for card in Hand("Kc Qc Jc")]
# Most players give up the top card of a hand of each size if it is above this rank.
_MAX_TOP_EARLY = {3: 9, 2: 8, 1: 6}
_MAX_TOP_AT_LAST_DRAW = {2: 9, 1: 7}
_PLAYED_PER_RANK = 0.55  # Each rank above a seven multiplies the chance of being played by this.
_DOUBT = 0.12  # However a player bets, this much of their range is any hand of their draw kind.

# Aggression is rounded to one of a few levels, each about 1.3 times the last.
_LEVEL_COUNT = 14
_LEVELS_PER_DOUBLING = 2.5
_AGGRESSION_BY_LEVEL = 2 ** (np.arange(_LEVEL_COUNT) / _LEVELS_PER_DOUBLING) - 1
_MAX_TENTHS = 359  # An aggression of 35.9 or more is at the top level.
_LEVEL_BY_TENTHS = np.rint(
    _LEVELS_PER_DOUBLING * np.log2(1 + np.arange(_MAX_TENTHS + 1) / 10)
).astype(int)


class _EquityTables(NamedTuple):
    """Shares of the pot, each indexed by [rival's draw kind, rival's aggression level, place]."""

    holding: Floats  # For a whole hand, from which the best cards will be kept.
    drawing_to: Floats  # For the cards that are kept.


def place_of(cards: Sequence[Card]) -> int:
    """Return the place of the cards' value."""
    _, ranks = BADUGI_LOW.sort_key(cards)
    return PLACE_OF[ranks]


def draw_outcomes(kept_cards: Sequence[int], dead_cards: Sequence[int] = ()) -> Floats:
    """Return the exact chance of each place after one draw. Cards are given by their index."""
    stub = [card for card in range(52) if card not in kept_cards and card not in dead_cards]
    hands = completed_hands(np.array(kept_cards, np.uint8), np.array(stub, np.uint8))
    return np.bincount(odds.places(hands), minlength=len(PLACES)) / len(hands)


@cache
def draw_table() -> Floats:
    """Return the chance of each hand after one draw, indexed by [place kept, place made]."""
    table = np.eye(len(PLACES))
    for place in _INCOMPLETE:
        kept_cards = [4 * (rank - 1) + suit for suit, rank in enumerate(RANKS_AT[place][::-1])]
        discards = [card for card in _TYPICAL_DISCARDS if card not in kept_cards][:2]
        table[place] = draw_outcomes(kept_cards, discards if kept_cards else ())
    return table


def after_draw(kept: Floats) -> Floats:
    """Turn a range of kept cards (the last axis) into the range of hands after the draw."""
    hands: Floats = kept * (SIZE == 4) + kept[..., _INCOMPLETE] @ draw_table()[_INCOMPLETE]
    return hands


def _worth_before_draw(worth: Floats) -> Floats:
    """Turn the worth of holding each hand (the last axis) into the worth of drawing to each."""
    drawing_worth = worth.copy()
    drawing_worth[..., _INCOMPLETE] = worth @ draw_table()[_INCOMPLETE].T
    return drawing_worth


@cache
def usual_keep(draws_left: int) -> Ints:
    """Return what most players keep from each place: a badugi, or else their low counting cards."""
    max_top_by_size = _MAX_TOP_EARLY if draws_left > 1 else _MAX_TOP_AT_LAST_DRAW
    kept = PLACES
    for size, max_top in max_top_by_size.items():
        too_high = (SIZE[kept] == size) & (TOP[kept] > max_top)
        kept = np.where(too_high, LOWEST[size - 1, kept], kept)
    return kept


def _at_showdown(ranges: Floats, draws_left: int) -> Floats:
    """Return what each of some ranges becomes after the usual draws."""
    for remaining in range(draws_left, 0, -1):
        kept = [np.bincount(usual_keep(remaining), row, len(PLACES)) for row in ranges]
        ranges = after_draw(np.array(kept))
    return ranges


def showdown_shares(hands: Floats) -> Floats:
    """Return each place's share of the pot at a showdown against a range (the last axis)."""
    return 1 - np.cumsum(hands, axis=-1) + hands / 2


def _current_range(draw_kind: int) -> Floats:
    """Return what a player of this draw kind holds now, leaving their betting aside."""
    dealt = draw_table()[0]
    play_chance = np.minimum(1, _PLAYED_PER_RANK ** (TOP - 7))
    kept = np.bincount(usual_keep(3), dealt, len(PLACES)) * play_chance
    if draw_kind == UNDRAWN:
        weights = dealt
    elif draw_kind == DEALT_PAT:
        weights = (SIZE == 4) * dealt
    elif draw_kind == PAT:
        weights = (SIZE == 4) * after_draw(kept * (SIZE == 3))
    elif draw_kind == SNOW:
        weights = (SIZE < 4) * after_draw(kept * (SIZE == 2)) * ((SIZE < 3) | (TOP >= 7))
    else:
        weights = after_draw(kept * (4 - draw_kind == SIZE))
    chances: Floats = weights / weights.sum()
    return chances


def _showdown_ranges(draw_kind: int, draws_left: int) -> Floats:
    """Return what a player of this draw kind will hold at the showdown, by level of aggression."""
    current = _current_range(draw_kind)
    random_hand = draw_table()[:1]
    worth = showdown_shares(_at_showdown(random_hand, draws_left)[0])
    for _ in range(draws_left):
        worth = _worth_before_draw(worth)[LOWEST].max(axis=0)
    weakest_first = np.argsort(worth.round(9), kind="stable")
    percentile = np.empty(len(PLACES))  # The part of the range that is no better than each hand.
    percentile[weakest_first] = np.cumsum(current[weakest_first])
    # The more aggressive a player has been, the more their range leans toward its best hands.
    weighted = current * percentile ** _AGGRESSION_BY_LEVEL[:, None]
    ranges = (1 - _DOUBT) * weighted / weighted.sum(axis=1, keepdims=True) + _DOUBT * current
    return ranges if draw_kind in (PAT, DEALT_PAT, SNOW) else _at_showdown(ranges, draws_left)


@cache
def _equity_tables(draws_left: int, rival_draws_left: int) -> _EquityTables:
    """Work out the tables backwards from the showdown, one draw at a time."""
    if draws_left == 0:
        ranges = [_showdown_ranges(draw_kind, rival_draws_left) for draw_kind in range(SNOW + 1)]
        shares = showdown_shares(np.array(ranges)).round(6)
        return _EquityTables(holding=shares, drawing_to=shares)
    after_this_draw = _equity_tables(draws_left - 1, rival_draws_left).holding
    drawing_to = _worth_before_draw(after_this_draw).round(6)
    holding = np.ascontiguousarray(drawing_to[..., LOWEST].max(axis=-2))
    return _EquityTables(holding, drawing_to)


def equity(
    place: Count,
    draws_left: int,
    rival_draw_kind: Count,
    rival_aggression: Amount,
    rival_draws_left: int,
    is_draw: bool = False,
) -> Amount:
    """Return the share of the pot against one rival, if both stay to the showdown.

    With `is_draw`, the place is that of the cards kept. Otherwise it is that of the whole hand,
    and the player is assumed to keep its best cards.
    """
    tables = _equity_tables(draws_left, rival_draws_left)
    table = tables.drawing_to if is_draw else tables.holding
    if isinstance(rival_aggression, np.ndarray):
        level = _LEVEL_BY_TENTHS.take((rival_aggression * 10).astype(int), mode="clip")
        # One flat index is faster than three arrays of indexes.
        flat_index = (rival_draw_kind * _LEVEL_COUNT + level) * len(PLACES) + place
        return np.asarray(table.take(flat_index))
    level = _LEVEL_BY_TENTHS[min(max(int(rival_aggression * 10), 0), _MAX_TENTHS)]
    share: Amount = table[rival_draw_kind, level, place]
    return share
