"""A hint for one decision, and the review of every decision in a deal."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from badugi_lessons._util import (
    BadugiError,
    Drawable,
    check_seat_names,
    pluralise,
    whole_number,
    with_progress_bar,
)
from badugi_lessons.game.cards import UNKNOWN, Card, Hand
from badugi_lessons.game.engine import Action, Deal, Draw, Rules, View, is_badugi
from badugi_lessons.study import full_table, solver
from badugi_lessons.study.strategy import planned_draw

from . import wording
from .adviser import Adviser, Method, Source, WeighedAction
from .comparisons import compare_values
from .explanations import explain_action
from .line_adviser import LineAdviser
from .opponent_ranges import RangeEstimate
from .rare_line_adviser import RareLineAdviser
from .simulation_adviser import SimulationAdviser
from .solution_adviser import SolutionAdviser
from .table_adviser import TableAdviser
from .wording import DrawProspects

Rating: TypeAlias = Literal["good", "close", "mistake"]

_NEGLIGIBLE_COST = 0.02  # In big bets.


class Reasons(NamedTuple):
    """The sentences that explain a piece of advice."""

    point: str  # The reason that decides it.
    own_hand: str  # What the seat holds, and what a draw may bring.
    opponent: str  # What the main opponent did, and is likely to hold.
    price: str  # What a call costs. It is empty when there is nothing to call.
    comparison: str  # How the values of the actions compare, and where they come from.


@dataclass(frozen=True, repr=False)
class Advice(Drawable, drawn_in="course.render.coach"):
    """What to do and why. The numbers are the ones that the reasons quote."""

    view: View
    action: Action
    why: Reasons
    equity: float  # The share of the pot against the ranges, if nobody folds.
    pot_odds: float  # The equity that a call needs, or 0 when there is nothing to call.
    outs: Hand  # It is empty when no draw is planned.
    improve: float  # The chance that the next draw improves the hand.
    ranges: tuple[RangeEstimate, ...]  # One for each opponent that `equity` is against.
    options: tuple[WeighedAction, ...]  # The advised action, then the others by rising cost.
    names: tuple[str, ...]  # The players' names, by seat.
    method: Method
    caution: str  # Says so if a card that the seat has thrown matters, and is ignored.

    @property
    def source(self) -> Source:
        """Where the values come from: "solution", "strategy" or "trials"."""
        return self.method.source

    @property
    def mix(self) -> tuple[WeighedAction, ...]:
        """The actions that a trained strategy mixes, the most frequent first. Each of them is good.

        It is empty unless there are at least two.
        """
        mixed = [option for option in self.options if option.is_in_mix]
        if len(mixed) < 2:
            return ()
        return tuple(sorted(mixed, key=lambda option: option.frequency or 0, reverse=True))

    @property
    def reasons(self) -> tuple[str, ...]:
        """The reasons that apply, with the deciding one first."""
        return tuple(reason for reason in self.why if reason)

    def __repr__(self) -> str:
        return f"<Advice: {wording.action_in_words(self.action, self.view)}>"


@dataclass(frozen=True, repr=False)
class Decision(Drawable, drawn_in="course.render.coach"):
    """One action, judged by what the seat knew when it was taken."""

    index: int  # The action's index in `deal.actions`.
    action: Action
    cost: float  # How many big bets less it wins than the advised action.
    margin: float  # The error that the cost may have.
    verdict: Rating
    advice: Advice

    @property
    def view(self) -> View:
        return self.advice.view

    @property
    def better(self) -> Action | None:
        """The advised action, or None if the one that was taken is good."""
        return None if self.verdict == "good" else self.advice.action

    @property
    def reasons(self) -> tuple[str, ...]:
        return self.advice.reasons

    @property
    def when(self) -> str:
        """The name of the draw or the betting round, such as "Round 2"."""
        view = self.view
        return wording.stage_name(view.rules, view.street, drawing=view.drawing)

    @property
    def did(self) -> str:
        """The action that was taken, in words such as "call 8"."""
        return wording.action_in_words(self.action, self.view)

    @property
    def should(self) -> str:
        """The better action in words, or the one that was taken if that is good."""
        return wording.action_in_words(self.better or self.action, self.view)

    def __repr__(self) -> str:
        cost = f", costing {wording.format_big_bets(self.cost)}" if self.better else ""
        return f"<Decision to {self.did}: {self.verdict}{cost}>"


@dataclass(frozen=True, repr=False)
class Review(Drawable, drawn_in="course.render.coach"):
    """The coach's verdicts on one seat's decisions in a deal."""

    decisions: tuple[Decision, ...]
    unseen: int = 0  # How many decisions are left out, because the record hides the seat's cards.

    @property
    def mistakes(self) -> tuple[Decision, ...]:
        """The decisions that were mistakes, the costliest first."""
        mistakes = [decision for decision in self.decisions if decision.verdict == "mistake"]
        return tuple(sorted(mistakes, key=lambda decision: decision.cost, reverse=True))

    @property
    def cost(self) -> float:
        """The cost of all the mistakes, in big bets."""
        return round(sum(decision.cost for decision in self.mistakes), 2)

    def __repr__(self) -> str:
        decisions = pluralise(len(self.decisions), "decision")
        mistakes = pluralise(len(self.mistakes), "mistake")
        return f"<Review of {decisions}: {mistakes}>"


def knows(rules: Rules) -> bool:
    """Return whether the coach can judge a game: Badugi or single-draw Badugi, at any limit.

    >>> from badugi_lessons import BADUGI, RAZZ
    >>> knows(BADUGI), knows(RAZZ)
    (True, False)
    """
    return isinstance(rules, Rules) and is_badugi(rules)


def advise(view: View, names: Sequence[str] | None = None) -> Advice:
    """Say what the seat whose turn it is should do. `names` is what to call the players, by seat.

    >>> deal = Deal.new(hands=[None, "As 2h 3d Kd"], seed=1)
    >>> advise(deal.view(1)).action
    RaiseTo(amount=8)
    """
    if not isinstance(view, View):
        raise BadugiError("The coach needs what one seat knows: advise(deal.view(deal.to_act)).")
    _check_game(view.rules)
    if view.is_over:
        raise BadugiError("The deal is over, so there is nothing to decide. Ask for a review.")
    if view.to_act != view.seat:
        raise BadugiError(f"It is seat {view.to_act}'s turn. Ask with deal.view({view.to_act}).")
    if UNKNOWN in view.hand:
        raise BadugiError(f"The coach has to see the whole hand, but this one is '{view.hand}'.")
    player_names = _player_names(view, names)
    adviser = _choose_adviser(view)
    adviser.prepare()
    return _make_advice(adviser, player_names)


def review(deal: Deal, seat: int, names: Sequence[str] | None = None) -> Review:
    """Judge each action of one seat so far. Neither the result nor a hidden card plays a part.

    >>> from badugi_lessons import Deal, Fold
    >>> deal = Deal.new(hands=[None, "As 2h 3d 4c"], seed=1).after(Fold())
    >>> review(deal, seat=1).decisions[0].verdict
    'mistake'
    """
    if not isinstance(deal, Deal):
        raise BadugiError("The coach reviews a Deal from one seat, as in review(deal, 0).")
    _check_game(deal.rules)
    seat = whole_number(seat, "The seat", 0, len(deal.stacks) - 1)
    names = check_seat_names(names, len(deal.stacks)) or None
    turns = [
        (step, action)
        for step, action in zip(deal.steps(), deal.actions, strict=False)
        if _has_decision(step, seat)
    ]
    visible = [(step, action) for step, action in turns if _shows_cards(step, seat, action)]
    decisions = tuple(
        judge(step, action, names) for step, action in with_progress_bar(visible, "Reviewing")
    )
    return Review(decisions, unseen=len(turns) - len(visible))


def judge(deal: Deal, action: Action, names: Sequence[str] | None = None) -> Decision:
    """Judge one action by the player whose turn it is."""
    deal.after(action)  # This raises an error if the action is not allowed.
    assert deal.to_act is not None
    view = deal.view(deal.to_act)
    player_names = _player_names(view, names)
    advice = _make_advice(_choose_adviser(view), player_names, taken=action)
    taken = next(option for option in advice.options if option.action == action)
    return Decision(
        index=len(deal.actions),
        action=action,
        cost=max(taken.cost, 0.0),
        margin=taken.margin,
        verdict=_rate(taken),
        advice=advice,
    )


def explain(view: View, taken: Action) -> str:
    """Return the reason why the advised action is better than one that was taken."""
    adviser = _choose_adviser(view)
    return explain_action(adviser, adviser.best_action, taken)


def _check_game(rules: Rules) -> None:
    if not knows(rules):
        raise BadugiError(
            f"The coach does not know {rules.name}. It knows Badugi and single-draw Badugi."
        )


def _has_decision(step: Deal, seat: int) -> bool:
    """Return whether the seat has something to decide at this step of a deal.

    A poker site may record a fold by a player who has no chips left. That is not a decision.
    """
    return step.to_act == seat and (step.stacks[seat] > 0 or step.legal.drawing)


def _shows_cards(step: Deal, seat: int, action: Action) -> bool:
    """Return whether the record shows the seat's hand, and any cards that the action throws."""
    if isinstance(action, Draw) and UNKNOWN in action.cards:
        return False
    return UNKNOWN not in step.hands[seat]


