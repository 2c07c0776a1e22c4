"""Solves one fixed-limit betting round between two players, by letting it play itself.

Each player keeps a tally of *regret*: how much more each action would have won than what they
did. They then favour the actions that they most regret not taking. Their average play closes in on
one that cannot be exploited. The method is discounted counterfactual regret minimisation.

Amounts are in bets. An array of weights or winnings has an entry for each hand value, best first.
A player's *reach* is the chance that they hold each value and play it to the node in question.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from badugi_lessons._util import with_progress_bar

from .lookup_tables import Floats

MAX_ITERATIONS = 3000
_ITERATIONS_PER_CHECK = 25
_TINY_WEIGHT = 1e-200  # With this floor, actions that all have no weight are played equally.


class Node:
    """A point in the betting, with the tree of all that can follow it."""

    def __init__(self, cap: int, value_count: int, history: tuple[str, ...] = ()) -> None:
        self.history = history  # The actions that lead here.
        self.seat = len(history) % 2  # The seat whose turn it is.
        self.put_in = _bets_put_in(history)
        actions = _legal_actions(history, max(self.put_in), cap)
        self.children = {action: Node(cap, value_count, (*history, action)) for action in actions}
        self.regret = np.zeros((len(actions), value_count))
        self.strategy_sum = np.zeros((len(actions), value_count))

    def decisions(self) -> Iterator[Node]:
        """Yield every node from here on at which a player has to act."""
        if self.children:
            yield self
            for child in self.children.values():
                yield from child.decisions()

    @property
    def strategy(self) -> Floats:
        """The average strategy so far: how often to act each way, indexed by [action, value]."""
        return _normalised(self.strategy_sum)


def _bets_put_in(history: tuple[str, ...]) -> list[int]:
    """Return how many bets each seat has put in after these actions."""
    put_in = [0, 0]
    for turn, action in enumerate(history):
        if action == "call":
            put_in[turn % 2] = max(put_in)
        elif action in ("bet", "raise"):
            put_in[turn % 2] = max(put_in) + 1
    return put_in


def _legal_actions(history: tuple[str, ...], bets: int, cap: int) -> tuple[str, ...]:
    if history == ("check", "check") or "fold" in history or "call" in history:
        return ()
    if bets == 0:
        return ("check", "bet")
    if bets < cap:
        return ("fold", "call", "raise")
    return ("fold", "call")


def _normalised(weights: Floats) -> Floats:
    """Return each column's positive weights as shares that add up to 1."""
    weights = np.maximum(weights, _TINY_WEIGHT)
    shares: Floats = weights / weights.sum(axis=0)
    return shares


def weight_beaten(weights: Floats) -> Floats:
    """Return, for each value, how much of a range it beats. A tie counts half."""
    running_total = weights.cumsum()
    beaten: Floats = running_total[-1] - running_total + weights / 2
    return beaten


class BettingRound:
    """A betting round between two ranges, and the strategies found for it so far.

    `ranges` has a row of chances for each player, over the same values from best to worst.
    """

    def __init__(self, ranges: Floats, pot: float, cap: int) -> None:
        self.ranges = ranges
        self.pot = pot
        self.root = Node(cap, value_count=ranges.shape[1])

    def solve(self, tolerance: float) -> None:
        """Improve both strategies until their exploitability is under `tolerance`."""
        for iteration in with_progress_bar(range(1, MAX_ITERATIONS + 1), "Solving"):
            for seat in (0, 1):
                self._train(
                    self.root,
                    seat,
                    own_reach=np.ones(1),
                    opponent_reach=self.ranges[1 - seat],
                    iteration=iteration,
                )
            if iteration % _ITERATIONS_PER_CHECK == 0 and self.exploitability < tolerance:
                return

    @property
    def exploitability(self) -> float:
        """What the best possible replies to the two strategies would gain, added together."""
        first, second = (self.average_winnings(seat, best_response=True) for seat in (0, 1))
        return max(0.0, first + second - self.pot)

    def average_winnings(self, seat: int, *, best_response: bool = False) -> float:
        """Return what a seat wins with its own strategy, or with the best reply to the other's."""

        def winnings_at(node: Node, opponent_reach: Floats) -> Floats:
            if not node.children:
                return self._payoff(node, seat, opponent_reach)
            children = node.children.values()
            if node.seat != seat:
                total = np.zeros_like(opponent_reach)
                for child, frequency in zip(children, node.strategy, strict=True):
                    total += winnings_at(child, opponent_reach * frequency)
                return total
            by_action = np.array([winnings_at(child, opponent_reach) for child in children])
            if best_response:
                return np.asarray(by_action.max(axis=0))
            return np.asarray((by_action * node.strategy).sum(axis=0))

        return float(self.ranges[seat] @ winnings_at(self.root, self.ranges[1 - seat]))

    def _payoff(self, end: Node, seat: int, opponent_reach: Floats) -> Floats:
        """Return what each value wins at the end of the round, less the bets that it put in."""
        final_pot = self.pot + sum(end.put_in)
        cost = end.put_in[seat]
        if end.history[-1] == "fold":
            won = final_pot if end.seat == seat else 0  # The turn has passed to the winner.
            return np.full(len(opponent_reach), (won - cost) * opponent_reach.sum())
        payoff: Floats = final_pot * weight_beaten(opponent_reach) - cost * opponent_reach.sum()
        return payoff

    def _train(
        self, node: Node, seat: int, own_reach: Floats, opponent_reach: Floats, iteration: int
    ) -> Floats:
        """Update a seat's regrets from this node on, and return what each value wins here."""
        if not node.children:
            return self._payoff(node, seat, opponent_reach)
        strategy = _normalised(node.regret)
        branches = zip(node.children.values(), strategy, strict=True)
        if node.seat != seat:
            total = np.zeros(len(opponent_reach))
            for child, frequency in branches:
                total += self._train(child, seat, own_reach, opponent_reach * frequency, iteration)
            return total

        by_action = np.array(
            [
                self._train(child, seat, own_reach * frequency, opponent_reach, iteration)
                for child, frequency in branches
            ]
        )
        winnings: Floats = (by_action * strategy).sum(axis=0)
        node.regret += by_action - winnings
        # Early iterations are played badly, so their regrets fade and their play counts for little.
        discount = iteration**1.5 / (iteration**1.5 + 1)
        node.regret *= np.where(node.regret > 0, discount, 0.5)
        node.strategy_sum += float(iteration) ** 3 * own_reach * strategy
        return winnings
