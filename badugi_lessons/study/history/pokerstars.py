"""Splits a PokerStars history into hands, and replays each Badugi hand through the engine.

The site's rules are read in this way:

- The stakes in the first line are the small and big bet at limit, and the blinds at pot limit.
- At limit, a raise after a short all-in goes to the next multiple of the bet. The cap is four
  bets, but a tournament hand with only two players has none.
- A second big blind counts toward that player's bet. A small blind that is posted after the big
  one goes into the pot, and does not.
- A player who is "sitting out" or "out of hand" is dealt in only if they post or act.
- A player may fold at their turn to draw.

Besides the cases in `replay.py`, a hand is kept with a note if the big blind is all-in for less and
the others call only that much, if the site reshuffles sooner than we would, if a player mucks a
winning hand, if the site folds an absent player who is all-in, or if a line that starts with a
player's name is no action that we know.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from badugi_lessons._util import BadugiError
from badugi_lessons.game.cards import Card, Hand
from badugi_lessons.game.engine import Deal, Limit, Rules, events as ev

from .pokerstars_checks import (
    HAND_SIZE,
    check_action,
    check_cards,
    check_chips,
    check_no_card_twice,
)
from .pokerstars_lines import Move, Transcript, read_transcript
from .pokerstars_patterns import HEADER, SUMMARY_HEADING, other_site_message
from .pokerstars_setup import players_dealt_in, read_posts, read_rules
from .record import Location, Record, all_in_folds
from .replay import LineError, Replay

_ACTION_VERBS = ("folds", "checks", "calls", "bets", "raises", "discards", "stands pat")


class _HouseRules(NamedTuple):
    """The rules by which to replay a hand, with the points on which poker rooms differ."""

    rules: Rules
    reshuffles_early: bool = False  # Reshuffle where the file says, even if the stub would last.
    mucked_hands_lose: bool = False  # A mucked hand cannot win, even if the summary reveals it.
    note: str = ""  # What to tell the user if the hand replays only by these rules.


def split_hands(lines: Sequence[str]) -> Iterator[tuple[int, list[str]]]:
    """Yield the number of each hand's first line, and its lines.

    A hand that has lost its header still counts, so that it is reported and not silently dropped.
    """
    first_line = 0
    hand: list[str] = []
    between_hands = True
    for number, line in _numbered_lines(lines):
        if HEADER.match(line) or (between_hands and _looks_like_a_hand(line)):
            if hand:
                yield first_line, hand
            first_line = number
            hand = [line]
            between_hands = False
        elif hand:
            hand.append(line)
        if line == SUMMARY_HEADING:
            between_hands = True
    if hand:
        yield first_line, hand


def _looks_like_a_hand(line: str) -> bool:
    return line.startswith(("Table '", "*** ")) or other_site_message(line) is not None


def _numbered_lines(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Yield each line's number and its stripped text.

    A file that was cut in mid-line and then added to has a header on the end of that line. Such a
    line is yielded as two, with the same number.
    """
    for number, line in enumerate(lines, 1):
        header_start = line.rfind("PokerStars")
        if header_start > 0 and HEADER.match(line, header_start):
            next_line = lines[number] if number < len(lines) else ""
            if next_line.lstrip().startswith("Table '"):
                yield number, line[:header_start].strip()
                line = line[header_start:]
        yield number, line.strip()


def hand_id(lines: Sequence[str]) -> str:
    """Return the site's number for a hand, or "" if it has lost its header."""
    header = HEADER.match(lines[0])
    return header["id"] if header else ""


def read_hand(file: str, first_line: int, lines: Sequence[str]) -> Record:
    """Replay one hand, or raise a `BadugiError` that says why it cannot be replayed."""
    transcript = read_transcript(first_line, lines)
    names = players_dealt_in(transcript)
    replay = _replay_by_any_house_rules(transcript, names)
    # The site shows a player only their own cards as they are dealt.
    names_with_cards = {move.name for move in transcript.moves if move.verb == "gets"}
    owner = names.index(names_with_cards.pop()) if len(names_with_cards) == 1 else None
    return Record(
        players=tuple(names),
        deal=replay.deal,
        collected=transcript.totals("collects", names),
        owner=owner,
        unit=transcript.unit,
        id=hand_id(lines),
        event=transcript.table,
        where=Location(file, first_line),
        notes=(*transcript.notes, *replay.notes),
    )


def _replay_by_any_house_rules(transcript: Transcript, names: list[str]) -> Replay:
    """Replay a hand by our rules or, failing that, by others. If all fail, raise our error."""
    posts = read_posts(transcript, names)
    rules = read_rules(transcript, posts, len(names))
    try:
        return _replay(transcript, names, posts, _HouseRules(rules))
    except BadugiError:
        for house in _other_house_rules(transcript, posts, rules):
            try:
                replay = _replay(transcript, names, posts, house)
            except BadugiError:
                continue
            replay.notes.append(house.note)
            return replay
        raise


def _other_house_rules(
    transcript: Transcript, posts: list[ev.Posted], rules: Rules
) -> list[_HouseRules]:
    """Return the variations on our rules that could make a difference to this hand."""
    variations = []
    blind = max(post.amount for post in posts if post.kind in ("small blind", "big blind"))
    if 0 < blind < rules.big_blind and rules.limit is Limit.FIXED:
        # The short blind is less than a bet, so there is room for one more raise than usual.
        cheaper = rules.but(big_blind=blind, small_blind=min(blind, rules.small_blind), cap=5)
        note = "The short big blind lowers the price of calling."
        variations.append(_HouseRules(cheaper, note=note))
    if transcript.reshuffle_lines:
        note = "The site reshuffles sooner than our rules do."
        variations.append(_HouseRules(rules, reshuffles_early=True, note=note))
    if any(move.verb == "mucked" for move in transcript.moves):
        note = "A player mucks a hand that would have won."
        variations.append(_HouseRules(rules, mucked_hands_lose=True, note=note))
    return variations


