"""Sorts decisions into the themes of the puzzles, so that a costly kind can be practised."""

from badugi_lessons.game.engine import Action, Draw, events as ev
from badugi_lessons.game.ranking import BADUGI_LOW

from .advice import Advice


def theme_of(advice: Advice, taken: Action) -> str:
    """Return the name of the theme whose puzzles and lesson are about such a decision.

    >>> from badugi_lessons import Deal, Fold, coach
    >>> deal = Deal.new(hands=[None, "As 2h 3d 4c"], seed=1)
    >>> theme_of(coach.advise(deal.view(1)), Fold())
    'opening'
    """
    view = advice.view
    if view.drawing:
        if BADUGI_LOW.value(view.hand).size == 4:
            return "breaking"
        return "snowing" if Draw() in (taken, advice.action) else "how-many-to-draw"
    if view.street == 0:
        is_raised = any(isinstance(event, ev.Raised) for event in view.events)
        return "defending" if is_raised else "opening"
    if len(view.live) > 2:
        return "three-way-pots"
    if not view.legal.to_call:
        return "value-betting"
    return "defending" if view.street == 1 and view.draws_left else "calling-down"
