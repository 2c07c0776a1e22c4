"""A player in an equity question: what they hold, and how they draw."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from badugi_lessons._util import BadugiError, whole_number
from badugi_lessons.game.cards import UNKNOWN, Hand, HandLike
from badugi_lessons.game.ranking import BADUGI_LOW

from .goals import ANY_BADUGI, Drawing, Goal
from .lookup_tables import WORST_BADUGI_PLACE, Ints, card_sets, counting_sets, padded_row
from .ranges import Range, RangeLike, hand_or_range


@dataclass(frozen=True, init=False, repr=False)
class Player:
    """A player who holds a hand, the kept part of one, or a range, and has a way of drawing.

    The usual way is to keep the counting cards, draw the rest, and stand pat on any badugi.
    `discard` names the cards to throw at the first draw, and `keep` says how many of the lowest
    counting cards to keep at it. `pat` is the worst badugi to stand on: a worse one is broken.
    When a drawn card would count just as well as one already held, the one whose suit comes first
    in the order c, d, h, s is kept.

    >>> Player("Kc 3d 2h As", pat="nine badugi or better")
    <K♣ 3♦ 2♥ A♠, standing pat only on a nine badugi or better>
    """

    holding: Hand | Range
    discard: Hand | None
    keep: int | None
    pat: Goal

    def __init__(
        self,
        holding: RangeLike,
        *,
        discard: HandLike | None = None,
        keep: int | None = None,
        pat: RangeLike = ANY_BADUGI,
    ) -> None:
        held = hand_or_range(holding)
        if isinstance(held, Hand) and not 1 <= len(held) <= 4:
            raise BadugiError(
                f"A player has one to four cards, but '{held}' is {len(held)}. "
                "For unknown cards, write 'any hand'."
            )
        if discard is not None:
            if isinstance(held, Range) or UNKNOWN in held or keep is not None:
                raise BadugiError("discard= needs known cards. Otherwise use keep= on its own.")
            discard = Drawing.read(held, discard).discard
        if keep is not None:
            keep = whole_number(keep, "The number of cards to keep", 0, 4)
        goal = Goal.read(pat)
        if goal.size < 4:
            raise BadugiError(f"pat= names a badugi, such as 'ten badugi or better', not {goal}.")
        object.__setattr__(self, "holding", held)
        object.__setattr__(self, "discard", discard)
        object.__setattr__(self, "keep", keep)
        object.__setattr__(self, "pat", goal)

    @property
    def cards(self) -> Hand:
        """The cards that are known."""
        if isinstance(self.holding, Range):
            return Hand()
        return Hand(card for card in self.holding if card.rank)

    @property
    def is_known(self) -> bool:
        """Whether the player holds particular cards, none of them unknown."""
        return self.cards == self.holding

    def kept_cards(self, hands: Ints, *, first_draw: bool) -> Ints:
        """Return the cards that the player keeps from each row of `hands`, with the gaps last."""
        if first_draw and self.is_known:
            return np.tile(self._kept_from_known_hand(), (len(hands), 1))
        kept_sets = self._throw_top_cards(counting_sets(hands), first_draw=first_draw)
        return card_sets().cards.take(kept_sets, axis=0)

    def _kept_from_known_hand(self) -> Ints:
        """Return the cards that are kept at the first draw.

        Of two cards that would count equally well, it keeps the one that pictures show as counting.
        """
        if self.discard is not None:
            return padded_row(self.cards.without(self.discard))
        counting_cards = padded_row(BADUGI_LOW.value(self.cards).cards)
        [kept_set] = self._throw_top_cards(counting_sets(counting_cards[None]), first_draw=True)
        kept: Ints = card_sets().cards[kept_set]
        return kept

    def _throw_top_cards(self, sets: Ints, *, first_draw: bool) -> Ints:
        """Return what is left of each set of counting cards, once `keep` or `pat` is applied."""
        table = card_sets()
        if first_draw and self.keep is not None:
            for _ in range(4 - self.keep):
                sets = np.where(table.size[sets] > self.keep, table.without_top[sets], sets)
        elif self.pat.place < WORST_BADUGI_PLACE:
            too_weak = (table.size[sets] == 4) & (table.place[sets] > self.pat.place)
            sets = np.where(too_weak, table.without_top[sets], sets)
        return sets

    @property
    def drawing_style(self) -> str:
        """How this player's drawing differs from the usual way, in words. It may be empty."""
        changes = []
        if self.discard is not None:
            changes.append(f"throwing {self.discard.label}" if self.discard else "standing pat")
        if self.keep is not None:
            changes.append(f"keeping {self.keep} at first")
        if self.pat.place < WORST_BADUGI_PLACE:
            changes.append(f"standing pat only on {self.pat}")
        return ", ".join(changes)

    def __str__(self) -> str:
        held = self.holding.label if isinstance(self.holding, Hand) else str(self.holding)
        return f"{held}, {self.drawing_style}" if self.drawing_style else held

    def __repr__(self) -> str:
        return f"<{self}>"


PlayerLike: TypeAlias = Player | RangeLike
