"""Gives the one reason for an advised action that is most worth remembering.

A reason quotes a figure only when that figure supports the advice.
"""

from badugi_lessons._util import capitalise_first, pluralise
from badugi_lessons.game.engine import Action, Call, Check, Draw, Fold, RaiseTo, View
from badugi_lessons.game.ranking import BADUGI_LOW, rank_name
from badugi_lessons.study.odds import seat_in_words
from badugi_lessons.study.strategy import draw_to

from .adviser import FAR_AHEAD, FAR_BEHIND, Adviser, ChartRow, stood_pat
from .wording import estimated_percent, gerund, name_hand

_ABOUT_LEVEL = 0.85  # The lowest relative equity that is not described as being behind.
_CLEAR_EQUITY_LEAD = 0.02  # A draw has to win this much more often for that to be the reason.


def explain_action(adviser: Adviser, best: Action, taken: Action | None) -> str:
    """Return the deciding reason for the advised action, over the one that was taken if any."""
    row = adviser.chart_row
    if isinstance(best, Draw):
        return _explain_draw(adviser, best, taken)
    if row and row.is_exact_case:
        return _explain_by_chart(adviser, row, best, taken)
    if row and row.raiser and isinstance(best, Fold):
        return (
            f"The opening chart folds this hand even against {seat_in_words(row.raiser)} alone, "
            "and here there is more to beat."
        )
    if isinstance(best, Call) and isinstance(taken, RaiseTo):
        return (
            "Your hand is worth a call, but a raise mostly gets more chips in against better ones."
        )
    if isinstance(best, Call | Fold):
        return _explain_call_or_fold(adviser, best)
    if isinstance(best, Check):
        return _explain_check(adviser)
    return _explain_bet(adviser)


def _own_hand(view: View) -> str:
    """Return the seat's hand in words such as "a three-card seven"."""
    return name_hand(BADUGI_LOW.value(view.hand).ranks)


def _explain_by_chart(adviser: Adviser, row: ChartRow, best: Action, taken: Action | None) -> str:
    verb = {"fold": "folds", "call": "calls with", "raise": "three-bets" if row.raiser else "opens"}
    against = f", against a raise from {seat_in_words(row.raiser)}" if row.raiser else ""
    chart = (
        f"The opening chart {verb[row.action]} this hand from {seat_in_words(row.seat)}{against}"
    )
    advised = {Fold: "fold", Call: "call", RaiseTo: "raise"}[type(best)]
    if advised != row.action:
        view = adviser.view
        exception = capitalise_first(gerund(best, view))
        if adviser.scene.winnable_pot(view.seat) > _usual_first_pot(view, row):
            return f"{chart}, but there are extra chips in this pot. {exception} suits that better."
        return f"{chart}, to keep it simple. {exception} is the finer play with these cards."
    if taken == Call() and advised == "raise" and row.seat != "Big blind":
        drawback = "lets the others in cheaply" if row.raiser else "cannot win the blinds"
        return f"{chart}. It never just calls there, since a call {drawback}."
    return f"{chart}. {_why_the_chart_does(adviser.view, row)}"


def _usual_first_pot(view: View, row: ChartRow) -> int:
    """Return the most that a caller would play for, with the usual blinds and nobody else in."""
    rules = view.rules
    return rules.small_blind + rules.big_blind + max(view.bets) * (2 if row.raiser else 1)


def _why_the_chart_does(view: View, row: ChartRow) -> str:
    if row.action == "call":
        return "Your blind has paid half the price."
    if row.action == "raise":
        return "Make the others pay, or leave." if row.raiser else "A raise may win the blinds."
    if row.raiser:
        return "The raiser is usually well ahead."
    return f"It is too weak, with {pluralise(len(view.opponents), 'player')} still to act."


def _explain_draw(adviser: Adviser, best: Draw, taken: Action | None) -> str:
    """Set the advised draw against the one that was made, or else against the obvious other."""
    view = adviser.view
    size = BADUGI_LOW.value(view.hand).size
    dead_cards_only = draw_to(view.hand, size)
    if isinstance(taken, Draw) and adviser.cost(taken, best) > 0:
        other = taken
    elif len(best.cards) != len(dead_cards_only.cards):
        other = dead_cards_only
    elif size == 4:
        other = draw_to(view.hand, 3)
    else:
        return "Dead cards do nothing for you, so replace them."

    if len(other.cards) == len(best.cards):
        return f"Keep your lowest cards that do not clash: {view.hand.without(best.cards).label}."
    if len(best.cards) < len(dead_cards_only.cards):
        return _explain_snow(view, best)
    best_equity, other_equity = adviser.equity(best), adviser.equity(other)
    if best_equity - other_equity < _CLEAR_EQUITY_LEAD:
        if not adviser.scene.circumstances(view.seat, drawing=True).contested:
            return "No more can be bet, and the two draws win about equally often."
        return _explain_draw_by_the_betting(view, best, other)
    return (
        f"If nobody folds, {gerund(best, view)} wins {estimated_percent(best_equity)} of the "
        f"time and {gerund(other, view)} {estimated_percent(other_equity)}, "
        f"so {_instruction(view, best, other)}."
    )


