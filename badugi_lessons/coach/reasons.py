"""The coach's numbers, in a learner's words."""

from collections.abc import Sequence
from math import comb
from typing import NamedTuple

from .. import odds
from .._util import NUMBERS, count, listed, sentence
from ..cards import DECK, Hand, clash
from ..engine import Action, Call, Check, Draw, Fold, RaiseTo, View, events as ev
from ..ranking import BADUGI_LOW, rank_name, with_article
from ..strategy import outcomes, place_of
from .beliefs import Estimate, seen
from .weighing import Weighed


class Reasons(NamedTuple):
    point: str  # What decides it.
    yours: str
    theirs: str
    price: str  # Empty when there is nothing to call.
    trials: str


class Hopes(NamedTuple):
    """What drawing to some cards may bring."""

    kept: Hand
    outs: Hand  # The unseen cards that add a counting card and improve the hand.
    unseen: int
    improve: float  # The chance of a better hand after the next draw.
    by_the_end: float  # With three cards kept, the chance of an out in the draws that are left.

    @classmethod
    def of(cls, view: View, draw: Draw) -> "Hopes":
        kept, gone, now = view.hand.without(draw.cards), seen(view), place_of(view.hand)
        unseen = [card for card in DECK if card.index not in gone]
        fitting = [card for card in unseen if not any(clash(card, own) for own in kept)]
        outs = Hand(card for card in fitting if len(kept) < 3 or place_of((*kept, card)) < now)
        improve = float(outcomes([card.index for card in kept], gone)[:now].sum())
        misses = comb(len(unseen) - len(outs), view.draws_left) / comb(len(unseen), view.draws_left)
        return cls(kept, outs, len(unseen), improve, 1 - misses)


def percent(share: float) -> str:
    """An estimate is never shown as a certainty.

    >>> percent(0.214), percent(0.999)
    ('21%', 'over 99%')
    """
    return odds.percent(min(max(share, 0.001), 0.999), digits=0)


def big_bets(amount: float) -> str:
    return f"{amount:.2f} big bets" if abs(amount) < 0.995 else f"{amount:.1f} big bets"


def in_words(action: Action, view: View) -> str:
    """An action as an instruction, such as "call 8"."""
    match action:
        case Call():
            return f"call {view.legal.to_call:,}"
        case RaiseTo(amount=amount):
            return f"{view.legal.verb} {amount:,}"
        case Draw(cards=cards):
            return f"throw {cards.label}" if cards else "stand pat"
    return "fold" if isinstance(action, Fold) else "check"


def _doing(action: Action, view: View) -> str:
    if isinstance(action, Draw):
        return f"drawing {NUMBERS[len(action.cards)]}" if action.cards else "standing pat"
    if isinstance(action, RaiseTo):
        return "betting" if view.legal.verb == "bet" else "raising"
    return f"{type(action).__name__.lower()}ing"


def by_position(players: int) -> list[str]:
    """What to call each seat when the players have no names."""
    if players == 2:
        return ["The big blind", "The button"]
    middle = [f"Seat {seat}" for seat in range(2, players - 1)]
    return ["The small blind", "The big blind", *middle, "The button"]


def your_hand(view: View, hopes: Hopes | None) -> str:
    value = BADUGI_LOW.value(view.hand)
    held = f"You hold {value}."
    if hopes is None:
        return held
    outs, kept = count(len(hopes.outs), "out"), hopes.kept.label
    if len(hopes.kept) < 3:
        keeping = f"If you keep {kept}, {count(len(hopes.outs), 'card')} would fit, and drawing"
        return (
            f"{held} {keeping if kept else 'Drawing'} {NUMBERS[4 - len(hopes.kept)]} "
            f"improves your hand {percent(hopes.improve)} of the time."
        )
    prize = "a better badugi" if value.size == 4 else "a badugi"
    later = f", {hopes.by_the_end:.0%} by the last" if view.draws_left > 1 else ""
    return (
        f"{held} If you keep {kept}, you have {outs} to {prize}: "
        f"{len(hopes.outs) / hopes.unseen:.0%} on the next draw{later}."
    )


def their_hand(
    view: View, main: Estimate, rivals: Sequence[int], equity: float, names: Sequence[str]
) -> str:
    """What the main opponent did, what that suggests, and how the seat's hand fares."""
    share = f"your equity is {percent(equity)}"
    deeds = _deeds(view, main.seat)
    if not deeds and view.street == 0:
        behind = count(len(view.opponents), "player")
        return f"Nobody has come in yet, with {behind} to act. Against one random hand {share}."
    drew, size, top = view.drew[main.seat], len(main.typical), main.typical[0]
    typical = (
        f"{with_article(top)} badugi" if size == 4 else f"a {NUMBERS[size]}-card {rank_name(top)}"
    )
    snow = drew and not drew[-1]
    rest = ", otherwise a snow" if snow else ""
    others = f"that and {count(len(rivals) - 1, 'other hand')}" if len(rivals) > 1 else "that range"
    return (
        f"{names[main.seat]} {listed(deeds) or 'is all-in'}: a badugi "
        f"{percent(main.badugi)} of the time{rest}. A typical hand is {typical}. "
        f"Against {others} {share}."
    )


