"""What each seat of six plays in the first round, and what their draws then reveal."""

from collections import Counter
from itertools import combinations
from random import Random
from typing import NamedTuple

from badugi_lessons._util import NUMBER_WORDS, BadugiError
from badugi_lessons.game.cards import DECK, Hand
from badugi_lessons.game.ranking import BADUGI_LOW

from .counting import Spread, dealt
from .lookup_tables import PLACE_OF, RANK_COUNT, RANKS_AT, every_hand
from .ranges import ANY_HAND, Range, possible_hands

# The hands that each seat opens by the published ranges, which are on the course's page of sources.
# A smooth king or queen badugi is opened for the three cards under it, which it can break to.
SEATS = {
    "Early": Range(
        "jack badugi or better, Q-3-2-A to Q-7-5-4, K-3-2-A to K-7-5-4, three-card 7-5 or better"
    ),
    "Middle": Range("queen badugi or better, K-3-2-A to K-8-4-A, three-card 8-4-A or better"),
    "Cutoff": Range("any badugi, three-card eight or better, two lowest cards 3-A or better"),
    "Button": Range("any badugi, three-card nine or better, two lowest cards 4-A or better"),
}

# The course's own chart is the full-table strategy, made simple. `tools/chart.py` compares the two.
# Each range that it plays is a rung of this ladder, and holds the one before.
_SEVENS = Range(
    "jack badugi or better, Q-3-2-A to Q-7-6-5, K-3-2-A to K-7-6-5, three-card seven or better"
)
_EIGHTS = Range("any badugi, three-card eight or better")
_NINES = Range("any badugi, three-card nine or better")
_TWO_TO_A_FOUR = Range("any badugi, three-card nine or better, two lowest cards four or better")
_TWO_TO_A_FIVE = Range("any badugi, three-card nine or better, two lowest cards five or better")
_TWO_TO_A_SIX = Range("any badugi, three-card nine or better, two lowest cards six or better")
_TWO_TO_AN_EIGHT = Range("any badugi, three-card nine or better, two lowest cards eight or better")
_ANY_HAND = Range(ANY_HAND)
LADDER = (
    _SEVENS,
    _EIGHTS,
    _NINES,
    _TWO_TO_A_FOUR,
    _TWO_TO_A_FIVE,
    _TWO_TO_A_SIX,
    _TWO_TO_AN_EIGHT,
    _ANY_HAND,
)

# The hands that each seat raises with when it is first in.
OPENING_RANGES = {
    "Early": _EIGHTS,
    "Middle": _NINES,
    "Cutoff": _TWO_TO_A_FOUR,
    "Button": _TWO_TO_A_FIVE,
    "Small blind": _TWO_TO_A_SIX,
}
SEAT_ORDER = (*OPENING_RANGES, "Big blind")  # The seats, in the order of the first round.

# These two are by the raiser's seat. Outside the big blind, a hand raises again or folds.
_THREE_BETS = {
    "Early": _SEVENS,
    "Middle": _SEVENS,
    "Cutoff": _EIGHTS,
    "Button": _TWO_TO_A_FOUR,
    "Small blind": _TWO_TO_A_FOUR,
}
_BIG_BLIND_PLAYS = {
    "Early": _TWO_TO_A_SIX,
    "Middle": _TWO_TO_A_SIX,
    "Cutoff": _TWO_TO_AN_EIGHT,
    "Button": _ANY_HAND,
    "Small blind": _ANY_HAND,
}
_BIG_BLIND_THREE_BETS = Range("any badugi")
# These hands are worth a thought. The others are nearly all clear raises or clear folds.
_BORDERLINE = Range("jack badugi or worse, three-card seven to jack, two-card seven or better")
_HIGHEST_GOOD_RANK = 8  # A higher top card may be thrown from a three-card hand.


class ChartEntry(NamedTuple):
    """One entry of the chart: what a seat does with each hand."""

    raises: Range
    stays: Range  # The hands that raise or call. Only the big blind ever calls.

    def action(self, hand: Hand) -> str:
        """Return "raise", "call" or "fold"."""
        return self.action_at(BADUGI_LOW.value(hand).place)

    def action_at(self, place: int) -> str:
        """Return the action for the value at a place."""
        if place in self.raises.places:
            return "raise"
        if place in self.stays.places:
            return "call"
        return "fold"


