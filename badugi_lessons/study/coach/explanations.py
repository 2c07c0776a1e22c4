"""Says why an action is advised. Each sentence is chosen by the figures that it speaks of."""

from collections.abc import Sequence

from badugi_lessons._util import NUMBER_WORDS
from badugi_lessons.game.engine import Action, Call, Check, Draw, Fold, RaiseTo, View
from badugi_lessons.game.ranking import BADUGI_LOW
from badugi_lessons.study.odds import seat_in_words
from badugi_lessons.study.strategy import draw_to

from .adviser import FAR_AHEAD, FAR_BEHIND, Adviser, ChartRow, WeighedAction, stood_pat
from .wording import action_in_words, estimated_percent, format_big_bets

_ABOUT_LEVEL = 0.85  # The lowest relative equity that is not described as being behind.


def explain_action(adviser: Adviser, best: Action, taken: Action | None) -> str:
    """Return the deciding reason for the advised action."""
    if adviser.chart_row:
        return _explain_by_chart(adviser.chart_row, best, taken)
    if isinstance(best, Draw):
        return _explain_draw(adviser, best)
    if isinstance(best, Call | Fold):
        return _explain_call_or_fold(adviser, best)
    if isinstance(best, Check):
        return _explain_check(adviser)
    return _explain_bet(adviser)


def compare_values(
    adviser: Adviser, best: WeighedAction, others: Sequence[WeighedAction], taken: Action | None
) -> str:
    """Say how the advised action compares with the others, which come in order of rising cost."""
    sentences = [
        _compare(adviser, best, other) for other in _worth_comparing(adviser, others, taken)
    ]
    if adviser.method.caveat:
        sentences.insert(0, adviser.method.caveat)
    return " ".join(sentences)


def _worth_comparing(
    adviser: Adviser, others: Sequence[WeighedAction], taken: Action | None
) -> Sequence[WeighedAction]:
    """Return the action that was taken, and the runner-up if its figure beats the advised one's.

    If there is neither, return the runner-up anyway. Where the chart applies, a call is the last
    to be picked for that, because the usual choice there is between raising and folding.
    """
    notable = [
        other
        for other in others
        if other.action == taken or (other is others[0] and other.cost < 0)
    ]
    if notable:
        return notable
    if adviser.chart_row:
        others = sorted(others, key=lambda other: other.action == Call())
    return others[:1]


def _compare(adviser: Adviser, best: WeighedAction, other: WeighedAction) -> str:
    view = adviser.view
    attribution = adviser.method.attribution
    advised = _gerund(best.action, view)
    alternative = _gerund(other.action, view)
    if advised == alternative:  # They are two sizes of bet, or two draws of as many cards.
        advised = f'"{action_in_words(best.action, view)}"'
        alternative = f'"{action_in_words(other.action, view)}"'
    if other.is_clearly_worse:
        gain = format_big_bets(other.cost)
        return f"{attribution}, {advised} does about {gain} better than {alternative}."
    if other.cost >= 0:
        return f"{attribution}, {advised} and {alternative} are too close to tell apart."
    lead = format_big_bets(-other.cost)
    return (
        f"{attribution}, {alternative} comes out {lead} ahead, {_why_not_advised(adviser, other)}"
    )


def _why_not_advised(adviser: Adviser, other: WeighedAction) -> str:
    """Finish the sentence about an action whose figure is better than the advised one's."""
    if adviser.chart_row:
        return "but that rests on how the others answer. The coach keeps to the chart."
    if other.is_trick:
        trick = {RaiseTo: "a bluff", Draw: "a snow"}.get(type(other.action), "a trap")
        return f"but {trick} pays only while it is rare."
    if -other.cost <= other.margin:
        return "which is within the margin of error, so the usual play stands."
    if isinstance(other.action, RaiseTo):
        return "but that rests on how the others answer it."
    return "so that is a good choice too."


def _gerund(action: Action, view: View) -> str:
    """Return an action as the subject of a sentence, such as "calling" or "drawing two"."""
    match action:
        case Draw(cards=cards):
            return f"drawing {NUMBER_WORDS[len(cards)]}" if cards else "standing pat"
        case RaiseTo():
            return "betting" if view.legal.verb == "bet" else "raising"
        case Call():
            return "calling"
        case Fold():
            return "folding"
    return "checking"


def _explain_by_chart(row: ChartRow, best: Action, taken: Action | None) -> str:
    if isinstance(best, Fold):
        verb = "folds"
    elif isinstance(best, Call):
        verb = "calls with"
    else:
        verb = "three-bets" if row.raiser else "opens"
    against = f", against a raise from {seat_in_words(row.raiser)}" if row.raiser else ""
    explanation = f"The opening chart {verb} this hand from {seat_in_words(row.seat)}{against}."
    if taken == Call() and row.seat != "Big blind":
        drawback = "lets the others in cheaply" if row.raiser else "cannot win the blinds"
        return f"{explanation} It never just calls there, since a call {drawback}."
    return explanation


