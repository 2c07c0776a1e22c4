"""What each seat of six plays in the first round, and what their draws then reveal."""

from collections import Counter
from itertools import combinations
from random import Random
from typing import NamedTuple

from badugi_lessons._util import NUMBERS, BadugiError
from badugi_lessons.game.cards import DECK, Hand
from badugi_lessons.game.ranking import BADUGI_LOW

from .counting import Spread, dealt, possible
from .lookup_tables import PLACE_OF, RANKS_AT, every_hand
from .ranges import Range

# These follow the published ranges on the course's page of sources.
# A smooth king or queen badugi is opened for the three cards under it, which it can break to.
SEATS = {
    "Early": Range(
        "jack badugi or better, Q-3-2-A to Q-7-5-4, K-3-2-A to K-7-5-4, three-card 7-5 or better"
    ),
    "Middle": Range("queen badugi or better, K-3-2-A to K-8-4-A, three-card 8-4-A or better"),
    "Cutoff": Range("any badugi, three-card eight or better, two lowest cards 3-A or better"),
    "Button": Range("any badugi, three-card nine or better, two lowest cards 4-A or better"),
}
# The rest of the chart is the course's own. A test holds it to the coach's trials.
_BEST = Range(
    "jack badugi or better, Q-3-2-A to Q-6-5-4, K-3-2-A to K-6-5-4, three-card six or better"
)
_FAIR = Range("any badugi, three-card nine or better, two lowest cards four or better")
_WIDE = Range("any badugi, three-card nine or better, two lowest cards five or better")
_WIDEST = Range("any badugi, three-card jack or better, two lowest cards six or better")
OPENS = SEATS | {"Small blind": _WIDE}
TABLE = (*OPENS, "Big blind")  # In the order of the first round.
# Against each seat's raise, the others three-bet what the seat before it would open.
_THREE_BETS = dict(zip(OPENS, (_BEST, *SEATS.values()), strict=True))
# Hands that are worth a thought. Most of the others are folded from every seat.
_CLOSE = Range("nine badugi or worse, three-card six to ten, two-card five or better")


class Play(NamedTuple):
    """One entry of the chart."""

    raises: Range
    stays: Range  # The hands that raise or call. Only the big blind ever calls.

    def action(self, hand: Hand) -> str:
        return self.at(BADUGI_LOW.value(hand).place)

    def at(self, place: int) -> str:
        if place in self.raises.places:
            return "raise"
        return "call" if place in self.stays.places else "fold"


def by_the_chart(seat: str, raiser: str | None = None) -> Play:
    """What a seat of the `TABLE` plays when it is first in, or when one player has raised.

    >>> [by_the_chart(seat, "Middle").action(Hand("8s 4h 2d 2c")) for seat in TABLE[3:]]
    ['fold', 'fold', 'call']
    """
    if seat != "Big blind" or raiser is None:
        hands = _THREE_BETS[raiser] if raiser else OPENS[seat]
        return Play(hands, hands)
    if raiser in TABLE[:3]:
        return Play(_BEST, _WIDE if raiser == "Cutoff" else _FAIR)
    return Play(SEATS["Early"], _WIDEST)


def the_seat(name: str) -> str:
    """
    >>> the_seat("Early"), the_seat("Big blind")
    ('the early seat', 'the big blind')
    """
    return f"the {name.lower()}{' seat' if name in TABLE[:2] else ''}"


def close_hand(rng: Random) -> Hand:
    """A random hand near the edge of the opening ranges."""
    cards = [
        DECK[card] for card in every_hand().cards[rng.choice(possible(_CLOSE, Hand()).tolist())]
    ]
    return Hand(rng.sample(cards, 4))


def _kept(hands: Range, place: int) -> tuple[int, ...]:
    """The counting cards, less the top one of a hand that is played only for its two lowest."""
    top, *rest = ranks = RANKS_AT[place]
    for_two = len(ranks) == 3 and top > 8 and PLACE_OF[top, top - 1, top - 2] not in hands.places
    return tuple(rest) if for_two else ranks


def drawing(hands: Range, drew: int) -> dict[int, int]:
    """How many hands of the range, by place, begin by drawing this many cards."""
    return {at: n for at, n in dealt(hands).ways.items() if len(_kept(hands, at)) == 4 - drew}


def reading(hands: Range, drew: int, then_pat: bool = False) -> Spread:
    """What a player from this range holds, who draws to their low cards and never snows.

    It is what they keep to draw `drew` cards or, with `then_pat`, the badugi that they made.
    """
    found: Counter[int] = Counter()
    for place, number in drawing(hands, drew).items():
        held = _kept(hands, place)
        # A dead card clashes with a counting one, so it is never an out. Two new ranks can come
        # in the two missing suits either way round, unless one of those cards was thrown.
        for new in combinations(set(range(1, 14)).difference(held), drew * then_pat):
            ways = max(len(new), 1) - (RANKS_AT[place][0] in new)
            found[PLACE_OF[tuple(sorted((*held, *new), reverse=True))]] += number * ways
    if not found:
        raise BadugiError(f"No hand of the range '{hands}' draws {NUMBERS[drew]}.")
    title = f"Drew {NUMBERS[drew]}, then stood pat" if then_pat else f"Drawing {NUMBERS[drew]}"
    return Spread(title if drew else "Pat from the start", dict(sorted(found.items())))
