"""What happens in a deal. `deal.events` lists these in order."""

from dataclasses import dataclass
from functools import cache
from typing import Literal, TypeAlias

from badugi_lessons.game.cards import UNKNOWN, Hand
from badugi_lessons.game.ranking import Ranking

# The kinds of forced bet. An extra blind counts toward its poster's bet, but a dead blind goes
# straight into the pot.
Post: TypeAlias = Literal[
    "ante", "small blind", "big blind", "extra blind", "dead blind", "bring-in"
]


@dataclass(frozen=True, slots=True)
class Posted:
    """A seat put in a forced bet."""

    seat: int
    amount: int
    kind: Post


@dataclass(frozen=True, slots=True)
class StreetBegan:
    """A new street began. The first is street 0."""

    street: int


@dataclass(frozen=True, slots=True)
class Dealt:
    """A seat was dealt these cards, face down and face up."""

    seat: int
    down: Hand
    up: Hand


@dataclass(frozen=True, slots=True)
class Shared:
    """The deck was too short for everyone, so these cards belong to every hand."""

    cards: Hand


@dataclass(frozen=True, slots=True)
class Folded:
    """A seat folded."""

    seat: int


@dataclass(frozen=True, slots=True)
class Checked:
    """A seat checked."""

    seat: int


@dataclass(frozen=True, slots=True)
class Called:
    """A seat called, by adding `amount` to its bet."""

    seat: int
    amount: int
    all_in: bool


@dataclass(frozen=True, slots=True)
class Raised:
    """A seat bet or raised. `to` is its total for this betting round."""

    seat: int
    to: int
    verb: str  # "bet", "raise to" or "complete to".
    all_in: bool


@dataclass(frozen=True, slots=True)
class Drew:
    """A seat threw away `discards` and got `new`. Both are empty if it stood pat."""

    seat: int
    discards: Hand
    new: Hand


@dataclass(frozen=True, slots=True)
class Reshuffled:
    """The stub ran short in a draw, so the muck was shuffled into it."""


@dataclass(frozen=True, slots=True)
class Returned:
    """A seat got back the part of its bet that nobody called."""

    seat: int
    amount: int


@dataclass(frozen=True, slots=True)
class Showed:
    """A seat showed its hand at the showdown."""

    seat: int
    hand: Hand  # This includes any shared card.


@dataclass(frozen=True, slots=True)
class Mucked:
    """A seat reached the showdown of a recorded deal, but gave up without showing."""

    seat: int


@dataclass(frozen=True, slots=True)
class Won:
    """A seat won a pot, or a part of one."""

    seat: int
    amount: int
    pot: int  # 0 is the main pot, 1 the first side pot.
    ranking: Ranking | None  # None when nobody contested it.


Event: TypeAlias = (
    Posted
    | StreetBegan
    | Dealt
    | Shared
    | Folded
    | Checked
    | Called
    | Raised
    | Drew
    | Reshuffled
    | Returned
    | Showed
    | Mucked
    | Won
)

# FACE_DOWN[n] is a hand of n unknown cards.
FACE_DOWN = tuple(Hand([UNKNOWN] * size) for size in range(8))


def as_others_see(event: Event) -> Event:
    """Return the event with its private cards face down."""
    if type(event) is Dealt:
        return Dealt(event.seat, FACE_DOWN[len(event.down)], event.up)
    if type(event) is Drew:
        return _face_down_draw(event.seat, len(event.new))
    return event


@cache
def _face_down_draw(seat: int, card_count: int) -> Drew:
    return Drew(seat, FACE_DOWN[card_count], FACE_DOWN[card_count])
