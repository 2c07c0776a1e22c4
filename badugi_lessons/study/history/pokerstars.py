"""Replays a PokerStars Badugi hand, and holds everything that the site says to the engine."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache

from badugi_lessons._util import BadugiError
from badugi_lessons.game.cards import RANKS, UNKNOWN, Card, Hand
from badugi_lessons.game.engine import BADUGI, Deal, Limit, Rules, events as ev
from badugi_lessons.game.ranking import evaluate

from . import pokerstars_lines
from .pokerstars_lines import Move, Transcript
from .record import Place, Record, all_in_folds
from .replay import Fault, Replay, on_line

_HAND_NAME = re.compile(r"(?:Badugi|[123]-card): .*")
_ACTIONS = ("folds", "checks", "calls", "bets", "raises", "discards", "stands pat")


def hand_id(lines: Sequence[str]) -> str:
    header = pokerstars_lines.HEADER.match(lines[0])
    return header["id"] if header else ""


def read(file: str, start: int, lines: Sequence[str]) -> Record:
    sheet = pokerstars_lines.read(start, lines)
    names = _dealt_in(sheet)
    posts = list(_posts(sheet, names))
    rules = _rules(sheet, posts, len(names))
    try:
        replay = _replay(sheet, names, posts, rules)
    except BadugiError:
        if not (other := _by_house_rules(sheet, names, posts, rules)):
            raise
        replay = other
    dealt = {move.name for move in sheet.moves if move.verb == "gets"}
    owner = names.index(dealt.pop()) if len(dealt) == 1 else None
    collected, notes = _totals(sheet, names, "collects"), (*sheet.notes, *replay.notes)
    about = sheet.unit, hand_id(lines), sheet.table, Place(file, start)
    return Record(tuple(names), replay.deal, collected, owner, *about, notes)


def site_name(hand: Hand) -> str:
    """A hand's value as PokerStars writes it.

    >>> site_name(Hand("Tc 3s 2s 7h"))
    '3-card: T,7,2'
    """
    value = evaluate(hand)
    kind = "Badugi" if value.size == 4 else f"{value.size}-card"
    return f"{kind}: {','.join(RANKS[rank - 1] for rank in value.ranks)}"


def _dealt_in(sheet: Transcript) -> list[str]:
    """The players in our order of seats: from the left of the button, round to the button."""
    if sheet.button is None:
        raise BadugiError("The line that names the table and the button is missing or damaged.")
    button, chairs = sheet.button, sheet.chairs
    active = {move.name for move in sheet.moves}
    names = [n for n in chairs if n in active or (n in sheet.summarised and not chairs[n].away)]
    if sheet.total is None or (names and names[-1] not in sheet.summarised):
        raise BadugiError("The hand is cut off or damaged in its summary.")
    return sorted(names, key=lambda name: (chairs[name].number <= button, chairs[name].number))


def _posts(sheet: Transcript, names: list[str]) -> Iterator[ev.Posted]:
    """The first big blind is the real one. Blinds after it are paid to join or rejoin the game."""
    big = sheet.stakes[sheet.limit is not Limit.FIXED]
    left = {name: sheet.chairs[name].stack for name in names}
    blinds_are_in = False
    for move in sheet.moves:
        if not move.verb.startswith("posts"):
            continue
        seat, amount = names.index(move.name), move.amount
        left[move.name] -= amount
        if left[move.name] < 0 or move.street >= 0:
            when = "after the deal" if move.street >= 0 else "more than they have"
            raise Fault(f"{move.name} posts {when}.", move.line)
        if move.verb == "posts the ante":
            yield ev.Posted(seat, amount, "ante")
        elif move.verb == "posts small blind":
            yield ev.Posted(seat, amount, "dead blind" if blinds_are_in else "small blind")
        else:
            live = min(amount, big) if "&" in move.verb else amount
            if live > big or (live < big and left[move.name]):
                paid, due = sheet.unit.write(live), sheet.unit.write(big)
                raise Fault(f"{move.name} posts {paid}, but the big blind is {due}.", move.line)
            kind: ev.Post = "extra blind" if blinds_are_in else "big blind"
            if amount > live:
                yield ev.Posted(seat, amount - live, "dead blind")
            yield ev.Posted(seat, live, kind)
            blinds_are_in = True
    if not blinds_are_in:
        seat = int(len(names) > 2)
        if len(names) < 2 or left[names[seat]]:
            raise BadugiError("Nobody posts the big blind.")
        yield ev.Posted(seat, 0, "big blind")  # The ante took their last chip.


def _rules(sheet: Transcript, posts: list[ev.Posted], players: int) -> Rules:
    small, big = sheet.stakes
    ante = max((post.amount for post in posts if post.kind == "ante"), default=0)
    if sheet.limit is not Limit.FIXED:
        return _badugi(limit=sheet.limit, small_bet=big, small_blind=small, ante=ante)
    stacks = {chair.stack for chair in sheet.chairs.values()}
    whole = [p.amount for p in posts if p.kind == "small blind" and p.amount + ante not in stacks]
    return _badugi(
        small_bet=small,
        big_bet=big,
        small_blind=whole[0] if whole else small // 2,
        ante=ante,
        cap_heads_up=not sheet.tournament or players > 2,  # The last two may raise for ever.
        raise_to_multiple=True,
    )


_badugi = lru_cache(256)(BADUGI.but)  # The hands of a file share a few sets of rules.


def _by_house_rules(
    sheet: Transcript, names: list[str], posts: list[ev.Posted], rules: Rules
) -> Replay | None:
    """A hand that fails by our rules may still be right on a point where houses differ."""
    readings: list[tuple[str, Rules, bool, bool]] = []
    blind = max(post.amount for post in posts if post.kind in ("small blind", "big blind"))
    if 0 < blind < rules.big_blind and rules.limit is Limit.FIXED:
        lower = rules.but(big_blind=blind, small_blind=min(blind, rules.small_blind), cap=5)
        readings += [("The short big blind lowers the price of calling.", lower, False, False)]
    if sheet.reshuffles:
        readings += [("The site reshuffles sooner than our rules do.", rules, True, False)]
    if any(move.verb == "mucked" for move in sheet.moves):
        readings += [("A player mucks a hand that would have won.", rules, False, True)]
    for note, house, early_reshuffle, mucks_lose in readings:
        with suppress(BadugiError):
            replay = _replay(sheet, names, posts, house, early_reshuffle, mucks_lose)
            replay.notes.append(note)
            return replay
    return None


def _replay(
    sheet: Transcript,
    names: list[str],
    posts: list[ev.Posted],
    rules: Rules,
    early_reshuffle: bool = False,
    mucks_lose: bool = False,
) -> Replay:
    seats = {name: seat for seat, name in enumerate(names)}
    first = {m.name: m.cards for m in sheet.moves if m.verb == "gets" and m.street == 0}
    later, starts = _replacements(sheet)
    # The site does not say if its notice comes before or after the draw that needs the cards.
    near = [sum(line < notice for line in starts) for notice in sheet.reshuffles]
    due = [at for n in near for at in list(starts.values())[max(0, n - 1) : n + 1]]
    turned = ("shows", "showed") if mucks_lose else ("shows", "showed", "mucked")
    shown = {seats[m.name]: m.cards for m in sheet.moves if m.verb in turned and len(m.cards) == 4}
    stacks, hands = [sheet.chairs[name].stack for name in names], [first.get(n) for n in names]
    folds = [(seats[m.name], m.street) for m in sheet.moves if m.verb == "folds"]
    due = due if early_reshuffle else []
    deal = Deal.recorded(rules, stacks, hands, later, shown, posts, due, folds)
    replay = Replay(deal, names, sheet.unit)
    try:
        for move in sheet.moves:
            _play(replay, seats[move.name], move)
    except BadugiError as error:
        raise Fault(str(error), move.line) from None
    assert sheet.total is not None
    with on_line(sheet.total.line):
        replay.finish()
        _check_chips(replay, sheet, names, sheet.total.amount)
    if not sheet.reshuffles and ev.Reshuffled() not in replay.deal.events:
        _check_one_deck(sheet)
    for seat, _ in all_in_folds(replay.deal):
        replay.notes.append(f"The site folds {names[seat]}, who is all-in but away from the table.")
    return replay


def _replacements(sheet: Transcript) -> tuple[list[Card], dict[int, int]]:
    """Every card drawn, in order, and where among them the draw on each line starts."""
    later: list[Card] = []
    starts: dict[int, int] = {}
    drawn: dict[tuple[str, int], Move] = {}
    for move in sheet.moves:
        if move.verb == "discards":
            if not 0 <= move.amount <= 4 or len(move.cards) not in (0, move.amount):
                raise Fault(f"{move.name} cannot discard {move.amount} of four cards.", move.line)
            starts[move.line], drawn[move.name, move.street] = len(later), move
            later += ev.FACE_DOWN[move.amount]
        elif move.verb == "gets" and move.street:
            draw = drawn.pop((move.name, move.street), None)
            if draw is None or len(move.cards) != draw.amount:
                raise Fault(f"{move.name} is not dealt as many cards as they threw.", move.line)
            later[starts[draw.line] : starts[draw.line] + draw.amount] = move.cards
    for draw in drawn.values():
        if draw.cards:
            raise Fault(f"The cards that {draw.name} drew are missing.", draw.line)
    return later, starts


def _play(replay: Replay, seat: int, move: Move) -> None:
    before, verb = replay.deal, move.verb
    if verb == "folds":
        replay.fold(seat)
    elif verb == "checks":
        replay.check(seat)
    elif verb == "calls":
        replay.call(seat, move.amount)
    elif verb in ("bets", "raises"):
        replay.raise_to(seat, move.amount)
    elif verb == "discards":
        replay.draw(seat, move.cards or ev.FACE_DOWN[move.amount])
    elif verb == "stands pat":
        replay.draw(seat, Hand())
    if verb in _ACTIONS and replay.deal is not before and before.street != move.street:
        raise BadugiError(f"{move.name} {verb} in the wrong round: a heading or action is missing.")
    if move.all_in and verb in _ACTIONS:
        already = before.view(seat).bets[seat] if verb == "raises" else 0
        if move.amount - already < before.stacks[seat]:
            raise BadugiError(f"{move.name} is said to be all-in, but has chips left.")
    if verb != "discards" and (move.cards or move.kept) and (verb != "gets" or move.street):
        _check_cards(before.hands[seat], move)


def _check_cards(held: Hand, move: Move) -> None:
    """Cards that a line names have to be the player's, and the site's name for them ours."""
    named = Hand((*(move.kept or ()), *move.cards))
    if held and sum(card not in held for card in named) > held.count(UNKNOWN):
        raise BadugiError(f"The file gives {move.name} '{named}', but they hold '{held}'.")
    if _HAND_NAME.fullmatch(move.said) and len(named) == 4 and move.said != site_name(named):
        raise BadugiError(f"The file calls '{named}' {move.said}, but it is {evaluate(named)}.")


def _check_chips(replay: Replay, sheet: Transcript, names: list[str], total: int) -> None:
    deal, write = replay.deal, sheet.unit.write
    if total != deal.pot:
        raise BadugiError(f"The file's pot is {write(total)}, but the bets make {write(deal.pot)}.")
    for seat, theirs in enumerate(_totals(sheet, names, "takes back")):
        back = sum(e.amount for e in deal.events if isinstance(e, ev.Returned) and e.seat == seat)
        if theirs and theirs != back - replay.surplus[seat]:
            raise BadugiError(
                f"The file returns {write(theirs)} to {names[seat]}, "
                f"but {write(back - replay.surplus[seat])} of their bet was not called."
            )
    replay.check_collected(_totals(sheet, names, "collects"), sheet.rake)


def _totals(sheet: Transcript, names: list[str], verb: str) -> tuple[int, ...]:
    amounts = dict.fromkeys(names, 0)
    for move in sheet.moves:
        if move.verb == verb:
            amounts[move.name] += move.amount
    return tuple(amounts.values())


def _check_one_deck(sheet: Transcript) -> None:
    """No card goes to two players, even in a hand shown after a fold, which the engine ignores."""
    holders: dict[Card, str] = {}
    for move in sheet.moves:
        for card in move.cards:
            if holders.setdefault(card, move.name) != move.name and card is not UNKNOWN:
                both = f"{holders[card]} and {move.name}"
                raise Fault(f"Both {both} hold the {card.name}, but a deck has one.", move.line)
