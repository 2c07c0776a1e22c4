"""Plays thousands of deals to their end side by side, to find what one seat wins on average.

It is a sketch of the engine, built for speed. A hand is only its place, the players draw from
separate decks, and an all-in for less than a full raise counts as a full one.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from typing import TypeAlias

import numpy as np

from badugi_lessons.study import strategy
from badugi_lessons.study.strategy import (
    SIZE,
    Amount,
    Answer,
    Bools,
    Circumstances,
    Flag,
    Floats,
    Ints,
    Scene,
    draws,
)

# Given a seat, the numbers of the deals in which it is to act, its spots, its hands and the size
# of a bet (None in a draw), this answers as `strategy.decide` does.
Policy: TypeAlias = Callable[[int, Ints, Circumstances, Ints, Amount | None], Answer]

_GRADES = 2048
_LISTS = ("live", "stacks", "paid", "bets", "took", "kind", "heat", "led", "boasts")


def _each(scene: Scene, change: Callable[[Ints], Ints]) -> Scene:
    lists = {name: [change(entry) for entry in getattr(scene, name)] for name in _LISTS}
    singles = {name: change(getattr(scene, name)) for name in ("raises", "bet", "opener")}
    return replace(scene, **singles, **lists)  # type: ignore[arg-type]


@cache
def _outcomes() -> Ints:
    """By [kept cards, luck]: the hand that is drawn, for `_GRADES` evenly spread grades of luck."""
    luck = (np.arange(_GRADES) + 0.5) / _GRADES
    return np.array([pick(chances, luck) for chances in draws()], np.int16)


def pick(chances: Floats, luck: Floats) -> Ints:
    """The index that each lucky number, from 0 to 1, falls on."""
    totals = np.cumsum(chances)
    return np.asarray(np.searchsorted(totals, luck * totals[-1], side="right"))


class Playout:
    """Every deal starts from `scene`, with its own `hands`: for each seat, an array of places.

    Playouts with one `seed` meet the same luck, so they differ only by what the players do.
    """

    def __init__(
        self, scene: Scene, hands: Sequence[Ints], policy: Policy, seat: int, seed: int = 0
    ) -> None:
        self.deals = len(hands[0])
        self.hands, self.policy, self.seat, self.seed = list(hands), policy, seat, seed
        self.seats = [s for s, live in enumerate(scene.live) if live]
        self.scene = _each(scene, lambda entry: np.full(self.deals, entry))

    def luck(self, *occasion: int) -> Floats:
        rng = np.random.default_rng([self.seed, self.scene.street, *occasion])
        return rng.random(self.deals)

    def finish(self, first: int, waiting: Sequence[int], drawing: bool = False) -> Floats:
        """Play on from seat `first`, with those `waiting` yet to act. Gives the seat's winnings.

        Winnings are counted from the start of the deal, as in `Deal.payoffs`.
        """
        while True:
            if drawing:
                self._draw(first)
                first, waiting = 0, self.seats
            self._bet(first, waiting)
            if self.scene.street == len(self.scene.rules.streets) - 1:
                return self._showdown()
            self.scene.next_street()
            first, drawing = 0, True

    def check_down(self, first: int | None) -> Floats:
        """The seat's share of the pot with no more betting. `first` is next in a draw under way."""
        if first is not None:
            self._draw(first)
        while self.scene.street < len(self.scene.rules.streets) - 1:
            self.scene.next_street()
            self._draw(0)
        hands = np.array([self.hands[seat] for seat in self.seats])
        best = hands.min(axis=0)
        shares: Floats = (self.hands[self.seat] == best) / (hands == best).sum(axis=0)
        return shares

    def _going(self) -> Flag:
        return self.scene.live[self.seat] & (sum(self.scene.live) > 1)

    def _part(self, rows: Ints) -> Scene:
        part = _each(self.scene, lambda entry: entry[rows])
        part.live = [live if s in self.seats else False for s, live in enumerate(part.live)]
        return part

    def _draw(self, first: int) -> None:
        going = self._going()
        for seat in self.seats:
            rows = np.flatnonzero(going & self.scene.live[seat])
            if seat < first or not len(rows):
                continue
            held, spot = self.hands[seat][rows], self._part(rows).spot(seat, drawing=True)
            keeps, snow = self.policy(seat, rows, spot, held, None)
            pat = self.luck(seat, 0)[rows] < snow
            kept = np.asarray(keeps, int)
            drawn = _outcomes()[kept, (self.luck(seat, 1)[rows] * _GRADES).astype(int)]
            cards = np.zeros(self.deals, int)
            cards[rows] = ~pat * (4 - SIZE[kept])
            self.hands[seat] = self.hands[seat].copy()
            self.hands[seat][rows] = np.where(pat, held, drawn)
            self.scene.drew(seat, cards)

    def _bet(self, first: int, waiting: Sequence[int]) -> None:
        scene = self.scene
        due = {seat: np.full(self.deals, seat in waiting) for seat in self.seats}
        lap = 0
        while any(turn.any() for turn in due.values()):
            lap += 1
            for seat in sorted(self.seats, key=lambda seat: seat < first):
                able = due[seat] & scene.live[seat] & (scene.stacks[seat] > 0) & self._going()
                due[seat] = np.zeros(self.deals, bool)
                if able.any():
                    raised = self._act(seat, np.flatnonzero(able), lap)
                    for other in self.seats:
                        due[other] = due[other] | (raised & (other != seat))

    def _act(self, seat: int, rows: Ints, lap: int) -> Bools:
        part = self._part(rows)
        spot, size = part.spot(seat), strategy.bet_share(part, seat)
        attack, stay = self.policy(seat, rows, spot, self.hands[seat][rows], size)
        luck, to = self.luck(seat, 1 + lap)[rows], strategy.raise_to(part, seat)
        raising = (luck < attack) & strategy.may_raise(part, seat, spot)
        calls, raises, folds = (np.zeros(self.deals, int) for _ in range(3))
        call = part.to_call(seat)
        folding = (luck >= stay) & (call > 0)
        raises[rows] = raising * (to - part.bets[seat])
        calls[rows] = (~raising & ~folding) * call
        folds[rows] = folding
        self.scene.called(seat, calls)
        self.scene.raised(seat, raises)
        self.scene.live[seat] = self.scene.live[seat] & (folds == 0)
        return raises > 0

    def _showdown(self) -> Floats:
        """Share out the chips layer by layer, as side pots do."""
        scene, mine = self.scene, self.hands[self.seat]
        paid, live = np.array(scene.paid), np.array(scene.live)
        hands = np.array(self.hands)
        reach = np.where(np.array(scene.stacks) > 0, paid.max(axis=0), paid)
        won, below = np.zeros(self.deals), np.zeros(self.deals)
        for level in np.sort(np.minimum(reach, reach[self.seat]), axis=0):
            layer = (paid.clip(below, level) - below).sum(axis=0)
            rivals = live & (reach >= level)
            beaten = (rivals & (hands < mine)).any(axis=0)
            won += ~beaten * layer / np.maximum(1, (rivals & (hands == mine)).sum(axis=0))
            below = level
        net: Floats = won * live[self.seat] - paid[self.seat]
        return net
