"""The opponent to beat."""

from random import Random

from ..engine import Action, View
from ..strategy import choices, is_badugi
from .steady import steady


def solid(view: View, rng: Random) -> Action:
    """Weighs its hand against what the others' draws and bets suggest. Bluffs and snows a little.

    It knows Badugi and single-draw Badugi, and plays the other games as `steady` does.
    """
    if not is_badugi(view.rules):
        return steady(view, rng)
    actions, chances = zip(*choices(view), strict=True)
    action: Action = rng.choices(actions, chances)[0]
    return action
