"""The figures for line charts, each found by asking the same question several times over."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from badugi_lessons._util import BadugiError, Drawable, whole_number
from badugi_lessons.game.cards import Hand, HandLike

from .draw_chances import chance
from .equities import Equity, equity
from .goals import ANY_BADUGI, Goal
from .ranges import ANY_HAND, RangeLike

MAX_LINES = 8
DRAWS_LEFT = (3, 2, 1, 0)


@dataclass(frozen=True, repr=False)
class Curves(Drawable, drawn_in="course.render.odds"):
    """A line chart of shares from 0 to 1. Each named line has a share at every step."""

    title: str
    x_label: str
    y_label: str
    steps: tuple[int, ...]
    lines: Mapping[str, tuple[float, ...]]
    margin: float = 0.0

    def __repr__(self) -> str:
        return f"<Chart: {self.title}>"


def equity_by_draws(results: Sequence[Equity]) -> Curves:
    """Chart each player's equity, given one result for each number of draws left."""
    lines = {
        f"{seat + 1}: {player}": tuple(result.shares[seat] for result in results)
        for seat, player in enumerate(results[0].players)
    }
    return Curves(
        title="Equity by draws left",
        x_label="Draws left",
        y_label="Share of the pot",
        steps=tuple(result.draws for result in results),
        lines=lines,
        margin=max(result.margin for result in results),
    )


def chance_by_draws(hands: Iterable[HandLike], goal: RangeLike = ANY_BADUGI) -> Curves:
    """Chart the exact chance that each hand reaches a goal within one, two and three draws.

    >>> [chances] = chance_by_draws(["As 2h 3d Kd"]).lines.values()
    >>> [f"{share:.0%}" for share in chances]
    ['21%', '38%', '51%']
    """
    draw_counts = (1, 2, 3)
    lines = {
        hand.label: tuple(float(chance(hand, goal, draws)) for draws in draw_counts)
        for hand in _read_hands(hands)
    }
    return Curves(
        title=f"Making {Goal.read(goal)}",
        x_label="Number of draws",
        y_label="Chance",
        steps=draw_counts,
        lines=lines,
    )


def lead_by_opponents(hands: Iterable[HandLike], trials: int = 40_000) -> Curves:
    """Chart how often each hand is the best before the draw, against one to five random hands.

    >>> [leads] = lead_by_opponents(["9c 6h 4s Ks"]).lines.values()
    >>> f"{leads[0]:.0%} against five, {leads[-1]:.0%} against one"
    '23% against five, 75% against one'
    """
    opponent_counts = (5, 4, 3, 2, 1)
    lines = {}
    margins = []
    for hand in _read_hands(hands):
        results = [
            equity([hand, *[ANY_HAND] * opponents], draws=0, trials=trials, sample=True)
            for opponents in opponent_counts
        ]
        lines[hand.label] = tuple(result.shares[0] for result in results)
        margins += [result.margin for result in results]
    return Curves(
        title="Holding the best hand before the draw",
        x_label="Players still to act",
        y_label="Chance",
        steps=opponent_counts,
        lines=lines,
        margin=max(margins),
    )


def _read_hands(hands: Iterable[HandLike]) -> list[Hand]:
    if isinstance(hands, str | Hand) or not isinstance(hands, Iterable):
        raise BadugiError("Give a list of hands, as in ['As 2h 3d Kd', 'As 2h Ks Kh'].")
    hand_list = [Hand(hand) for hand in hands]
    whole_number(len(hand_list), "The number of hands in a chart", 1, MAX_LINES)
    return hand_list
