"""Checks what a new deal is asked to start with, and says who posts and who acts first."""

from collections.abc import Iterable, Sequence

from badugi_lessons._util import BadugiError, count, is_list, whole_number
from badugi_lessons.game.cards import UNKNOWN, Hand, HandLike
from badugi_lessons.game.ranking import ACE_TO_FIVE

from .events import Posted
from .rules import Opener, Rules


def first_cards(rules: Rules) -> int:
    """How many cards each player starts with."""
    return rules.streets[0].down + rules.streets[0].up


def check_players(rules: Rules, players: int) -> None:
    if not isinstance(rules, Rules):
        raise BadugiError(f"{rules!r:.40} is not a game. Use BADUGI or one of its family.")
    if whole_number(players, "The number of players") < 2:
        raise BadugiError(f"{rules.name} needs at least 2 players, not {players}.")
    if players > rules.max_players:
        need = "draw" if rules.draws else "finish the deal"
        raise BadugiError(
            f"{rules.name} seats at most {rules.max_players} players, not {players}: "
            f"with {rules.hand_size} cards each, one deck leaves too few to {need}."
        )


def stacks(rules: Rules, given: Iterable[int]) -> tuple[int, ...]:
    if not is_list(given):
        raise BadugiError("Give one stack for each player, as in stacks=[200, 200].")
    chips = tuple(given)
    check_players(rules, len(chips))
    return tuple(whole_number(stack, "A stack", 1) for stack in chips)


def hands(rules: Rules, players: int, given: Sequence[HandLike | None] | None) -> list[Hand | None]:
    if given is None:
        return [None] * players
    if not is_list(given) or isinstance(given, Hand) or len(given := list(given)) != players:
        raise BadugiError(f"Give a list of {players} hands, one a seat. None deals a random hand.")
    fixed = [None if hand is None else Hand(hand) for hand in given]
    for hand in fixed:
        if hand is not None and len(hand) != first_cards(rules):
            raise BadugiError(
                f"{rules.name} starts with {first_cards(rules)} cards each, "
                f"but '{hand}' is {count(len(hand), 'card')}."
            )
    return fixed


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
