"""A hand from a history, once the engine has replayed it. Cash is kept in cents."""

from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from badugi_lessons._util import BadugiError, Drawable
from badugi_lessons.game.engine import Deal, events as ev

LARGEST_AMOUNT = 10**15


class Unit(NamedTuple):
    """What the amounts of a hand count.

    >>> dollars = Unit(cents=True, currency="USD")
    >>> dollars.read(Decimal("0.29")), dollars.write(1250), Unit().write(1250)
    (29, '12.50 USD', '1,250 chips')
    """

    cents: bool = False  # Whether the file's amounts were multiplied by 100.
    currency: str = ""

    def read(self, amount: Decimal | int) -> int:
        """An amount from a file, as the engine counts it."""
        known = isinstance(amount, int) or amount.is_finite()
        if not known or not -LARGEST_AMOUNT < amount < LARGEST_AMOUNT:
            raise BadugiError(f"An amount has to be a known number below {LARGEST_AMOUNT:,}.")
        if round(amount, 2 * self.cents) != amount:
            smallest = "cents" if self.cents else "chips"
            raise BadugiError(f"{amount!s:.30} is not a whole number of {smallest}.")
        return int(amount * 100 if self.cents else amount)

    def exact(self, amount: int) -> Decimal:
        """An amount from the engine, as a file has it."""
        return Decimal(amount).scaleb(-2 * self.cents)

    def write(self, amount: int, signed: bool = False) -> str:
        number = format(self.exact(amount), "+," if signed and amount else ",")
        return f"{number} {self.currency or ('chip' if self.exact(abs(amount)) == 1 else 'chips')}"


class Place(NamedTuple):
    """Where something is in a learner's files."""

    file: str
    line: int | None = None

    def __str__(self) -> str:
        return self.file if self.line is None else f"{self.file}, line {self.line}"


@dataclass(frozen=True, slots=True, repr=False)
class Record(Drawable, drawn_in="course.render.history"):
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
        if isinstance(event, ev.Won):
            won[event.seat] += event.amount
    return won


def all_in_folds(deal: Deal) -> list[tuple[int, int]]:
    """Each seat that folded with no chips left to bet, and the street. Only a site does that."""
    street, folds = 0, []
    for event in deal.events:
        if isinstance(event, ev.StreetBegan):
            street = event.street
        elif isinstance(event, ev.Folded) and not deal.stacks[event.seat]:
            folds.append((event.seat, street))
    return folds
