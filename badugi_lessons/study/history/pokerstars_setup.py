"""Works out how a PokerStars hand began: who was dealt in, what they posted, and the rules."""

from functools import lru_cache

from badugi_lessons._util import BadugiError
from badugi_lessons.game.engine import BADUGI, Limit, Rules, events as ev

from .pokerstars_lines import BEFORE_THE_DEAL, Move, Transcript
from .replay import LineError

# The hands of a file share a few sets of rules, so each set is made only once.
_badugi_with = lru_cache(maxsize=256)(BADUGI.but)


def players_dealt_in(transcript: Transcript) -> list[str]:
    """Return the names in our order of seats: from the left of the button, round to the button."""
    button, seats = transcript.button, transcript.seats
    if button is None:
        raise BadugiError("The line that names the table and the button is missing or damaged.")
    active_names = {move.name for move in transcript.moves}
    names = [
        name
        for name, seat in seats.items()
        if name in active_names or (name in transcript.names_in_summary and not seat.away)
    ]
    if transcript.pot_line is None or (names and names[-1] not in transcript.names_in_summary):
        raise BadugiError("The hand is cut off or damaged in its summary.")
    names.sort(key=lambda name: seats[name].number)
    after_button = [name for name in names if seats[name].number > button]
    up_to_button = [name for name in names if seats[name].number <= button]
    return after_button + up_to_button


def read_posts(transcript: Transcript, names: list[str]) -> list[ev.Posted]:
    """Return the antes and blinds.

    The first big blind is the real one. Blinds after it are paid to join or rejoin the game.
    """
    chips_left = {name: transcript.seats[name].stack for name in names}
    posts = []
    big_blind_is_in = False
    for move in transcript.moves:
        if not move.verb.startswith("posts"):
            continue
        seat = names.index(move.name)
        chips_left[move.name] -= move.amount
        _check_can_post(move, chips_left[move.name])
        if move.verb == "posts the ante":
            posts.append(ev.Posted(seat, move.amount, "ante"))
        elif move.verb == "posts small blind":
            kind: ev.Post = "dead blind" if big_blind_is_in else "small blind"
            posts.append(ev.Posted(seat, move.amount, kind))
        else:
            live_amount = _live_big_blind(transcript, move, chips_left[move.name])
            if move.amount > live_amount:
                posts.append(ev.Posted(seat, move.amount - live_amount, "dead blind"))
            kind = "extra blind" if big_blind_is_in else "big blind"
            posts.append(ev.Posted(seat, live_amount, kind))
            big_blind_is_in = True
    if not big_blind_is_in:
        posts.append(_empty_big_blind(names, chips_left))
    return posts


def _check_can_post(move: Move, chips_left: int) -> None:
    if move.street != BEFORE_THE_DEAL:
        raise LineError(f"{move.name} posts after the deal.", move.line)
    if chips_left < 0:
        raise LineError(f"{move.name} posts more than they have.", move.line)


def _live_big_blind(transcript: Transcript, move: Move, chips_left: int) -> int:
    """Return how much of a big blind, or of both blinds together, counts toward the player's bet.

    It has to be one full big blind, unless it took the player's last chip.
    """
    small_stake, big_stake = transcript.stakes
    big_blind = small_stake if transcript.limit is Limit.FIXED else big_stake
    amount = move.amount
    if move.verb == "posts small & big blinds":
        amount = min(amount, big_blind)
    if amount > big_blind or (amount < big_blind and chips_left):
        write = transcript.unit.write
        message = f"{move.name} posts {write(amount)}, but the big blind is {write(big_blind)}."
        raise LineError(message, move.line)
    return amount


def _empty_big_blind(names: list[str], chips_left: dict[str, int]) -> ev.Posted:
    """Return a big blind of nothing, which is right only if the ante took that seat's last chip."""
    seat = 1 if len(names) > 2 else 0
    if len(names) < 2 or chips_left[names[seat]]:
        raise BadugiError("Nobody posts the big blind.")
    return ev.Posted(seat, 0, "big blind")


def read_rules(transcript: Transcript, posts: list[ev.Posted], players: int) -> Rules:
    """Return Badugi at the hand's stakes, with the settings that PokerStars uses."""
    small_stake, big_stake = transcript.stakes
    ante = max((post.amount for post in posts if post.kind == "ante"), default=0)
    if transcript.limit is not Limit.FIXED:
        return _badugi_with(
            limit=transcript.limit, small_bet=big_stake, small_blind=small_stake, ante=ante
        )
    # The header does not give the small blind. A post shows it, unless it was a whole stack.
    stacks = {seat.stack for seat in transcript.seats.values()}
    full_small_blinds = [
        post.amount
        for post in posts
        if post.kind == "small blind" and post.amount + ante not in stacks
    ]
    return _badugi_with(
        small_bet=small_stake,
        big_bet=big_stake,
        small_blind=full_small_blinds[0] if full_small_blinds else small_stake // 2,
        ante=ante,
        # The last two players of a tournament may raise without limit.
        cap_heads_up=not transcript.is_tournament or players > 2,
        raise_to_multiple=True,
    )
