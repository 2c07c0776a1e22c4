"""Solves one fixed-limit betting round between two players, by letting it play itself.

Each player keeps a tally of *regret*: how much more each action would have won than what they
did. They then favour the actions that they most regret not taking. Their average play closes in on
one that cannot be exploited. The method is discounted counterfactual regret minimisation.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from badugi_lessons._util import track

from .lookup_tables import Floats

MOST_ROUNDS = 3000
_CHECK_EVERY = 25


class Node:
    """A point in the betting. Amounts are in bets, and arrays have an entry for each value."""

    def __init__(self, cap: int, values: int, after: tuple[str, ...] = ()) -> None:
        self.after, self.seat = after, len(after) % 2
        self.put_in = [0, 0]
        for turn, action in enumerate(after):
            if action not in ("check", "fold"):
                self.put_in[turn % 2] = max(self.put_in) + (action != "call")
        actions: tuple[str, ...] = ("check", "bet")
        if after == ("check", "check") or after[-1:] in (("fold",), ("call",)):
            actions = ()
        elif max(self.put_in):
            actions = ("fold", "call", "raise")[: 2 + (max(self.put_in) < cap)]
        self.next = {action: Node(cap, values, (*after, action)) for action in actions}
        self.regret = np.zeros((len(actions), values))
        self.played = np.zeros((len(actions), values))

    def __iter__(self) -> Iterator[Node]:
        """Every decision from here on."""
        if self.next:
            yield self
            for spot in self.next.values():
                yield from spot

    @property
    def strategy(self) -> Floats:
        """How often each value takes each action: a row for each action."""
        return _in_proportion(self.played)


def _in_proportion(weights: Floats) -> Floats:
    weights = np.maximum(weights, 1e-200)
    shares: Floats = weights / weights.sum(axis=0)
    return shares


def worse_than(weights: Floats) -> Floats:
    """For each value, best first, how much of a range it beats. A tie counts half."""
    running = weights.cumsum()
    beaten: Floats = running[-1] - running + weights / 2
    return beaten


class Game:
    """`ranges` has a row of chances for each player, over the same values from best to worst."""

    def __init__(self, ranges: Floats, pot: float, cap: int) -> None:
        self.ranges, self.pot = ranges, pot
        self.start = Node(cap, ranges.shape[1])

    def solve(self, tolerance: float) -> None:
        for turn in track(range(1, MOST_ROUNDS + 1), "Solving"):
            for seat in (0, 1):
                self._learn(self.start, seat, self.ranges[1 - seat], np.ones(1), turn)
            if turn % _CHECK_EVERY == 0 and self.exploitability < tolerance:
                return

    @property
    def exploitability(self) -> float:
        """What the best possible replies to the two strategies would gain, added together."""
        return max(0.0, self.value(0, best=True) + self.value(1, best=True) - self.pot)

    def value(self, seat: int, best: bool = False) -> float:
        """What a seat wins on average, with its strategy or with the best reply to the other's."""

        def worth(spot: Node, theirs: Floats) -> Floats:
            if not spot.next:
                return self._payoff(spot, seat, theirs)
            choices = zip(spot.next.values(), spot.strategy, strict=True)
            if spot.seat != seat:
                return np.asarray(sum(worth(then, theirs * often) for then, often in choices))
            each = np.array([worth(then, theirs) for then, _ in choices])
            return np.asarray(each.max(axis=0) if best else (each * spot.strategy).sum(axis=0))

        return float(self.ranges[seat] @ worth(self.start, self.ranges[1 - seat]))

    def _payoff(self, end: Node, seat: int, theirs: Floats) -> Floats:
        """What each value wins against the opponent's hands that come this way."""
        whole = self.pot + sum(end.put_in)
        if end.after[-1] == "fold":
            won = whole if end.seat == seat else 0
            return np.full(len(theirs), (won - end.put_in[seat]) * theirs.sum())
        payoff: Floats = whole * worse_than(theirs) - end.put_in[seat] * theirs.sum()
        return payoff

    def _learn(self, spot: Node, seat: int, theirs: Floats, mine: Floats, turn: int) -> Floats:
        if not spot.next:
            return self._payoff(spot, seat, theirs)
        now = _in_proportion(spot.regret)
        choices = zip(spot.next.values(), now, strict=True)
        if spot.seat != seat:
            return np.asarray(sum(self._learn(s, seat, theirs * p, mine, turn) for s, p in choices))
        each = np.array([self._learn(s, seat, theirs, mine * p, turn) for s, p in choices])
        worth: Floats = (each * now).sum(axis=0)
        spot.regret += each - worth
        # Early rounds are played badly, so their lessons fade and their play counts for little.
        spot.regret *= np.where(spot.regret > 0, turn**1.5 / (turn**1.5 + 1), 0.5)
        spot.played += float(turn) ** 3 * mine * now
        return worth
