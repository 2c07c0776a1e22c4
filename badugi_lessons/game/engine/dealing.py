"""Deals, draws and reshuffles. Each step returns a new state, and leaves the old one alone."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random

from badugi_lessons._util import BadugiError
from badugi_lessons.game.cards import DECK, UNKNOWN, Card, Hand, refuse_repeats

from .actions import IllegalAction
from .events import Dealt, Drew, Event, Reshuffled, Shared
from .frozen import Frozen, with_item

NO_CARDS = Hand()


def _unchecked_hand(cards: Iterable[Card]) -> Hand:
    """Make a hand without looking for repeats, since cards from one deck cannot repeat."""
    return tuple.__new__(Hand, cards)


@dataclass(frozen=True)
class CardState(Frozen):
    """Where every card is at one moment of a deal."""

    stub: tuple[Card, ...]  # The undealt cards, top first.
    hands: tuple[Hand, ...]
    up: tuple[Hand, ...]  # The part of each hand that is face up.
    discards: tuple[Hand, ...]  # Everything each seat has thrown away in this deal.
    seed: str
    muck: tuple[Card, ...] = ()  # Discards and folded hands that a reshuffle would bring back.
    shared: Hand = NO_CARDS  # Cards that belong to every hand, because the stub ran short.
    # In a recorded deal the stub is all unknown, and this lists the cards still to come off it.
    recorded_cards: tuple[Card, ...] | None = None
    # The record has a reshuffle whenever this many of `recorded_cards` are left.
    reshuffle_points: frozenset[int] = frozenset()

    @classmethod
    def shuffled(
        cls, seed: str, hands: Sequence[Hand | None], hand_size: int, next_cards: Sequence[Card]
    ) -> CardState:
        """Return a shuffled deck that will deal `hands`, and then `next_cards`.

        A seat whose hand is None gets random cards.
        """
        fixed_cards = [card for hand in hands if hand for card in hand] + list(next_cards)
        if UNKNOWN in fixed_cards:
            raise BadugiError("A new deal needs real cards, not '??'. None gives a random hand.")
        refuse_repeats(fixed_cards)
        free_cards = [card for card in DECK if card not in fixed_cards]
        if len(free_cards) < hand_size * sum(hand is None for hand in hands):
            raise BadugiError("The deck names so many cards that too few are left for the hands.")
        Random(seed).shuffle(free_cards)
        random_cards = iter(free_cards)
        first_cards = [
            hand[position] if hand else next(random_cards)
            for position in range(hand_size)
            for hand in hands
        ]
        stub = (*first_cards, *next_cards, *random_cards)
        empty = (NO_CARDS,) * len(hands)
        return cls(stub, hands=empty, up=empty, discards=empty, seed=seed)

    @classmethod
    def recorded(
        cls, hands: Sequence[Hand], later_cards: Sequence[Card], reshuffles: Iterable[int] = ()
    ) -> CardState:
        """Return a deck that is known only by the cards that a record says came off it."""
        first_cards = [card for one_each in zip(*hands, strict=True) for card in one_each]
        empty = (NO_CARDS,) * len(hands)
        return cls(
            stub=(UNKNOWN,) * len(DECK),
            hands=empty,
            up=empty,
            discards=empty,
            seed="",
            recorded_cards=(*first_cards, *later_cards),
            reshuffle_points=frozenset(len(later_cards) - dealt for dealt in reshuffles),
        )

    def deal(self, seats: Sequence[int], down: int, up: int) -> tuple[CardState, list[Event]]:
        """Deal round the table one card at a time, the face-down ones first.

        If the stub is too short for everyone, the cards are dealt once and shared by all.
        """
        if len(self.stub) < len(seats) * (down + up):
            after, new_cards = self._take(down + up)
            shared = _unchecked_hand(new_cards)
            return after._replace(shared=shared), [Shared(shared)]
        after, new_cards = self._take(len(seats) * (down + up))
        hands = list(self.hands)
        up_cards = list(self.up)
        events: list[Event] = []
        for turn, seat in enumerate(seats):
            dealt = new_cards[turn :: len(seats)]
            hands[seat] = _unchecked_hand(hands[seat] + dealt)
            up_cards[seat] = _unchecked_hand(up_cards[seat] + dealt[down:])
            events.append(Dealt(seat, _unchecked_hand(dealt[:down]), _unchecked_hand(dealt[down:])))
        return after._replace(hands=tuple(hands), up=tuple(up_cards)), events

    def draw(self, seat: int, discards: Hand) -> tuple[CardState, list[Event]]:
        """Replace a seat's discards. It never gets back a card that it has thrown away."""
        if not discards:
            return self, [Drew(seat, NO_CARDS, NO_CARDS)]
        kept_cards = self._hand_without(seat, discards)
        all_discards = _unchecked_hand(self.discards[seat] + discards)
        after = self._replace(
            hands=with_item(self.hands, seat, _unchecked_hand(kept_cards)),
            discards=with_item(self.discards, seat, all_discards),
            muck=self.muck + discards,
        )
        barred = set(all_discards) - {UNKNOWN}
        events: list[Event] = []
        if self._needs_reshuffle(len(discards), barred):
            after = after._reshuffled()
            events.append(Reshuffled())
        after, new_cards = after._take(len(discards), barred)
        events.append(Drew(seat, discards, _unchecked_hand(new_cards)))
        new_hand = _unchecked_hand((*kept_cards, *new_cards))
        return after._replace(hands=with_item(after.hands, seat, new_hand)), events

    def fold(self, seat: int) -> CardState:
        """Move a seat's hand to the muck."""
        return self._replace(
            hands=with_item(self.hands, seat, NO_CARDS),
            up=with_item(self.up, seat, NO_CARDS),
            muck=self.muck + self.hands[seat],
        )

    def reveal(self, seat: int, hand: Hand) -> CardState:
        """Turn over a recorded hand, which has to agree with what was known of it."""
        held = self.hands[seat]
        known_cards = [card for card in held if card is not UNKNOWN]
        if len(hand) != len(held) or any(card not in hand for card in known_cards):
            raise BadugiError(f"A player who held '{held}' cannot show '{hand}'.")
        self._check_unseen([card for card in hand if card not in held], set(self.discards[seat]))
        return self._replace(hands=with_item(self.hands, seat, hand))

    def _hand_without(self, seat: int, discards: Hand) -> list[Card]:
        """Return the cards that a seat keeps, or raise an error if it does not hold a discard."""
        kept_cards = list(self.hands[seat])
        for card in discards:
            if card in kept_cards:
                kept_cards.remove(card)
            elif UNKNOWN in kept_cards:  # A record may first name a card when it is thrown away.
                self._check_unseen([card], set(self.discards[seat]))
                kept_cards.remove(UNKNOWN)
            else:
                raise IllegalAction(
                    f"You cannot discard {card}: you hold {self.hands[seat]}. "
                    "You may discard any of those, or stand pat."
                )
        return kept_cards

    def _needs_reshuffle(self, card_count: int, barred: set[Card]) -> bool:
        """Return whether the record has a reshuffle here, or the stub cannot supply the draw."""
        if len(self.recorded_cards or ()) in self.reshuffle_points:
            return True
        spare_count = len(self.stub) - card_count
        # The first test is only a short cut, which usually saves searching the stub.
        return spare_count < len(barred) and spare_count < len(barred.intersection(self.stub))

    def _reshuffled(self) -> CardState:
        """Shuffle the muck into the stub."""
        stub = [*self.stub, *self.muck]
        if self.recorded_cards is not None:
            return self._replace(stub=(UNKNOWN,) * len(stub), muck=())
        seed = f"{self.seed} again"
        Random(seed).shuffle(stub)
        return self._replace(stub=tuple(stub), muck=(), seed=seed)

    def _take(
        self, card_count: int, barred: set[Card] | None = None
    ) -> tuple[CardState, tuple[Card, ...]]:
        """Take cards from the top of the stub, passing over the barred ones."""
        taken = self.stub[:card_count]
        stub = self.stub[card_count:]
        if self.recorded_cards is not None:
            # If the record has run out, the stub's unknown cards make up the number.
            taken = (*self.recorded_cards[:card_count], *taken)[:card_count]
            self._check_unseen(taken, barred or set())
            return self._replace(stub=stub, recorded_cards=self.recorded_cards[card_count:]), taken
        if barred and not barred.isdisjoint(taken):
            taken = tuple(card for card in self.stub if card not in barred)[:card_count]
            rest = [card for card in self.stub if card not in taken]
            # Without a shuffle, the next player would be sure to get the cards passed over.
            Random(f"{self.seed} {len(rest)}").shuffle(rest)
            stub = tuple(rest)
        return self._replace(stub=stub), taken

    def _check_unseen(self, cards: Sequence[Card], barred: set[Card]) -> None:
        """Raise an error if a record names a card that is barred, or is already somewhere else."""
        known_cards = [card for card in cards if card is not UNKNOWN]
        if known_cards:
            refuse_repeats([*barred.union(self.muck, self.shared, *self.hands), *known_cards])
