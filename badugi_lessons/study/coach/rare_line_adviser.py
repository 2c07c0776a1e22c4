"""The adviser for lines of the solved game in which the solution is not reliable."""

from dataclasses import replace

from badugi_lessons.game.engine import Action

from .adviser import WeighedAction
from .simulation_adviser import SimulationAdviser
from .solution_adviser import SolutionAdviser


class RareLineAdviser(SimulationAdviser):
    """Advises by simulation, but calls a play a mistake only if the solution agrees."""

    method = SimulationAdviser.method._replace(
        caveat="The solution is not reliable for this hand in this line, so the coach ran trials."
    )

    def __init__(self, solution: SolutionAdviser) -> None:
        super().__init__(solution.view)
        self._solution = solution

    def weigh_taken(self, taken: Action, best: Action) -> WeighedAction:
        """Widen the margin until it covers the part of the cost that the solution does not find."""
        simulated = self.weigh(taken, best)
        solved = self._solution.weigh(taken, best)
        confirmed_cost = 0 if solved.is_in_mix else max(solved.cost - solved.margin, 0)
        margin = max(simulated.margin, simulated.cost - confirmed_cost)
        return replace(simulated, margin=round(margin, 2))
