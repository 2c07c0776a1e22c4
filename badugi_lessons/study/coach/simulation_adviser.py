"""What each choice is worth: the deal is played out many times against the opponents' ranges."""

from math import sqrt

import numpy as np

from badugi_lessons._util import Z_95
from badugi_lessons.game.engine import Action, Call, Check, Draw, Fold, RaiseTo, View
from badugi_lessons.game.ranking import BADUGI_LOW
from badugi_lessons.study import strategy
from badugi_lessons.study.strategy import (
    PLACES,
    Amount,
    Answer,
    Circumstances,
    Floats,
    Habits,
    Ints,
    Scene,
)

from .adviser import FAR_AHEAD, FAR_BEHIND, OF_POT, Adviser, Weighed, rounded, yet_to_act
from .opponent_ranges import SOUND, STYLES, Estimate, beliefs, seen, styles_for
from .playout import Playout, pick

# The deals played out for each choice, by the players still in. Work grows as their square.
_TRIALS = {2: 6000, 3: 4000, 4: 3000, 5: 2000, 6: 1400, 7: 1000, 8: 800}
# Where the better choice is a raise, and so rests on how the others answer it, the margin has this
# part of the raise.
_OF_RAISE = 0.25


class SimulationAdviser(Adviser):
    """The adviser for any deal of Badugi. All its luck is fixed."""

    source = "trials"

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.beliefs = beliefs(view)
        self.trials = _TRIALS[len(view.live)]
        rng = np.random.default_rng(0)
        self._luck = self._evenly(rng)
        self._hands = [np.full(self.trials, strategy.place_of(view.hand))] * len(view.stacks)
        self._styles = np.full((len(view.stacks), self.trials), SOUND)
        for seat, belief in self.beliefs.items():
            drawn = pick(belief.ravel(), self._evenly(rng))
            self._styles[seat], self._hands[seat] = np.divmod(drawn, len(PLACES))
        self._usual = sorted(strategy.choices(view), key=lambda choice: -round(float(choice[1]), 6))
        self._equities: dict[Action, float] = {}
        self._results: dict[Action, Floats] = {}
        spot = self.scene.spot(view.seat)
        if spot.plain or not strategy.STAYS[spot.chart, strategy.place_of(view.hand)]:
            self.chart = strategy.ROWS[spot.chart]

    def estimate(self, seat: int) -> Estimate:
        return Estimate.of(seat, self.beliefs[seat])

    def _evenly(self, rng: np.random.Generator) -> Floats:
        """Luck spread evenly from 0 to 1, in a random order."""
        return (rng.permutation(self.trials) + 0.5) / self.trials

    def candidates(self) -> list[Action]:
        """The choices worth weighing, with the one that `solid` most often makes first."""
        view = self.view
        actions = [action for action, _ in self._usual]
        if view.legal.drawing:
            size = BADUGI_LOW.value(view.hand).size
            actions += [strategy.draw_to(view.hand, size), strategy.draw_to(view.hand, size - 1)]
        return list(dict.fromkeys(actions))

    def is_trick(self, action: Action) -> bool:
        """Whether an action is a trap or a bluff, or begins a snow. Each works only while rare.

        Calling as the first one into the pot counts too, since it gives up winning the blinds.
        """
        view = self.view
        if isinstance(action, Check | Call):
            limp = self.scene.spot(view.seat).first_in
            return bool(view.legal.min_raise_to and (limp or self.standing > FAR_AHEAD))
        if BADUGI_LOW.value(view.hand).size == 4 or view.drew[view.seat][-1:] == (0,):
            return False
        return self.standing < FAR_BEHIND if isinstance(action, RaiseTo) else action == Draw()

    def is_sound(self, action: Action) -> bool:
        """Whether an action is honest and by the chart, or else one that `solid` plays here."""
        return not (self.chart or self.is_trick(action)) or any(
            chance > 0 and (usual == action or type(usual) is type(action) is RaiseTo)
            for usual, chance in self._usual
        )

    def best(self, taken: Action | None) -> Action:
        """A hint may be a trap, a bluff or a snow, but nobody is marked down for not trying one."""
        if self.chart:
            return self.candidates()[0]
        best = self._best(tricks=True)
        return (
            self._best(tricks=False) if taken not in (None, best) and self.is_trick(best) else best
        )

    def _best(self, tricks: bool) -> Action:
        """What `solid` would do, unless something else is better beyond the margin of error."""
        allowed = self.is_sound if tricks else lambda action: not self.is_trick(action)
        actions = list(filter(allowed, self.candidates()))
        if self.last_call and isinstance(actions[0], Call | Fold):  # Plain arithmetic settles it.
            right = Call() if self.equity(Call()) >= self.price else Fold()
            actions.sort(key=lambda action: action != right)
        usual, *others = actions
        gains = [self.option(usual, other) for other in others]
        clear = [(gain.cost, n) for n, gain in enumerate(gains) if gain.cost > gain.margin]
        return others[max(clear)[1]] if clear else usual

    def option(self, action: Action, best: Action) -> Weighed:
        """The margin adds up three doubts: luck, the main opponent's style, and the unknown."""
        results = self.result(action)
        loss = self.result(best) - results
        luck = Z_95 * loss.std() / sqrt(self.trials)
        style = self._styles[self.main]
        counts = np.bincount(style, minlength=len(STYLES))
        by_style = np.bincount(style, loss, len(STYLES)) / np.maximum(counts, 1)
        # Only a style against which the cost would be smaller is a reason to doubt it.
        doubt = counts @ np.maximum(loss.mean() - by_style, 0) / self.trials
        raised = best.amount - self.scene.bet if isinstance(best, RaiseTo) else 0
        unknown = (OF_POT * self.view.pot + _OF_RAISE * raised) / self.view.rules.big_bet
        margin = luck + doubt + unknown
        numbers = rounded(results.mean(), self.result(best).mean(), margin * (action != best))
        return Weighed(action, *numbers, self.is_trick(action), self.is_sound(action))

    def equity(self, action: Action) -> float:
        seat, draw = self.view.seat, isinstance(action, Draw)
        action = action if draw else Check()
        if action not in self._equities:
            scene, hands = self._after(action)
            scene.live = [other in (seat, *self.rivals) for other in range(len(scene.live))]
            scene.stacks = [0] * len(scene.stacks)  # With no chips to bet, nobody snows.
            shares = Playout(scene, hands, self._policy, seat).check_down(
                seat + 1 if draw else None
            )
            self._equities[action] = float(shares.mean())
        return self._equities[action]

    def result(self, action: Action) -> Floats:
        """What an action wins from here on in each of the deals, in big bets."""
        if action not in self._results:
            view = self.view
            result: Floats = np.zeros(self.trials)
            if not isinstance(action, Fold):
                playout = Playout(*self._after(action), self._policy, view.seat)
                waiting = view.opponents if isinstance(action, RaiseTo) else yet_to_act(view)
                result = playout.finish(view.seat + 1, waiting, isinstance(action, Draw))
                result = (result + self.scene.paid[view.seat]) / view.rules.big_bet
            self._results[action] = result
        return self._results[action]

    def _after(self, action: Action) -> tuple[Scene, list[Ints]]:
        view, seat = self.view, self.view.seat
        scene, hands = Scene.of(view), list(self._hands)
        if isinstance(action, Draw):
            kept = [card.index for card in view.hand.without(action.cards)]
            hands[seat] = pick(strategy.outcomes(kept, seen(view)), self._luck)
            scene.drew(seat, len(action.cards))
        elif isinstance(action, RaiseTo):
            scene.raised(seat, action.amount - view.bets[seat])
        elif isinstance(action, Call):
            scene.called(seat, view.legal.to_call)
        return scene, hands

    def _policy(
        self, seat: int, rows: Ints, spot: Circumstances, place: Ints, size: Amount | None
    ) -> Answer:
        table = styles_for(self.view.rules, len(self._hands))[spot.stage]
        own = SOUND if seat == self.view.seat else self._styles[seat, rows]
        return strategy.decide(spot, Habits(*table[:, own]), place, size)
