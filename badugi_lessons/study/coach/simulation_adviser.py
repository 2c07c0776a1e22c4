"""The adviser that plays a deal out many times against the opponents' likely hands."""

from dataclasses import replace
from math import sqrt

import numpy as np

from badugi_lessons._util import Z_95, with_progress_bar
from badugi_lessons.game.engine import Action, Call, Check, Draw, Fold, RaiseTo, View
from badugi_lessons.game.ranking import BADUGI_LOW
from badugi_lessons.study import strategy
from badugi_lessons.study.full_table import sample_indices
from badugi_lessons.study.strategy import (
    PLACES,
    Amount,
    Circumstances,
    DecisionResult,
    Floats,
    Habits,
    Ints,
    PublicState,
)

from .adviser import (
    FAR_AHEAD,
    FAR_BEHIND,
    POT_ALLOWANCE,
    Adviser,
    Method,
    WeighedAction,
    stood_pat,
    yet_to_act,
)
from .opponent_ranges import (
    SOUND_STYLE,
    STYLES,
    RangeEstimate,
    opponent_beliefs,
    seen_cards,
    style_habits,
)
from .playout import Playout

# How many deals are played out for each action, by the number of players who are still in. The
# work of one deal grows as the square of that number.
_TRIALS_BY_PLAYERS = {2: 6000, 3: 4000, 4: 3000, 5: 2000, 6: 1400, 7: 1000, 8: 800}
# The value of a raise rests on how the others answer it. So when the better action is a raise,
# the margin includes this share of it.
_RAISE_ALLOWANCE = 0.25


