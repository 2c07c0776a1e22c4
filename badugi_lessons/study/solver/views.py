"""The solution for a real deal: which deals it covers, and its choices as actions with cards."""

from dataclasses import replace
from functools import lru_cache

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
    events as ev,
    forced_bets,
)
from badugi_lessons.game.ranking import BADUGI_LOW

from .buckets import BUCKET_OF, MOST_DRAWN
from .lines import Line, line_of

DEEPEST = 12  # The big bets that a player puts in when every round is capped.


def knows(view: View) -> bool:
    """Whether the solution covers a deal: two players, fixed limit, and nobody short of chips.

    >>> from badugi_lessons import Deal
    >>> knows(Deal.new().view(0)), knows(Deal.new(stacks=[200] * 3).view(0))
    (True, False)
    """
    if not isinstance(view, View) or len(view.stacks) != 2:
        return False
    posts = [event for event in view.events if isinstance(event, ev.Posted)]
    deep = min(view.starting_stacks) >= DEEPEST * view.rules.big_bet
    return deep and _is_solved(view.rules) and posts == forced_bets(view.rules, 2)


@lru_cache(maxsize=16)
def _is_solved(rules: Rules) -> bool:
    """The stakes may be any size, so long as they are in the usual proportions."""
    stakes = "small_bet", "big_bet", "small_blind", "big_blind"
    usual = {
        name: getattr(BADUGI, name)
        for name in ("name", "max_players", "raise_to_multiple", *stakes)
    }
    sizes = rules.big_bet, 2 * rules.small_bet, 2 * rules.big_blind, 4 * rules.small_blind
    return len(set(sizes)) == 1 and replace(rules, **usual) == BADUGI


def line_at(view: View) -> Line:
    """The line that a deal has followed. A draw of four is taken for a draw of three."""
    line = line_of()
    for event in view.events:
        if isinstance(event, ev.Drew):
            line = line.after(min(len(event.new), MOST_DRAWN))
        elif isinstance(event, ev.Raised):
            line = line.after(len(line.names) - 1)
        elif isinstance(event, ev.Called | ev.Checked):
            line = line.after(isinstance(event, ev.Called) + 0)
    return line


def bucket_of(hand: Hand) -> int:
    return int(BUCKET_OF[BADUGI_LOW.value(hand).place])


def draws_of(hand: Hand) -> list[Draw]:
    """The draws of none to three cards. Each throws dead cards first, then the highest."""
    value = BADUGI_LOW.value(hand)
    order = [*value.cards[::-1], *sorted(value.dead, key=lambda card: card.index)]
    return [Draw(hand.without(order[: 4 - number])) for number in range(MOST_DRAWN + 1)]


def actions_at(view: View) -> list[Action]:
    """The action for each of the line's choices."""
    if not knows(view):
        raise BadugiError(
            "The solution needs a view of two-player, fixed-limit Badugi, with the usual blinds "
            f"and cap, and {DEEPEST} big bets or more in each stack. Ask solver.knows(view) first."
        )
    if view.to_act != view.seat:
        raise BadugiError("This seat has nothing to decide. Ask with deal.view(deal.to_act).")
    if UNKNOWN in view.hand:
        raise BadugiError(f"The solution needs the whole hand, but this one is '{view.hand}'.")
    legal = view.legal
    if legal.drawing:
        return [*draws_of(view.hand)]
    staying: list[Action] = [Fold(), Call()] if legal.to_call else [Check()]
    return [*staying, RaiseTo(legal.min_raise_to)] if legal.min_raise_to else staying


def strategy(view: View) -> dict[Action, float]:
    """How often the solution takes each action, for the seat whose turn it is.

    >>> from badugi_lessons import Deal
    >>> mix = strategy(Deal.new(hands=[None, "7c 4d 2h Kh"]).view(1))
    >>> {action: round(often, 1) for action, often in mix.items()}
    {Fold(): 0.0, Call(): 0.0, RaiseTo(amount=8): 1.0}
    """
    actions = actions_at(view)
    mix = line_at(view).mix[:, bucket_of(view.hand)]
    return dict(zip(actions, (mix / mix.sum()).tolist(), strict=True))


def values(view: View) -> dict[Action, float]:
    """The big bets that each action wins from here on, with the solution playing both seats.

    Chips that are in the pot already are spent, so a fold is worth 0.

    >>> from badugi_lessons import Deal
    >>> worth = values(Deal.new(hands=[None, "As 2h 3d Kd"]).view(1))
    >>> worth[Fold()], worth[RaiseTo(8)] > 1
    (0.0, True)
    """
    actions = actions_at(view)
    worth = line_at(view).values[:, bucket_of(view.hand)].round(6) + 0.0
    return dict(zip(actions, worth.tolist(), strict=True))