def chart_entry(seat: str, raiser: str | None = None) -> ChartEntry:
    """Return what a seat plays when it is first in, or when one player has raised.

    >>> seats = ["Button", "Small blind", "Big blind"]
    >>> [chart_entry(seat, "Middle").action(Hand("8s 4h 2d 2c")) for seat in seats]
    ['fold', 'fold', 'call']
    """
    if not raiser:
        return ChartEntry(raises=OPENING_RANGES[seat], stays=OPENING_RANGES[seat])
    if seat != "Big blind":
        return ChartEntry(raises=_THREE_BETS[raiser], stays=_THREE_BETS[raiser])
    return ChartEntry(raises=_BIG_BLIND_THREE_BETS, stays=_BIG_BLIND_PLAYS[raiser])


def seat_in_words(name: str) -> str:
    """Return a seat's name as it is written in a sentence.

    >>> seat_in_words("Early"), seat_in_words("Big blind")
    ('the early seat', 'the big blind')
    """
    if name in ("Early", "Middle"):
        return f"the {name.lower()} seat"
    return f"the {name.lower()}"


def borderline_hand(rng: Random) -> Hand:
    """Deal a random hand that is near the edge of the opening ranges."""
    row = rng.choice(possible_hands(_BORDERLINE, taken=Hand()).tolist())
    cards = [DECK[index] for index in every_hand().cards[row]]
    return Hand(rng.sample(cards, 4))


def _kept_ranks(hands: Range, place: int) -> tuple[int, ...]:
    """Return the ranks that a player with this range keeps from the value at a place.

    They are the counting cards, unless a three-card hand is played only for its two lowest. That is
    so when its top card is high, and the range does not hold every hand with that top card.
    """
    ranks = RANKS_AT[place]
    top = ranks[0]
    if len(ranks) == 3 and top > _HIGHEST_GOOD_RANK:
        roughest = PLACE_OF[top, top - 1, top - 2]
        if roughest not in hands.places:
            return ranks[1:]
    return ranks


def hands_that_draw(hands: Range, cards_drawn: int) -> dict[int, int]:
    """Count the hands of a range, by place, that begin by drawing this many cards."""
    return {
        place: hand_count
        for place, hand_count in dealt(hands).ways.items()
        if len(_kept_ranks(hands, place)) == 4 - cards_drawn
    }


def read_draw(hands: Range, cards_drawn: int, *, then_pat: bool = False) -> Spread:
    """Work out what a player with this range holds, from how many cards they drew at first.

    The result is the cards that they kept or, with `then_pat`, the badugi that they made. The
    player is taken to draw to their low cards, and never to snow.
    """
    ranks_added = cards_drawn if then_pat else 0
    cases: Counter[int] = Counter()
    for place, hand_count in hands_that_draw(hands, cards_drawn).items():
        kept = _kept_ranks(hands, place)
        top = RANKS_AT[place][0]
        other_ranks = [rank for rank in range(1, RANK_COUNT + 1) if rank not in kept]
        for new_ranks in combinations(other_ranks, ranks_added):
            # A dead card clashes with a counting one, so it is never an out. Two new ranks can come
            # in the two missing suits either way round, unless one of those cards was thrown.
            suit_orders = max(ranks_added, 1)
            if top in new_ranks:
                suit_orders -= 1
            final_ranks = tuple(sorted(kept + new_ranks, reverse=True))
            cases[PLACE_OF[final_ranks]] += hand_count * suit_orders
    if not cases:
        raise BadugiError(f"No hand of the range '{hands}' draws {NUMBER_WORDS[cards_drawn]}.")

    if cards_drawn == 0:
        title = "Pat from the start"
    elif then_pat:
        title = f"Drew {NUMBER_WORDS[cards_drawn]}, then stood pat"
    else:
        title = f"Drawing {NUMBER_WORDS[cards_drawn]}"
    return Spread(title, dict(sorted(cases.items())))
