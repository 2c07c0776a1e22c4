"""The interface of an adviser, which gives the value and the margin of each action in a view."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

from badugi_lessons.game.engine import Action, Call, Check, Fold, View, events as ev
from badugi_lessons.study.odds import chart_entry
from badugi_lessons.study.strategy import CHART_ROWS, CHART_STAYS, PublicState, place_of

from .opponent_ranges import RangeEstimate

Source: TypeAlias = Literal["solution", "strategy", "trials"]

# Every margin includes this share of the pot, for what a model of the game leaves out.
POT_ALLOWANCE = 0.02
# These are relative equities. Below the first a bet is a bluff, and above the second a check is
# a trap.
FAR_BEHIND = 0.7
FAR_AHEAD = 1.3
# The usual action is advised, unless another is worth more than this many big bets more.
MAX_SHORTFALL = 0.1
# A strategy is said to mix the actions that it takes at least this often.
MIN_MIX_FREQUENCY = 0.05
# Equity that is this near the pot odds makes a call and a fold worth about the same.
_BREAK_EVEN_GAP = 0.01


class Method(NamedTuple):
    """How an adviser gets its values, in the words that a learner reads."""

    source: Source
    name: str  # Completes the heading "The numbers, from …".
    attribution: str  # Begins a sentence that compares two values, as "In trials" does.
    assumptions: str  # Says what the values take for granted.
    on_discards: str  # Says what use the values make of the cards that the seat has thrown.
    caveat: str = ""  # Comes before any comparison of the values.


class ChartRow(NamedTuple):
    """A row of the opening chart, named by positions such as "Cutoff"."""

    seat: str
    raiser: str | None
    action: str  # What it does with the seat's hand: "raise", "call" or "fold".
    is_exact_case: bool  # If not, more players are in, and the row only says that the hand folds.


@dataclass(frozen=True)
class WeighedAction:
    """One action, compared with the advised one. The amounts are in big bets."""

    action: Action
    value: float  # What it wins from here on. Chips already in the pot are spent: a fold is 0.
    cost: float  # How much less that is than the advised action wins.
    margin: float  # The error that the cost may have.
    is_sound: bool  # False for a play that the adviser's own player never makes here.
    frequency: float | None = None  # How often the adviser's strategy plays it, if it has one.
    # An unsound play can look better than it is, because nobody in the model is ready for it. It
    # then has no figure of its own: `value` is only that of the advised action.
    has_figure: bool = True

    @property
    def is_in_mix(self) -> bool:
        """Whether the adviser's strategy often plays this action, and the figures bear that out."""
        is_played = self.frequency is not None and self.frequency >= MIN_MIX_FREQUENCY
        return is_played and not self.is_clearly_worse

    @property
    def is_clearly_worse(self) -> bool:
        """Whether the cost is too large to be an error of the estimate."""
        return self.cost > self.margin


def _round(big_bets: float) -> float:
    return round(float(big_bets), 2) + 0.0  # Adding zero turns -0.0 into 0.0.


