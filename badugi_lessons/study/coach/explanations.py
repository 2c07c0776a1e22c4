"""Why an action is advised. Each sentence is chosen by the figures that it speaks of."""

from collections.abc import Sequence

from badugi_lessons._util import NUMBERS, sentence
from badugi_lessons.game.engine import Action, Call, Check, Draw, Fold, RaiseTo, View
from badugi_lessons.game.ranking import BADUGI_LOW
from badugi_lessons.study import solver
from badugi_lessons.study.odds import the_seat
from badugi_lessons.study.strategy import draw_to

from .adviser import FAR_AHEAD, FAR_BEHIND, Adviser, Weighed
from .wording import big_bets, in_words, percent

_TOO_RARE = "The solution is not reliable for this hand in this line, so the coach ran trials."


def _doing(action: Action, view: View) -> str:
    if isinstance(action, Draw):
        return f"drawing {NUMBERS[len(action.cards)]}" if action.cards else "standing pat"
    if isinstance(action, RaiseTo):
        return "betting" if view.legal.verb == "bet" else "raising"
    return f"{type(action).__name__.lower()}ing"


def the_figures(
    adviser: Adviser, best: Weighed, others: Sequence[Weighed], taken: Action | None
) -> str:
    """The advised action beside the one with a better figure, and beside the one that was taken."""
    compared = [o for o in others if o.action == taken or (o is others[0] and o.cost < 0)]
    rare = adviser.source == "trials" and solver.knows(adviser.view)
    usual = [other for other in others if not (adviser.chart and other.action == Call())]
    said = [_beside(adviser, best, other) for other in compared or (usual or others)[:1]]
    return " ".join([_TOO_RARE, *said] if rare else said)


def _beside(adviser: Adviser, best: Weighed, other: Weighed) -> str:
    view, by = adviser.view, "In trials" if adviser.source == "trials" else "By the solution"
    mine, theirs = _doing(best.action, view), _doing(other.action, view)
    if theirs == mine:
        mine, theirs = (f'"{in_words(one.action, view)}"' for one in (best, other))
    if other.cost > other.margin:
        return f"{by}, {mine} does about {big_bets(other.cost)} better than {theirs}."
    if other.cost >= 0:
        return f"{by}, {mine} and {theirs} are too close to tell apart."
    ahead = f"{by}, {theirs} comes out {big_bets(-other.cost)} ahead"
    if adviser.chart:
        return f"{ahead}, but that rests on how the others answer. The coach keeps to the chart."
    if other.trick:
        kind = {RaiseTo: "a bluff", Draw: "a snow"}.get(type(other.action), "a trap")
        return f"{ahead}, but {kind} pays only while it is rare."
    if -other.cost <= other.margin:
        return f"{ahead}, which is within the margin of error, so the usual play stands."
    if isinstance(other.action, RaiseTo):
        return f"{ahead}, but that rests on how the others answer it."
    return f"{ahead}, so that is a good choice too."


def the_point(adviser: Adviser, action: Action, taken: Action | None) -> str:
    if adviser.chart:
        return _by_the_chart(*adviser.chart, action, taken)
    if isinstance(action, Draw):
        return _for_a_draw(adviser, action)
    if isinstance(action, Call | Fold):
        return _for_the_price(adviser, action)
    return _for_a_check(adviser) if isinstance(action, Check) else _for_a_bet(adviser)


def _by_the_chart(seat: str, raiser: str | None, best: Action, taken: Action | None) -> str:
    does = {Fold: "folds", Call: "calls with"}.get(type(best), "three-bets" if raiser else "opens")
    against = f", against a raise from {the_seat(raiser)}" if raiser else ""
    said = f"The opening chart {does} this hand from {the_seat(seat)}{against}."
    if taken == Call() and seat != "Big blind":
        reason = "lets the others in cheaply" if raiser else "cannot win the blinds"
        return f"{said} It never just calls there, since a call {reason}."
    return said


def _for_a_draw(adviser: Adviser, best: Draw) -> str:
    view = adviser.view
    size = BADUGI_LOW.value(view.hand).size
    if not best.cards and size < 4:
        if view.drew[view.seat][-1:] == (0,):
            return "You have claimed a badugi by standing pat. A draw now would give the snow away."
        return "This is a snow: standing pat claims a badugi, so that later bets can win by a fold."
    plain = draw_to(view.hand, size)
    is_plain = len(best.cards) == len(plain.cards)
    if is_plain and size < 4:
        return "Dead cards do nothing for you, so replace them."
    if len(best.cards) < len(plain.cards):
        return "Drawing fewer cards than you need hides how weak you are."
    other = draw_to(view.hand, 3) if is_plain else plain
    mine, theirs = adviser.equity(best), adviser.equity(other)
    shares = (
        f"If nobody folds, {_doing(best, view)} wins {percent(mine)} of the time and "
        f"{_doing(other, view)} {percent(theirs)}"
    )
    if mine < theirs and adviser.option(other, best).cost <= 0:
        return f"{shares}. But once the betting is counted, the two are close."
    if not best.cards:
        if mine >= theirs:
            return f"{shares}, so keep your badugi."
        return f"{shares}. But a draw shows weakness, and a pat hand also wins when they give up."
    step = "break your badugi" if size == 4 else "let a counting card go too"
    if mine >= theirs:
        return f"{shares}, so {step}."
    return f"{shares}. But the hands that you can draw do better in the betting, so {step}."


def _for_a_bet(adviser: Adviser) -> str:
    view, standing = adviser.view, adviser.standing
    if not view.street and not any(adviser.scene.heat) and view.legal.to_call:
        return "A raise may win the blinds at once, and builds the pot if it does not."
    if standing >= 1:
        return "You have more than your share of the pot, so make the others pay."
    if BADUGI_LOW.value(view.hand).size < 4 and view.drew[view.seat][-1:] == (0,):
        return "You stood pat with no badugi, and a snow wins only by making them fold."
    if standing >= 0.85:
        return "You are about level, and they may fold."
    if view.draws_left:
        return "You are behind, but they may fold, and there are still cards to come."
    return "You are probably behind, so this wins mainly when they fold: a bluff."


def _for_a_check(adviser: Adviser) -> str:
    view, standing = adviser.view, adviser.standing
    if standing > FAR_AHEAD and view.street and view.seat != view.live[-1]:
        return "You are ahead, and a check lets them bet hands that would not have called."
    if standing > 1 and adviser.equity(Check()) > 0.5:
        return "You may well be ahead, but a bet gains little from the hands that would stay in."
    where = "behind" if standing < FAR_BEHIND else "not clearly ahead"
    return f"You are {where}, and a check keeps you in for nothing."


def _for_the_price(adviser: Adviser, best: Call | Fold) -> str:
    view, covered = adviser.view, adviser.equity(best) >= adviser.price
    alone = adviser.last_call and len(view.opponents) == 1
    if covered == isinstance(best, Call) and not (alone and adviser.on_the_edge):
        return sentence(f"you {'' if covered else 'do not '}win often enough to cover the price.")
    if alone:
        return "You win almost exactly as often as the price asks, so little is at stake."
    if isinstance(best, Call):
        if adviser.last_call:
            return "You are short of the price against them all, but a side pot makes it up."
        return "You are short of the price for now, but later bets or callers can make it up."
    if view.draws_left and view.stacks[view.seat] > view.legal.to_call:
        return (
            "Your equity covers this one call, but it counts showdowns that you would have to "
            "pay more bets to reach. With those, the hand is not worth playing on."
        )
    return "Your equity covers the price against these players, but others are still to act."
