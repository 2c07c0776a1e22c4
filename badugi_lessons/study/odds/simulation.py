"""Plays the draws of many deals side by side: at random, or in every possible way."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.random import Generator

from badugi_lessons._util import BadugiError, whole_number
from badugi_lessons.game.cards import DECK, UNKNOWN, Hand, HandLike

from .goals import Drawing
from .lookup_tables import (
    CARD_BIT,
    GAP,
    WORST_BADUGI_PLACE,
    Ints,
    card_indexes,
    every_hand,
    mask_of,
    masks_of,
    padded_row,
    places_of_rows,
)
from .players import Player
from .ranges import ANY_HAND, Range, possible_hands

# Several ranges are fitted together in at least this many deals, since fewer would be biased.
_MIN_DEALS_TO_MATCH = 4096
# A range is given up if it fits fewer deals than one in this many.
_MAX_TRIES_PER_FIT = 8000
_GRACE_FITS = 100  # Before that is judged, a range is allowed the tries for this many fits.

# A mask is looked up in four quarters, so that the tables are small.
_QUARTER_BITS = 13
_QUARTER_MASK = (1 << _QUARTER_BITS) - 1
_POSITIONS_PER_ROW = 16


def random_generator(seed: int | None) -> Generator:
    """Return a stream of random numbers. A seed of None gives a fresh one each time."""
    if seed is not None:
        seed = whole_number(seed, "The seed")
    return np.random.default_rng(seed)


def simulate_draws(hand: HandLike, draws: int, trials: int, seed: int | None) -> list[bool]:
    """Draw one card at a time to a three-card hand. Return whether each trial made a badugi."""
    drawing = Drawing.read(hand, discard=None)
    if drawing.cards_needed != 1:
        raise BadugiError(f"Choose a hand with three counting cards, not '{drawing.hand}'.")
    stubs = np.tile(card_indexes(drawing.unseen), (trials, 1))
    shuffled = random_generator(seed).permuted(stubs, axis=1)
    hands = np.tile(padded_row(drawing.kept), (trials, 1))
    made_badugi = np.zeros(trials, bool)
    for drawn_cards in shuffled.T[:draws]:
        hands[:, -1] = drawn_cards
        made_badugi |= places_of_rows(hands) <= WORST_BADUGI_PLACE
    return [bool(made) for made in made_badugi]


class DealSetup:
    """What is the same in every deal: the players, the number of draws and the dead cards."""

    def __init__(self, players: Sequence[Player], draws: int, dead: Hand) -> None:
        self.players = players
        self.draws = draws
        self.dead = dead
        taken = Hand([*(card for player in players for card in player.cards), *dead])
        self.stub = mask_of(DECK) & ~mask_of(taken)
        spare_cards = len(DECK) - 4 * len(players) - len(dead)
        if spare_cards < 0:
            raise BadugiError(
                f"{len(players)} hands and {len(dead)} dead cards need more than one deck. "
                "Name fewer dead cards."
            )

        # For each seat that holds a range, the rows of the table of all hands that it may have.
        self.range_rows: dict[int, Ints] = {}
        # For each seat, how many of its cards could be any in the stub.
        self.unknown_counts = [0] * len(players)
        for seat, player in enumerate(players):
            if not isinstance(player.holding, Range):
                self.unknown_counts[seat] = player.holding.count(UNKNOWN)
            elif player.holding == Range(ANY_HAND):
                self.unknown_counts[seat] = 4
            else:
                self.range_rows[seat] = possible_hands(player.holding, taken)

        self._max_drawn = sum(self._max_drawn_by(seat) for seat in range(len(players)))
        self.stub_may_run_out = self._max_drawn > spare_cards

    def _max_drawn_by(self, seat: int) -> int:
        """Return the most cards that a seat can take in all its draws."""
        if self.draws == 0 or self.unknown_counts[seat]:
            return 4 * self.draws
        player = self.players[seat]
        if seat in self.range_rows:
            worst_hand = every_hand().cards[self.range_rows[seat][-1]]  # The rows are best first.
        else:
            worst_hand = padded_row(player.cards)
        kept = player.kept_cards(worst_hand[None], first_draw=True)
        kept_later = player.kept_cards(kept, first_draw=False)
        at_first_draw = int((kept == GAP).sum())
        at_later_draws = max(at_first_draw, int((kept_later == GAP).sum()))
        return at_first_draw + at_later_draws * (self.draws - 1)

    @property
    def max_cases(self) -> int:
        """An upper bound on the number of ways in which the deal can go."""
        cards_dealt = self._max_drawn + sum(self.unknown_counts)
        cases = int(self.stub).bit_count() ** cards_dealt
        for rows in self.range_rows.values():
            cases *= len(rows)
        return int(cases)


class DealBatch:
    """Many deals, played to the end together. Each array has a row for each deal.

    With `rng`, each card is dealt at random. Without it, whenever a card is dealt, the deal splits
    into one deal for each card that could come.
    """

    def __init__(self, setup: DealSetup, size: int = 1, rng: Generator | None = None) -> None:
        self.setup = setup
        self.rng = rng
        self.hands = [np.tile(padded_row(player.cards), (size, 1)) for player in setup.players]
        self.stub = np.full(size, setup.stub)
        # Without `rng`, the chance of each deal is one in this many.
        self.denominator = np.ones(size, int)
        # With `rng`, deals that were copied from the same sample are in the same family.
        self.family = np.arange(size)

        self._deal_ranges()
        self._deal_unknown_cards()
        if setup.stub_may_run_out:
            self._start_muck()
        for draw in range(setup.draws):
            for seat in range(len(self.hands)):
                self._draw(seat, first_draw=draw == 0)

    @property
    def places(self) -> Ints:
        """The place of each final hand, indexed by [seat, deal]."""
        return np.array([places_of_rows(hands) for hands in self.hands])

    def _select(self, rows: Ints) -> None:
        """Replace the deals with those in `rows`, which may repeat some and leave out others."""
        self.hands = [hands.take(rows, axis=0) for hands in self.hands]
        self.stub = self.stub[rows]
        self.denominator = self.denominator[rows]
        self.family = self.family[rows]

    def _deal_ranges(self) -> None:
        """Deal hands from the ranges, so that every way of fitting them together is equally likely.

        When a hand does not fit, the whole deal is dropped. Trying again for that one seat would
        be unfair: it would make too much of the earlier hands that leave it little room.
        """
        table = every_hand()
        range_rows = self.setup.range_rows
        size = len(self.stub)
        if self.rng is not None and len(range_rows) > 1 and size < _MIN_DEALS_TO_MATCH:
            self._select(np.zeros(_MIN_DEALS_TO_MATCH, int))
            self.family = np.arange(_MIN_DEALS_TO_MATCH)

        narrowest_first = sorted(range_rows, key=lambda seat: len(range_rows[seat]))
        for seat in narrowest_first:
            deals, hand_rows = self._fit_hands(range_rows[seat])
            if len(deals) == 0:
                raise BadugiError(
                    f"The ranges need the same cards: '{self.setup.players[seat].holding}' "
                    "can never, or hardly ever, be dealt beside the others. Widen them."
                )
            self._select(deals)
            self.hands[seat] = table.cards.take(hand_rows, axis=0)
            self.stub &= ~table.mask[hand_rows]

        if self.rng is None:
            self.denominator *= len(self.stub)
        elif len(self.stub) > size:
            self._select(self.rng.choice(len(self.stub), size, replace=False))

    def _fit_hands(self, rows: Ints) -> tuple[Ints, Ints]:
        """Return some deals and, for each, a hand from `rows` whose cards are still in its stub.

        Without `rng` it returns every such pair. With it, it returns as many pairs as there are
        deals, or none if they are too hard to find.
        """
        masks = every_hand().mask
        taken = ~self.stub
        if self.rng is None:
            deals, indexes = np.nonzero((taken[:, None] & masks[rows]) == 0)
            return deals, rows[indexes]

        size = len(taken)
        fitted_deals, fitted_hands = [], []
        fit_count = tries = 0
        while fit_count < size:
            if tries > _MAX_TRIES_PER_FIT * (fit_count + _GRACE_FITS):
                return rows[:0], rows[:0]
            candidates = rows[self.rng.integers(len(rows), size=size)]
            fits = np.flatnonzero((taken & masks[candidates]) == 0)
            if len(fits) > size - fit_count:
                fits = self.rng.choice(fits, size - fit_count, replace=False)
            fitted_deals.append(fits)
            fitted_hands.append(candidates[fits])
            fit_count += len(fits)
            tries += size
        return np.concatenate(fitted_deals), np.concatenate(fitted_hands)

    def _deal_unknown_cards(self) -> None:
        for seat, unknown_count in enumerate(self.setup.unknown_counts):
            known_count = len(self.setup.players[seat].cards)
            for position in range(known_count, known_count + unknown_count):
                self._fill_gaps(seat, position)

    def _start_muck(self) -> None:
        """Begin to track the discards, which are shuffled back in if the stub runs out.

        A player who was given as only the kept part of a hand has thrown cards that nobody saw,
        so those are dealt here.
        """
        assert self.rng is not None
        self.muck = np.full(len(self.stub), mask_of(self.setup.dead))
        self.thrown = [np.zeros_like(self.stub) for _ in self.hands]  # By seat.
        for seat, hands in enumerate(self.hands):
            for _ in range(int((hands[0] == GAP).sum())):
                card_bits = CARD_BIT[_random_card(self.stub, self.rng)]
                self.stub ^= card_bits
                self.thrown[seat] |= card_bits

    def _draw(self, seat: int, *, first_draw: bool) -> None:
        """Make a seat's discard in every deal, and replace the cards."""
        held = self.hands[seat]
        kept = self.setup.players[seat].kept_cards(held, first_draw=first_draw)
        self.hands[seat] = kept
        own_discards = None
        if self.setup.stub_may_run_out:
            thrown_now = masks_of(held) ^ masks_of(kept)
            self.thrown[seat] |= thrown_now
            own_discards = self.thrown[seat]
            # At the first draw, the discards that nobody saw go into the muck too.
            self.muck |= own_discards if first_draw else thrown_now
            # Where the stub is too short for this draw, the muck is shuffled back into it.
            cards_available = sum(_cards_per_quarter(self.stub & ~own_discards))
            too_short = cards_available < (kept == GAP).sum(axis=1)
            self.stub[too_short] |= self.muck[too_short]
            self.muck[too_short] = 0
        for position in range(4):
            self._fill_gaps(seat, position, excluded=own_discards)

    def _fill_gaps(self, seat: int, position: int, excluded: Ints | None = None) -> None:
        """Deal a card wherever a seat has a gap at this position, but never an excluded one."""
        is_gap = self.hands[seat][:, position] == GAP
        if not is_gap.any():
            return
        cards: Ints
        if self.rng is None:
            options = ((self.stub[:, None] & CARD_BIT) != 0) & is_gap[:, None]
            options[:, GAP] = ~is_gap  # A deal with no gap here goes on in just one way.
            self.denominator *= options.sum(axis=1)
            deals, cards = np.nonzero(options)
            self._select(deals)
            rows = np.flatnonzero(cards != GAP)
            cards = cards[rows]
        else:
            rows = np.flatnonzero(is_gap)
            available = self.stub[rows]
            if excluded is not None:
                available &= ~excluded[rows]
            cards = _random_card(available, self.rng)
        self.hands[seat][:, position][rows] = cards
        self.stub[rows] ^= CARD_BIT.take(cards)


