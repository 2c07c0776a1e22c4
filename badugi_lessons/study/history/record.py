"""One hand from a history, once the engine has replayed it. Cash is counted in cents."""

from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from badugi_lessons._util import BadugiError, Drawable
from badugi_lessons.game.engine import Deal, events as ev

MAX_AMOUNT = 10**15


class Unit(NamedTuple):
    """What the amounts of a hand are counted in: whole chips, or cents.

    >>> dollars = Unit(cents=True, currency="USD")
    >>> dollars.from_decimal(Decimal("0.29")), dollars.write(1250), Unit().write(1250)
    (29, '12.50 USD', '1,250 chips')
    """

    cents: bool = False  # Whether the file's amounts were multiplied by 100.
    currency: str = ""

    def from_decimal(self, amount: Decimal | int) -> int:
        """Convert an amount in a file to the whole number that the engine counts."""
        is_finite = isinstance(amount, int) or amount.is_finite()
        if not is_finite or not -MAX_AMOUNT < amount < MAX_AMOUNT:
            raise BadugiError(f"An amount has to be a known number below {MAX_AMOUNT:,}.")
        if round(amount, 2 if self.cents else 0) != amount:
            smallest = "cents" if self.cents else "chips"
            raise BadugiError(f"{amount!s:.30} is not a whole number of {smallest}.")
        return int(amount * 100 if self.cents else amount)

    def to_decimal(self, amount: int) -> Decimal:
        """Convert an amount in the engine to the number that a file has."""
        return Decimal(amount).scaleb(-2 if self.cents else 0)

    def write(self, amount: int, signed: bool = False) -> str:
        """Return an amount as text, with its unit. With `signed`, a gain has a plus sign."""
        decimal = self.to_decimal(amount)
        number = f"{decimal:+,}" if signed and amount else f"{decimal:,}"
        if self.currency:
            return f"{number} {self.currency}"
        return f"{number} chip" if abs(decimal) == 1 else f"{number} chips"


class Location(NamedTuple):
    """A file that was loaded and, if it is known, a line in that file."""

    file: str
    line: int | None = None

    def __str__(self) -> str:
        return self.file if self.line is None else f"{self.file}, line {self.line}"


@dataclass(frozen=True, slots=True, repr=False)
class Record(Drawable, drawn_in="course.render.history"):
    """One replayed hand. Every amount is a whole number: chips or, in a cash game, cents."""

    players: tuple[str, ...]  # The names by seat, from the left of the button.
    deal: Deal  # The finished deal. Its payoffs are before the rake.
    collected: tuple[int, ...]  # What each seat was paid from the pot, after the rake.
    owner: int | None  # The seat whose history this is, if the file says.
    unit: Unit
    id: str  # The hand's number in its file, or "".
    event: str  # The name of the table or tournament, or "".
    where: Location
    notes: tuple[str, ...] = ()  # Each point on which the file and our rules differ harmlessly.

    @property
    def rake(self) -> int:
        """The house's fee, taken from the pot."""
        return self.deal.pot - sum(self.collected)

    @property
    def net(self) -> tuple[int, ...]:
        """What each seat really won or lost: its payoff, less its part of the rake."""
        seats = zip(self.deal.payoffs, prizes(self.deal), self.collected, strict=True)
        return tuple(payoff - prize + collected for payoff, prize, collected in seats)

    def __repr__(self) -> str:
        number = f" {self.id}" if self.id else ""
        pot = self.unit.write(self.deal.pot)
        return f"<Hand{number} of {self.deal.rules.name}: {len(self.players)} players, pot {pot}>"


@dataclass(frozen=True, slots=True, repr=False)
class Skipped:
    """A hand, or a whole file, that could not be used."""

    where: Location
    why: str
    id: str = ""

    def __repr__(self) -> str:
        number = f" (hand {self.id})" if self.id else ""
        return f"{self.where}{number}: {self.why}"


def prizes(deal: Deal) -> list[int]:
    """Return what each seat takes from the pots by our rules, with no rake."""
    amounts = [0] * len(deal.stacks)
    for event in deal.events:
        if isinstance(event, ev.Won):
            amounts[event.seat] += event.amount
    return amounts


def all_in_folds(deal: Deal) -> list[tuple[int, int]]:
    """Return the seat and street of each fold by a player who was all-in.

    Our own tables never ask such a player to act, but a poker site folds one who is away.
    """
    street = 0
    folds = []
    for event in deal.events:
        if isinstance(event, ev.StreetBegan):
            street = event.street
        elif isinstance(event, ev.Folded) and deal.stacks[event.seat] == 0:
            folds.append((event.seat, street))
    return folds
