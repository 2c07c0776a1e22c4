"""Plays a reply against copies of a strategy with real cards, fast enough for millions of deals.

Each shuffle is played twice: with the reply in one seat, and with the strategy there too. The
strategy wins nothing from itself on average, so the difference is the reply's win, with less luck.
"""

from typing import Any, NamedTuple

import numpy as np

from badugi_lessons._util import Z_95
from badugi_lessons.study.full_table import Table
from badugi_lessons.study.full_table.table_state import (
    SEAT_COUNT,
    TableState,
    after_choice,
    choice_count,
    is_over,
)
from badugi_lessons.study.odds import Floats, Ints
from badugi_lessons.study.odds.lookup_tables import DECK_SIZE, GAP, card_sets
from badugi_lessons.study.solver import SMALL_BLINDS_PER_BIG_BET

from .batches import LUCK_SHAPE, POOL, parent_of
from .compiling import by_reference, compiled, inlined
from .nodes import THREADS, Nodes, next_node
from .walk import pick

_CHUNK_DEALS = 20_000


class _Match(NamedTuple):
    """What stays the same throughout a match, and room to play it in."""

    reply: Nodes
    others: Nodes
    first: TableState
    parent: int
    kind_of: Ints  # By place.
    best_among: Ints  # These three are the arrays of `CardSets`.
    set_cards: Ints
    set_place: Ints
    hands: Ints  # By [seat, card].
    seen: Ints  # By seat, with a bit for each card that it has held.
    mix: Floats


def reply_wins(
    reply: Nodes, others: Nodes, kind_of: Ints, players: int, deals: int
) -> tuple[float, float]:
    """Return the big bets that the reply wins in 100 deals, and the 95% margin of that."""
    table, sets = Table(players), card_sets()

    def play_chunk(seed: int) -> Floats:
        rng = np.random.default_rng(seed)
        decks = rng.permuted(np.tile(np.arange(DECK_SIZE), (_CHUNK_DEALS, 1)), axis=1)
        luck = rng.random((_CHUNK_DEALS, *LUCK_SHAPE), np.float32)
        match = _Match(
            reply, others, table.first_state(), parent_of(table), kind_of,
            sets.best_among, sets.cards, sets.place,
            np.zeros((SEAT_COUNT, 4), np.int64), np.zeros(SEAT_COUNT, np.int64), np.zeros(4),
        )  # fmt: skip
        gains = np.zeros(_CHUNK_DEALS)
        _play_pairs(match, np.resize(table.seats, _CHUNK_DEALS), decks, luck, gains)
        return gains

    chunk_count = max(deals // _CHUNK_DEALS, THREADS)
    gains = np.concatenate(list(POOL.map(play_chunk, range(chunk_count))))
    gains *= 100 / SMALL_BLINDS_PER_BIG_BET
    return float(gains.mean()), float(Z_95 * gains.std() / len(gains) ** 0.5)


@compiled
def _play_pairs(tables: _Match, seats: Ints, decks: Ints, luck: Floats, gains: Floats) -> None:
    match = by_reference(tables)
    for deal in range(len(gains)):
        for sign in (1, -1):
            gains[deal] += sign * _play(match, seats[deal], sign == 1, decks[deal], luck[deal])


@inlined
def _play(match: _Match, seat: int, is_reply: bool, deck: Ints, luck: Floats) -> float:
    """Play one deal, and return the small blinds that a seat wins in it, its blind aside."""
    state = match.first
    cards_taken = 0
    for other in range(SEAT_COUNT):
        match.seen[other] = 0
        if state.live >> other & 1:
            cards_taken = _take_cards(match, state, other, 4, deck, cards_taken)
    reply_node = next_node(match.reply, match.parent, 0, state)
    others_node = next_node(match.others, match.parent, 0, state)
    won = 0.0
    while True:
        actor, count = state.actor, choice_count(state)
        kind = match.kind_of[match.set_place[_counting_set(match, actor)]]
        if actor == seat and is_reply:
            choice = int(match.reply.regret[reply_node, :count, kind].argmax())
        else:
            for index in range(count):
                match.mix[index] = match.others.regret[others_node, index, kind]
            roll: Any = luck[state.street, state.drawing, actor, state.bets]
            choice = pick(match.mix, count, roll)
        if state.drawing and choice:
            _put_in_keeping_order(match, actor)
            cards_taken = _take_cards(match, state, actor, choice, deck, cards_taken)
        after = after_choice(state, choice)
        if actor == seat:
            won -= after.pot - state.pot
        state = after
        if not state.live >> seat & 1:
            return won
        if is_over(state):
            return won + _pot_taken(match, state, seat)
        reply_node = next_node(match.reply, reply_node, choice, state)
        others_node = next_node(match.others, others_node, choice, state)


@inlined
def _counting_set(match: _Match, seat: int) -> int:
    hand = match.hands[seat]
    return int(match.best_among[hand[0], hand[1], hand[2], hand[3]])


@inlined
def _put_in_keeping_order(match: _Match, seat: int) -> None:
    """Move a hand's counting cards to its front, the lowest first."""
    hand, counting = match.hands[seat], match.set_cards[_counting_set(match, seat)]
    for index in range(4):
        for later in range(index, 4):
            if counting[index] != GAP and hand[later] == counting[index]:
                hand[index], hand[later] = hand[later], hand[index]


@inlined
def _take_cards(
    match: _Match, state: TableState, seat: int, count: int, deck: Ints, cards_taken: int
) -> int:
    """Replace a hand's last cards, and return how far the deck has been used.

    When the deck runs out, it is gone through again for the discards of the other seats.
    """
    for index in range(4 - count, 4):
        while cards_taken >= DECK_SIZE and _is_out(
            match, state, seat, deck[cards_taken % DECK_SIZE]
        ):
            cards_taken += 1
        match.hands[seat, index] = deck[cards_taken % DECK_SIZE]
        match.seen[seat] |= 1 << match.hands[seat, index]
        cards_taken += 1
    return cards_taken


@inlined
def _is_out(match: _Match, state: TableState, seat: int, card: int) -> bool:
    """Return whether a card is in a live hand, or the seat has held it before."""
    for other in range(SEAT_COUNT):
        for index in range(4):
            if state.live >> other & 1 and match.hands[other, index] == card:
                return True
    return bool(match.seen[seat] >> card & 1)


@inlined
def _pot_taken(match: _Match, state: TableState, seat: int) -> float:
    own_place = match.set_place[_counting_set(match, seat)]
    winners = 0
    for other in range(SEAT_COUNT):
        if state.live >> other & 1:
            place = match.set_place[_counting_set(match, other)]
            if place < own_place:
                return 0.0
            winners += place == own_place
    return float(state.pot / winners)
