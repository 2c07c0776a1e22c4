"""A player in an equity question: what they hold, and how they draw."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from badugi_lessons._util import BadugiError, whole_number
from badugi_lessons.game.cards import UNKNOWN, Hand, HandLike
from badugi_lessons.game.ranking import BADUGI_LOW

from .counting import ANY_BADUGI, Drawing, Goal, RangeLike
from .lookup_tables import WORST_BADUGI, Ints, counting, padded, sets
from .ranges import Range, hand_or_range


@dataclass(frozen=True, init=False, repr=False)
class Player:
    """A hand, the kept part of one, or a range; and any change from the usual way of drawing.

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
            discard = Drawing.read(held, discard, ()).discard
        if keep is not None:
            keep = whole_number(keep, "The number of cards to keep", 0, 4)
        goal = Goal.read(pat)
        if goal.size < 4:
            raise BadugiError(f"pat= names a badugi, such as 'ten badugi or better', not {goal}.")
        for name, value in {"holding": held, "discard": discard, "keep": keep, "pat": goal}.items():
            object.__setattr__(self, name, value)

    @property
    def cards(self) -> Hand:
        """The cards that are known."""
        held = self.holding
        return Hand(card for card in held if card.rank) if isinstance(held, Hand) else Hand()

    @property
    def is_known(self) -> bool:
        return self.cards == self.holding

    def keeps(self, hands: Ints, first: bool) -> Ints:
        """The cards kept from each hand, with the gaps last."""
        table = sets()
        if first and self.is_known:
            return np.tile(self._first_keep(), (len(hands), 1))
        return table.cards.take(self._trimmed(counting(hands), first), axis=0)

    def _first_keep(self) -> Ints:
        """Of two cards that would do as well, a known hand keeps the one that pictures show."""
        if self.discard is not None:
            return padded(self.cards.without(self.discard))
        chosen = counting(padded(BADUGI_LOW.value(self.cards).cards)[None])
        kept: Ints = sets().cards[self._trimmed(chosen, first=True)[0]]
        return kept

    def _trimmed(self, chosen: Ints, first: bool) -> Ints:
        table = sets()
        if first and self.keep is not None:
            for _ in range(4 - self.keep):
                chosen = np.where(table.size[chosen] > self.keep, table.without_top[chosen], chosen)
        elif self.pat.place < WORST_BADUGI:
            broken = (table.size[chosen] == 4) & (table.place[chosen] > self.pat.place)
            chosen = np.where(broken, table.without_top[chosen], chosen)
        return chosen

    @property
    def manner(self) -> str:
        """How this player's drawing differs from the usual way, if it does."""
        changes = []
        if self.discard is not None:
            changes.append(f"throwing {self.discard.label}" if self.discard else "standing pat")
        if self.keep is not None:
            changes.append(f"keeping {self.keep} at first")
        if self.pat.place < WORST_BADUGI:
            changes.append(f"standing pat only on {self.pat}")
        return ", ".join(changes)

    def __str__(self) -> str:
        held = self.holding.label if isinstance(self.holding, Hand) else str(self.holding)
        return ", ".join(filter(None, [held, self.manner]))

    def __repr__(self) -> str:
        return f"<{self}>"


PlayerLike: TypeAlias = Player | RangeLike
