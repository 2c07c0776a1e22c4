"""The adviser that reads its values from the solution of the heads-up game."""

from badugi_lessons.game.engine import Action, Draw, Fold, View
from badugi_lessons.study import solver

from .adviser import MIN_MIX_FREQUENCY, Method
from .line_adviser import LineAdviser

# These two are in big bets.
_RARE_LINE_ALLOWANCE = 0.2  # It is added for an action that leads to a rare line.
_MAX_TRUSTED_SHORTFALL = 0.25


class SolutionAdviser(LineAdviser):
    """The adviser for a deal that `solver.knows`."""

    line: solver.Line
    method = Method(
        source="solution",
        name="the solution",
        attribution="By the solution",
        assumptions="These values come from the solution of the heads-up game. They suppose that "
        "both players play it from here on, so you may do better against an opponent whose habits "
        "you know.",
        on_discards="The advice takes no account of the cards that you threw.",
    )

    def __init__(self, view: View) -> None:
        super().__init__(view, solver.line_at(view))

    @property
    def is_trusted(self) -> bool:
        return not self.line.is_rare and self._mix_shortfall() < _MAX_TRUSTED_SHORTFALL

    def margin(self, action: Action, best: Action) -> float:
        """Add the solution's own error, and the error of treating these cards as a bucket."""
        margin = super().margin(action, best) + self._mix_shortfall()
        if isinstance(action, Draw) and isinstance(best, Draw):
            bucket_cost = self.value(best) - self.value(action)
            exact_cost = self._exact_value(best) - self._exact_value(action)
            margin += max(bucket_cost - exact_cost, 0)
        if not isinstance(action, Fold) and self.line.after(self._choice_index(action)).is_rare:
            margin += _RARE_LINE_ALLOWANCE
        return margin

    def value(self, action: Action) -> float:
        """Return what an action wins from here on, in big bets.

        A draw that the solution lacks is valued by how it differs from the one that it has.
        """
        if isinstance(action, Fold):
            return 0.0
        choice = self._choice_index(action)
        value = float(self.line.values[choice, self.bucket])
        if isinstance(action, Draw) and self._equivalent_action(action) not in self._frequencies:
            own_draw = solver.draws_of(self.view.hand)[choice]
            value += self._exact_value(action) - self._exact_value(own_draw)
        return value

    def _exact_value(self, draw: Draw) -> float:
        """Return the value of a draw with the real cards, in the place of their bucket."""
        return float(self._buckets_after(draw) @ self.line.outcomes[self._choice_index(draw)])

    def _mix_shortfall(self) -> float:
        """Return how much less the worst action of the mix wins than the best action does.

        In an exact solution this would be 0, so it measures the error for this hand.
        """
        values = self.line.values[:, self.bucket]
        in_mix = self.line.mix[:, self.bucket] >= MIN_MIX_FREQUENCY
        return float(values.max() - values[in_mix].min())
