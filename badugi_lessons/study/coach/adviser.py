"""What the coach asks of a source of values: the solved game is one, and its trials another."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Literal, TypeAlias

from badugi_lessons.game.engine import Action, Call, Check, View, events as ev
from badugi_lessons.study.strategy import Scene

from .opponent_ranges import Estimate

Source: TypeAlias = Literal["solution", "trials"]
OF_POT = 0.02  # Every margin has this part of the pot, for what a model of the game leaves out.
# With less than this many equal shares of the pot a bet is a bluff; with more, a check is a trap.
FAR_BEHIND, FAR_AHEAD = 0.7, 1.3
MIXED = 0.05  # The solution is said to mix the actions that it takes at least this often.


@dataclass(frozen=True)
class Weighed:
    """One choice, set against the advised one. The numbers are in big bets."""

    action: Action
    value: float  # What it wins from here on. Chips already in the pot are spent: a fold is 0.
    cost: float  # How much less that is than the advised action wins.
    margin: float  # The error that the cost may have.
    trick: bool  # Whether it is a trap or a bluff, or begins a snow.
    sound: bool  # False for a play against the chart, or a trick that `solid` never plays here.
    often: float | None = None  # How often the solution does it. The trials do not say.

    @property
    def in_mix(self) -> bool:
        return (self.often or 0) >= MIXED


def rounded(value: float, best: float, margin: float) -> tuple[float, float, float]:
    """The value, cost and margin as they are shown, so that the shown figures add up."""
    value, best = round(float(value), 2) + 0.0, round(float(best), 2)
    return value, round(best - value, 2) + 0.0, round(float(margin), 2)


class Adviser(ABC):
    """Weighs the choices in one view. A view always weighs the same."""

    source: Source
    # The seat and the raiser, if the opening chart settles the choice.
    chart: tuple[str, str | None] | None = None

    def __init__(self, view: View) -> None:
        self.view, self.scene = view, Scene.of(view)
        # The opponent who matters most: the keenest, or else the last to act.
        self.main = max(view.opponents, key=lambda seat: (self.scene.heat[seat], seat))
        # Before the first draw, those who have yet to come in will mostly fold.
        entered = tuple(seat for seat in view.opponents if view.street or self.scene.heat[seat])
        self.rivals = entered or (self.main,)

    @abstractmethod
    def candidates(self) -> list[Action]:
        """The choices worth weighing."""

    @abstractmethod
    def best(self, taken: Action | None) -> Action:
        """The action to advise or, in a review, to set `taken` against."""

    @abstractmethod
    def option(self, action: Action, best: Action) -> Weighed: ...

    @abstractmethod
    def equity(self, action: Action) -> float:
        """The share of the pot against the rivals if nobody folds, after the action if a draw."""

    @abstractmethod
    def estimate(self, seat: int) -> Estimate: ...

    @property
    def standing(self) -> float:
        """The seat's equity, where 1 is an equal share of the pot."""
        return self.equity(Check()) * (len(self.rivals) + 1)

    @property
    def price(self) -> float:
        """The equity that a call needs; 0 when there is nothing to call."""
        call = self.view.legal.to_call
        return call and call / int(self.scene.winnable(self.view.seat))

    @property
    def on_the_edge(self) -> bool:
        """Whether the equity is within a point of the price."""
        return abs(self.equity(Call()) - self.price) < 0.01

    @property
    def last_call(self) -> bool:
        """Whether a call would end the seat's betting, with nobody left to act in this round."""
        view, chips = self.view, self.view.stacks
        all_in = chips[view.seat] == view.legal.to_call or not any(chips[o] for o in view.opponents)
        waiting = any(chips[seat] for seat in yet_to_act(view))
        return bool(view.legal.to_call and not waiting and (all_in or not view.draws_left))


def yet_to_act(view: View) -> list[int]:
    """The opponents who have not acted since the last raise, or since the round began."""
    waiting = list(view.opponents)
    for event in reversed(view.events):
        if isinstance(event, ev.Checked | ev.Called | ev.Raised) and event.seat in waiting:
            waiting.remove(event.seat)
        if isinstance(event, ev.Raised | ev.StreetBegan):
            break
    return waiting