class SimulationAdviser(Adviser):
    """The adviser for any deal of Badugi.

    In each trial, every opponent is given a style and a hand that fit their play so far. The seed
    is fixed, and every action is tried on the same trials.
    """

    method = Method(
        source="trials",
        name="trials",
        attribution="In trials",
        assumptions="These values are estimates from trials. The coach supposes that each "
        "opponent is a fairly sound player until their play in this deal says otherwise, and that "
        "you play soundly.",
        on_discards="The trials allow for the cards that you threw only in the draw that you are "
        "making, and in what the others may hold now.",
    )

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.trials = _TRIALS_BY_PLAYERS[len(view.live)]
        self._beliefs = opponent_beliefs(view)
        self._equities: dict[Action, float] = {}
        self._winnings: dict[Action, Floats] = {}

        rng = np.random.default_rng(0)
        own_place = strategy.place_of(view.hand)
        self._own_draw_luck = self._even_luck(rng)
        # The hands and the styles are both by [seat][trial].
        self._hands = [np.full(self.trials, own_place)] * len(view.stacks)
        self._styles = np.full((len(view.stacks), self.trials), SOUND_STYLE)
        for seat, belief in self._beliefs.items():
            flat_indices = sample_indices(belief.ravel(), self._even_luck(rng))
            self._styles[seat], self._hands[seat] = np.divmod(flat_indices, len(PLACES))

        # The chances are rounded, so that every machine puts the actions in the same order.
        self._solid_choices = sorted(
            strategy.action_chances(view),
            key=lambda choice: round(float(choice[1]), 6),
            reverse=True,
        )

    def prepare(self) -> None:
        for action in with_progress_bar(self.candidates(), "Thinking"):
            self._winnings_of(action)

    def candidates(self) -> list[Action]:
        """Return what `solid` might do, likeliest first, and in a draw the two obvious draws."""
        hand = self.view.hand
        actions = [action for action, _ in self._solid_choices]
        if self.view.legal.drawing:
            size = BADUGI_LOW.value(hand).size
            actions += [strategy.draw_to(hand, size), strategy.draw_to(hand, size - 1)]
        return list(dict.fromkeys(actions))

    def usual_action(self) -> Action:
        """Return what `solid` mostly does. The pot odds decide a call that ends the betting."""
        usual = self.candidates()[0]
        if self.is_last_call and isinstance(usual, Call | Fold) and not self.chart_row:
            return self.call_or_fold()
        return usual

    def value(self, action: Action) -> float:
        return float(self._winnings_of(action).mean())

    def weigh_taken(self, taken: Action, best: Action) -> WeighedAction:
        """Widen the margin by what `best` gains as a trick, which pays only while it is rare."""
        weighed = self.weigh(taken, best)
        plain = [action for action in self.candidates() if not self._is_trick(action)]
        if taken == best or not plain or not self._is_trick(best):
            return weighed
        gain_by_trick = max(self.cost(max(plain, key=self.value), best), 0)
        return replace(weighed, margin=round(weighed.margin + gain_by_trick, 2))

    def equity(self, action: Action) -> float:
        if not isinstance(action, Draw):
            action = Check()  # Every betting action has the same equity.
        if action not in self._equities:
            self._equities[action] = self._simulate_equity(action)
        return self._equities[action]

    def estimate_range(self, seat: int) -> RangeEstimate:
        return RangeEstimate.of(seat, self._beliefs[seat].sum(axis=0))

    def _even_luck(self, rng: np.random.Generator) -> Floats:
        """Return a number for each trial, spread evenly from 0 to 1, in a random order."""
        return (rng.permutation(self.trials) + 0.5) / self.trials

    def _is_trick(self, action: Action) -> bool:
        """Return whether an action is a trap or a bluff, or begins a snow.

        Each of those works only while it is rare. Calling as the first one into the pot counts
        too, since it gives up winning the blinds.
        """
        view = self.view
        if isinstance(action, Check | Call):
            if not view.legal.min_raise_to:
                return False
            return (
                bool(self.scene.circumstances(view.seat).first_in)
                or self.relative_equity > FAR_AHEAD
            )
        if BADUGI_LOW.value(view.hand).size == 4 or stood_pat(view):
            return False
        if isinstance(action, RaiseTo):
            return self.relative_equity < FAR_BEHIND
        return action == Draw()

    def is_sound(self, action: Action) -> bool:
        """Return False for a trick, or a play in a charted decision, that `solid` never makes."""
        if not self.chart_row and not self._is_trick(action):
            return True
        played = [choice for choice, chance in self._solid_choices if chance > 0]
        if isinstance(action, RaiseTo):  # The size does not matter.
            return any(isinstance(choice, RaiseTo) for choice in played)
        return action in played

    def margin(self, action: Action, best: Action) -> float:
        """Add up three doubts about a cost: luck, the main opponent's style, and the model."""
        losses = self._winnings_of(best) - self._winnings_of(action)
        sampling_error = Z_95 * losses.std() / sqrt(self.trials)

        styles = self._styles[self.main_opponent]
        trials_by_style = np.bincount(styles, minlength=len(STYLES))
        total_by_style = np.bincount(styles, weights=losses, minlength=len(STYLES))
        cost_by_style = total_by_style / np.maximum(trials_by_style, 1)
        # Only a style against which the cost would be smaller is a reason to doubt it.
        shortfalls = np.maximum(losses.mean() - cost_by_style, 0)
        style_doubt = trials_by_style @ shortfalls / self.trials

        raise_size = best.amount - self.scene.bet if isinstance(best, RaiseTo) else 0
        allowance_in_chips = POT_ALLOWANCE * self.view.pot + _RAISE_ALLOWANCE * raise_size
        return float(sampling_error + style_doubt + allowance_in_chips / self.view.rules.big_bet)

    def _winnings_of(self, action: Action) -> Floats:
        """Return what an action wins from here on in each trial, in big bets."""
        if action not in self._winnings:
            self._winnings[action] = self._simulate_winnings(action)
        return self._winnings[action]

    def _simulate_winnings(self, action: Action) -> Floats:
        if isinstance(action, Fold):
            return np.zeros(self.trials)
        view = self.view
        scene, hands = self._state_after(action)
        waiting = view.opponents if isinstance(action, RaiseTo) else yet_to_act(view)
        playout = Playout(scene, hands, self._policy, view.seat)
        whole_deal = playout.finish(view.seat + 1, waiting, drawing=isinstance(action, Draw))
        return (whole_deal + self.scene.paid[view.seat]) / view.rules.big_bet

    def _simulate_equity(self, action: Action) -> float:
        seat = self.view.seat
        scene, hands = self._state_after(action)
        scene.live = [other == seat or other in self.rivals for other in range(len(scene.live))]
        scene.stacks = [0] * len(scene.stacks)  # With no chips to bet, nobody snows.
        next_to_draw = seat + 1 if isinstance(action, Draw) else None
        shares = Playout(scene, hands, self._policy, seat).check_down(next_to_draw)
        return float(shares.mean())

    def _state_after(self, action: Action) -> tuple[PublicState, list[Ints]]:
        """Return the scene, and everyone's hand in each trial, once the seat has acted."""
        view = self.view
        scene = PublicState.from_view(view)
        hands = list(self._hands)
        if isinstance(action, Draw):
            kept = [card.index for card in view.hand.without(action.cards)]
            hands[view.seat] = sample_indices(
                strategy.draw_outcomes(kept, seen_cards(view)), self._own_draw_luck
            )
            scene.record_draw(view.seat, len(action.cards))
        elif isinstance(action, RaiseTo):
            scene.record_raise(view.seat, action.amount - view.bets[view.seat])
        elif isinstance(action, Call):
            scene.record_call(view.seat, view.legal.to_call)
        return scene, hands

    def _policy(
        self,
        seat: int,
        rows: Ints,
        circumstances: Circumstances,
        places: Ints,
        bet_size: Amount | None,
    ) -> DecisionResult:
        """Play the advised seat as `solid` would, and each opponent in the style of that trial."""
        habits = style_habits(self.view.rules, len(self._hands))[circumstances.stage]
        styles = SOUND_STYLE if seat == self.view.seat else self._styles[seat, rows]
        return strategy.decide(circumstances, Habits(*habits[:, styles]), places, bet_size)
