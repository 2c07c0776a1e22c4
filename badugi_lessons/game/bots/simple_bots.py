"""Three simple opponents, each with one habit that a learner can exploit."""

from random import Random

from badugi_lessons.game.cards import Hand
from badugi_lessons.game.engine import Action, Call, Draw, Fold, RaiseTo, View, is_badugi
from badugi_lessons.game.ranking import BADUGI_LOW

from .running import check_view
from .steady_bot import keep, steady


def caller(view: View, rng: Random) -> Action:
    """Never folds and never raises. Keeps every card that counts.

    >>> from badugi_lessons import Deal
    >>> caller(Deal.new(hands=[None, "As 2h 3d 4c"], seed=1).view(1), Random(1))
    Call()
    """
    check_view(view)
    return _draw(view) if view.legal.drawing else view.legal.stay


def maniac(view: View, rng: Random) -> Action:
    """Bets or raises at every turn, as much as the rules allow. Keeps every card that counts.

    >>> from badugi_lessons import Deal
    >>> maniac(Deal.new(hands=[None, "Ks Kh Kd Kc"], seed=1).view(1), Random(1))
    RaiseTo(amount=8)
    """
    check_view(view)
    if view.legal.drawing:
        return _draw(view)
    return RaiseTo(view.legal.max_raise_to) if view.legal.max_raise_to else view.legal.stay


def rock(view: View, rng: Random) -> Action:
    """Plays few hands, bets only a badugi, never bluffs, and gives up when the draws miss.

    >>> from badugi_lessons import Deal
    >>> rock(Deal.new(hands=[None, "Js 9h 7d 7c"], seed=1).view(1), Random(1))
    Fold()
    """
    check_view(view)
    legal = view.legal
    if legal.drawing:
        return _draw(view)
    if not is_badugi(view.rules):  # Stay in only with what `steady` would bet or raise.
        action = steady(view, rng)
        return Fold() if isinstance(action, Call) else action
    value = BADUGI_LOW.value(view.hand)
    made, top = value.size == 4, value.ranks[0]
    if made and legal.min_raise_to and (top <= 7 or not legal.to_call):
        return RaiseTo(legal.min_raise_to)
    good_draw = value.size == 3 and top <= 7 and view.draws_left > 0
    return view.legal.stay if made or good_draw or not legal.to_call else Fold()


def _draw(view: View) -> Draw:
    kept: Hand
    if is_badugi(view.rules):
        kept = BADUGI_LOW.value(view.hand).cards
    else:
        kept = keep(view.hand, view.rules.rankings, view.draws_left)
    return Draw(view.hand.without(kept))
