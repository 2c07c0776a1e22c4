"""The adviser that reads its values from the solution of the heads-up game."""

from functools import cache

import numpy as np

from badugi_lessons.game.cards import Hand
from badugi_lessons.game.engine import Action, Call, Draw, Fold, View
from badugi_lessons.study import solver
from badugi_lessons.study.odds import RANKS_AT, every_hand
from badugi_lessons.study.solver import BEST_PLACE, BUCKET_COUNT, BUCKET_OF, MAX_CARDS_DRAWN
from badugi_lessons.study.strategy import (
    Floats,
    draw_outcomes,
    place_of,
    showdown_shares,
    usual_keep,
)

from .adviser import MIN_MIX_FREQUENCY, POT_ALLOWANCE, Adviser, Method, WeighedAction
from .opponent_ranges import RangeEstimate, seen_cards

# These three are in big bets.
_MIN_MARGIN = 0.04  # This is about how far apart the values of mixed actions usually are.
_RARE_LINE_ALLOWANCE = 0.2  # It is added for an action that leads to a rare line.
_MAX_TRUSTED_SHORTFALL = 0.25

_BUTTON = 1  # Heads-up, this seat draws second.


class SolutionAdviser(Adviser):
    """The adviser for a deal that `solver.knows`."""

    method = Method(
        source="solution",
        name="the solution",
        attribution="By the solution",
        assumptions="These values come from the solution of the heads-up game. They suppose that "
        "both players play it from here on, so you may do better against an opponent whose habits "
        "you know.",
    )

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.line = solver.line_at(view)
        self.bucket = solver.bucket_of(view.hand)
        self._frequencies = solver.strategy(view)

    @property
    def is_trusted(self) -> bool:
        """Whether the solution is well enough trained for this hand in this line to be quoted."""
        return not self.line.is_rare and self._mix_shortfall() < _MAX_TRUSTED_SHORTFALL

    def candidates(self) -> list[Action]:
        """Return the solution's actions, the most frequent first, without its odd draws."""
        actions = sorted(self._frequencies, key=self._frequencies.__getitem__, reverse=True)
        return [
            action
            for action in actions
            if self._frequencies[action] >= MIN_MIX_FREQUENCY or not self._is_odd_draw(action)
        ]

    def best_action(self, taken: Action | None = None) -> Action:
        """Return the solution's most frequent action.

        If it mixes a last call with a fold, the pot odds choose between the two.
        """
        usual = self.candidates()[0]
        if self.is_last_call and isinstance(usual, Call | Fold) and not self.is_break_even:
            by_pot_odds = self.call_or_fold()
            if self._frequencies[by_pot_odds] >= MIN_MIX_FREQUENCY:
                return by_pot_odds
        return usual

    def weigh(self, action: Action, best: Action) -> WeighedAction:
        return WeighedAction.from_values(
            action,
            value=self._value(action),
            best_value=self._value(best),
            margin=0 if action == best else self._margin(action, best),
            frequency=self._frequencies.get(self._equivalent_action(action), 0.0),
        )

    def equity(self, action: Action) -> float:
        """Return the equity if the opponent draws as most players do, and the seat draws best."""
        view = self.view
        opponent_has_drawn = view.drawing and view.seat == _BUTTON
        opponent_draws = view.draws_left - 1 if opponent_has_drawn else view.draws_left
        opponent_range = self.line.ranges[self.main_opponent]
        for draws_left in range(opponent_draws, 0, -1):
            opponent_range = opponent_range @ _usual_draw(draws_left)

        # Work back from the showdown, choosing the best draw for each bucket.
        equity_by_bucket = showdown_shares(opponent_range)
        open_draws = view.draws_left - 1 if isinstance(action, Draw) else view.draws_left
        for _ in range(open_draws):
            equity_by_bucket = (solver.solution().draws @ equity_by_bucket).max(axis=0)

        if isinstance(action, Draw):
            equity = self._buckets_after(action) @ equity_by_bucket
        else:
            equity = equity_by_bucket[self.bucket]
        return float(np.clip(equity, 0, 1))

    def estimate_range(self, seat: int) -> RangeEstimate:
        return RangeEstimate.of(seat, self.line.ranges[seat][BUCKET_OF] * _share_of_bucket())

    def _mix_shortfall(self) -> float:
        """Return how much less the worst action of the mix wins than the best action does.

        In an exact solution this would be 0, so it measures the error for this hand.
        """
        values = self.line.values[:, self.bucket]
        in_mix = self.line.mix[:, self.bucket] >= MIN_MIX_FREQUENCY
        return float(values.max() - values[in_mix].min())

    def _margin(self, action: Action, best: Action) -> float:
        """Add up the solution's own error, and the error of treating these cards as a bucket."""
        pot_allowance = POT_ALLOWANCE * self.view.pot / self.view.rules.big_bet
        margin = _MIN_MARGIN + self._mix_shortfall() + pot_allowance
        if isinstance(action, Draw) and isinstance(best, Draw):
            bucket_cost = self._value(best) - self._value(action)
            exact_cost = self._exact_value(best) - self._exact_value(action)
            margin += max(bucket_cost - exact_cost, 0)
        if not isinstance(action, Fold) and self.line.after(self._choice_index(action)).is_rare:
            margin += _RARE_LINE_ALLOWANCE
        return margin

    def _is_odd_draw(self, action: Action) -> bool:
        """Return whether a draw keeps some dead cards, or throws several counting cards."""
        if not isinstance(action, Draw):
            return False
        dead_count = 4 - len(RANKS_AT[place_of(self.view.hand)])
        return len(action.cards) not in (0, dead_count, dead_count + 1)

    def _choice_index(self, action: Action) -> int:
        """Return the number by which the line knows an action."""
        if isinstance(action, Draw):
            return min(len(action.cards), MAX_CARDS_DRAWN)
        return list(self._frequencies).index(action)

    def _equivalent_action(self, action: Action) -> Action:
        """Return the solution's own draw, if it keeps as many cards and the same value as this."""
        if not isinstance(action, Draw) or len(action.cards) > MAX_CARDS_DRAWN:
            return action
        own_draw = solver.draws_of(self.view.hand)[len(action.cards)]
        if place_of(self._kept_cards(action)) == place_of(self._kept_cards(own_draw)):
            return own_draw
        return action

    def _value(self, action: Action) -> float:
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

    def _buckets_after(self, draw: Draw) -> Floats:
        """Return the chance of each bucket after a draw with the real cards."""
        kept = [card.index for card in self._kept_cards(draw)]
        chance_by_place = draw_outcomes(kept, seen_cards(self.view))
        return np.asarray(
            np.bincount(BUCKET_OF, weights=chance_by_place, minlength=BUCKET_COUNT), float
        )

    def _kept_cards(self, draw: Draw) -> Hand:
        return self.view.hand.without(draw.cards)


@cache
def _usual_draw(draws_left: int) -> Floats:
    """Return the chances by [bucket before, bucket after] for the draw that most players make."""
    kept_places = usual_keep(draws_left)[BEST_PLACE]
    cards_taken = [min(4 - len(RANKS_AT[place]), MAX_CARDS_DRAWN) for place in kept_places]
    return solver.solution().draws[cards_taken, np.arange(BUCKET_COUNT)]


@cache
def _share_of_bucket() -> Floats:
    """Return, for each place, the share of its bucket's hands that have that place."""
    hands_by_place = np.bincount(every_hand().place)
    return hands_by_place / np.bincount(BUCKET_OF, weights=hands_by_place)[BUCKET_OF]
