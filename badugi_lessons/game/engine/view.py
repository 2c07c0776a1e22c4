"""What one seat knows."""

from dataclasses import dataclass

from badugi_lessons._util import Drawable
from badugi_lessons.game.cards import UNKNOWN, Hand

from .actions import Legal
from .events import FACE_DOWN, Drew, Event
from .rules import Rules


@dataclass(frozen=True, slots=True, repr=False)
class View(Drawable, drawn_in="course.render.engine"):
    """A deal as one seat sees it. The stub, the seed and hidden cards cannot be reached from it."""

    rules: Rules
    seat: int
    hands: tuple[Hand, ...]  # Hidden cards are "??", and a folded hand is empty.
    discards: Hand  # Everything this seat has thrown away.
    up: tuple[Hand, ...]  # Each seat's face-up cards.
    shared: Hand  # Cards that belong to every hand, because the stub ran short.
    street: int  # 0 for the first betting round. A draw belongs to the round that follows it.
    drawing: bool  # Whether the players are in the middle of a draw.
    to_act: int | None
    legal: Legal  # It allows nothing unless it is this seat's turn.
    live: tuple[int, ...]  # The seats that have not folded.
    stacks: tuple[int, ...]
    bets: tuple[int, ...]  # What each seat has put in during this round.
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
        later_draws = sum(street.draw for street in self.rules.streets[self.street + 1 :])
        is_yet_to_draw = self.drawing and self.to_act is not None and self.to_act <= self.seat
        return later_draws + 1 if is_yet_to_draw else later_draws

    def __repr__(self) -> str:
        street = self.rules.streets[self.street].name.lower()
        return f"<Seat {self.seat} holding '{self.hand}': {street}, pot {self.pot}>"


def hide_down_cards(hand: Hand, up_cards: Hand) -> Hand:
    """Return a hand as the other players see it."""
    if not up_cards:
        return FACE_DOWN[len(hand)]
    return Hand([card if card in up_cards else UNKNOWN for card in hand])
