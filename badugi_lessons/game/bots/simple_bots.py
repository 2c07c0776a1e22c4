"""Three simple opponents, each with one habit that a learner can exploit."""

from random import Random

from badugi_lessons.game.engine import Action, Call, Draw, Fold, RaiseTo, View, is_badugi
from badugi_lessons.game.ranking import BADUGI_LOW

from .bot_runner import check_view
from .steady_bot import cards_to_keep, steady

_ROCK_MAX_TOP_RANK = 7  # The rock thinks a hand good only if its top card is no higher.


def caller(view: View, rng: Random) -> Action:
    """Never fold and never raise. Keep every card that counts.

    >>> from badugi_lessons import Deal
    >>> caller(Deal.new(hands=[None, "As 2h 3d 4c"], seed=1).view(1), Random(1))
    Call()
    """
    check_view(view)
    return _draw(view) if view.legal.drawing else view.legal.check_or_call


def maniac(view: View, rng: Random) -> Action:
    """Bet or raise at every turn, as much as the rules allow. Keep every card that counts.

    >>> from badugi_lessons import Deal
    >>> maniac(Deal.new(hands=[None, "Ks Kh Kd Kc"], seed=1).view(1), Random(1))
    RaiseTo(amount=8)
    """
    check_view(view)
    if view.legal.drawing:
        return _draw(view)
    return RaiseTo(view.legal.max_raise_to) if view.legal.max_raise_to else view.legal.check_or_call


def rock(view: View, rng: Random) -> Action:
    """Play few hands, bet only a badugi, never bluff, and give up when the draws miss.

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
    has_badugi = value.size == 4
    is_low = value.ranks[0] <= _ROCK_MAX_TOP_RANK
    if has_badugi and legal.min_raise_to and (is_low or not legal.to_call):
        return RaiseTo(legal.min_raise_to)
    has_good_draw = value.size == 3 and is_low and view.draws_left > 0
    if has_badugi or has_good_draw or not legal.to_call:
        return legal.check_or_call
    return Fold()


def _draw(view: View) -> Draw:
    """Keep the cards that count in Badugi. In any other game, draw as `steady` does."""
    if is_badugi(view.rules):
        kept_cards = BADUGI_LOW.value(view.hand).cards
    else:
        kept_cards = cards_to_keep(view.hand, view.rules.rankings, view.draws_left)
    return Draw(view.hand.without(kept_cards))
