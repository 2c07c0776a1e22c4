"""Divides the chips into a main pot and side pots, and awards each."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from badugi_lessons._util import BadugiError
from badugi_lessons.game.cards import Hand
from badugi_lessons.game.ranking import Ranking

from .events import Won


class Pot(NamedTuple):
    """The main pot or a side pot."""

    amount: int
    seats: tuple[int, ...]  # The seats that can win it.


def build_pots(paid: Sequence[int], live: Sequence[int], dead_blinds: int = 0) -> list[Pot]:
    """Return the main pot and then the side pots, given what each seat has paid.

    A player can win from each opponent only as much as they put in themselves.

    >>> build_pots([10, 30, 30], live=[0, 1, 2])
    [Pot(amount=30, seats=(0, 1, 2)), Pot(amount=40, seats=(1, 2))]
    """
    stakes = sorted({paid[seat] for seat in live})
    pots = []
    in_earlier_pots = 0
    for stake in stakes:
        # The last pot also takes anything more that a folded player had put in.
        ceiling = max(paid) if stake == stakes[-1] else stake
        total = dead_blinds + sum(min(chips, ceiling) for chips in paid)
        seats = tuple(seat for seat in live if paid[seat] >= stake)
        pots.append(Pot(total - in_earlier_pots, seats))
        in_earlier_pots = total
    return pots


def split_chips(amount: int, ways: int) -> list[int]:
    """Split chips evenly. Any odd chips go one each to the first shares.

    >>> split_chips(11, 3)
    [4, 4, 3]
    """
    each, odd_chips = divmod(amount, ways)
    return [each + 1 if position < odd_chips else each for position in range(ways)]


def award_pots(
    pots: Sequence[Pot], shown: Mapping[int, Hand], rankings: Sequence[Ranking]
) -> list[Won]:
    """Return who wins what. Each pot is split between the rankings, and then among tied hands.

    If a pot does not halve evenly, the first of the `rankings` gets the odd chip.
    """
    keys_by_ranking = [
        {seat: ranking.sort_key(hand) for seat, hand in shown.items()} for ranking in rankings
    ]
    prizes = []
    for pot_index, pot in enumerate(pots):
        if len(pot.seats) == 1:
            prizes.append(Won(pot.seats[0], pot.amount, pot_index, ranking=None))
            continue
        contenders = [seat for seat in pot.seats if seat in shown]
        if not contenders:
            raise BadugiError("Nobody shows a hand at the showdown, so the pot has no winner.")
        parts = split_chips(pot.amount, len(rankings))
        for ranking, keys, part in zip(rankings, keys_by_ranking, parts, strict=True):
            best_key = min(keys[seat] for seat in contenders)
            winners = [seat for seat in contenders if keys[seat] == best_key]
            for seat, chips in zip(winners, split_chips(part, len(winners)), strict=True):
                prizes.append(Won(seat, chips, pot_index, ranking))
    return prizes