def _explain_snow(view: View, best: Draw) -> str:
    if best.cards:
        return "Drawing fewer cards than you need hides how weak you are."
    if stood_pat(view):
        return "You have claimed a badugi by standing pat. A draw now would give the snow away."
    return "This is a snow: standing pat claims a badugi, so that later bets can win by a fold."


def _top_card(view: View) -> str:
    return rank_name(BADUGI_LOW.value(view.hand).ranks[0])


def _lowest_thrown(view: View, draw: Draw) -> str:
    """Return the name of the lowest counting card that a draw gives up."""
    counting = BADUGI_LOW.value(view.hand).cards
    return rank_name(min(card.rank for card in draw.cards if card in counting))


def _instruction(view: View, best: Draw, other: Draw) -> str:
    size = BADUGI_LOW.value(view.hand).size
    if not best.cards:
        return "keep your badugi"
    if len(best.cards) < len(other.cards):
        return f"keep {view.hand.without(best.cards).label}"
    if size == 4 and not other.cards:
        return "break your badugi"
    if len(best.cards) == 4 - size:
        return "replace your dead cards"
    return f"let the {_lowest_thrown(view, best)} go too"


def _explain_draw_by_the_betting(view: View, best: Draw, other: Draw) -> str:
    """Explain a draw that wins more chips than another, though not clearly more showdowns."""
    size = BADUGI_LOW.value(view.hand).size
    kept = view.hand.without(best.cards).label
    if not best.cards:
        return (
            "A draw would show weakness. A pat hand can keep betting, and wins when they give up."
        )
    if len(best.cards) < len(other.cards):
        return f"Keep {kept}. You stay a card nearer a badugi, and a bigger draw shows weakness."
    if size == 4 and not other.cards:
        return (
            f"Pat, your {_top_card(view)} has to pay off better badugis. Drawing to {kept}, you "
            "win big bets when you hit, and can save them when you miss."
        )
    if not other.cards:
        return "A snow would be called too often here, and standing pat gives up your draw."
    if len(best.cards) == 4 - size:
        return "Dead cards do nothing for you, so replace them all."
    return (
        f"A badugi with your {_lowest_thrown(view, best)} in it would be too weak to raise. "
        f"Drawing to {kept} makes hands that win the big bets."
    )


def _explain_bet(adviser: Adviser) -> str:
    view = adviser.view
    if view.street == 0 and not any(adviser.scene.aggression) and view.legal.to_call:
        return "A raise may win the blinds at once, and builds the pot if it does not."
    if adviser.relative_equity >= 1:
        equity = estimated_percent(adviser.equity(Check()))
        return f"You win {equity} of the time, which is more than your share, so make them pay."
    if BADUGI_LOW.value(view.hand).size < 4 and stood_pat(view):
        return "You stood pat with no badugi, and a snow wins only by making them fold."
    if view.street == 0:
        return "A raise takes the lead, and may drive out the players who have yet to pay it."
    if adviser.relative_equity >= _ABOUT_LEVEL:
        return "You are about level, and a bet adds a second way to win: they may fold."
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
    equity = adviser.equity(best)
    covers_price = equity >= adviser.pot_odds
    equity_agrees = covers_price == isinstance(best, Call)
    has_side_pot = len(view.opponents) > 1 and not all(view.stacks[seat] for seat in view.opponents)
    if adviser.is_last_call and not has_side_pot and (adviser.is_break_even or not equity_agrees):
        return "You win almost exactly as often as the price asks, so little is at stake."
    if equity_agrees:
        enough = "often enough" if covers_price else "not often enough"
        return (
            f"You win {estimated_percent(equity)} of the time, which is {enough} to cover the "
            f"price: a call needs {estimated_percent(adviser.pot_odds)}."
        )
    if adviser.is_last_call:
        return "There is a side pot, so the price against them all is not the whole story."
    if isinstance(best, Call):
        return "You are short of the price for now, but later bets or callers can make it up."
    if view.draws_left and view.stacks[view.seat] > view.legal.to_call:
        return (
            f"You have the price for this call, but there are more bets to come, and "
            f"{_own_hand(view)} will often have to fold to one of them."
        )
    return "Others are still to act, and any of them may raise or beat you."
