"""What happens in a deal. `deal.events` lists these in order."""

from dataclasses import dataclass
from functools import cache
from typing import Literal, TypeAlias

from badugi_lessons.game.cards import UNKNOWN, Hand
from badugi_lessons.game.ranking import Ranking

# An extra blind counts toward its poster's bet; a dead blind goes straight into the pot.
Post: TypeAlias = Literal[
    "ante", "small blind", "big blind", "extra blind", "dead blind", "bring-in"
]


@dataclass(frozen=True, slots=True)
class Posted:
    seat: int
    amount: int
    kind: Post


@dataclass(frozen=True, slots=True)
class StreetBegan:
    street: int


@dataclass(frozen=True, slots=True)
class Dealt:
    seat: int
    down: Hand
    up: Hand


@dataclass(frozen=True, slots=True)
class Shared:
    """The deck was too short for everyone, so these cards belong to every hand."""

    cards: Hand


@dataclass(frozen=True, slots=True)
class Folded:
    seat: int


@dataclass(frozen=True, slots=True)
class Checked:
    seat: int


@dataclass(frozen=True, slots=True)
class Called:
    seat: int
    amount: int
    all_in: bool


@dataclass(frozen=True, slots=True)
class Raised:
    seat: int
    to: int
    verb: str  # As in Legal.
    all_in: bool


@dataclass(frozen=True, slots=True)
class Drew:
    seat: int
    discards: Hand
    new: Hand


@dataclass(frozen=True, slots=True)
class Reshuffled:
    pass


@dataclass(frozen=True, slots=True)
class Returned:
    """The part of a bet that nobody called."""

    seat: int
    amount: int


@dataclass(frozen=True, slots=True)
class Showed:
    seat: int
    hand: Hand  # With any shared card.


@dataclass(frozen=True, slots=True)
class Mucked:
    """Reached the showdown of a recorded deal, but gave up without showing."""

    seat: int


@dataclass(frozen=True, slots=True)
class Won:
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

FACE_DOWN = tuple(Hand([UNKNOWN] * number) for number in range(8))


def as_others_see(event: Event) -> Event:
    """The event with its private cards face down."""
    if type(event) is Dealt:
        return Dealt(event.seat, FACE_DOWN[len(event.down)], event.up)
    if type(event) is Drew:
        return _drew_unseen(event.seat, len(event.new))
    return event


@cache
def _drew_unseen(seat: int, number: int) -> Drew:
    return Drew(seat, FACE_DOWN[number], FACE_DOWN[number])
