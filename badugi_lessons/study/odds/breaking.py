"""Whether to keep a weak badugi or break it, against one player who stands pat."""

from dataclasses import dataclass
from typing import NamedTuple

from badugi_lessons._util import BadugiError, Drawable, whole_number
from badugi_lessons.game.cards import RANK_NAMES, Hand, HandLike
from badugi_lessons.game.ranking import evaluate

from .counting import dealt, percent
from .equities import equity
from .players import Player
from .ranges import name_at


class Choice(NamedTuple):
    """Your share of the pot each way, against a range."""

    against: str
    beaten: float  # How much of the range beats the badugi you hold.
    keeping: float
    breaking: float


@dataclass(frozen=True, repr=False)
class BreakEven(Drawable, drawn_in="course.render.odds"):
    hand: Hand
    draws: int
    ahead: Choice  # Against the badugis that do not beat yours.
    behind: Choice  # Against those that do.
    choices: tuple[Choice, ...]  # Against ever stronger ranges.
    margin: float

    @property
    def point(self) -> float:
        """The chance of being beaten above which breaking wins more than keeping."""
        loss = max(0.0, self.ahead.keeping - self.ahead.breaking)
        return loss / (loss + self.behind.breaking) if loss else 0.0

    def __repr__(self) -> str:
        return f"<Break {self.hand.label} if beaten more than {percent(self.point, 0)} of the time>"


def break_even(hand: HandLike, draws: int = 1) -> BreakEven:
    """How sure you must be that a badugi is beaten, before throwing its top card pays.

    The opponent's badugis are weighted as they are dealt. After breaking, you stand pat only on a
    better badugi than the one you had. Bets still to come are left out.

    >>> break_even("Jc 3d 2h As")
    <Break J♣ 3♦ 2♥ A♠ if beaten more than 88% of the time>
    """
    value, draws = evaluate(hand), whole_number(draws, "The number of draws", 1, 3)
    if value.size < 4:
        raise BadugiError(f"Only a badugi can be broken, and {value.hand.label} is {value}.")
    if value.place == 1:
        raise BadugiError(f"Nothing beats {value}, so never break it. Try a weaker badugi.")
    better = f"{name_at(value.place - 1)} or better"
    margins = []

    def choice(against: str) -> Choice:
        kept = equity([value.hand, against], 0)
        broken = equity([Player(value.hand, pat=better), against], draws)
        margins.append(broken.margin)
        beaten = dealt(against, dead=value.hand).chance(better)
        return Choice(against, float(beaten), kept.shares[0], broken.shares[0])

    ahead, behind = choice(f"{value} or worse"), choice(better)
    ranges = [
        "any badugi",
        *(f"{RANK_NAMES[top - 1]} badugi or better" for top in range(12, 6, -1)),
    ]
    choices = tuple(map(choice, ranges))
    return BreakEven(value.hand, draws, ahead, behind, choices, max(margins))
