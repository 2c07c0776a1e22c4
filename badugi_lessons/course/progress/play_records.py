"""What the coach's verdicts look like in a learner's progress, and how they add up.

It needs no coach, so a page can show them without loading one. The field names of the dataclasses
here are in learners' files.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import inf, sqrt

from badugi_lessons._util import Z_95

DEAL_ENTRY = "coach-deal"  # A deal that was played with the coach.
OTHER_DEAL_ENTRY = "coach-other-deal"  # A deal with other people, or from a hand history.
FROM_A_HISTORY = "history"  # The `opponents` of a deal that was played somewhere else.
_MIN_DEALS_FOR_MARGIN = 10


@dataclass(frozen=True)
class JudgedDecision:
    """What one of the learner's decisions cost, by the coach."""

    cost: float  # In big bets. It is 0 for a good decision.
    theme: str  # The theme of the puzzles that are about such decisions.
    help: str = ""  # "hint", "undo" or "clock", if it was not their own unaided choice.


@dataclass(frozen=True)
class JudgedDeal:
    """The part of a deal's entry that says how well it was played."""

    opponents: str = ""
    decisions: Sequence[JudgedDecision] = ()


@dataclass(frozen=True)
class Stretch:
    """Totals over some deals, which give the cost of play and its margin.

    One slip often leads to another, so the margin treats each deal as one observation.

    >>> stretch = Stretch.total(Stretch.of_deal([0, 0.5, 0, 0]) for _ in range(10))
    >>> stretch.cost_per_100, stretch.margin
    (12.5, 0.0)
    """

    deals: int = 0
    decisions: int = 0
    cost: float = 0.0
    # These are sums over the deals.
    decisions_squared: int = 0
    cost_squared: float = 0.0
    cost_by_decisions: float = 0.0

    @classmethod
    def of_deal(cls, costs: Sequence[float]) -> Stretch:
        count, cost = len(costs), sum(costs)
        return cls(1, count, cost, count**2, cost**2, cost * count)

    @classmethod
    def total(cls, stretches: Iterable[Stretch]) -> Stretch:
        return cls(*map(sum, zip(*(vars(one).values() for one in stretches), strict=True)))

    @property
    def cost_per_100(self) -> float:
        """The big bets that 100 decisions cost."""
        return 100 * self.cost / self.decisions if self.decisions else 0.0

    @property
    def margin(self) -> float:
        """The 95% margin of `cost_per_100`. It is infinite for only a few deals."""
        if self.deals < _MIN_DEALS_FOR_MARGIN:
            return inf
        rate = self.cost / self.decisions
        spread = (
            self.cost_squared - 2 * rate * self.cost_by_decisions + rate**2 * self.decisions_squared
        )
        return 100 * Z_95 * sqrt(max(0, spread) * self.deals / (self.deals - 1)) / self.decisions
