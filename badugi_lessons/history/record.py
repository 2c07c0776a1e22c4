"""A hand from a history, once the engine has replayed it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from .._util import Drawable
from ..engine import Deal, Won
from .money import Unit


class Place(NamedTuple):
    """Where something is in a learner's files."""

    file: str
    line: int | None = None

    def __str__(self) -> str:
        return self.file if self.line is None else f"{self.file}, line {self.line}"


@dataclass(frozen=True, slots=True, repr=False)
class Record(Drawable, drawn_in="history"):
    """One hand. Every amount is a whole number: chips or, in a cash game, cents."""

    players: tuple[str, ...]  # By seat, from the left of the button.
    deal: Deal  # At its end. Its payoffs are before the rake.
    collected: tuple[int, ...]  # What each seat was paid from the pot, after the rake.
    owner: int | None  # The seat whose history this is, if the file says.
    unit: Unit
    id: str  # The hand's number in its file, or "".
    event: str  # The table or tournament, or "".
    where: Place
    notes: tuple[str, ...] = ()  # Each point on which the file and our rules differ harmlessly.

    @property
    def rake(self) -> int:
        """The house's fee, taken from the pot."""
        return self.deal.pot - sum(self.collected)

    @property
    def net(self) -> tuple[int, ...]:
        """What each seat really won or lost: its payoff, less its part of the rake."""
        seats = zip(self.deal.payoffs, prizes(self.deal), self.collected, strict=True)
        return tuple(payoff - prize + paid for payoff, prize, paid in seats)

    def __repr__(self) -> str:
        number = f" {self.id}" if self.id else ""
        pot = self.unit.write(self.deal.pot)
        return f"<Hand{number} of {self.deal.rules.name}: {len(self.players)} players, pot {pot}>"


@dataclass(frozen=True, slots=True, repr=False)
class Skipped:
    """A hand, or a whole file, that could not be used."""

    where: Place
    why: str
    id: str = ""

    def __repr__(self) -> str:
        return f"{self.where}{f' (hand {self.id})' if self.id else ''}: {self.why}"


def prizes(deal: Deal) -> list[int]:
    """What each seat takes from the pots by our rules, with no rake."""
    won = [0] * len(deal.stacks)
    for event in deal.events:
        if isinstance(event, Won):
            won[event.seat] += event.amount
    return won
