"""The two halves of a question about a draw: the cards that are kept, and the hand hoped for."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from badugi_lessons._util import BadugiError, pluralise
from badugi_lessons.game.cards import DECK, Hand, HandLike, refuse_repeats
from badugi_lessons.game.ranking import BADUGI_LOW, rank_with_article

from .lookup_tables import (
    RANK_COUNT,
    RANKS_AT,
    SUIT_AND_RANK_BITS,
    SUIT_COUNT,
    WORST_BADUGI_PLACE,
    Bools,
    Ints,
    card_indexes,
    completed_hands,
    places_of_rows,
    rank_bits,
)
from .range_parser import name_at
from .ranges import RangeLike, as_range, read_dead_cards, read_known_cards

ANY_BADUGI = "any badugi"
MAX_DRAWS = 3


class Goal(NamedTuple):
    """A value or better. Unlike a range, a three-card goal is also reached by any badugi."""

    place: int  # The place of the worst value that will do.

    @classmethod
    def read(cls, goal: RangeLike) -> Goal:
        hands = as_range(goal)
        if "worse" in hands.text.lower():
            raise BadugiError("A goal is a value or better, such as 'nine badugi or better'.")
        return cls(max(hands.places))

    @property
    def size(self) -> int:
        """How many cards count in the worst value that will do."""
        return len(RANKS_AT[self.place])

    @property
    def top_rank(self) -> int:
        """The rank of the top card of the worst value that will do."""
        return RANKS_AT[self.place][0]

    def is_reached_by(self, hands: Ints) -> Bools:
        """Return whether each row of four cards or gaps reaches the goal."""
        reached: Bools = places_of_rows(hands) <= self.place
        return reached

    def can_include(self, columns: Sequence[Ints]) -> Bools:
        """Return whether all the cards of each row can be part of the goal together.

        The cards are given as columns: the first card of every row, then the second, and so on.
        """
        bits = np.zeros(1, int)
        no_clash = np.ones(1, bool)
        for column in columns:
            no_clash = no_clash & ((bits & SUIT_AND_RANK_BITS[column]) == 0)
            bits = bits | SUIT_AND_RANK_BITS[column]
        included: Bools = no_clash & _useful_rank_sets(self)[bits >> SUIT_COUNT]
        return included

    def __str__(self) -> str:
        if self.place == WORST_BADUGI_PLACE:
            return "a badugi"
        if self.size < 4 or Goal(self.place + 1).top_rank == self.top_rank:
            return f"{name_at(self.place)} or better"
        return f"{rank_with_article(self.top_rank)} badugi or better"


@cache
def _useful_rank_sets(goal: Goal) -> Bools:
    """Return a table, indexed by `rank_bits`, of the sets of ranks that can be part of a goal."""
    table = np.zeros(1 << RANK_COUNT, bool)
    for ranks in RANKS_AT[1 : goal.place + 1]:
        if len(ranks) == goal.size:
            for size in range(goal.size + 1):
                for subset in combinations(ranks, size):
                    table[rank_bits(subset)] = True
    return table


class Drawing(NamedTuple):
    """A hand before a draw, the part of it that is kept, and other cards known to be gone."""

    hand: Hand
    kept: Hand
    dead: Hand

    @classmethod
    def read(cls, hand: HandLike, discard: HandLike | None, dead: HandLike = ()) -> Drawing:
        """Read and check the cards. With no `discard`, the cards that do not count are thrown."""
        held = read_known_cards(hand, "A hand", min_cards=1)
        dead_cards = read_dead_cards(dead)
        refuse_repeats([*held, *dead_cards])
        thrown = BADUGI_LOW.value(held).dead if discard is None else Hand(discard)
        not_held = thrown.without(held)
        if not_held:
            raise BadugiError(f"{not_held[0]} cannot be discarded: the hand is {held}.")
        return cls(hand=held, kept=held.without(thrown), dead=dead_cards)

    @property
    def discard(self) -> Hand:
        return self.hand.without(self.kept)

    @property
    def cards_needed(self) -> int:
        return 4 - len(self.kept)

    @property
    def unseen(self) -> Hand:
        """The cards that might be drawn."""
        return Hand(DECK).without((*self.hand, *self.dead))

    def check_enough_cards(self, draws: int) -> None:
        """Raise an error if the unseen cards might run out within this many draws."""
        if len(self.unseen) < draws * self.cards_needed:
            raise BadugiError(
                f"With {len(self.dead)} dead cards, the {len(self.unseen)} left may not be enough "
                f"for {pluralise(draws, 'draw')} of {self.cards_needed}. Name fewer dead cards."
            )

    def possible_results(self) -> Ints:
        """Return every hand that the draw can make, with the kept cards first in each row."""
        self.check_enough_cards(draws=1)
        return completed_hands(card_indexes(self.kept), card_indexes(self.unseen))

    def __str__(self) -> str:
        if not self.cards_needed:
            return f"standing pat on {self.kept.label}"
        if not self.kept:
            return f"drawing {self.cards_needed}"
        return f"drawing {self.cards_needed} to {self.kept.label}"
