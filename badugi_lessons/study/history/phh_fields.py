"""The fields of one PHH hand, checked for their type and with amounts in the hand's unit."""

import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Any, TypeVar

from badugi_lessons._util import BadugiError

from .record import Unit

T = TypeVar("T")

_TYPE_NAMES = {
    str: "text",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "a table",
}
_AMOUNT_FIELDS = (
    "antes",
    "blinds_or_straddles",
    "bring_in",
    "small_bet",
    "big_bet",
    "starting_stacks",
    "finishing_stacks",
    "winnings",
)
# A bet such as "cbr 2.5", but not a float's error such as "cbr 2.9999999" or "cbr 3.0000001".
_FRACTIONAL_BET = re.compile(r"cbr\s+[\d,]+\.(?!9{6})0{0,5}[1-9]")
_MAX_WHOLE_DIGITS = 15  # `Unit` refuses a longer amount, and `round` could fail on it.


class Fields:
    """The fields of a PHH hand. Each is checked when it is asked for."""

    def __init__(self, values: Mapping[str, Any], unit: Unit) -> None:
        self.values = values
        self.unit = unit

    def __contains__(self, name: str) -> bool:
        return name in self.values

    def get(self, name: str, expected_type: type[T], default: T | None = None) -> T:
        """Return a field of the expected type. With no default, the field has to be there."""
        value = self.values.get(name, default)
        if value is None:
            raise BadugiError(f"The field '{name}' is missing.")
        if type(value) is not expected_type:
            type_name = _TYPE_NAMES[expected_type]
            raise BadugiError(f"The field '{name}' must be {type_name}, not {value!r:.40}.")
        return value

    def amount(self, name: str) -> int:
        """Return a field that holds one amount."""
        if name not in self.values:
            raise BadugiError(f"The field '{name}' is missing.")
        return self.to_amount(self.values[name], name)

    def to_amount(self, value: object, name: str) -> int:
        """Convert a value from the field called `name` to an amount as the engine counts it."""
        if not isinstance(value, int | Decimal) or isinstance(value, bool):
            raise BadugiError(f"The field '{name}' holds {value!r:.40}, which is not a number.")
        return self.unit.from_decimal(round_decimal(value))

    def per_seat(self, name: str, players: int) -> list[Any]:
        """Return a field that lists one value for each seat."""
        values = self.get(name, list)
        if len(values) != players:
            raise BadugiError(f"The field '{name}' lists {len(values)} for {players} players.")
        return values

    def amounts(self, name: str, players: int) -> list[int]:
        """Return a field that lists one amount for each seat."""
        return [self.to_amount(value, name) for value in self.per_seat(name, players)]

    def exact_amounts(self, name: str, players: int) -> list[Decimal]:
        """Return one amount for each seat, keeping any part of a cent.

        A program that splits a pot exactly leaves such amounts in the players' stacks.
        """
        amounts = []
        for value in self.per_seat(name, players):
            to_nearest_cent = round_decimal(value, digits=2)
            whole_amount = self.to_amount(to_nearest_cent, name)
            part_of_a_cent = round_decimal(value - to_nearest_cent) * Decimal(100)
            amounts.append(whole_amount + part_of_a_cent)
        return amounts


def round_decimal(value: Any, digits: int = 6) -> Any:
    """Round away the error that a program's floats have added to an amount.

    Anything but a decimal of a usable size is returned as it is.

    >>> round_decimal(Decimal("0.30000000000000004"))
    Decimal('0.3')
    """
    if isinstance(value, Decimal) and value.is_finite() and value.adjusted() < _MAX_WHOLE_DIGITS:
        return round(value, digits).normalize()
    return value


def choose_unit(values: Mapping[str, Any]) -> Unit:
    """Return a hand's unit: cents if it names a currency or has a fraction, and else chips."""
    currency = f"{values.get('currency', values.get('currency_symbol', ''))!s:.10}"
    in_cents = (
        currency != ""
        or values.get("_cents") is True
        or any(_has_fraction(values.get(name)) for name in _AMOUNT_FIELDS)
        or _FRACTIONAL_BET.search(str(values.get("actions"))) is not None
    )
    return Unit(cents=in_cents, currency=currency)


def _has_fraction(field: object) -> bool:
    """Return whether a field's amount, or any in its list of amounts, is not a whole number."""
    values = field if isinstance(field, list) else [field]
    decimals = [round_decimal(value) for value in values if isinstance(value, Decimal)]
    return any(amount.is_finite() and amount != amount.to_integral() for amount in decimals)