def _explain_draw(adviser: Adviser, best: Draw) -> str:
    view = adviser.view
    size = BADUGI_LOW.value(view.hand).size
    if size == 4 and not best.cards:
        return _explain_keeping_or_breaking(adviser, best, other=draw_to(view.hand, 3))
    if not best.cards:
        if stood_pat(view):
            return "You have claimed a badugi by standing pat. A draw now would give the snow away."
        return "This is a snow: standing pat claims a badugi, so that later bets can win by a fold."
    dead_cards_only = draw_to(view.hand, size)
    if len(best.cards) == len(dead_cards_only.cards):
        return "Dead cards do nothing for you, so replace them."
    if len(best.cards) < len(dead_cards_only.cards):
        return "Drawing fewer cards than you need hides how weak you are."
    return _explain_keeping_or_breaking(adviser, best, other=dead_cards_only)


def _explain_keeping_or_breaking(adviser: Adviser, best: Draw, other: Draw) -> str:
    """Explain the choice between keeping every counting card and throwing one of them away."""
    view = adviser.view
    best_equity = adviser.equity(best)
    other_equity = adviser.equity(other)
    equities = (
        f"If nobody folds, {_gerund(best, view)} wins {estimated_percent(best_equity)} of the "
        f"time and {_gerund(other, view)} {estimated_percent(other_equity)}"
    )
    if not best.cards:
        instruction = "keep your badugi"
    elif BADUGI_LOW.value(view.hand).size == 4:
        instruction = "break your badugi"
    else:
        instruction = "let a counting card go too"

    if best_equity >= other_equity:
        return f"{equities}, so {instruction}."
    if adviser.weigh(other, best).cost <= 0:
        return f"{equities}. But once the betting is counted, the two are close."
    if not best.cards:
        return f"{equities}. But a draw shows weakness, and a pat hand also wins when they give up."
    return (
        f"{equities}. But the hands that you can draw do better in the betting, so {instruction}."
    )


def _explain_bet(adviser: Adviser) -> str:
    view = adviser.view
    if view.street == 0 and not any(adviser.scene.aggression) and view.legal.to_call:
        return "A raise may win the blinds at once, and builds the pot if it does not."
    if adviser.relative_equity >= 1:
        return "You have more than your share of the pot, so make the others pay."
    if BADUGI_LOW.value(view.hand).size < 4 and stood_pat(view):
        return "You stood pat with no badugi, and a snow wins only by making them fold."
    if adviser.relative_equity >= _ABOUT_LEVEL:
        return "You are about level, and they may fold."
    if view.draws_left:
        return "You are behind, but they may fold, and there are still cards to come."
    return "You are probably behind, so this wins mainly when they fold: a bluff."


def _explain_check(adviser: Adviser) -> str:
    view = adviser.view
    relative_equity = adviser.relative_equity
    if relative_equity > FAR_AHEAD and view.street > 0 and view.seat != view.live[-1]:
        return "You are ahead, and a check lets them bet hands that would not have called."
    if relative_equity > 1 and adviser.equity(Check()) > 0.5:
        return "You may well be ahead, but a bet gains little from the hands that would stay in."
    standing = "behind" if relative_equity < FAR_BEHIND else "not clearly ahead"
    return f"You are {standing}, and a check keeps you in for nothing."


def _explain_call_or_fold(adviser: Adviser, best: Call | Fold) -> str:
    view = adviser.view
    covers_price = adviser.equity(best) >= adviser.pot_odds
    equity_agrees = covers_price == isinstance(best, Call)
    is_last_call_heads_up = adviser.is_last_call and len(view.opponents) == 1
    if is_last_call_heads_up and (adviser.is_break_even or not equity_agrees):
        return "You win almost exactly as often as the price asks, so little is at stake."
    if isinstance(best, Call):
        if covers_price:
            return "You win often enough to cover the price."
        if adviser.is_last_call:
            return "You are short of the price against them all, but a side pot makes it up."
        return "You are short of the price for now, but later bets or callers can make it up."
    if not covers_price:
        return "You do not win often enough to cover the price."
    if view.draws_left and view.stacks[view.seat] > view.legal.to_call:
        return (
            "Your equity covers this one call, but it counts showdowns that you would have to "
            "pay more bets to reach. With those, the hand is not worth playing on."
        )
    return "Your equity covers the price against these players, but others are still to act."
