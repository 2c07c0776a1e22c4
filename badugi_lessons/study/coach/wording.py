"""The coach's numbers, in a learner's words."""

from collections.abc import Sequence
from math import comb
from typing import NamedTuple

from badugi_lessons._util import NUMBERS, count, listed
from badugi_lessons.game.cards import DECK, Hand, clash
from badugi_lessons.game.engine import Action, Call, Draw, Fold, RaiseTo, View, events as ev
from badugi_lessons.game.ranking import BADUGI_LOW, rank_name, with_article
from badugi_lessons.study import odds
from badugi_lessons.study.strategy import outcomes, place_of

from .adviser import Adviser, Weighed
from .opponent_ranges import Estimate, seen

_OFTEN = {
    0.05: "about one time in twenty",
    0.1: "about one time in ten",
    0.2: "about one time in five",
    0.25: "about one time in four",
    1 / 3: "about one time in three",
    0.4: "about two times in five",
    0.5: "about half the time",
    0.6: "about three times in five",
    2 / 3: "about two times in three",
    0.75: "about three times in four",
    0.8: "about four times in five",
    0.9: "about nine times in ten",
    0.95: "nearly always",
}


class Reasons(NamedTuple):
    point: str  # What decides it.
    yours: str
    theirs: str
    price: str  # Empty when there is nothing to call.
    trials: str  # How the values compare, and where they come from.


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


def how_often(share: float) -> str:
    """
    >>> how_often(0.3), how_often(0.52)
    ('about one time in three', 'about half the time')
    """
    return _OFTEN[min(_OFTEN, key=lambda near: abs(near - share))]


def the_mix(view: View, mix: Sequence[Weighed]) -> str:
    """Such as "throw K♦ about two times in three and snow about one time in three"."""
    snows = BADUGI_LOW.value(view.hand).size < 4
    words: dict[Action, str] = {Draw(): "snow"} if snows else {}
    return listed(
        f"{words.get(one.action) or in_words(one.action, view)} {how_often(one.often or 0)}"
        for one in mix
    )


def by_position(players: int) -> list[str]:
    """What to call each seat when the players have no names."""
    if players == 2:
        return ["The big blind", "The button"]
    named = ["The early seat", "The middle seat", "The cutoff", "The button"][2 - players :]
    earlier = [f"Seat {seat}" for seat in range(2, players - len(named))]
    return ["The small blind", "The big blind", *earlier, *named]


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


def the_price(adviser: Adviser) -> str:
    view, price = adviser.view, adviser.price
    if not price:
        return ""
    if adviser.chart and not adviser.scene.raises:
        return "Nobody has raised, so the choice is to raise or fold, whatever a call would cost."
    call, pot = view.legal.to_call, round(view.legal.to_call / price)
    now = f"A call is {call:,} for a pot of {pot:,}, so you need {round(100 * price, 1):g}%"
    if not view.draws_left or adviser.last_call or view.stacks[view.seat] == call:
        return f"{now}."
    return f"{now} if nobody bets again, and more if they do."
