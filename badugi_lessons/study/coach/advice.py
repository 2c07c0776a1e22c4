"""A hint for one decision, and the review of every decision in a deal."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from badugi_lessons._util import BadugiError, Drawable, count, one_a_seat, track, whole_number
from badugi_lessons.game.cards import UNKNOWN, Hand
from badugi_lessons.game.engine import Action, Deal, Draw, Rules, View, is_badugi
from badugi_lessons.study import solver
from badugi_lessons.study.strategy import planned_draw

from . import wording
from .adviser import Adviser, Source, Weighed
from .explanations import the_figures, the_point
from .opponent_ranges import Estimate
from .simulation_adviser import SimulationAdviser
from .solution_adviser import Solved
from .wording import Reasons

Rating: TypeAlias = Literal["good", "close", "mistake"]
_NOTHING = 0.02  # A cost up to this many big bets is no cost at all.


@dataclass(frozen=True, repr=False)
class Advice(Drawable, drawn_in="course.render.coach"):
    """What to do and why. The numbers are the ones that the reasons quote."""

    view: View
    action: Action
    why: Reasons
    equity: float  # The share of the pot against the ranges, if nobody folds.
    pot_odds: float  # The equity that a call needs; 0 when there is nothing to call.
    outs: Hand  # Empty when no draw is planned.
    improve: float  # The chance that the next draw improves the hand.
    ranges: tuple[Estimate, ...]  # Of the opponents that `equity` is against.
    options: tuple[Weighed, ...]  # The advised one first.
    names: tuple[str, ...]  # By seat.
    source: Source = "trials"  # Where the values come from.

    @property
    def mix(self) -> tuple[Weighed, ...]:
        """The choices that the solution mixes, the most frequent first. Each of them is good."""
        mixed = sorted((o for o in self.options if o.in_mix), key=lambda o: -(o.often or 0))
        return tuple(mixed) if mixed[1:] else ()

    @property
    def reasons(self) -> tuple[str, ...]:
        """The deciding one first."""
        return tuple(filter(None, self.why))

    def __repr__(self) -> str:
        return f"<Advice: {wording.in_words(self.action, self.view)}>"


@dataclass(frozen=True, repr=False)
class Decision(Drawable, drawn_in="course.render.coach"):
    """One action, judged by what the seat knew when it was taken."""

    index: int  # Into `deal.actions`.
    action: Action
    cost: float  # In big bets, against the advised action.
    margin: float
    verdict: Rating
    advice: Advice

    @property
    def view(self) -> View:
        return self.advice.view

    @property
    def better(self) -> Action | None:
        return None if self.verdict == "good" else self.advice.action

    @property
    def reasons(self) -> tuple[str, ...]:
        return self.advice.reasons

    @property
    def when(self) -> str:
        street = self.view.street
        return self.view.rules.streets[street].name if self.view.drawing else f"Round {street + 1}"

    @property
    def did(self) -> str:
        return wording.in_words(self.action, self.view)

    @property
    def should(self) -> str:
        return wording.in_words(self.better or self.action, self.view)

    def __repr__(self) -> str:
        cost = f", costing {wording.big_bets(self.cost)}" if self.better else ""
        return f"<Decision to {self.did}: {self.verdict}{cost}>"


@dataclass(frozen=True, repr=False)
class Review(Drawable, drawn_in="course.render.coach"):
    decisions: tuple[Decision, ...]
    unseen: int = 0  # Decisions left out because the record hides the seat's own cards.

    @property
    def mistakes(self) -> tuple[Decision, ...]:
        """The costliest first."""
        wrong = (decision for decision in self.decisions if decision.verdict == "mistake")
        return tuple(sorted(wrong, key=lambda decision: -decision.cost))

    @property
    def cost(self) -> float:
        """Of all the mistakes, in big bets."""
        return round(sum(decision.cost for decision in self.mistakes), 2)

    def __repr__(self) -> str:
        decisions, mistakes = len(self.decisions), len(self.mistakes)
        return f"<Review of {count(decisions, 'decision')}: {count(mistakes, 'mistake')}>"


def knows(rules: Rules) -> bool:
    """Whether the coach can judge a game: Badugi or single-draw Badugi, at any limit.

    >>> from badugi_lessons import BADUGI, RAZZ
    >>> knows(BADUGI), knows(RAZZ)
    (True, False)
    """
    return isinstance(rules, Rules) and is_badugi(rules)


def advise(view: View, names: Sequence[str] | None = None) -> Advice:
    """What to do, for the seat whose turn it is. `names` is what to call the players, by seat.

    >>> deal = Deal.new(hands=[None, "As 2h 3d Kd"], seed=1)
    >>> advise(deal.view(1)).action
    RaiseTo(amount=8)
    """
    if not isinstance(view, View):
        raise BadugiError("The coach needs what one seat knows: advise(deal.view(deal.to_act)).")
    _check(view.rules)
    if view.is_over:
        raise BadugiError("The deal is over, so there is nothing to decide. Ask for a review.")
    if view.to_act != view.seat:
        raise BadugiError(f"It is seat {view.to_act}'s turn. Ask with deal.view({view.to_act}).")
    if UNKNOWN in view.hand:
        raise BadugiError(f"The coach has to see the whole hand, but this one is '{view.hand}'.")
    return _advise(view, names)[0]


def review(deal: Deal, seat: int, names: Sequence[str] | None = None) -> Review:
    """Judge each action of one seat so far. Neither the result nor a hidden card plays a part.

    >>> from badugi_lessons import Deal, Fold
    >>> deal = Deal.new(hands=[None, "As 2h 3d 4c"], seed=1).after(Fold())
    >>> review(deal, seat=1).decisions[0].verdict
    'mistake'
    """
    if not isinstance(deal, Deal):
        raise BadugiError("The coach reviews a Deal from one seat, as in review(deal, 0).")
    _check(deal.rules)
    seat = whole_number(seat, "The seat", 0, len(deal.stacks) - 1)
    names = one_a_seat(names, len(deal.stacks)) or None
    turns = [step for step in deal.steps()[:-1] if step.to_act == seat]
    turns = [step for step in turns if step.stacks[seat] or step.legal.drawing]  # A site's fold.
    known = [step for step in turns if UNKNOWN not in step.hands[seat]]
    decisions = [
        judge(step, deal.actions[len(step.actions)], names)
        for step in track(known, "Reviewing")
        if UNKNOWN not in getattr(deal.actions[len(step.actions)], "cards", ())
    ]
    return Review(tuple(decisions), len(turns) - len(decisions))


def judge(deal: Deal, action: Action, names: Sequence[str] | None = None) -> Decision:
    """Judge one action by the player whose turn it is."""
    deal.after(action)  # Refuses an action that is not allowed.
    assert deal.to_act is not None
    advice, taken = _advise(deal.view(deal.to_act), names, action)
    verdict: Rating = "mistake" if taken.cost > taken.margin else "close"
    if taken.in_mix or (taken.cost <= _NOTHING and taken.sound):
        verdict = "good"
    return Decision(len(deal.actions), action, max(taken.cost, 0.0), taken.margin, verdict, advice)


def _check(rules: Rules) -> None:
    if not knows(rules):
        raise BadugiError(
            f"The coach does not know {rules.name}. It knows Badugi and single-draw Badugi."
        )


def _adviser(view: View) -> Adviser:
    if solver.knows(view) and (solved := Solved(view)).is_trusted:
        return solved
    return SimulationAdviser(view)


def _advise(
    view: View, names: Sequence[str] | None, taken: Action | None = None
) -> tuple[Advice, Weighed]:
    called = tuple(one_a_seat(names, len(view.stacks)) or wording.by_position(len(view.stacks)))
    adviser = _adviser(view)
    if taken is None and isinstance(
        adviser, SimulationAdviser
    ):  # A review has its own progress bar.
        for action in track(adviser.candidates(), "Thinking"):
            adviser.result(action)
    best = adviser.best(taken)
    actions = dict.fromkeys([*adviser.candidates(), taken or best])
    options = {action: adviser.option(action, best) for action in actions}
    if taken and adviser.source == "trials" and solver.knows(view):
        options[taken] = _with_doubt(options[taken], Solved(view).option(taken, best))
    others = sorted((o for o in options.values() if o.action != best), key=lambda o: o.cost)

    rivals, equity, price = adviser.rivals, adviser.equity(best), adviser.price
    hopes = _hopes(view, best)
    ranges = {seat: adviser.estimate(seat) for seat in rivals}
    why = Reasons(
        the_point(adviser, best, taken),
        wording.your_hand(view, hopes),
        wording.their_hand(view, ranges[adviser.main], rivals, equity, called),
        wording.the_price(adviser),
        the_figures(adviser, options[best], others, taken),
    )
    outs, improve = (hopes.outs, hopes.improve) if hopes else (Hand(), 0.0)
    numbers = equity, price, outs, improve, tuple(ranges.values()), (options[best], *others)
    return Advice(view, best, why, *numbers, called, adviser.source), options[taken or best]


def _with_doubt(tried: Weighed, solved: Weighed) -> Weighed:
    """In a rare line the solution cannot convict, but it can acquit.

    The margin of the trials is widened by as much as the solution finds the cost smaller.
    """
    cost = 0 if solved.in_mix else max(solved.cost - solved.margin, 0)
    return replace(tried, margin=round(max(tried.margin, tried.cost - cost), 2))


def _hopes(view: View, best: Action) -> wording.Hopes | None:
    """For the advised draw or, in a betting round, the one that is likely to be advised next."""
    if not view.draws_left:
        return None
    draw = best if isinstance(best, Draw) else planned_draw(view)
    return wording.Hopes.of(view, draw) if draw.cards else None
