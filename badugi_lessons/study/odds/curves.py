"""The same question asked several times over, to be drawn as a chart."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from badugi_lessons._util import BadugiError, Drawable, whole_number
from badugi_lessons.game.cards import Hand, HandLike

from .chances import chance
from .counting import ANY_BADUGI, Drawing, Goal, RangeLike, indexes
from .equities import Equity, equity, random_stream
from .lookup_tables import counting, padded, sets

MOST_LINES = 8
DRAWS_LEFT = (3, 2, 1, 0)


@dataclass(frozen=True, repr=False)
class Curves(Drawable, drawn_in="course.render.odds"):
    """Lines of shares from 0 to 1, each with a value at every step."""

    title: str
    across: str
    up: str
    steps: tuple[int, ...]
    lines: Mapping[str, tuple[float, ...]]
    margin: float = 0.0

    def __repr__(self) -> str:
        return f"<Chart: {self.title}>"


def by_draws(results: Sequence[Equity]) -> Curves:
    """Each player's equity, from one result for each number of draws left."""
    lines = {
        f"{seat + 1}: {player}": tuple(result.shares[seat] for result in results)
        for seat, player in enumerate(results[0].players)
    }
    steps, margin = tuple(r.draws for r in results), max(r.margin for r in results)
    return Curves("Equity by draws left", "Draws left", "Share of the pot", steps, lines, margin)


def chance_by_draws(hands: Iterable[HandLike], goal: RangeLike = ANY_BADUGI) -> Curves:
    """The exact chance that each hand reaches a goal within one, two and three draws.

    >>> [chances] = chance_by_draws(["As 2h 3d Kd"]).lines.values()
    >>> [f"{float(one):.0%}" for one in chances]
    ['21%', '38%', '51%']
    """
    steps = (1, 2, 3)
    lines = {h.label: tuple(float(chance(h, goal, n)) for n in steps) for h in _several(hands)}
    return Curves(f"Making {Goal.read(goal)}", "Number of draws", "Chance", steps, lines)


def lead_by_opponents(hands: Iterable[HandLike], trials: int = 40_000) -> Curves:
    """How often each hand is the best before the draw, against one to five random hands.

    >>> [leads] = lead_by_opponents(["9c 6h 4s Ks"]).lines.values()
    >>> f"{leads[0]:.0%} against five, {leads[-1]:.0%} against one"
    '23% against five, 75% against one'
    """
    steps = (5, 4, 3, 2, 1)
    results = {
        hand.label: [equity([hand, *["any hand"] * n], 0, trials, sample=True) for n in steps]
        for hand in _several(hands)
    }
    lines = {name: tuple(one.shares[0] for one in found) for name, found in results.items()}
    margin = max(one.margin for found in results.values() for one in found)
    title = "Holding the best hand before the draw"
    return Curves(title, "Players still to act", "Chance", steps, lines, margin)


def _several(hands: Iterable[HandLike]) -> list[Hand]:
    if isinstance(hands, str | Hand) or not isinstance(hands, Iterable):
        raise BadugiError("Give a list of hands, as in ['As 2h 3d Kd', 'As 2h Ks Kh'].")
    found = [Hand(hand) for hand in hands]
    whole_number(len(found), "The number of hands in a chart", 1, MOST_LINES)
    return found


def try_draws(hand: HandLike, draws: int, trials: int, seed: int | None) -> list[bool]:
    """Deal one card at a time to a three-card hand: for each trial, whether it made a badugi."""
    drawing = Drawing.read(hand, None, ())
    if drawing.need != 1:
        raise BadugiError(f"Choose a hand with three counting cards, not '{drawing.hand}'.")
    stubs = random_stream(seed).permuted(np.tile(indexes(drawing.unseen), (trials, 1)), axis=1)
    hands, made = np.tile(padded(drawing.kept), (trials, 1)), np.zeros(trials, bool)
    for card in stubs.T[:draws]:
        hands[:, 3] = card
        made |= sets().size[counting(hands)] == 4
    return list(map(bool, made))
