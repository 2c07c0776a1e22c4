"""What a learner's deals and puzzles say about their play: its cost, its trend and its leaks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import ceil
from typing import NamedTuple

from badugi_lessons.course.progress import FROM_A_HISTORY, JudgedDeal, Stretch

from .puzzles import THEMES

MAX_COST = 100  # A saved cost of this many big bets or more is taken to be garbled.
RECENT_DECISIONS = 40  # A theme is judged on this many of its latest decisions at the table.
DECISIONS_PER_STRETCH = 50
STRETCHES_IN_FIGURE = 6  # The learner's figure rests on this many of the latest, and the one begun.
_MAX_TREND_POINTS = 10


class Leak(NamedTuple):
    """What the latest puzzles and decisions on one theme cost. Costs are in big bets."""

    theme: str
    puzzle_costs: Sequence[float]
    decision_costs: Sequence[float]

    @property
    def total_cost(self) -> float:
        return sum(self.puzzle_costs) + sum(self.decision_costs)


@dataclass
class PlaySoFar:
    """A learner's deals, as `Knowledge` keeps them. The field names are in learners' files."""

    deals: int = 0  # Those played here, with the coach or with people.
    imported_deals: int = 0
    helped_decisions: int = 0  # Those that are left out, such as for a hint.
    stretches: list[Stretch] = field(default_factory=list)  # The oldest first.
    costs: dict[str, list[float]] = field(default_factory=dict)  # The latest decisions', by theme.

    def add(self, deal: JudgedDeal) -> None:
        """Count a deal. One from a history shows leaks, but has no place in the trend."""
        own = [one for one in deal.decisions if not one.help and 0 <= one.cost < MAX_COST]
        for decision in own:
            if decision.theme in THEMES:
                latest = [*self.costs.get(decision.theme, []), decision.cost]
                self.costs[decision.theme] = latest[-RECENT_DECISIONS:]
        if deal.opponents == FROM_A_HISTORY:
            self.imported_deals += 1
            return
        self.deals += 1
        self.helped_decisions += len(deal.decisions) - len(own)
        if own:
            stretch = Stretch.of_deal([decision.cost for decision in own])
            if self.stretches and self.stretches[-1].decisions < DECISIONS_PER_STRETCH:
                stretch = Stretch.total([self.stretches.pop(), stretch])
            self.stretches.append(stretch)

    @property
    def lately(self) -> Stretch:
        """The latest few hundred decisions."""
        return Stretch.total(self.stretches[-STRETCHES_IN_FIGURE - 1 :])

    def trend(self) -> list[Stretch]:
        """Return the whole of the learner's play in a few equal parts, the oldest first."""
        size = max(1, ceil(len(self.stretches) / _MAX_TREND_POINTS))
        starts = range(0, len(self.stretches), size)
        parts = [Stretch.total(self.stretches[start : start + size]) for start in starts]
        if len(parts) > 1 and parts[-1].decisions < size * DECISIONS_PER_STRETCH / 2:
            parts[-2:] = [
                Stretch.total(parts[-2:])
            ]  # Alone, so short a part would be mostly noise.
        return parts

    def leaks(self, puzzle_costs: Mapping[str, Sequence[float]]) -> list[Leak]:
        """Return each theme that has cost something lately, the costliest first."""
        leaks = [
            Leak(name, puzzle_costs.get(name, ()), self.costs.get(name, ())) for name in THEMES
        ]
        return sorted((leak for leak in leaks if leak.total_cost), key=lambda one: -one.total_cost)
