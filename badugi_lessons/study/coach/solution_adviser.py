"""What each choice is worth by the solution of the heads-up game."""

from functools import cache

import numpy as np

from badugi_lessons.game.cards import Hand
from badugi_lessons.game.engine import Action, Call, Draw, Fold, View
from badugi_lessons.study import solver
from badugi_lessons.study.odds import RANKS_AT, every_hand
from badugi_lessons.study.solver import BEST_PLACE, BUCKET_OF, MOST_DRAWN, SIZE
from badugi_lessons.study.strategy import Floats, beating, outcomes, place_of, usual_keep

from .adviser import MIXED, OF_POT, Adviser, Weighed, rounded
from .opponent_ranges import Estimate, seen

_LEAST_MARGIN = 0.04  # In big bets: about how far apart the values of mixed actions are.
_OFF_THE_PATH = 0.2  # Added for an action after which the solution has hardly been trained.
_AT_ODDS = 0.25  # If the solution's own play gives up this much with a hand, it is not trusted.


class Solved(Adviser):
    """The adviser for a deal that `solver.knows`."""

    source = "solution"

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.line, self.bucket = solver.line_at(view), solver.bucket_of(view.hand)
        self._often = solver.strategy(view)

    @property
    def is_trusted(self) -> bool:
        return not self.line.is_rare and self._slack < _AT_ODDS

    @property
    def _slack(self) -> float:
        """The most that any action of the mix falls short of the best."""
        values = self.line.values[:, self.bucket]
        return float(values.max() - values[self.line.mix[:, self.bucket] >= MIXED].min())

    def candidates(self) -> list[Action]:
        """The most frequent first. Throwing several counting cards is left out."""
        dead = 4 - len(RANKS_AT[place_of(self.view.hand)])
        return [
            action
            for action, often in sorted(self._often.items(), key=lambda pair: -pair[1])
            if often >= MIXED or len(getattr(action, "cards", ())) in (0, dead, dead + 1)
        ]

    def best(self, taken: Action | None) -> Action:
        """What the solution does most often. Between a last call and a fold, arithmetic decides."""
        usual = self.candidates()[0]
        if not (self.last_call and isinstance(usual, Call | Fold)) or self.on_the_edge:
            return usual
        right = Call() if self.equity(Call()) >= self.price else Fold()
        return right if self._often[right] >= MIXED else usual

    def option(self, action: Action, best: Action) -> Weighed:
        """The margin adds up the solution's own error, and what its buckets hide of these cards."""
        value, top = self._value(action), self._value(best)
        margin = _LEAST_MARGIN + self._slack + OF_POT * self.view.pot / self.view.rules.big_bet
        if isinstance(action, Draw) and isinstance(best, Draw):
            margin += max(top - value - (self._exactly(best) - self._exactly(action)), 0)
        if not isinstance(action, Fold) and self.line.after(self._choice(action)).is_rare:
            margin += _OFF_THE_PATH
        numbers = rounded(value, top, margin * (action != best))
        return Weighed(action, *numbers, False, True, self._often.get(self._alike(action), 0.0))

    def _choice(self, action: Action) -> int:
        if isinstance(action, Draw):
            return min(len(action.cards), MOST_DRAWN)
        return list(self._often).index(action)

    def _alike(self, action: Action) -> Action:
        """The solution's own draw, if this one keeps as many cards and the same value."""
        if not isinstance(action, Draw) or len(action.cards) > MOST_DRAWN:
            return action
        usual = solver.draws_of(self.view.hand)[len(action.cards)]
        same = place_of(self._kept(action)) == place_of(self._kept(usual))
        return usual if same else action

    def _kept(self, draw: Draw) -> Hand:
        return self.view.hand.without(draw.cards)

    def _value(self, action: Action) -> float:
        """A draw that the solution lacks is valued by how it differs from the one that it has."""
        if isinstance(action, Fold):
            return 0.0
        choice = self._choice(action)
        value = float(self.line.values[choice, self.bucket])
        if isinstance(action, Draw) and self._alike(action) not in self._often:
            value += self._exactly(action) - self._exactly(solver.draws_of(self.view.hand)[choice])
        return value

    def _after(self, draw: Draw) -> Floats:
        """The chance of each bucket after a draw with the real cards."""
        kept = [card.index for card in self._kept(draw)]
        return np.asarray(np.bincount(BUCKET_OF, outcomes(kept, seen(self.view)), SIZE), float)

    def _exactly(self, draw: Draw) -> float:
        return float(self._after(draw) @ self.line.outcomes[self._choice(draw)])

    def equity(self, action: Action) -> float:
        """The opponent draws as most players do, and the seat as suits that best."""
        view, draws = self.view, solver.solution().draws
        theirs = self.line.ranges[self.main]
        for left in range(view.draws_left - (view.drawing and view.seat == 1), 0, -1):
            theirs = theirs @ _usual_draw(left)
        share = beating(theirs)
        for _ in range(view.draws_left - isinstance(action, Draw)):
            share = (draws @ share).max(axis=0)
        found = self._after(action) @ share if isinstance(action, Draw) else share[self.bucket]
        return float(np.clip(found, 0, 1))

    def estimate(self, seat: int) -> Estimate:
        return Estimate.of(seat, (self.line.ranges[seat][BUCKET_OF] * _within_bucket())[None])


@cache
def _usual_draw(draws_left: int) -> Floats:
    kept = usual_keep(draws_left)[BEST_PLACE]
    cards = [min(4 - len(RANKS_AT[place]), MOST_DRAWN) for place in kept]
    return solver.solution().draws[cards, np.arange(SIZE)]


@cache
def _within_bucket() -> Floats:
    """Each place's share of its bucket."""
    ways = np.bincount(every_hand().place)
    return ways / np.bincount(BUCKET_OF, ways)[BUCKET_OF]
