"""What a player can do, and what they may do now."""

from dataclasses import dataclass
from typing import TypeAlias

from badugi_lessons._util import BadugiError, listed, whole_number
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
    """Throw these cards away and get new ones. No cards is standing pat."""

    cards: Hand

    def __init__(self, cards: HandLike = ()) -> None:
        object.__setattr__(self, "cards", Hand(cards))

    def __repr__(self) -> str:
        return f"Draw('{self.cards}')" if self.cards else "Draw()"


Action: TypeAlias = Fold | Check | Call | RaiseTo | Draw
_PLAIN: dict[str, Action] = {"fold": Fold(), "check": Check(), "call": Call()}


def action_as_text(action: Action) -> str:
    """As it is stored."""
    if isinstance(action, Draw):
        return f"draw {action.cards}".strip()
    name = type(action).__name__.lower()
    return f"raise {action.amount}" if isinstance(action, RaiseTo) else name


def read_action(text: str) -> Action:
    verb, _, rest = text.partition(" ")
    return Draw(rest) if verb == "draw" else RaiseTo(int(rest)) if verb == "raise" else _PLAIN[verb]


@dataclass(frozen=True, slots=True)
class Legal:
    """What the player whose turn it is may do. Once the deal is over, nothing."""

    drawing: bool = False
    to_call: int = 0
    min_raise_to: int | None = None
    max_raise_to: int | None = None
    verb: str = "raise to"  # How players say a RaiseTo here: "bet", "raise to" or "complete to".

    @property
    def stay(self) -> Call | Check:
        """The cheapest way to stay in a betting round."""
        return Call() if self.to_call else Check()

    def __str__(self) -> str:
        if self.drawing:
            return "discard any of your cards, or stand pat"
        choices = ["fold", f"call {self.to_call}"] if self.to_call else ["check"]
        if self.min_raise_to is not None:
            least, most = self.min_raise_to, self.max_raise_to
            amount = least if least == most else f"anything from {least} to {most}"
            choices.append(f"{self.verb} {amount}")
        return listed(choices, "or")