class Adviser(ABC):
    """Weighs the actions that are open to one seat. The same view always gives the same figures.

    Everything that differs between advisers is behind this interface, so the code that words
    advice and reviews deals works with any of them.
    """

    method: Method

    def __init__(self, view: View) -> None:
        self.view = view
        self.scene = PublicState.from_view(view)
        heat = self.scene.aggression
        # The main opponent is the one who has bet most strongly, or else the last to act.
        self.main_opponent = max(view.opponents, key=lambda seat: (heat[seat], seat))
        # The rivals are the opponents that equity is measured against. Before the first draw,
        # those who have yet to enter the pot are left out, because they will mostly fold.
        entered = tuple(seat for seat in view.opponents if view.street > 0 or heat[seat])
        self.rivals = entered or (self.main_opponent,)
        self.chart_row = find_chart_row(view, self.scene)

    def prepare(self) -> None:  # noqa: B027
        """Do any slow work now, with a progress bar. Otherwise it is done silently when needed."""

    @abstractmethod
    def candidates(self) -> list[Action]:
        """Return the actions that are worth weighing, with the most usual first."""

    @abstractmethod
    def value(self, action: Action) -> float:
        """Return the big bets that an action wins from here on."""

    @abstractmethod
    def margin(self, action: Action, best: Action) -> float:
        """Return the error that the difference between two actions' values may have."""

    @abstractmethod
    def is_sound(self, action: Action) -> bool:
        """Return whether an action is one that a good player might take, and so can be valued."""

    def frequency(self, action: Action) -> float | None:
        """Return how often the adviser's strategy takes an action, if it has a strategy."""
        return None

    def usual_action(self) -> Action:
        """Return the action to advise if the values are about level."""
        return self.candidates()[0]

    @cached_property
    def best_action(self) -> Action:
        """The action to advise. No sound action has a figure that is much better."""
        usual = self.usual_action()
        sound = [action for action in self.candidates() if self.is_sound(action)]
        richest = max([usual, *sound], key=lambda action: _round(self.value(action)))
        return richest if self.cost(usual, richest) > MAX_SHORTFALL else usual

    def cost(self, action: Action, best: Action) -> float:
        """Return how much less an action wins. It is rounded as the page is, so the sums agree."""
        return _round(_round(self.value(best)) - _round(self.value(action)))

    def weigh(self, action: Action, best: Action) -> WeighedAction:
        """Return an action's value, with its cost and margin beside `best`."""
        cost = self.cost(action, best)
        is_sound = action == best or self.is_sound(action)
        has_figure = cost >= 0 or (is_sound and -cost <= MAX_SHORTFALL)
        return WeighedAction(
            action,
            value=_round(self.value(action if has_figure else best)),
            cost=cost if has_figure else 0.0,
            margin=0.0 if action == best else _round(self.margin(action, best)),
            is_sound=is_sound,
            frequency=self.frequency(action),
            has_figure=has_figure,
        )

    def weigh_taken(self, taken: Action, best: Action) -> WeighedAction:
        """Weigh the action that a player took. An adviser may give it the benefit of a doubt."""
        return self.weigh(taken, best)

    @abstractmethod
    def equity(self, action: Action) -> float:
        """Return the seat's share of the pot against the rivals, if nobody folds.

        The action matters only if it is a draw. The share is then that of making this draw.
        """

    @abstractmethod
    def estimate_range(self, seat: int) -> RangeEstimate:
        """Return what an opponent is likely to hold."""

    def call_or_fold(self) -> Call | Fold:
        """Return the choice that the equity and the pot odds alone would make."""
        return Call() if self.equity(Call()) >= self.pot_odds else Fold()

    @property
    def relative_equity(self) -> float:
        """The seat's equity, on a scale where 1 is an equal share of the pot."""
        return self.equity(Check()) * (len(self.rivals) + 1)

    @property
    def pot_odds(self) -> float:
        """The equity that a call needs, or 0 when there is nothing to call."""
        to_call = self.view.legal.to_call
        if not to_call:
            return 0
        return to_call / int(self.scene.winnable_pot(self.view.seat))

    @property
    def is_break_even(self) -> bool:
        """Whether the equity is within a percentage point of the pot odds."""
        return abs(self.equity(Call()) - self.pot_odds) < _BREAK_EVEN_GAP

    @property
    def is_last_call(self) -> bool:
        """Whether a call would end the seat's betting, with nobody left to act in this round."""
        view = self.view
        if not view.legal.to_call or any(view.stacks[seat] for seat in yet_to_act(view)):
            return False
        call_is_all_in = view.stacks[view.seat] == view.legal.to_call
        opponents_are_all_in = not any(view.stacks[seat] for seat in view.opponents)
        return call_is_all_in or opponents_are_all_in or not view.draws_left


def find_chart_row(view: View, scene: PublicState) -> ChartRow | None:
    """Return the row of the opening chart that settles a decision, if one does."""
    circumstances = scene.circumstances(view.seat)
    chart_folds = not CHART_STAYS[circumstances.chart_row, place_of(view.hand)]
    if not (circumstances.chart_decides or chart_folds):
        return None
    seat, raiser = CHART_ROWS[circumstances.chart_row]
    action = chart_entry(seat, raiser).action(view.hand)
    return ChartRow(seat, raiser, action, is_exact_case=bool(circumstances.chart_decides))


def yet_to_act(view: View) -> list[int]:
    """Return the opponents who have not acted since the last raise, or since the round began."""
    waiting = list(view.opponents)
    for event in reversed(view.events):
        if isinstance(event, ev.Checked | ev.Called | ev.Raised) and event.seat in waiting:
            waiting.remove(event.seat)
        if isinstance(event, ev.Raised | ev.StreetBegan):
            break
    return waiting


def stood_pat(view: View) -> bool:
    """Return whether the view's own seat stood pat at its latest draw."""
    draws = view.drew[view.seat]
    return bool(draws) and draws[-1] == 0