def _deeds(view: View, seat: int) -> list[str]:
    """A seat's last draw and what it has done since."""
    deeds: list[str] = []
    for event in view.events:
        if getattr(event, "seat", None) != seat:
            continue
        if isinstance(event, ev.Drew):
            deeds = [f"drew {NUMBERS[len(event.new)]}" if event.new else "stood pat"]
        elif isinstance(event, ev.Raised):
            deeds.append("bet" if event.verb == "bet" else "raised")
        elif isinstance(event, ev.Called | ev.Checked):
            deeds.append(type(event).__name__.lower())
    return list(dict.fromkeys(deeds))


def the_price(view: View, price: float) -> str:
    if not price:
        return ""
    call, need = view.legal.to_call, round(100 * price, 1)
    return f"A call is {call:,} for a pot of {round(call / price):,}, so you need {need:g}%."


def the_trials(view: View, best: Weighed, other: Weighed) -> str:
    """How far ahead of `other` the advised action comes out."""
    mine, theirs = _doing(best.action, view), _doing(other.action, view)
    if theirs == mine:
        mine, theirs = (f'"{in_words(one.action, view)}"' for one in (best, other))
    if other.cost > other.margin:
        return f"In trials, {mine} does about {big_bets(other.cost)} better than {theirs}."
    if other.trick and other.cost <= 0:
        kind = {RaiseTo: " as a bluff,", Draw: " as a snow,"}.get(type(other.action))
        kind = kind or (" as a trap," if view.street else "")  # Before the draw it may be a limp.
        return f"{sentence(theirs)} could pay too,{kind} but only now and then."
    if -other.cost > other.margin:
        if isinstance(other.action, RaiseTo):
            return f"In trials, {theirs} does better, but that rests on how the others answer it."
        return f"In trials, {theirs} does better still, so that is a good choice too."
    return f"In trials, {mine} and {theirs} are too close to tell apart."


def the_point(
    view: View, best: Action, equity: float, price: float, fair: float, last_call: bool
) -> str:
    """Why the advised action is right. `fair` is an equal share of the pot."""
    value = BADUGI_LOW.value(view.hand)
    unopened = view.street == 0 and not any(_deeds(view, seat) for seat in view.opponents)
    if isinstance(best, Draw):
        if not best.cards:
            if value.size == 4:
                return "A badugi beats every draw that misses, and breaking it would give that up."
            return "Standing pat with no badugi is a snow: it claims one. Do it only now and then."
        if value.size == 4:
            return "Your badugi is too likely to be beaten, so break it and draw to the low cards."
        if len(best.cards) > 4 - value.size:
            return "A high card counts now, but makes only poor badugis, so let it go too."
        return "Dead cards do nothing for you, so replace them."
    if isinstance(best, RaiseTo):
        if unopened:
            return "A raise may win the blinds at once, and builds the pot if it does not."
        if equity >= fair:
            return "You have more than your share of the pot, so make the others pay."
        if value.size < 4 and view.drew[view.seat][-1:] == (0,):
            return "You stood pat with no badugi, and a snow wins only by making them fold."
        if equity >= 0.85 * fair:
            return "You are about level, and they may fold."
        if view.draws_left:
            return "You are behind, but they may fold, and there are still cards to come."
        return "You are probably behind, so this wins mainly when they fold: a bluff."
    if isinstance(best, Check):
        if equity > 1.3 * fair and view.seat != view.live[-1]:
            return "You are well ahead, and a check invites a bet that you can raise: a trap."
        if equity > max(fair, 0.5):
            return (
                "You may well be ahead, but a bet gains little from the hands that would stay in."
            )
        standing = "behind" if equity < 0.7 * fair else "not clearly ahead"
        return f"You are {standing}, and a check keeps you in for nothing."
    if isinstance(best, Call):
        if equity >= price:
            return "You win often enough to cover the price."
        if last_call:
            return "You are short of the price against them all, but a side pot makes it up."
        return "You are a little short of the price, but later bets or callers can make it up."
    if equity < price:
        return "You do not win often enough to cover the price."
    if unopened:
        return "Whoever plays on will hold better than a random hand."
    if view.draws_left and view.stacks[view.seat] > view.legal.to_call:
        return "This call is cheap enough, but you would have to call more to reach the showdown."
    return "You cover the price now, but others are still to act."
