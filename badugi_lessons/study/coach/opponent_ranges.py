"""What an opponent might be and hold: each style and hand, weighted by how it explains them."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from badugi_lessons.game.cards import UNKNOWN
from badugi_lessons.game.engine import Rules, View, events as ev
from badugi_lessons.study import strategy
from badugi_lessons.study.odds import RANKS_AT
from badugi_lessons.study.strategy import LOWEST, PLACES, SIZE, TOP, Floats, Habits, Scene


class Style(NamedTuple):
    name: str
    share: float  # Of all opponents, before the coach has seen them act.
    changes: dict[str, float]  # Added to the habits of `solid`; the tricks are multiplied.


_NO_TRICKS = {"bluff": 0, "snow": 0, "trap": 0}
_ANY_CARDS = {"later": -9, "hold": 9, "hold_badugi": 9, "stray": 1, **_NO_TRICKS}
_LOOSE = {"later": -0.12, "limp": -1, "hold": 0.03, "stray": 1}
_BOLD = {"later": -0.04, "bluff": 2, "snow": 2, "stray": 1}
STYLES = (
    Style("sound", 0.42, {}),
    Style("loose", 0.14, {"bet": 0.08, "raise_": 0.08, **_LOOSE}),
    Style("tight", 0.1, {"bet": 0.06, "raise_": 0.08, "later": 0.04, **_NO_TRICKS}),
    Style("bold", 0.12, {"bet": -0.1, "raise_": -0.08, **_BOLD}),
    Style("tricky", 0.04, {"bet": -0.05, "bluff": 3, "snow": 6}),
    Style("wary", 0.12, {"suspect": 0.4, "trust": -0.4, "trust_pat": -0.4}),
    Style("caller", 0.04, {"bet": 9, "raise_": 9, **_ANY_CARDS}),
    Style("maniac", 0.02, {"bet": -9, "raise_": -9, **_ANY_CARDS}),
)
SOUND = 0


def styles_from(sound: Floats) -> Floats:
    """From habits as [stage, habit], those of every style as [stage, habit, style]."""
    table = np.repeat(sound[..., None], len(STYLES), axis=-1)
    for number, style in enumerate(STYLES):
        for habit, change in style.changes.items():
            row = table[:, Habits._fields.index(habit), number]
            row[:] = row * change if habit in _NO_TRICKS else row + change
            if habit in ("limp", "suspect", "snow"):
                row[:] = row.clip(0, 1)
    return table


@lru_cache
def styles_for(rules: Rules, players: int) -> Floats:
    return styles_from(np.array(strategy.habits_for(rules, players)))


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
    dealt = strategy.draws()[0]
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
    blocked = strategy.outcomes((), seen(view)) / np.maximum(dealt, 1e-12)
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
        return strategy.after_draw(
            np.array([np.bincount(LOWEST[keeps], row, len(row)) for row in drawing])
        )
    attack, stay = strategy.betting(spot, habits, PLACES, strategy.bet_share(scene, seat))
    if isinstance(event, ev.Raised):
        return belief * (_SLIP + attack)
    return belief * (_SLIP + stay - (1 - _SHY) * attack * strategy.may_raise(scene, seat, spot))
