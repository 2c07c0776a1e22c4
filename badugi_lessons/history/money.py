"""The engine counts in whole numbers, so cash is kept in cents and never rounded."""

from decimal import Decimal
from typing import NamedTuple

from .._util import BadugiError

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
