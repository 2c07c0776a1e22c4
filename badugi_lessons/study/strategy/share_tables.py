"""Tables of chances, worked out once, that let a bot size up a hand with one look-up.

Here a hand is only its place, from 1 for the best value to 1,092 for the worst, and so is a set
of kept cards; 0 is no cards at all. Which cards are already out of the deck is left aside.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from badugi_lessons.game.cards import Card
from badugi_lessons.game.ranking import BADUGI_LOW
from badugi_lessons.study import odds
from badugi_lessons.study.odds import PLACE_OF, RANKS_AT, filled

from .array_types import Amount, Count, Floats, Ints
from .public_state import DEALT_PAT, PAT, UNDRAWN

PLACES = np.arange(len(RANKS_AT))
SIZE = np.array([len(ranks) for ranks in RANKS_AT])
TOP = np.array([max(ranks, default=0) for ranks in RANKS_AT])
# LOWEST[n, place] is what is kept by holding on to no more than the n lowest counting cards.
LOWEST = np.array([[PLACE_OF[ranks[::-1][:n][::-1]] for ranks in RANKS_AT] for n in range(5)])
_DRAWS = PLACES[SIZE < 4]

_LEVELS = 14  # Heat is rounded to one of these, each about 1.3 times the last.
_HEATS = 2 ** (np.arange(_LEVELS) / 2.5) - 1
_DOUBT = 0.12  # However a player bets, this much of their range is any hand of their kind.
SNOW = UNDRAWN + 1  # One more kind of player: pat, but with no badugi.


def place_of(cards: Sequence[Card]) -> int:
    return PLACE_OF[BADUGI_LOW.key(cards)[1]]


def outcomes(kept: Sequence[int], gone: Sequence[int] = ()) -> Floats:
    """The exact chance of each place after drawing to `kept`. Cards are given by their index."""
    stub = np.array([c for c in range(52) if c not in kept and c not in gone], np.uint8)
    hands = filled(np.array(kept, np.uint8), stub)
    return np.bincount(odds.places(hands), minlength=len(PLACES)) / len(hands)


@cache
def draws() -> Floats:
    """draws()[kept, place] is the chance of holding `place` after drawing to `kept`."""
    table = np.eye(len(PLACES))
    for place in _DRAWS:
        kept = [4 * (rank - 1) + suit for suit, rank in enumerate(RANKS_AT[place][::-1])]
        thrown = [card for card in (48, 44, 40) if card not in kept][:2]  # Two typical discards.
        table[place] = outcomes(kept, thrown if kept else ())
    return table


def after_draw(kept: Floats) -> Floats:
    """Chances over kept cards (the last axis) become chances over hands."""
    hands: Floats = kept * (SIZE == 4) + kept[..., _DRAWS] @ draws()[_DRAWS]
    return hands


def _before_draw(worth: Floats) -> Floats:
    """The worth of each hand (the last axis) becomes the worth of drawing to each."""
    drawing = worth.copy()
    drawing[..., _DRAWS] = worth @ draws()[_DRAWS].T
    return drawing


@cache
def usual_keep(draws_left: int) -> Ints:
    """What most players keep: a badugi, or else their low counting cards."""
    kept = PLACES
    for size, top in ((3, 9), (2, 8), (1, 6)) if draws_left > 1 else ((2, 9), (1, 7)):
        kept = np.where((SIZE[kept] == size) & (TOP[kept] > top), LOWEST[size - 1, kept], kept)
    return kept


def _at_showdown(hands: Floats, draws_left: int) -> Floats:
    for left in range(draws_left, 0, -1):
        kept = [np.bincount(usual_keep(left), row, len(PLACES)) for row in hands]
        hands = after_draw(np.array(kept))
    return hands


def beating(hands: Floats) -> Floats:
    """For each place, its share of the pot against chances over hands (the last axis)."""
    return 1 - np.cumsum(hands, axis=-1) + hands / 2


def _ranges(kind: int, draws_left: int) -> Floats:
    """For each level of heat, what a player of this kind will hold at the showdown."""
    dealt = draws()[0]
    played = np.bincount(usual_keep(3), dealt, len(PLACES)) * np.minimum(1, 0.55 ** (TOP - 7))
    if kind == UNDRAWN:
        now = dealt
    elif kind in (PAT, DEALT_PAT):
        now = (SIZE == 4) * (dealt if kind == DEALT_PAT else after_draw(played * (SIZE == 3)))
    elif kind == SNOW:
        now = (SIZE < 4) * after_draw(played * (SIZE == 2)) * ((SIZE < 3) | (TOP >= 7))
    else:
        now = after_draw(played * (4 - kind == SIZE))
    now = now / now.sum()
    worth = beating(_at_showdown(dealt[None], draws_left)[0])
    for _ in range(draws_left):
        worth = _before_draw(worth)[LOWEST].max(axis=0)
    weakest_first = np.argsort(worth.round(9), kind="stable")
    weaker = np.empty(len(PLACES))  # The part of the range that is no better than each hand.
    weaker[weakest_first] = np.cumsum(now[weakest_first])
    keen = now * weaker ** _HEATS[:, None]
    hands = (1 - _DOUBT) * keen / keen.sum(axis=1, keepdims=True) + _DOUBT * now
    return hands if kind in (PAT, DEALT_PAT, SNOW) else _at_showdown(hands, draws_left)


@cache
def _tables(mine: int, theirs: int) -> tuple[Floats, Floats]:
    """The share of the pot for holding each place, and for drawing to it, by kind and heat."""
    if mine == 0:
        holding = beating(np.array([_ranges(kind, theirs) for kind in range(SNOW + 1)]))
        return holding.round(6), holding.round(6)
    drawing = _before_draw(_tables(mine - 1, theirs)[0]).round(6)
    return np.ascontiguousarray(drawing[..., LOWEST].max(axis=-2)), drawing


_LEVEL_OF = np.rint(2.5 * np.log2(1 + np.arange(360) / 10)).astype(int)


def equity(
    place: Count, mine: int, kind: Count, heat: Amount, theirs: int, kept: bool = False
) -> Amount:
    """The share of the pot against one player, if both stay to the showdown.

    `mine` and `theirs` are the draws each has left. With `kept`, the place is what is being drawn
    to; otherwise it is the hand, and the best cards to keep are taken for granted.
    """
    if isinstance(heat, np.ndarray):
        level = _LEVEL_OF.take((heat * 10).astype(int), mode="clip")
        flat = (kind * _LEVELS + level) * len(PLACES) + place
        return np.asarray(_tables(mine, theirs)[kept].take(flat))
    level = _LEVEL_OF[min(max(int(heat * 10), 0), 359)]
    share: Amount = _tables(mine, theirs)[kept][kind, level, place]
    return share
