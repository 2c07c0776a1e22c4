"""Checks what a PokerStars history says about a hand against what the engine did."""

from badugi_lessons._util import BadugiError
from badugi_lessons.game.cards import RANKS, UNKNOWN, Card, Hand
from badugi_lessons.game.engine import Deal, events as ev
from badugi_lessons.game.ranking import evaluate

from .pokerstars_lines import Move, Transcript
from .pokerstars_patterns import HAND_NAME
from .replay import LineError, Replay

HAND_SIZE = 4


def check_action(move: Move, seat: int, before: Deal, after: Deal) -> None:
    """Check that an action is under the right heading, and is all-in if its line says so."""
    if after is not before and before.street != move.street:
        raise BadugiError(
            f"{move.name} {move.verb} in the wrong round: a heading or action is missing."
        )
    if move.all_in:
        already_bet = before.view(seat).bets[seat] if move.verb == "raises" else 0
        if move.amount - already_bet < before.stacks[seat]:
            raise BadugiError(f"{move.name} is said to be all-in, but has chips left.")


def check_cards(move: Move, held: Hand) -> None:
    """Check that the cards on a line are the player's, and that the site names them as we do."""
    cards = Hand((*move.kept_cards, *move.cards))
    if held and sum(card not in held for card in cards) > held.count(UNKNOWN):
        raise BadugiError(f"The file gives {move.name} '{cards}', but they hold '{held}'.")
    names_a_whole_hand = HAND_NAME.fullmatch(move.hand_name) and len(cards) == HAND_SIZE
    if names_a_whole_hand and move.hand_name != site_hand_name(cards):
        raise BadugiError(
            f"The file calls '{cards}' {move.hand_name}, but it is {evaluate(cards)}."
        )


def site_hand_name(hand: Hand) -> str:
    """Return a hand's value as PokerStars writes it.

    >>> site_hand_name(Hand("Tc 3s 2s 7h"))
    '3-card: T,7,2'
    """
    value = evaluate(hand)
    kind = "Badugi" if value.size == HAND_SIZE else f"{value.size}-card"
    ranks = ",".join(RANKS[rank - 1] for rank in value.ranks)
    return f"{kind}: {ranks}"


def check_chips(replay: Replay, transcript: Transcript) -> None:
    """Check the size of the pot, the uncalled bets, and what each winner collects."""
    deal, names = replay.deal, replay.names
    write = transcript.unit.write
    if transcript.pot != deal.pot:
        raise BadugiError(
            f"The file's pot is {write(transcript.pot)}, but the bets make {write(deal.pot)}."
        )
    returns = [event for event in deal.events if isinstance(event, ev.Returned)]
    for seat, returned_in_file in enumerate(transcript.totals("takes back", names)):
        returned_by_engine = sum(event.amount for event in returns if event.seat == seat)
        uncalled = returned_by_engine - replay.surplus[seat]
        if returned_in_file and returned_in_file != uncalled:
            raise BadugiError(
                f"The file returns {write(returned_in_file)} to {names[seat]}, "
                f"but {write(uncalled)} of their bet was not called."
            )
    replay.check_collected(transcript.totals("collects", names), transcript.rake)


def check_no_card_twice(transcript: Transcript) -> None:
    """Check that no card goes to two players.

    The engine cannot do all of this, because it ignores a hand that is shown after a fold.
    """
    holders: dict[Card, str] = {}
    for move in transcript.moves:
        for card in move.cards:
            holder = holders.setdefault(card, move.name)
            if holder != move.name and card is not UNKNOWN:
                message = f"Both {holder} and {move.name} hold the {card.name}, but a deck has one."
                raise LineError(message, move.line)
