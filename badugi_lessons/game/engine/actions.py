"""The actions that a player can take, and which of them are legal at a given moment."""

from dataclasses import dataclass
from typing import TypeAlias

from badugi_lessons._util import BadugiError, join_words, whole_number
from badugi_lessons.game.cards import Hand, HandLike


class IllegalAction(BadugiError):
    """An action that the rules do not allow at this point."""


@dataclass(frozen=True, slots=True)
class Fold:
    """Give up the hand."""


@dataclass(frozen=True, slots=True)
class Check:
    """Stay in without betting, when there is nothing to call."""


@dataclass(frozen=True, slots=True)
class Call:
    """Match the bet, or as much of it as the player's chips allow."""


@dataclass(frozen=True, slots=True)
class RaiseTo:
    """Bet or raise. `amount` is the player's total for this betting round."""

    amount: int

    def __post_init__(self) -> None:
        object.__setattr__(self, "amount", whole_number(self.amount, "A bet or raise", 1))


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Draw:
    """Throw these cards away and get new ones. With no cards, the player stands pat."""

    cards: Hand

    def __init__(self, cards: HandLike = ()) -> None:
        object.__setattr__(self, "cards", Hand(cards))

    def __repr__(self) -> str:
        return f"Draw('{self.cards}')" if self.cards else "Draw()"


Action: TypeAlias = Fold | Check | Call | RaiseTo | Draw
_SIMPLE_ACTIONS: dict[str, Action] = {"fold": Fold(), "check": Check(), "call": Call()}


def action_as_text(action: Action) -> str:
    """Return an action in the form in which it is stored, which `read_action` reads back.

    >>> action_as_text(RaiseTo(8)), action_as_text(Draw("Kd")), action_as_text(Fold())
    ('raise 8', 'draw Kd', 'fold')
    """
    if isinstance(action, Draw):
        return f"draw {action.cards}".strip()
    if isinstance(action, RaiseTo):
        return f"raise {action.amount}"
    return type(action).__name__.lower()


def read_action(text: str) -> Action:
    """Return the action that `action_as_text` wrote."""
    verb, _, argument = text.partition(" ")
    if verb == "draw":
        return Draw(argument)
    if verb == "raise":
        return RaiseTo(int(argument))
    return _SIMPLE_ACTIONS[verb]


@dataclass(frozen=True, slots=True)
class Legal:
    """What the player whose turn it is may do. Once the deal is over, it allows nothing."""

    drawing: bool = False
    to_call: int = 0
    min_raise_to: int | None = None  # Both limits are None when no raise is allowed.
    max_raise_to: int | None = None
    verb: str = "raise to"  # How players say a RaiseTo here: "bet", "raise to" or "complete to".

    @property
    def check_or_call(self) -> Call | Check:
        """The cheapest way to stay in a betting round."""
        return Call() if self.to_call else Check()

    def allows_raise_to(self, amount: int) -> bool:
        """Return whether the player may bet or raise to this total."""
        if self.min_raise_to is None or self.max_raise_to is None:
            return False
        return self.min_raise_to <= amount <= self.max_raise_to

    def __str__(self) -> str:
        if self.drawing:
            return "discard any of your cards, or stand pat"
        choices = ["fold", f"call {self.to_call}"] if self.to_call else ["check"]
        if self.min_raise_to is not None:
            amount = str(self.min_raise_to)
            if self.max_raise_to != self.min_raise_to:
                amount = f"anything from {self.min_raise_to} to {self.max_raise_to}"
            choices.append(f"{self.verb} {amount}")
        return join_words(choices, "or")
