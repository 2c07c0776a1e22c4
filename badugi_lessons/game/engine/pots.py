"""Side pots, and who gets each."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from badugi_lessons._util import BadugiError
from badugi_lessons.game.cards import Hand
from badugi_lessons.game.ranking import Ranking

from .events import Won


class Pot(NamedTuple):
    amount: int
    seats: tuple[int, ...]  # Who can win it.


def build_pots(paid: Sequence[int], live: Sequence[int], dead: int = 0) -> list[Pot]:
    """The main pot, then the side pots. A player can win from each other only what they put in.

    >>> build_pots([10, 30, 30], live=[0, 1, 2])
    [Pot(amount=30, seats=(0, 1, 2)), Pot(amount=40, seats=(1, 2))]
    """
    levels = sorted({paid[seat] for seat in live})
    pots, gathered = [], 0
    for level in levels:
        reach = max(paid) if level == levels[-1] else level
        total = dead + sum(min(chips, reach) for chips in paid)
        pots.append(Pot(total - gathered, tuple(seat for seat in live if paid[seat] >= level)))
        gathered = total
    return pots


def share(amount: int, ways: int) -> list[int]:
    """Split chips evenly, with the odd ones going one each to the first shares.

    >>> share(11, 3)
    [4, 4, 3]
    """
    each, odd = divmod(amount, ways)
    return [each + (turn < odd) for turn in range(ways)]


def award(pots: Sequence[Pot], shown: Mapping[int, Hand], rankings: Sequence[Ranking]) -> list[Won]:
    """Give each pot, by itself, to the best shown hands under each ranking."""
    keys = [{seat: ranking.key(hand) for seat, hand in shown.items()} for ranking in rankings]
    prizes = []
    for number, pot in enumerate(pots):
        if len(pot.seats) == 1:
            prizes.append(Won(pot.seats[0], pot.amount, number, None))
            continue
        rivals = [seat for seat in pot.seats if seat in shown]
        if not rivals:
            raise BadugiError("Nobody shows a hand at the showdown, so the pot has no winner.")
        parts = share(pot.amount, len(rankings))
        for ranking, key, part in zip(rankings, keys, parts, strict=True):
            best = min(key[seat] for seat in rivals)
            seats = [seat for seat in rivals if key[seat] == best]
            for seat, chips in zip(seats, share(part, len(seats)), strict=True):
                prizes.append(Won(seat, chips, number, ranking))
    return prizes
