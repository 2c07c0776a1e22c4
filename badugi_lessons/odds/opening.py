"""What players conventionally open from each seat of six, and what their draws then reveal."""

from collections import Counter
from itertools import combinations
from random import Random

from .._util import NUMBERS, BadugiError
from ..cards import DECK, Hand
from .counting import Spread, dealt, possible
from .lookup import PLACE_OF, RANKS_AT, every_hand
from .ranges import Range

# A smooth king or queen badugi is opened for the three cards under it, which it can break to.
SEATS = {
    "Early": Range(
        "jack badugi or better, Q-3-2-A to Q-7-5-4, K-3-2-A to K-7-5-4, three-card 7-5 or better"
    ),
    "Middle": Range("queen badugi or better, K-3-2-A to K-8-4-A, three-card 8-4-A or better"),
    "Cutoff": Range("any badugi, three-card eight or better, two-card 3-A or better"),
    "Button": Range("any badugi, three-card nine or better, two-card 4-A or better"),
}
# Hands that are worth a thought. Most of the others are folded from every seat.
_CLOSE = Range("nine badugi or worse, three-card six to ten, two-card five or better")


def close_hand(rng: Random) -> Hand:
    """A random hand near the edge of the opening ranges."""
    cards = [
        DECK[card] for card in every_hand().cards[rng.choice(possible(_CLOSE, Hand()).tolist())]
    ]
    return Hand(rng.sample(cards, 4))


def reading(hands: Range, drew: int, then_pat: bool = False) -> Spread:
    """What a player from this range holds, who draws to their counting cards and never snows.

    It is the hand before they draw `drew` cards or, with `then_pat`, the badugi that they made.
    """
    ways = {at: n for at, n in dealt(hands).ways.items() if len(RANKS_AT[at]) == 4 - drew}
    if not ways:
        raise BadugiError(f"No hand of the range '{hands}' draws {NUMBERS[drew]}.")
    if not then_pat:
        return Spread(f"Drawing {NUMBERS[drew]}" if drew else "Pat from the start", ways)
    # A dead card clashes with a counting one, so it is never an out. Every choice of the
    # missing ranks is therefore equally likely.
    made: Counter[int] = Counter()
    for place, number in ways.items():
        held = RANKS_AT[place]
        for new in combinations(set(range(1, 14)).difference(held), drew):
            made[PLACE_OF[tuple(sorted((*held, *new), reverse=True))]] += number
    return Spread(f"Drew {NUMBERS[drew]}, then stood pat", dict(sorted(made.items())))
