"""What one seat knows."""

from dataclasses import dataclass

from badugi_lessons._util import Drawable
from badugi_lessons.game.cards import Hand

from .actions import Legal
from .events import Drew, Event
from .rules import Rules


@dataclass(frozen=True, slots=True, repr=False)
class View(Drawable, drawn_in="course.render.engine"):
    """A deal from one seat. It holds no path to the stub, the seed or a hidden card."""

    rules: Rules
    seat: int
    hands: tuple[Hand, ...]  # Hidden cards are "??"; a folded hand is empty.
    discards: Hand  # Everything this seat has thrown away.
    up: tuple[Hand, ...]
    shared: Hand
    street: int  # 0 for the first betting round. A draw belongs to the round that follows it.
    drawing: bool  # Whether the players are in the middle of a draw.
    to_act: int | None
    legal: Legal  # Allows nothing unless it is this seat's turn.
    live: tuple[int, ...]  # The seats that have not folded.
    stacks: tuple[int, ...]
    bets: tuple[int, ...]  # In this round.
    pot: int  # Every chip put in so far, `bets` included.
    starting_stacks: tuple[int, ...]
    events: tuple[Event, ...]

    @property
    def hand(self) -> Hand:
        """This seat's own cards."""
        return self.hands[self.seat]

    @property
    def is_over(self) -> bool:
        return self.to_act is None

    @property
    def opponents(self) -> tuple[int, ...]:
        """The other seats that have not folded."""
        return tuple(seat for seat in self.live if seat != self.seat)

    @property
    def drew(self) -> tuple[tuple[int, ...], ...]:
        """For each seat, how many cards it took in each draw so far."""
        counts: list[tuple[int, ...]] = [()] * len(self.stacks)
        for event in self.events:
            if isinstance(event, Drew):
                counts[event.seat] += (len(event.new),)
        return tuple(counts)

    @property
    def draws_left(self) -> int:
        """How many more times this seat may draw, counting a draw it is about to make."""
        later = sum(street.draw for street in self.rules.streets[self.street + 1 :])
        return later + (self.drawing and self.to_act is not None and self.to_act <= self.seat)

    def __repr__(self) -> str:
        street = self.rules.streets[self.street].name.lower()
        return f"<Seat {self.seat} holding '{self.hand}': {street}, pot {self.pot}>"
