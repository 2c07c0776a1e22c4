"""The adviser that plays a deal out many times with the full-table strategy in every seat."""

from math import sqrt

import numpy as np

from badugi_lessons._util import Z_95
from badugi_lessons.game.engine import Action, Call, Draw, Fold, View
from badugi_lessons.study import full_table
from badugi_lessons.study.odds import Floats
from badugi_lessons.study.solver import BUCKET_COUNT

from .adviser import Method
from .line_adviser import LineAdviser

_DEALS = 10_000  # This many are played in all, shared among the actions.
_MIN_BIG_BETS_PER_ROUND = 1.5  # With less than this left, a player is likely to be all-in.


class TableAdviser(LineAdviser):
    """The adviser for a deal that `full_table.covers`."""

    line: full_table.TableLine
    method = Method(
        source="strategy",
        name="the full-table strategy",
        attribution="By the strategy",
        assumptions="These values come from playing the deal out thousands of times, with a "
        "strong strategy in every seat. You may do better against opponents whose habits you know.",
        on_discards="The advice allows for the cards that you threw only in the draw that you are "
        "making.",
    )

    def __init__(self, view: View) -> None:
        super().__init__(view, full_table.line_at(view))
        self._unplayed = [action for action in self.candidates() if action != Fold()]
        self._trials = _DEALS // max(len(self._unplayed), 2)
        self._winnings: dict[Action, Floats] = {Fold(): np.zeros(self._trials)}

    @staticmethod
    def has_chips_enough(view: View) -> bool:
        """Return whether everyone can pay for the rounds to come, as the values suppose."""
        needed = _MIN_BIG_BETS_PER_ROUND * view.rules.big_bet * (view.draws_left + 1)
        return all(view.stacks[seat] >= needed for seat in view.live)

    @property
    def is_trusted(self) -> bool:
        return not self.line.is_rare

    def usual_action(self) -> Action:
        """With extra chips in the pot the strategy may limp, but a raise or a fold is simpler."""
        usual = super().usual_action()
        if usual == Call() and self.scene.circumstances(self.view.seat).first_in:
            return max((action for action in self.candidates() if action != Call()), key=self.value)
        return usual

    def value(self, action: Action) -> float:
        return float(self._winnings_of(action).mean())

    def margin(self, action: Action, best: Action) -> float:
        """Add the luck of the deals that were played."""
        losses = self._winnings_of(best) - self._winnings_of(action)
        return super().margin(action, best) + float(Z_95 * losses.std() / sqrt(self._trials))

    def _winnings_of(self, action: Action) -> Floats:
        """Return what an action wins in each trial. The candidates are all played at once."""
        if action not in self._winnings:
            actions = self._unplayed if action in self._unplayed else [action]
            choices = [self._choice_index(each) for each in actions]
            hands = [self._hand_after(each) for each in actions]
            winnings = full_table.play_out(self.line, choices, hands, self._trials)
            self._winnings.update(zip(actions, winnings, strict=True))
        return self._winnings[action]

    def _hand_after(self, action: Action) -> Floats:
        """Return the chance of holding each bucket after an action."""
        if isinstance(action, Draw):
            return self._buckets_after(action)
        return np.asarray(np.arange(BUCKET_COUNT) == self.bucket, float)
