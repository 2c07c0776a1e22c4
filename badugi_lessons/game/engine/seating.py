"""Checks the players, stacks and hands of a new deal, and says who posts and who acts first."""

from collections.abc import Iterable, Sequence

from badugi_lessons._util import BadugiError, is_list, pluralise, whole_number
from badugi_lessons.game.cards import UNKNOWN, Hand, HandLike
from badugi_lessons.game.ranking import ACE_TO_FIVE

from .events import Posted
from .rules import Opener, Rules


def starting_hand_size(rules: Rules) -> int:
    """Return how many cards each player starts with."""
    return rules.streets[0].down + rules.streets[0].up


def check_players(rules: Rules, players: int) -> None:
    """Raise an error unless `rules` is a game that this many players can play."""
    if not isinstance(rules, Rules):
        raise BadugiError(f"{rules!r:.40} is not a game. Use BADUGI or one of its family.")
    if whole_number(players, "The number of players") < 2:
        raise BadugiError(f"{rules.name} needs at least 2 players, not {players}.")
    if players > rules.max_players:
        purpose = "draw" if rules.draws else "finish the deal"
        raise BadugiError(
            f"{rules.name} seats at most {rules.max_players} players, not {players}: "
            f"with {rules.hand_size} cards each, one deck leaves too few to {purpose}."
        )


def read_stacks(rules: Rules, stacks: Iterable[int]) -> tuple[int, ...]:
    """Check the stacks that a user gave, and return them as a tuple."""
    if not is_list(stacks):
        raise BadugiError("Give one stack for each player, as in stacks=[200, 200].")
    stacks = tuple(stacks)
    check_players(rules, len(stacks))
    return tuple(whole_number(stack, "A stack", 1) for stack in stacks)


def read_hands(
    rules: Rules, players: int, hands: Sequence[HandLike | None] | None
) -> list[Hand | None]:
    """Check the starting hands that a user gave, and return a `Hand` or None for each seat."""
    if hands is None:
        return [None] * players
    entries = list(hands) if is_list(hands) and not isinstance(hands, Hand) else []
    if len(entries) != players:
        raise BadugiError(f"Give a list of {players} hands, one a seat. None deals a random hand.")
    starting_hands = [None if entry is None else Hand(entry) for entry in entries]
    for hand in starting_hands:
        if hand is not None and len(hand) != starting_hand_size(rules):
            raise BadugiError(
                f"{rules.name} starts with {starting_hand_size(rules)} cards each, "
                f"but '{hand}' is {pluralise(len(hand), 'card')}."
            )
    return starting_hands


def forced_bets(rules: Rules, players: int) -> list[Posted]:
    """Return the antes and blinds. Heads-up, the button (seat 1) posts the small blind."""
    small_blind_seat, big_blind_seat = (1, 0) if players == 2 else (0, 1)
    posts = [Posted(seat, rules.ante, "ante") for seat in range(players)]
    posts.append(Posted(small_blind_seat, rules.small_blind, "small blind"))
    posts.append(Posted(big_blind_seat, rules.big_blind, "big blind"))
    return [post for post in posts if post.amount]


def first_to_act(
    opener: Opener, live: Sequence[int], up_cards: Sequence[Hand], big_blind_seat: int
) -> int:
    """Return the seat that starts a betting round. If it cannot act, the turn passes clockwise."""
    if opener is Opener.AFTER_BIG_BLIND:
        return big_blind_seat + 1
    if opener is Opener.FIRST_SEAT:
        return 0
    if any(UNKNOWN in up_cards[seat] for seat in live):
        raise BadugiError("An up-card is unknown, so there is no telling who acts first.")
    if opener is Opener.HIGH_CARD_BRINGS_IN:
        # A card's index goes by rank and then by suit, so the suit breaks a tie.
        return max(live, key=lambda seat: up_cards[seat][0].index)
    return min(live, key=lambda seat: ACE_TO_FIVE.sort_key(up_cards[seat]))
