"""The rules of a game, as data."""

from __future__ import annotations

from dataclasses import dataclass, fields, replace
from enum import Enum, auto
from typing import Any

from badugi_lessons._util import BadugiError, flag, is_list, listed, must_be, whole_number
from badugi_lessons.game.ranking import Ranking


class Limit(Enum):
    """How much may be bet."""

    FIXED = "fixed limit"
    POT = "pot limit"
    HALF_POT = "half-pot limit"


class Opener(Enum):
    """Who acts first in a betting round."""

    AFTER_BIG_BLIND = auto()
    FIRST_SEAT = auto()
    HIGH_CARD_BRINGS_IN = auto()
    LOWEST_BOARD = auto()


@dataclass(frozen=True)
class Street:
    """Cards are dealt or drawn, then there is a betting round."""

    name: str
    opener: Opener
    down: int = 0
    up: int = 0
    draw: bool = False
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
    cap: int | None = 4  # Bets in a fixed-limit round; None for no cap.
    cap_heads_up: bool = True  # False lifts the cap in a round that two players begin.
    raise_to_multiple: bool = False  # PokerStars: a raise goes to the next multiple of the bet.

    def __post_init__(self) -> None:
        if not isinstance(self.limit, Limit):
            raise BadugiError(
                f"{self.limit!r:.40} is not a limit. Use Limit.FIXED, Limit.POT or Limit.HALF_POT."
            )
        must_be(isinstance(self.name, str), self.name, "The name", "text")
        for name, kind, like in (
            ("streets", Street, "BADUGI.streets"),
            ("rankings", Ranking, "[BADUGI_LOW]"),
        ):
            given = getattr(self, name)
            items = tuple(given) if is_list(given) else ()
            right = items and all(isinstance(item, kind) for item in items)
            must_be(right, given, f"The {name}", f"a list such as {like}")
            object.__setattr__(self, name, items)
        for name in ("cap_heads_up", "raise_to_multiple"):
            object.__setattr__(self, name, flag(getattr(self, name), name))
        whole_number(self.small_bet, "The small bet", 1)
        whole_number(self.big_bet, "The big bet", self.small_bet)
        whole_number(self.big_blind, "The big blind")
        whole_number(self.small_blind, "The small blind", 0, self.big_blind)
        whole_number(self.ante, "The ante")
        whole_number(self.bring_in, "The bring-in", 0, self.small_bet - 1)
        if self.cap is not None:
            whole_number(self.cap, "The cap", 1)
        # A drawer never gets a discard back, so the spare cards must cover every draw.
        spare = self.draws * self.hand_size if self.draws else 0
        held = self.hand_size if self.draws else self.hand_size - 1  # The last may be shared.
        whole_number(self.max_players, "The most players", 2, min(8, (52 - spare) // held))

    def but(self, **changes: Any) -> Rules:
        """The same game with some settings changed. A new small bet scales the other stakes.

        >>> from badugi_lessons import BADUGI
        >>> BADUGI.but(small_bet=10)
        <Badugi, fixed limit 10/20>
        """
        known = [field.name for field in fields(self)]
        for name in changes:
            if name not in known:
                raise BadugiError(f"There is no setting '{name}'. There are {listed(known)}.")
        if "small_bet" in changes:
            bet = whole_number(changes["small_bet"], "The small bet", 1)
            for stake in ("big_bet", "small_blind", "big_blind", "ante", "bring_in"):
                changes.setdefault(stake, getattr(self, stake) * bet // self.small_bet)
        return replace(self, **changes)

    @property
    def draws(self) -> int:
        return sum(street.draw for street in self.streets)

    @property
    def hand_size(self) -> int:
        """How many cards a player holds at the showdown."""
        return sum(street.down + street.up for street in self.streets)

    def bet_size(self, street: int) -> int:
        """The fixed-limit bet on a street, or the least bet at the other limits."""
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
