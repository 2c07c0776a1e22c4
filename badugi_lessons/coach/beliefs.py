"""What an opponent might hold: every hand, weighted by how well it explains what they did."""

from dataclasses import dataclass

import numpy as np

from .. import strategy
from ..cards import UNKNOWN
from ..engine import View, events as ev
from ..odds import RANKS_AT
from ..strategy import LOWEST, PLACES, SIZE, TOP, Floats, Habits, Scene, after_draw, draws, outcomes
from .styles import STYLES, styles_for

_SLIP = 0.01  # Anyone does anything this often, so that no action is impossible.
_SHY = 0.15  # How often a hand that is worth a raise only checks or calls.
_BANDS = {
    "badugi, eight or better": (SIZE == 4) & (TOP <= 8),
    "badugi, nine to jack": (SIZE == 4) & (TOP > 8) & (TOP <= 11),
    "badugi, queen or king": (SIZE == 4) & (TOP > 11),
    "three-card, seven or better": (SIZE == 3) & (TOP <= 7),
    "anything worse": (SIZE < 3) | (SIZE == 3) & (TOP > 7),
}


@dataclass(frozen=True)
class Estimate:
    """The coach's estimate of one opponent's hand as it is now."""

    seat: int
    bands: tuple[tuple[str, float], ...]  # Kinds of hand, best first, and the chance of each.
    badugi: float  # The chance of any badugi. For a player who stood pat, the rest is snows.
    typical: tuple[int, ...]  # The counting ranks of the middle hand, highest first.

    @classmethod
    def of(cls, seat: int, belief: Floats) -> "Estimate":
        chances = belief.sum(axis=0)
        bands = tuple((name, float(chances[band].sum())) for name, band in _BANDS.items())
        middle = int(np.searchsorted(np.cumsum(chances), 0.5))
        return cls(seat, bands, float(chances[SIZE == 4].sum()), RANKS_AT[middle])


def seen(view: View) -> list[int]:
    """The cards that this seat knows to be out of the deck."""
    return [card.index for card in (*view.hand, *view.discards) if card is not UNKNOWN]


def beliefs(view: View) -> dict[int, Floats]:
    """For each opponent still in, the chance of every style and hand, as [style, place]."""
    dealt = draws()[0]
    chances = dict.fromkeys(view.opponents, np.outer([style.share for style in STYLES], dealt))
    scene = Scene.seated(view.rules, view.starting_stacks)
    for event in view.events:
        if (
            isinstance(event, ev.Checked | ev.Called | ev.Raised | ev.Drew)
            and event.seat in chances
        ):
            updated = _given(event, scene, chances[event.seat])
            chances[event.seat] = updated / updated.sum()
        scene.see(event)
    # Hands that use this seat's cards are impossible, which makes some values rarer.
    blocked = outcomes((), seen(view)) / np.maximum(dealt, 1e-12)
    return {seat: belief * blocked / (belief * blocked).sum() for seat, belief in chances.items()}


def _given(
    event: ev.Checked | ev.Called | ev.Raised | ev.Drew, scene: Scene, belief: Floats
) -> Floats:
    """Bayes' rule: scale each hand by the chance that its holder would have done this."""
    seat = event.seat
    spot = scene.spot(seat, drawing=isinstance(event, ev.Drew))
    habits = Habits(*styles_for(scene.rules, len(scene.live))[spot.stage][..., None])
    if isinstance(event, ev.Drew):
        kept, snow = strategy.drawing(spot, habits, PLACES)
        keeps = 4 - len(event.new)
        if keeps == 4:
            pat: Floats = snow + (1 - snow) * (SIZE[kept] == 4)
            return belief * (_SLIP / 4 + pat)
        drawing = belief * (_SLIP + (1 - snow) * (SIZE[kept] == keeps))
        return after_draw(np.array([np.bincount(LOWEST[keeps], row, len(row)) for row in drawing]))
    attack, stay = strategy.betting(spot, habits, PLACES, strategy.bet_share(scene, seat))
    if isinstance(event, ev.Raised):
        return belief * (_SLIP + attack)
    return belief * (_SLIP + stay - (1 - _SHY) * attack * strategy.may_raise(scene, seat, spot))
