"""The adviser for lines in which a trained strategy is not reliable."""

from dataclasses import replace

from badugi_lessons._util import capitalise_first
from badugi_lessons.game.engine import Action

from .adviser import WeighedAction
from .line_adviser import LineAdviser
from .simulation_adviser import SimulationAdviser


class RareLineAdviser(SimulationAdviser):
    """Advises by simulation, but calls a play a mistake only if the strategy agrees."""

    def __init__(self, trained: LineAdviser) -> None:
        super().__init__(trained.view)
        self._trained = trained
        self.method = self.method._replace(
            caveat=f"{capitalise_first(trained.method.name)} is not reliable for this hand in "
            "this line, so the coach ran trials."
        )

    def weigh_taken(self, taken: Action, best: Action) -> WeighedAction:
        """Widen the margin until it covers the part of the cost that the strategy does not find."""
        simulated = super().weigh_taken(taken, best)
        if not simulated.is_clearly_worse:
            return simulated
        solved = self._trained.weigh(taken, best)
        confirmed_cost = 0 if solved.is_in_mix else max(solved.cost - solved.margin, 0)
        margin = max(simulated.margin, simulated.cost - confirmed_cost)
        return replace(simulated, margin=round(margin, 2))
