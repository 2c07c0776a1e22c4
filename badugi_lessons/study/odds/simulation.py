"""Plays the draws of many deals side by side: at random, or in every possible way."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.random import Generator

from badugi_lessons._util import BadugiError
from badugi_lessons.game.cards import DECK, UNKNOWN, Hand

from .counting import possible
from .lookup_tables import BIT, GAP, Ints, counting, every_hand, mask_of, masks_of, padded, sets
from .players import Player
from .ranges import Range

_FEWEST_TO_MATCH = 4096  # Ranges are matched in crowds at least this large, to be fair.
_RAREST_FIT = 8000  # A range is given up if it fits fewer deals than one in this many.


class Setting:
    """What is the same in every deal."""

    def __init__(self, players: Sequence[Player], draws: int, dead: Hand) -> None:
        self.players, self.draws, self.dead = players, draws, dead
        taken = Hand([*(card for player in players for card in player.cards), *dead])
        self.stub = mask_of(DECK) & ~mask_of(taken)
        self.spare = len(DECK) - 4 * len(players) - len(dead)
        if self.spare < 0:
            raise BadugiError(
                f"{len(players)} hands and {len(dead)} dead cards need more than one deck. "
                "Name fewer dead cards."
            )
        self.ranges: dict[int, Ints] = {}  # By seat: rows of `every_hand`.
        self.unknown = [0] * len(players)  # By seat: cards that could be any in the stub.
        for seat, player in enumerate(players):
            if not isinstance(player.holding, Range):
                self.unknown[seat] = player.holding.count(UNKNOWN)
            elif player.holding == Range("any hand"):
                self.unknown[seat] = 4
            else:
                self.ranges[seat] = possible(player.holding, taken)
        self.most_drawn = sum(map(self._most_drawn, range(len(players))))
        self.may_run_short = self.most_drawn > self.spare

    def _most_drawn(self, seat: int) -> int:
        player = self.players[seat]
        if not self.draws or self.unknown[seat]:
            return 4 * self.draws
        # A range is in order, so its last hand is its worst.
        worst = every_hand().cards[self.ranges[seat][-1:]] if seat in self.ranges else None
        kept = player.keeps(padded(player.cards)[None] if worst is None else worst, first=True)
        first = int((kept == GAP).sum())
        later = max(first, int((player.keeps(kept, first=False) == GAP).sum()))
        return first + later * (self.draws - 1)

    @property
    def most_cases(self) -> int:
        """No fewer than the ways in which the deal can go."""
        cases = int(self.stub).bit_count() ** (self.most_drawn + sum(self.unknown))
        for rows in self.ranges.values():
            cases *= len(rows)
        return int(cases)


class Deals:
    """Deals that are played together. Each array has a row for each deal.

    With `rng`, each card is dealt at random. Without it, a deal splits into one for each card.
    """

    def __init__(self, setting: Setting, number: int = 1, rng: Generator | None = None) -> None:
        self.setting, self.rng = setting, rng
        self.hands = [np.tile(padded(player.cards), (number, 1)) for player in setting.players]
        self.stub = np.full(number, setting.stub)
        self.one_in = np.ones(number, int)  # Without `rng`: a deal's chance is one in this many.
        self.family = np.arange(number)  # With it: deals that share a sampled hand are kin.
        self._deal_ranges()
        for seat, unknown in enumerate(setting.unknown):
            for slot in range(len(setting.players[seat].cards), 4)[:unknown]:
                self._fill(seat, slot)
        if setting.may_run_short:
            self._start_muck()
        for draw in range(setting.draws):
            for seat in range(len(self.hands)):
                self._draw(seat, first=draw == 0)

    @property
    def places(self) -> Ints:
        """What each seat ends with: a row for each seat."""
        return np.array([sets().place.take(counting(hands)) for hands in self.hands])

    def _copy(self, rows: Ints) -> None:
        self.hands = [hands.take(rows, axis=0) for hands in self.hands]
        self.stub, self.one_in, self.family = self.stub[rows], self.one_in[rows], self.family[rows]

    def _deal_ranges(self) -> None:
        """Deal hands from the ranges so that every way of fitting them together is as likely.

        When a hand does not fit, the whole deal is dropped. Trying again for that one seat would
        be unfair: it would make too much of the earlier hands that leave it little room.
        """
        every, number = every_hand(), len(self.stub)
        if self.rng and len(self.setting.ranges) > 1 and number < _FEWEST_TO_MATCH:
            self._copy(np.zeros(_FEWEST_TO_MATCH, int))
            self.family = np.arange(_FEWEST_TO_MATCH)
        for seat, rows in sorted(self.setting.ranges.items(), key=lambda item: len(item[1])):
            deals, chosen = self._matches(rows)
            if not len(deals):
                raise BadugiError(
                    f"The ranges need the same cards: '{self.setting.players[seat].holding}' "
                    "can never, or hardly ever, be dealt beside the others. Widen them."
                )
            self._copy(deals)
            self.hands[seat] = every.cards.take(chosen, axis=0)
            self.stub &= ~every.mask[chosen]
        if self.rng is None:
            self.one_in *= len(self.stub)
        elif len(self.stub) > number:
            self._copy(self.rng.choice(len(self.stub), number, replace=False))

    def _matches(self, rows: Ints) -> tuple[Ints, Ints]:
        """Deals, and for each a hand from `rows` whose cards are still in its stub."""
        masks, taken = every_hand().mask, ~self.stub
        if self.rng is None:
            deals, at = np.nonzero(taken[:, None] & masks[rows] == 0)
            return deals, rows[at]
        found, missing, tries = [], len(taken), 0
        while missing:
            if tries > _RAREST_FIT * (len(taken) - missing + 100):
                return rows[:0], rows[:0]
            tried = rows[self.rng.integers(len(rows), size=len(taken))]
            fits = np.flatnonzero(taken & masks[tried] == 0)
            if len(fits) > missing:
                fits = self.rng.choice(fits, missing, replace=False)
            found.append((fits, tried[fits]))
            missing, tries = missing - len(fits), tries + len(taken)
        return np.concatenate([f for f, _ in found]), np.concatenate([t for _, t in found])

    def _start_muck(self) -> None:
        """Begin to track discards. A kept part of a hand has thrown cards that nobody saw."""
        assert self.rng is not None
        self.muck = np.full(len(self.stub), mask_of(self.setting.dead))
        self.thrown = [np.zeros_like(self.stub) for _ in self.hands]
        for seat, hands in enumerate(self.hands):
            for _ in range(int((hands[0] == GAP).sum())):
                card = BIT[_random_card(self.stub, self.rng)]
                self.stub ^= card
                self.thrown[seat] |= card

    def _draw(self, seat: int, first: bool) -> None:
        held = self.hands[seat]
        kept = self.hands[seat] = self.setting.players[seat].keeps(held, first)
        barred = None
        if self.setting.may_run_short:
            thrown = masks_of(held) ^ masks_of(kept)
            self.muck |= thrown | self.thrown[seat] if first else thrown
            self.thrown[seat] |= thrown
            barred = self.thrown[seat]
            # If the stub is too short for this draw, the discards are shuffled back into it.
            short = sum(_quarters(self.stub & ~barred)) < (kept == GAP).sum(axis=1)
            self.stub[short] |= self.muck[short]
            self.muck[short] = 0
        for slot in range(4):
            self._fill(seat, slot, barred)

    def _fill(self, seat: int, slot: int, barred: Ints | None = None) -> None:
        """Deal a card wherever this seat has a gap in this slot."""
        cards: Ints
        gaps = self.hands[seat][:, slot] == GAP
        if not gaps.any():
            return
        if self.rng is None:
            options = (self.stub[:, None] & BIT != 0) & gaps[:, None]
            options[:, GAP] = ~gaps
            self.one_in *= options.sum(axis=1)
            deals, cards = np.nonzero(options)
            self._copy(deals)
            rows = np.flatnonzero(cards != GAP)
            cards = cards[rows]
        else:
            rows = np.flatnonzero(gaps)
            stub = self.stub[rows] if barred is None else self.stub[rows] & ~barred[rows]
            cards = _random_card(stub, self.rng)
        self.hands[seat][:, slot][rows] = cards
        self.stub[rows] ^= BIT.take(cards)


@cache
def _bit_tables() -> tuple[Ints, Ints]:
    """For each 13-bit number: how many bits are set, and where the first, second... of them is."""
    bits = np.arange(1 << 13)[:, None] >> np.arange(16) & 1
    return bits.sum(axis=1, dtype=np.uint8), np.argsort(-bits, kind="stable").astype(np.uint8)


def _quarters(masks: Ints) -> list[Ints]:
    """How many cards each mask has in each quarter of the deck."""
    sizes, signed = _bit_tables()[0], masks.view(np.int64)
    return [sizes.take(signed >> shift & 8191) for shift in (0, 13, 26, 39)]


def _random_card(masks: Ints, rng: Generator) -> Ints:
    """One card of each mask: choose its number, find its quarter, then look it up there."""
    a, b, c, d = _quarters(masks)
    number = (rng.random(len(masks)) * (a + b + c + d)).astype(np.uint8)
    shift, onward = np.zeros_like(number), np.ones(len(masks), bool)
    for size in (a, b, c):
        onward &= number >= size
        number -= size * onward
        shift += np.uint8(13) * onward
    cards: Ints = shift + _bit_tables()[1].take(
        (masks.view(np.int64) >> shift & 8191) * 16 + number
    )
    return cards
