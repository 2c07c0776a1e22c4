"""Whether to keep a weak badugi or break it, against one player who stands pat."""

from dataclasses import dataclass
from typing import NamedTuple

from badugi_lessons._util import BadugiError, Drawable, whole_number
from badugi_lessons.game.cards import RANK_NAMES, Hand, HandLike
from badugi_lessons.game.ranking import Value, evaluate

from .counting import dealt
from .equities import equity
from .goals import ANY_BADUGI, MAX_DRAWS
from .percentages import percent
from .players import Player
from .range_parser import name_at

# The opponent's ranges get stronger, from any badugi to a seven or better.
_OPPONENT_RANGES = (
    ANY_BADUGI,
    *(f"{RANK_NAMES[top - 1]} badugi or better" for top in range(12, 6, -1)),
)


class KeepOrBreak(NamedTuple):
    """Your share of the pot if you keep a badugi and if you break it, against one range."""

    against: str
    beaten: float  # The share of the range that beats the badugi you hold.
    keeping: float
    breaking: float
    margin: float  # The margin of error of `breaking`.


@dataclass(frozen=True, repr=False)
class BreakEven(Drawable, drawn_in="course.render.odds"):
    """Keeping a badugi compared with breaking it, and the point at which they win the same."""

    hand: Hand
    draws: int
    ahead: KeepOrBreak  # Against the badugis that do not beat yours.
    behind: KeepOrBreak  # Against those that do.
    choices: tuple[KeepOrBreak, ...]  # Against ever stronger ranges.

    @property
    def margin(self) -> float:
        """The largest margin of error of any of the shares."""
        return max(choice.margin for choice in (self.ahead, self.behind, *self.choices))

    @property
    def point(self) -> float:
        """The chance of being beaten above which breaking wins more than keeping."""
        loss_when_ahead = self.ahead.keeping - self.ahead.breaking
        if loss_when_ahead <= 0:
            return 0.0
        return loss_when_ahead / (loss_when_ahead + self.behind.breaking)

    def __repr__(self) -> str:
        point = percent(self.point, digits=0)
        return f"<Break {self.hand.label} if beaten more than {point} of the time>"


def break_even(hand: HandLike, draws: int = 1) -> BreakEven:
    """Work out how sure you must be that a badugi is beaten, before throwing its top card pays.

    The opponent's badugis are weighted as they are dealt. After breaking, you stand pat only on a
    better badugi than the one you had. Bets still to come are left out.

    >>> break_even("Jc 3d 2h As")
    <Break J♣ 3♦ 2♥ A♠ if beaten more than 88% of the time>
    """
    value = evaluate(hand)
    draws = whole_number(draws, "The number of draws", 1, MAX_DRAWS)
    if value.size < 4:
        raise BadugiError(f"Only a badugi can be broken, and {value.hand.label} is {value}.")
    if value.place == 1:
        raise BadugiError(f"Nothing beats {value}, so never break it. Try a weaker badugi.")
    return BreakEven(
        hand=value.hand,
        draws=draws,
        ahead=_compare(value, f"{value} or worse", draws),
        behind=_compare(value, _better_than(value), draws),
        choices=tuple(_compare(value, against, draws) for against in _OPPONENT_RANGES),
    )


def _better_than(badugi: Value) -> str:
    """Return the range of the badugis that beat this one."""
    return f"{name_at(badugi.place - 1)} or better"


def _compare(badugi: Value, against: str, draws: int) -> KeepOrBreak:
    better = _better_than(badugi)
    keeping = equity([badugi.hand, against], draws=0)
    breaking = equity([Player(badugi.hand, pat=better), against], draws)
    return KeepOrBreak(
        against=against,
        beaten=float(dealt(against, dead=badugi.hand).chance(better)),
        keeping=keeping.shares[0],
        breaking=breaking.shares[0],
        margin=breaking.margin,
    )
