"""A deal without its secrets: as an onlooker sees it, and as one player could write it down."""

from dataclasses import replace

from badugi_lessons.game.cards import Card, Hand

from . import events as ev
from .actions import Draw, Legal
from .deal import Deal
from .view import View


def onlookers_view(deal: Deal, nearest: int = 0) -> View:
    """Return what someone who has no cards knows, as they stand behind the seat `nearest`.

    >>> str(onlookers_view(Deal.new(seed=1)).hand)
    '?? ?? ?? ??'
    """
    view = deal.view(nearest)
    hands = list(view.hands)
    hands[nearest] = deal.view((nearest + 1) % len(hands)).hands[nearest]
    events = tuple(map(ev.as_others_see, view.events))
    return replace(view, hands=tuple(hands), discards=Hand(), legal=Legal(), events=events)


def as_recorded_by(deal: Deal, seat: int) -> Deal:
    """Return the same deal with no shuffle, and with only the cards that one seat has seen.

    >>> [str(hand) for hand in as_recorded_by(Deal.new(hands=[None, "As 2h 3d 4c"]), 1).hands]
    ['?? ?? ?? ??', 'As 2h 3d 4c']
    """
    hands: dict[int, Hand] = {}
    later: list[Card] = []
    shown: dict[int, Hand] = {}
    draws: list[Draw] = []
    reshuffles: list[int] = []
    for event in deal.view(seat).events:
        match event:
            case ev.Dealt() if event.seat not in hands:
                hands[event.seat] = Hand(event.down + event.up)
            case ev.Dealt():
                later += event.down + event.up
            case ev.Shared():
                later += event.cards
            case ev.Drew():
                later += event.new
                draws.append(Draw(event.discards))
            case ev.Reshuffled():
                reshuffles.append(len(later))
            case ev.Showed():
                shown[event.seat] = deal.hands[event.seat]
    start = Deal.recorded(
        deal.rules, deal.starting_stacks, list(hands.values()), later, shown, reshuffles=reshuffles
    )
    seen_draws = iter(draws)
    return start.after(
        *(next(seen_draws) if isinstance(action, Draw) else action for action in deal.actions)
    )
