"""Where every card is. Each step returns new `Cards` and leaves the old ones alone."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random

from badugi_lessons._util import BadugiError
from badugi_lessons.game.cards import DECK, UNKNOWN, Card, Hand, refuse_repeats

from .actions import IllegalAction
from .events import Dealt, Drew, Event, Reshuffled, Shared
from .frozen import Frozen, put

NO_CARDS = Hand()


def _hand(cards: Iterable[Card]) -> Hand:
    """Cards off one deck cannot repeat, so this skips the checks that typed hands need."""
    return tuple.__new__(Hand, cards)


@dataclass(frozen=True)
class Cards(Frozen):
    stub: tuple[Card, ...]  # The undealt cards, top first.
    hands: tuple[Hand, ...]
    up: tuple[Hand, ...]  # The part of each hand that is face up.
    discards: tuple[Hand, ...]  # Everything each seat has thrown away in this deal.
    seed: str
    muck: tuple[Card, ...] = ()  # Discards and folded hands that a reshuffle would bring back.
    shared: Hand = NO_CARDS
    # In a recorded deal the stub is all unknown, and this names the cards as they come off it.
    script: tuple[Card, ...] | None = None
    due: frozenset[int] = frozenset()  # How much of the script is left at each recorded reshuffle.

    @classmethod
    def shuffled(
        cls, seed: str, hands: Sequence[Hand | None], size: int, top: Sequence[Card]
    ) -> Cards:
        """A shuffled deck that will deal `hands` (None for a random one) and then `top`."""
        fixed = [card for hand in hands if hand for card in hand] + list(top)
        if UNKNOWN in fixed:
            raise BadugiError("A new deal needs real cards, not '??'. None gives a random hand.")
        refuse_repeats(fixed)
        rest = [card for card in DECK if card not in fixed] if fixed else list(DECK)
        if len(rest) < size * sum(hand is None for hand in hands):
            raise BadugiError("The deck names so many cards that too few are left for the hands.")
        Random(seed).shuffle(rest)
        spare = iter(rest)
        first = [hand[n] if hand else next(spare) for n in range(size) for hand in hands]
        empty = (NO_CARDS,) * len(hands)
        return cls((*first, *top, *spare), empty, empty, empty, seed)

    @classmethod
    def recorded(
        cls, hands: Sequence[Hand], later: Sequence[Card], reshuffles: Iterable[int] = ()
    ) -> Cards:
        """A deck known only by the cards that a record says came off it."""
        first = [card for round_ in zip(*hands, strict=True) for card in round_]
        empty = (NO_CARDS,) * len(hands)
        due = frozenset(len(later) - drawn for drawn in reshuffles)
        return cls((UNKNOWN,) * 52, empty, empty, empty, "", script=(*first, *later), due=due)

    def deal(self, seats: Sequence[int], down: int, up: int) -> tuple[Cards, list[Event]]:
        """Deal round the table one card at a time, the face-down ones first."""
        if len(self.stub) < len(seats) * (down + up):
            cards, new = self._take(down + up)
            return cards._replace(shared=_hand(new)), [Shared(_hand(new))]
        cards, new = self._take(len(seats) * (down + up))
        hands, showing = list(self.hands), list(self.up)
        events: list[Event] = []
        for turn, seat in enumerate(seats):
            own = new[turn :: len(seats)]
            hands[seat] = _hand(hands[seat] + own)
            showing[seat] = _hand(showing[seat] + own[down:])
            events.append(Dealt(seat, _hand(own[:down]), _hand(own[down:])))
        return cards._replace(hands=tuple(hands), up=tuple(showing)), events

    def draw(self, seat: int, discards: Hand) -> tuple[Cards, list[Event]]:
        """Replace a seat's discards, never with a card that it has thrown away."""
        if not discards:
            return self, [Drew(seat, NO_CARDS, NO_CARDS)]
        kept = self._without(seat, discards)
        thrown = _hand(self.discards[seat] + discards)
        cards = self._replace(
            hands=put(self.hands, seat, _hand(kept)),
            discards=put(self.discards, seat, thrown),
            muck=self.muck + discards,
        )
        barred = set(thrown) - {UNKNOWN}
        events: list[Event] = []
        spare = len(self.stub) - len(discards)
        short = spare < len(barred) and spare < len(barred.intersection(self.stub))
        if short or len(self.script or ()) in self.due:
            cards = cards._reshuffled()
            events.append(Reshuffled())
        cards, new = cards._take(len(discards), barred)
        events.append(Drew(seat, discards, _hand(new)))
        return cards._replace(hands=put(cards.hands, seat, _hand((*kept, *new)))), events

    def fold(self, seat: int) -> Cards:
        muck = self.muck + self.hands[seat]
        hands, up = put(self.hands, seat, NO_CARDS), put(self.up, seat, NO_CARDS)
        return self._replace(hands=hands, up=up, muck=muck)

    def reveal(self, seat: int, hand: Hand) -> Cards:
        """Turn over a recorded hand, which has to agree with what was known of it."""
        held = self.hands[seat]
        if len(hand) != len(held) or any(c not in hand for c in held if c is not UNKNOWN):
            raise BadugiError(f"A player who held '{held}' cannot show '{hand}'.")
        self._refuse_seen([card for card in hand if card not in held], set(self.discards[seat]))
        return self._replace(hands=put(self.hands, seat, hand))

    def _without(self, seat: int, discards: Hand) -> list[Card]:
        kept = list(self.hands[seat])
        for card in discards:
            if card in kept:
                kept.remove(card)
            elif UNKNOWN in kept:  # A record may first name a card when it is thrown away.
                self._refuse_seen([card], set(self.discards[seat]))
                kept.remove(UNKNOWN)
            else:
                raise IllegalAction(
                    f"You cannot discard {card}: you hold {self.hands[seat]}. "
                    "You may discard any of those, or stand pat."
                )
        return kept

    def _reshuffled(self) -> Cards:
        pool = [*self.stub, *self.muck]
        if self.script is not None:
            return self._replace(stub=(UNKNOWN,) * len(pool), muck=())
        seed = f"{self.seed} again"
        Random(seed).shuffle(pool)
        return self._replace(stub=tuple(pool), muck=(), seed=seed)

    def _take(self, number: int, barred: set[Card] | None = None) -> tuple[Cards, tuple[Card, ...]]:
        """Take cards from the top, passing over the barred ones."""
        new, stub = self.stub[:number], self.stub[number:]
        if self.script is not None:
            new = (*self.script[:number], *new)[:number]
            self._refuse_seen(new, barred or set())
            return self._replace(stub=stub, script=self.script[number:]), new
        if barred and not barred.isdisjoint(new):
            new = tuple(card for card in self.stub if card not in barred)[:number]
            rest = [card for card in self.stub if card not in new]
            Random(f"{self.seed} {len(rest)}").shuffle(rest)  # Or the next player would get them.
            stub = tuple(rest)
        return self._replace(stub=stub), new

    def _refuse_seen(self, new: Sequence[Card], barred: set[Card]) -> None:
        known = [card for card in new if card is not UNKNOWN]
        if known:
            refuse_repeats([*barred.union(self.muck, self.shared, *self.hands), *known])
