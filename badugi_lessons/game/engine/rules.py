"""The rules of a game, as data."""

from __future__ import annotations

from dataclasses import dataclass, fields, replace
from enum import Enum, auto
from typing import Any

from badugi_lessons._util import (
    BadugiError,
    check_argument,
    is_list,
    join_words,
    true_or_false,
    whole_number,
)
from badugi_lessons.game.cards import DECK
from badugi_lessons.game.ranking import Ranking

MAX_SEATS = 8


class Limit(Enum):
    """How much may be bet."""

    FIXED = "fixed limit"
    POT = "pot limit"
    HALF_POT = "half-pot limit"


class Opener(Enum):
    """Who acts first in a betting round."""

    AFTER_BIG_BLIND = auto()
    FIRST_SEAT = auto()  # The first live seat to the left of the button.
    HIGH_CARD_BRINGS_IN = auto()  # The highest up-card has to post the bring-in.
    LOWEST_BOARD = auto()  # The seat with the best up-cards.


@dataclass(frozen=True)
class Street:
    """One stage of a deal: cards are dealt or drawn, and then there is a betting round."""

    name: str
    opener: Opener
    down: int = 0  # How many cards each player is dealt face down.
    up: int = 0  # How many cards each player is dealt face up.
    draw: bool = False  # Whether the players draw instead.
    big: bool = False  # Whether fixed limit uses the big bet.


@dataclass(frozen=True, repr=False)
class Rules:
    """A game and its stakes. Make your own with `but`."""

    name: str
    streets: tuple[Street, ...]
    rankings: tuple[Ranking, ...]  # Each wins an equal part of a pot; the first takes an odd chip.
    max_players: int
    limit: Limit = Limit.FIXED
    small_bet: int = 4
    big_bet: int = 8
    small_blind: int = 2
    big_blind: int = 4
    ante: int = 0
    bring_in: int = 0
    cap: int | None = 4  # The most bets in a fixed-limit round, or None for no cap.
    cap_heads_up: bool = True  # False lifts the cap in a round that two players begin.
    # PokerStars has this rule: after a short all-in, a raise goes to the next multiple of the bet.
    raise_to_multiple: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.limit, Limit):
            raise BadugiError(
                f"{self.limit!r:.40} is not a limit. Use Limit.FIXED, Limit.POT or Limit.HALF_POT."
            )
        check_argument(isinstance(self.name, str), self.name, "The name", "text")
        self._store_as_tuple("streets", Street, example="BADUGI.streets")
        self._store_as_tuple("rankings", Ranking, example="[BADUGI_LOW]")
        for setting in ("cap_heads_up", "raise_to_multiple"):
            object.__setattr__(self, setting, true_or_false(getattr(self, setting), setting))
        self._check_stakes()
        whole_number(self.max_players, "The most players", 2, self._players_one_deck_allows())

    def _store_as_tuple(self, setting: str, item_type: type, example: str) -> None:
        """Check that a setting is a list of `item_type` that is not empty, and make it a tuple."""
        value = getattr(self, setting)
        items = tuple(value) if is_list(value) else ()
        is_valid = items and all(isinstance(item, item_type) for item in items)
        check_argument(is_valid, value, f"The {setting}", f"a list such as {example}")
        object.__setattr__(self, setting, items)

    def _check_stakes(self) -> None:
        whole_number(self.small_bet, "The small bet", 1)
        whole_number(self.big_bet, "The big bet", self.small_bet)
        whole_number(self.big_blind, "The big blind")
        whole_number(self.small_blind, "The small blind", 0, self.big_blind)
        whole_number(self.ante, "The ante")
        whole_number(self.bring_in, "The bring-in", 0, self.small_bet - 1)
        if self.cap is not None:
            whole_number(self.cap, "The cap", 1)

    def _players_one_deck_allows(self) -> int:
        if self.draws:
            # A player never gets a discard back, so the spare cards must cover all their draws.
            players = (len(DECK) - self.draws * self.hand_size) // self.hand_size
        else:
            players = len(DECK) // (self.hand_size - 1)  # In stud, the last card may be shared.
        return min(MAX_SEATS, players)

    def but(self, **changes: Any) -> Rules:
        """Return the same game with some settings changed. A new small bet scales the stakes.

        >>> from badugi_lessons import BADUGI
        >>> BADUGI.but(small_bet=10)
        <Badugi, fixed limit 10/20>
        """
        settings = [field.name for field in fields(self)]
        for name in changes:
            if name not in settings:
                raise BadugiError(
                    f"There is no setting '{name}'. There are {join_words(settings)}."
                )
        if "small_bet" in changes:
            small_bet = whole_number(changes["small_bet"], "The small bet", 1)
            for stake in ("big_bet", "small_blind", "big_blind", "ante", "bring_in"):
                changes.setdefault(stake, getattr(self, stake) * small_bet // self.small_bet)
        return replace(self, **changes)

    @property
    def draws(self) -> int:
        """How many draws a deal has."""
        return sum(street.draw for street in self.streets)

    @property
    def hand_size(self) -> int:
        """How many cards a player holds at the showdown."""
        return sum(street.down + street.up for street in self.streets)

    def bet_size(self, street: int) -> int:
        """Return the fixed-limit bet on a street, or the smallest bet at the other limits."""
        if self.limit is not Limit.FIXED:
            return self.big_blind or self.small_bet
        return self.big_bet if self.streets[street].big else self.small_bet

    def __str__(self) -> str:
        if self.limit is Limit.FIXED:
            return f"{self.name}, fixed limit {self.small_bet}/{self.big_bet}"
        blinds = f", blinds {self.small_blind}/{self.big_blind}" if self.big_blind else ""
        return f"{self.name}, {self.limit.value}{blinds}"

    def __repr__(self) -> str:
        return f"<{self}>"
