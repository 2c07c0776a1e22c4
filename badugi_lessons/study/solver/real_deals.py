"""Applies the solution to a real deal: whether it is covered, and what to do with real cards."""

from dataclasses import replace
from functools import lru_cache
from typing import TypeVar

from badugi_lessons._util import BadugiError
from badugi_lessons.game.cards import UNKNOWN, Hand
from badugi_lessons.game.engine import (
    BADUGI,
    Action,
    Call,
    Check,
    Draw,
    Fold,
    RaiseTo,
    Rules,
    View,
    events,
    forced_bets,
)
from badugi_lessons.game.ranking import BADUGI_LOW

from .buckets import BUCKET_OF, MAX_CARDS_DRAWN
from .line_of_play import LineOfPlay
from .lines import Line, line_of

AnyLine = TypeVar("AnyLine", bound=LineOfPlay)

MIN_STACK_BIG_BETS = 12  # This is what a player puts in when every round is capped.

# These rules may differ from the usual ones in a game that the solution covers.
_STAKES = ("small_bet", "big_bet", "small_blind", "big_blind")
_FREE_RULES = ("name", "max_players", "raise_to_multiple", *_STAKES)


def knows(view: View) -> bool:
    """Return whether the solution covers a deal: two players, fixed limit, and no short stack.

    >>> from badugi_lessons import Deal
    >>> knows(Deal.new().view(0)), knows(Deal.new(stacks=[200] * 3).view(0))
    (True, False)
    """
    if not isinstance(view, View) or len(view.stacks) != 2:
        return False
    if min(view.starting_stacks) < MIN_STACK_BIG_BETS * view.rules.big_bet:
        return False
    posts = [event for event in view.events if isinstance(event, events.Posted)]
    return is_usual_game(view.rules) and posts == forced_bets(view.rules, 2)


@lru_cache(maxsize=16)
def is_usual_game(rules: Rules) -> bool:
    """Return whether these are the usual rules, with stakes in the usual proportions."""
    if not rules.big_bet == 2 * rules.small_bet == 2 * rules.big_blind == 4 * rules.small_blind:
        return False
    usual = {name: getattr(BADUGI, name) for name in _FREE_RULES}
    return replace(rules, **usual) == BADUGI


def line_at(view: View) -> Line:
    """Return the line that a deal has followed."""
    return follow(line_of(), view)


def follow(line: AnyLine, view: View) -> AnyLine:
    """Follow a deal from its first line. A draw of four is taken for a draw of three.

    A line has no fold where a check is free, so it stops short at one.
    """
    for event in view.events:
        if isinstance(event, events.Drew):
            line = line.after(min(len(event.new), MAX_CARDS_DRAWN))
        elif isinstance(event, events.Checked):
            line = line.after(0)
        elif isinstance(event, events.Folded):
            if "fold" not in line.choice_names:
                break
            line = line.after(0)
        elif isinstance(event, events.Called):
            line = line.after(1)
        elif isinstance(event, events.Raised):
            line = line.after(len(line.choice_names) - 1)
    return line


def bucket_of(hand: Hand) -> int:
    return int(BUCKET_OF[BADUGI_LOW.value(hand).place])


def draws_of(hand: Hand) -> list[Draw]:
    """Return the draws of none to three cards. Each throws dead cards first, then the highest."""
    value = BADUGI_LOW.value(hand)
    best_first = [*reversed(value.cards), *sorted(value.dead, key=lambda card: card.index)]
    return [Draw(hand.without(best_first[: 4 - cards])) for cards in range(MAX_CARDS_DRAWN + 1)]


def _check_known(view: View) -> None:
    if not knows(view):
        raise BadugiError(
            "The solution needs a view of two-player, fixed-limit Badugi, with the usual blinds "
            f"and cap, and {MIN_STACK_BIG_BETS} big bets or more in each stack. "
            "Ask solver.knows(view) first."
        )


def actions_at(view: View) -> list[Action]:
    """Return the engine's action for each of the choices that a line has at this point."""
    if view.to_act != view.seat:
        raise BadugiError("This seat has nothing to decide. Ask with deal.view(deal.to_act).")
    if UNKNOWN in view.hand:
        raise BadugiError(f"The solution needs the whole hand, but this one is '{view.hand}'.")
    legal = view.legal
    if legal.drawing:
        return list(draws_of(view.hand))
    actions: list[Action] = [Fold(), Call()] if legal.to_call else [Check()]
    if legal.min_raise_to:
        actions.append(RaiseTo(legal.min_raise_to))
    return actions


def strategy(view: View) -> dict[Action, float]:
    """Return how often the solution takes each action, for the seat whose turn it is.

    >>> from badugi_lessons import Deal
    >>> mix = strategy(Deal.new(hands=[None, "7c 4d 2h Kh"]).view(1))
    >>> {action: round(chance, 1) for action, chance in mix.items()}
    {Fold(): 0.0, Call(): 0.0, RaiseTo(amount=8): 1.0}
    """
    _check_known(view)
    return mix_of(line_at(view), view)


def mix_of(line: LineOfPlay, view: View) -> dict[Action, float]:
    """Return how often a view's hand takes each action at the end of its line."""
    actions = actions_at(view)
    mix = line.mix[:, bucket_of(view.hand)].astype(float)
    return dict(zip(actions, (mix / mix.sum()).tolist(), strict=True))


def values(view: View) -> dict[Action, float]:
    """Return the big bets that each action wins from here, with the solution playing both seats.

    Chips that are in the pot already are spent, so a fold is worth 0.

    >>> from badugi_lessons import Deal
    >>> big_bets = values(Deal.new(hands=[None, "As 2h 3d Kd"]).view(1))
    >>> big_bets[Fold()], big_bets[RaiseTo(8)] > 1
    (0.0, True)
    """
    _check_known(view)
    actions = actions_at(view)
    big_bets = line_at(view).values[:, bucket_of(view.hand)]
    rounded = big_bets.round(6) + 0.0  # Adding zero turns -0.0 into 0.0.
    return dict(zip(actions, rounded.tolist(), strict=True))
