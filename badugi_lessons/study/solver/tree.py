"""What both players can see of a heads-up deal, as a graph of decisions.

There are 23 million ways to reach a decision, too many to give each a strategy of its own. So
late decisions that look alike share a node, and training gives a node of its own, a *copy*, to
each line that turns out to matter.
"""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple, TypeVar

import numpy as np

from badugi_lessons.study.odds import Ints

from .buckets import MOST_DRAWN

T = TypeVar("T")

BETTING, DRAWING, FOLDED, SHOWDOWN = range(4)  # The kinds of node.
WIDEST = MOST_DRAWN + 1  # The most actions at one node.
# The columns of a node's row. Its children are the first `WIDEST`.
COUNT, KIND, ACTOR, STAKE, STREET, ALONE = range(WIDEST, WIDEST + 6)
UNIT = 4  # Stakes are counted in small blinds, and this many make a big bet.


@dataclass(frozen=True)
class Shape:
    """The size of the game. Smaller ones can be solved exactly, which tests the trainer."""

    draws: int = 3
    cap: int = 4
    recalled: int = 2  # Until this many draws are over, no two lines share a node.


class Moment(NamedTuple):
    """A point in a deal. Seat 0 is the big blind, and seat 1 the button."""

    kind: int = BETTING
    actor: int = 1  # After a fold, the player who folded.
    street: int = 0
    put_in: tuple[int, int] = (2, 1)
    bets: int = 1  # In this round.
    rounds: tuple[str, ...] = ("",)  # "c" for each check or call, "r" for each bet or raise.
    drew: tuple[tuple[int, ...], tuple[int, ...]] = ((), ())

    def next(self, shape: Shape) -> list[Moment]:
        """What each action leads to: fold if there is a bet, call, raise; or 0 to 3 cards."""
        other = 1 - self.actor
        if self.kind == DRAWING:
            kind = DRAWING if other else BETTING
            mine = self.drew[self.actor]
            drawn = (_with(self.drew, self.actor, (*mine, cards)) for cards in range(WIDEST))
            return [self._replace(kind=kind, actor=other, drew=drew) for drew in drawn]
        if self.kind != BETTING:
            return []
        level = max(self.put_in)
        after = [self._replace(kind=FOLDED)] if self.put_in[self.actor] < level else []
        after.append(self._put(level, "c"))
        if self.rounds[-1]:  # The other player has acted, so a call ends the round.
            after[-1] = after[-1]._round_over(shape)
        if self.bets < shape.cap:
            big = self.street > shape.draws // 2
            after.append(self._put(level + (4 if big else 2), "r")._replace(bets=self.bets + 1))
        return after

    def _put(self, total: int, letter: str) -> Moment:
        rounds = (*self.rounds[:-1], self.rounds[-1] + letter)
        put_in = _with(self.put_in, self.actor, total)
        return self._replace(actor=1 - self.actor, put_in=put_in, rounds=rounds)

    def _round_over(self, shape: Shape) -> Moment:
        if self.street == shape.draws:
            return self._replace(kind=SHOWDOWN)
        return Moment(DRAWING, 0, self.street + 1, self.put_in, 0, (*self.rounds, ""), self.drew)

    def alone(self, shape: Shape) -> bool:
        """Whether this line has a node to itself from the start."""
        return self.kind in (BETTING, DRAWING) and len(self.drew[1]) < shape.recalled

    def remembered(self, shape: Shape) -> Hashable:
        """What lines must have in common to share a node."""
        if self.alone(shape):
            return self
        if self.kind in (FOLDED, SHOWDOWN):
            return self.kind, self.actor, min(self.put_in)
        before = self.rounds[-2]
        bettor = len(before) % 2 if "r" in before else None
        draws = tuple(map(_lately, self.drew))
        return self.kind, self.actor, self.street, self.put_in, self.rounds[-1], bettor, draws


def _lately(draws: tuple[int, ...]) -> int:
    """A player's last draw or, as a negative number, how many times running they stood pat."""
    return draws[-1] or -len([*takewhile(lambda cards: not cards, reversed(draws))])


def _with(pair: tuple[T, T], seat: int, value: T) -> tuple[T, T]:
    return (pair[0], value) if seat else (value, pair[1])


def plant(shape: Shape) -> Ints:
    """The graph before any copy is made: a row to each node, and the deal begins at row 0."""
    moments, rows = [Moment()], []
    numbers = {moments[0].remembered(shape): 0}
    for moment in moments:
        children = []
        for after in moment.next(shape):
            number = numbers.setdefault(after.remembered(shape), len(moments))
            children.append(number)
            if number == len(moments):
                moments.append(after)
        facts = moment.kind, moment.actor, min(moment.put_in), moment.street, moment.alone(shape)
        rows.append([*children, *[0] * (WIDEST - len(children)), len(children), *facts])
    return np.array(rows, np.int32)


def with_copies(nodes: Ints, edges: Ints) -> Ints:
    """The graph with a copy at the end of each edge, numbered `node * WIDEST + action`.

    The copies are numbered in the order given. Each edge leaves a lone node or an earlier copy.
    """
    while len(edges):
        ready = np.argmax(np.append(edges // WIDEST >= len(nodes), True))
        (parents, actions), edges = np.divmod(edges[:ready], WIDEST), edges[ready:]
        copies = nodes[nodes[parents, actions]]
        copies[:, ALONE] = 1
        nodes = np.concatenate([nodes, copies])
        nodes[parents, actions] = np.arange(len(nodes) - ready, len(nodes))
    return nodes