def _rate(taken: WeighedAction) -> Rating:
    if taken.is_in_mix or (taken.has_figure and taken.cost <= _NEGLIGIBLE_COST and taken.is_sound):
        return "good"
    return "mistake" if taken.is_clearly_worse else "close"


def _player_names(view: View, names: Sequence[str] | None) -> tuple[str, ...]:
    players = len(view.stacks)
    return tuple(check_seat_names(names, players) or wording.position_names(players))


def _choose_adviser(view: View) -> Adviser:
    """Return the adviser for a view. A hint, its review and a second try all share its work."""
    return _adviser_for(view, tuple(view.hand))


@lru_cache(maxsize=16)
def _adviser_for(view: View, cards_in_order: tuple[Card, ...]) -> Adviser:
    """Equal views may order their cards differently, which settles which of a pair is thrown."""
    trained: LineAdviser
    if solver.knows(view):
        trained = SolutionAdviser(view)
    elif full_table.covers(view) and TableAdviser.has_chips_enough(view):
        trained = TableAdviser(view)
    else:
        return SimulationAdviser(view)
    return trained if trained.is_trusted else RareLineAdviser(trained)


def _make_advice(adviser: Adviser, names: tuple[str, ...], taken: Action | None = None) -> Advice:
    """Gather an adviser's figures and word them. In a review, `taken` is among the options."""
    view = adviser.view
    best = adviser.best_action
    actions = adviser.candidates()
    if taken is not None and taken not in actions:
        actions.append(taken)
    options = {}
    for action in actions:
        weigh = adviser.weigh_taken if action == taken else adviser.weigh
        options[action] = weigh(action, best)
    advised = options.pop(best)
    others = [option for option in options.values() if option.has_figure or option.action == taken]
    others.sort(key=lambda option: option.cost)

    equity = adviser.equity(best)
    prospects = _draw_prospects(view, best)
    ranges = {seat: adviser.estimate_range(seat) for seat in adviser.rivals}
    why = Reasons(
        point=explain_action(adviser, best, taken),
        own_hand=wording.describe_own_hand(view, prospects),
        opponent=wording.describe_opponent(
            view, ranges[adviser.main_opponent], len(ranges), equity, names
        ),
        price=wording.describe_price(adviser),
        comparison=compare_values(adviser, advised, others, taken),
    )
    return Advice(
        view=view,
        action=best,
        why=why,
        equity=equity,
        pot_odds=adviser.pot_odds,
        outs=prospects.outs if prospects else Hand(),
        improve=prospects.improve_chance if prospects else 0.0,
        ranges=tuple(ranges.values()),
        options=(advised, *others),
        names=names,
        method=adviser.method,
        caution=wording.describe_lost_outs(adviser, prospects),
    )


def _draw_prospects(view: View, best: Action) -> DrawProspects | None:
    """Return the prospects of the advised draw or, in a betting round, of the likely next one."""
    if not view.draws_left:
        return None
    draw = best if isinstance(best, Draw) else planned_draw(view)
    return DrawProspects.of(view, draw) if draw.cards else None