@cache
def _quarter_tables() -> tuple[Ints, Ints]:
    """Return two tables, indexed by a quarter of a mask: its number of cards, and where each is."""
    bits = (np.arange(1 << _QUARTER_BITS)[:, None] >> np.arange(_POSITIONS_PER_ROW)) & 1
    card_counts = bits.sum(axis=1, dtype=np.uint8)
    card_positions = np.argsort(-bits, kind="stable").astype(np.uint8)
    return card_counts, card_positions


def _cards_per_quarter(masks: Ints) -> list[Ints]:
    """Return how many cards each mask has in each quarter of the deck."""
    card_counts, _ = _quarter_tables()
    signed = masks.view(np.int64)
    shifts = range(0, len(DECK), _QUARTER_BITS)
    return [card_counts.take((signed >> shift) & _QUARTER_MASK) for shift in shifts]


def _random_card(masks: Ints, rng: Generator) -> Ints:
    """Return one card of each mask, at random.

    It chooses a number n, finds the quarter that holds the mask's nth card, and looks it up there.
    """
    first, second, third, fourth = _cards_per_quarter(masks)
    nth = (rng.random(len(masks)) * (first + second + third + fourth)).astype(np.uint8)
    shift = np.zeros_like(nth)
    is_further_on = np.ones(len(masks), bool)
    for card_count in (first, second, third):
        is_further_on &= nth >= card_count
        nth -= card_count * is_further_on
        shift += np.uint8(_QUARTER_BITS) * is_further_on

    _, card_positions = _quarter_tables()
    index = ((masks.view(np.int64) >> shift) & _QUARTER_MASK) * _POSITIONS_PER_ROW + nth
    cards: Ints = shift + card_positions.take(index)
    return cards
