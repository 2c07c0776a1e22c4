"""The two strong opponents, `solid` and `expert`.

Each imports its strategy when it first plays, so that importing the bots does not load NumPy.
"""

from collections.abc import Iterable
from random import Random

from badugi_lessons._util import check_argument
from badugi_lessons.game.bots import check_view, steady
from badugi_lessons.game.engine import Action, View, is_badugi


def solid(view: View, rng: Random) -> Action:
    """Weigh the hand against what the others' draws and bets suggest. Bluff and snow a little.

    It knows Badugi and single-draw Badugi, and plays the other games as `steady` does.

    >>> from badugi_lessons import Deal
    >>> solid(Deal.new(hands=[None, "As 2h 3d Kd"], seed=1).view(1), Random(1))
    RaiseTo(amount=8)
    """
    from badugi_lessons.study.strategy import action_chances

    check_view(view)
    if not is_badugi(view.rules):
        return steady(view, rng)
    return _pick_action(action_chances(view), rng)


def expert(view: View, rng: Random) -> Action:
    """Play fixed-limit Badugi by a trained strategy, and any other deal as `solid` does.

    With two players that is the solution, and with more it is the full-table strategy.

    >>> from badugi_lessons import Deal
    >>> expert(Deal.new(hands=[None, "As 2h 3d 4c"], seed=1).view(1), Random(1))
    RaiseTo(amount=8)
    """
    from badugi_lessons.study import full_table, solver

    check_view(view)
    if solver.knows(view):
        return _pick_action(solver.strategy(view).items(), rng)
    if full_table.covers(view):
        return _pick_action(full_table.strategy(view).items(), rng)
    return solid(view, rng)


def _pick_action(chances: Iterable[tuple[Action, float]], rng: Random) -> Action:
    """Pick one of the actions at random, according to their chances."""
    check_argument(hasattr(rng, "choices"), rng, "rng", "a random.Random")
    actions, weights = zip(*chances, strict=True)
    action: Action = rng.choices(actions, weights)[0]
    return action
