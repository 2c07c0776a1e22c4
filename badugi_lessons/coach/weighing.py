"""What each choice is worth: the deal is played out many times against the opponents' ranges."""

from dataclasses import dataclass
from math import sqrt

import numpy as np

from .. import strategy
from .._util import Z_95
from ..engine import Action, Call, Check, Draw, Fold, RaiseTo, View, events as ev
from ..ranking import BADUGI_LOW
from ..strategy import PLACES, Amount, Answer, Floats, Habits, Ints, Scene, Spot
from .beliefs import SOUND, STYLES, beliefs, seen, styles_for
from .playout import Playout, pick

_WORK = 12_000  # Deals played out for each choice, times the players in them.
# With less than this many equal shares of the pot a bet is a bluff; with more, a check is a trap.
_FAR_BEHIND, _FAR_AHEAD = 0.7, 1.3
# Allowed for what a playout cannot know: this part of the pot and, where the better choice is a
# raise and so rests on how the others answer it, this part of the raise.
_OF_POT, _OF_RAISE = 0.02, 0.25


@dataclass(frozen=True)
class Weighed:
    """One choice, set against the advised one. The numbers are in big bets."""

    action: Action
    value: float  # What it wins from here on. Chips already in the pot are spent: a fold is 0.
    cost: float  # How much less that is than the advised action wins.
    margin: float  # The error that the cost may have.
    trick: bool  # Whether it is a trap or a bluff, or begins a snow.
    sound: bool  # False for a trick that `solid` would never play here.


class Scales:
    """Weighs the choices in one view. All its luck is fixed, so a view always weighs the same."""

    def __init__(self, view: View) -> None:
        self.view, self.scene, self.beliefs = view, Scene.of(view), beliefs(view)
        self.trials = _WORK // len(view.live)
        rng = np.random.default_rng(0)
        self._luck = self._evenly(rng)
        self._hands = [np.full(self.trials, strategy.place_of(view.hand))] * len(view.stacks)
        self._styles = np.full((len(view.stacks), self.trials), SOUND)
        for seat, belief in self.beliefs.items():
            drawn = pick(belief.ravel(), self._evenly(rng))
            self._styles[seat], self._hands[seat] = np.divmod(drawn, len(PLACES))
        # The opponent who matters most: the keenest, or else the last to act.
        self.main = max(view.opponents, key=lambda seat: (self.scene.heat[seat], seat))
        # Before the first draw, those who have yet to come in will mostly fold.
        entered = tuple(seat for seat in view.opponents if view.street or self.scene.heat[seat])
        self.rivals = entered or (self.main,)
        self._usual = sorted(strategy.choices(view), key=lambda choice: -round(float(choice[1]), 6))
        self._equities: dict[Action, float] = {}
        self._results: dict[Action, Floats] = {}

    @property
    def price(self) -> float:
        """The equity that a call needs; 0 when there is nothing to call."""
        call = self.view.legal.to_call
        return call and call / int(self.scene.winnable(self.view.seat))

    @property
    def last_call(self) -> bool:
        """Whether a call would end the seat's betting, with nobody left to act in this round."""
        view, chips = self.view, self.view.stacks
        all_in = chips[view.seat] == view.legal.to_call or not any(chips[o] for o in view.opponents)
        waiting = any(chips[seat] for seat in _yet_to_act(view))
        return bool(view.legal.to_call and not waiting and (all_in or not view.draws_left))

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
            return bool(view.legal.min_raise_to and (limp or self._standing() > _FAR_AHEAD))
        if BADUGI_LOW.value(view.hand).size == 4 or view.drew[view.seat][-1:] == (0,):
            return False
        return self._standing() < _FAR_BEHIND if isinstance(action, RaiseTo) else action == Draw()

    def _standing(self) -> float:
        """The seat's equity, where 1 is an equal share of the pot."""
        return self.equity(Check()) * (len(self.rivals) + 1)

    def is_sound(self, action: Action) -> bool:
        """Whether an action is honest, or a trick that `solid` would sometimes play here."""
        return not self.is_trick(action) or any(
            chance > 0 and (usual == action or type(usual) is type(action) is RaiseTo)
            for usual, chance in self._usual
        )

    def best(self, tricks: bool) -> Action:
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
        unknown = (_OF_POT * self.view.pot + _OF_RAISE * raised) / self.view.rules.big_bet
        margin = luck + doubt + unknown
        numbers = results.mean(), loss.mean(), margin * (action != best)
        value, cost, margin = (round(float(number), 2) + 0.0 for number in numbers)
        return Weighed(action, value, cost, margin, self.is_trick(action), self.is_sound(action))

    def equity(self, action: Action) -> float:
        """The share of the pot against the rivals if nobody folds, after the action if a draw."""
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
                waiting = view.opponents if isinstance(action, RaiseTo) else _yet_to_act(view)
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
        self, seat: int, rows: Ints, spot: Spot, place: Ints, size: Amount | None
    ) -> Answer:
        table = styles_for(self.view.rules, len(self._hands))[spot.stage]
        own = SOUND if seat == self.view.seat else self._styles[seat, rows]
        return strategy.decide(spot, Habits(*table[:, own]), place, size)


def _yet_to_act(view: View) -> list[int]:
    """The opponents who have not acted since the last raise, or since the round began."""
    waiting = list(view.opponents)
    for event in reversed(view.events):
        if isinstance(event, ev.Checked | ev.Called | ev.Raised) and event.seat in waiting:
            waiting.remove(event.seat)
        if isinstance(event, ev.Raised | ev.StreetBegan):
            break
    return waiting
