"""Who posts, and who acts first."""

from collections.abc import Sequence

from .._util import BadugiError
from ..cards import UNKNOWN, Hand
from ..ranking import ACE_TO_FIVE
from .events import Posted
from .rules import Opener, Rules


def forced_bets(rules: Rules, players: int) -> list[Posted]:
    """The antes and blinds. Heads-up the button, seat 1, posts the small blind."""
    small, big = (1, 0) if players == 2 else (0, 1)
    posts = [Posted(seat, rules.ante, "ante") for seat in range(players)]
    posts += [Posted(small, rules.small_blind, "small blind")]
    posts += [Posted(big, rules.big_blind, "big blind")]
    return [post for post in posts if post.amount]


def first_seat(opener: Opener, live: Sequence[int], up: Sequence[Hand], big_blind: int) -> int:
    """Where a betting round starts. If that seat cannot act, the turn passes clockwise."""
    if opener is Opener.AFTER_BIG_BLIND:
        return big_blind + 1
    if opener is Opener.FIRST_SEAT:
        return 0
    if any(UNKNOWN in up[seat] for seat in live):
        raise BadugiError("An up-card is unknown, so there is no telling who acts first.")
    if opener is Opener.HIGH_CARD_BRINGS_IN:  # DECK runs from the ace of clubs to the spade king.
        return max(live, key=lambda seat: up[seat][0].index)
    return min(live, key=lambda seat: ACE_TO_FIVE.key(up[seat]))