def _replay(
    transcript: Transcript, names: list[str], posts: list[ev.Posted], house: _HouseRules
) -> Replay:
    """Play every move by one set of rules, and check the result."""
    replay = Replay(_start_deal(transcript, names, posts, house), names, transcript.unit)
    for move in transcript.moves:
        try:
            _play_move(replay, names.index(move.name), move)
        except BadugiError as error:
            raise LineError(str(error), move.line) from None
    try:
        replay.check_finished()
        check_chips(replay, transcript)
    except BadugiError as error:
        raise LineError(str(error), transcript.pot_line) from None
    if not transcript.reshuffle_lines and ev.Reshuffled() not in replay.deal.events:
        check_no_card_twice(transcript)
    for seat, _street in all_in_folds(replay.deal):
        replay.notes.append(f"The site folds {names[seat]}, who is all-in but away from the table.")
    return replay


def _start_deal(
    transcript: Transcript, names: list[str], posts: list[ev.Posted], house: _HouseRules
) -> Deal:
    """Return the deal as it stood before anyone acted."""
    showdown_verbs = ["shows", "showed"]
    if not house.mucked_hands_lose:
        showdown_verbs.append("mucked")
    first_hands: list[Hand | None] = [None] * len(names)
    shown_hands = {}
    folds = []
    for move in transcript.moves:
        if move.verb == "gets" and move.street == 0:
            first_hands[names.index(move.name)] = move.cards
        elif move.verb in showdown_verbs and len(move.cards) == HAND_SIZE:
            shown_hands[names.index(move.name)] = move.cards
        elif move.verb == "folds":
            folds.append((names.index(move.name), move.street))
    drawn_cards, draw_starts = _drawn_cards(transcript)
    return Deal.recorded(
        house.rules,
        stacks=[transcript.seats[name].stack for name in names],
        hands=first_hands,
        later=drawn_cards,
        shown=shown_hands,
        posts=posts,
        reshuffles=_reshuffle_points(transcript, draw_starts) if house.reshuffles_early else [],
        folds=folds,
    )


def _drawn_cards(transcript: Transcript) -> tuple[list[Card], dict[int, int]]:
    """Return every card drawn, in order, and the index among them at which each draw starts.

    The draws are keyed by their line. A card that the file does not reveal is face down.
    """
    cards: list[Card] = []
    draw_starts: dict[int, int] = {}
    unanswered_draws: dict[tuple[str, int], Move] = {}  # By the player's name and the street.
    for move in transcript.moves:
        if move.verb == "discards":
            if not 0 <= move.amount <= HAND_SIZE or len(move.cards) not in (0, move.amount):
                message = f"{move.name} cannot discard {move.amount} of four cards."
                raise LineError(message, move.line)
            draw_starts[move.line] = len(cards)
            unanswered_draws[move.name, move.street] = move
            cards += ev.FACE_DOWN[move.amount]
        elif move.verb == "gets" and move.street != 0:
            draw = unanswered_draws.pop((move.name, move.street), None)
            if draw is None or len(move.cards) != draw.amount:
                raise LineError(f"{move.name} is not dealt as many cards as they threw.", move.line)
            start = draw_starts[draw.line]
            cards[start : start + draw.amount] = move.cards
    for draw in unanswered_draws.values():
        if draw.cards:
            raise LineError(f"The cards that {draw.name} drew are missing.", draw.line)
    return cards, draw_starts


def _reshuffle_points(transcript: Transcript, draw_starts: dict[int, int]) -> list[int]:
    """Return how many cards had been drawn at each point where the site may have reshuffled.

    The site does not say whether its notice comes before or after the draw that needs the cards,
    so the draws on both sides of the notice count.
    """
    starts = list(draw_starts.values())
    points = []
    for notice_line in transcript.reshuffle_lines:
        earlier_draws = sum(line < notice_line for line in draw_starts)
        points += starts[max(0, earlier_draws - 1) : earlier_draws + 1]
    return points


def _play_move(replay: Replay, seat: int, move: Move) -> None:
    """Play a move if it is an action, and check whatever else its line says."""
    before = replay.deal
    if move.verb in _ACTION_VERBS:
        _play_action(replay, seat, move)
        check_action(move, seat, before, replay.deal)
    if move.cards or move.kept_cards:
        # The engine has checked the discards, and the first cards are what it was given to deal.
        is_first_hand = move.verb == "gets" and move.street == 0
        if move.verb != "discards" and not is_first_hand:
            check_cards(move, held=before.hands[seat])


def _play_action(replay: Replay, seat: int, move: Move) -> None:
    match move.verb:
        case "folds":
            replay.fold(seat)
        case "checks":
            replay.check(seat)
        case "calls":
            replay.call(seat, move.amount)
        case "bets" | "raises":
            replay.raise_to(seat, move.amount)
        case "discards":
            replay.draw(seat, move.cards or ev.FACE_DOWN[move.amount])
        case "stands pat":
            replay.draw(seat, Hand())
