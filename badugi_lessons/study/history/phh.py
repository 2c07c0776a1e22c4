"""Reads PHH, the open format for poker hand histories. A .phhs file holds several hands.

The variants `FB`, `F2L3D` and `FR` are read, with any antes, straddles and newcomers' posts.

- PHH does not record the cap. Another program's hand is allowed five bets in a round, and has no
  cap if it has only two players.
- A hand is counted in hundredths if it names a currency, or if any amount has a fraction.
- The replay has to match `finishing_stacks`, or else `winnings`. In a hand that names a currency,
  up to a tenth of the pot may be missing, and that is taken to be the rake.
- Amounts are rounded to six decimal places, which removes the tiny errors of some programs. A
  stack may hold part of a cent, and each share of a split pot may be out by a cent.
- A hand is skipped if it is unfinished, or if a stack is unknown (`inf`).
"""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import accumulate, pairwise
from math import floor
from typing import Any

from badugi_lessons._util import BadugiError, OverLimit, ParseError, parse_toml, whole_number
from badugi_lessons.game.engine import Deal, Rules, check_players, events as ev

from .phh_actions import (
    BET_OR_RAISE,
    DEAL_TO_PLAYER,
    Step,
    cards_dealt,
    final_hands,
    play_steps,
    read_steps,
)
from .phh_fields import Fields, choose_unit
from .phh_rules import read_game, read_rules
from .record import Location, Record, prizes
from .replay import LineError, Replay

# The start of a line that sets a field which every hand has.
REQUIRED_FIELD = re.compile(r"""\s*["']?(?:variant|starting_stacks|actions)["']?\s*=""")
# The line, such as "[12]", that starts each hand of a .phhs file.
_TITLE = re.compile(r"""\s*\[ ?["']?([\w .-]{1,60}?)["']? ?\]\s*(?:#.*)?""")

_MAX_RAKE_SHARE = 0.1  # If more of the pot than this has gone missing, the file is wrong.
_MAX_STREETS = 8  # No game has more.


def split_hands(lines: Sequence[str]) -> Iterator[tuple[int, list[str]]]:
    """Yield the number of each hand's first line, and its lines.

    Each hand is parsed by itself, so that a damaged hand spoils no other.
    """
    starts = [index for index, line in enumerate(lines) if "[" in line and _TITLE.fullmatch(line)]
    if not starts or any(map(REQUIRED_FIELD.match, lines[: starts[0]])):
        # The first hand has no title. A title that is not a number is then a table inside it.
        numbered = [index for index in starts if lines[index].strip("[] ").isdigit()]
        starts = [0, *numbered]
    for start, end in pairwise([*starts, len(lines)]):
        yield start + 1, list(lines[start:end])


def hand_id(lines: Sequence[str]) -> str:
    """Return the title of a hand, or "" if it has none."""
    title = _TITLE.fullmatch(lines[0])
    return title[1] if title else ""


def read_hand(file: str, first_line: int, lines: Sequence[str]) -> Record:
    """Replay one hand, or raise a `BadugiError` that says why it cannot be replayed."""
    values = _parse_toml(first_line, lines)
    fields = Fields(values, choose_unit(values))
    game = read_game(fields)
    players = len(fields.get("starting_stacks", list))
    check_players(game, players)
    rules, posts = read_rules(fields, players)
    names = _read_names(fields, players)
    steps = read_steps(fields, players)
    replay = Replay(_start_deal(fields, rules, posts, steps, players), names, fields.unit)
    play_steps(replay, steps)
    collected = _read_collected(replay, fields)
    return Record(
        players=tuple(names),
        deal=replay.deal,
        collected=collected,
        owner=_read_owner(fields, players),
        unit=fields.unit,
        id=str(values.get("hand", hand_id(lines))),
        event=str(values.get("event", values.get("table", ""))),
        where=Location(file, first_line),
        notes=tuple(replay.notes),
    )


def _parse_toml(first_line: int, lines: Sequence[str]) -> dict[str, Any]:
    # A title is blanked rather than removed, so that the line numbers in an error stay right.
    body = ["", *lines[1:]] if _TITLE.fullmatch(lines[0]) else lines
    try:
        return parse_toml("\n".join(body), parse_float=Decimal)
    except ParseError as error:
        if error.line is None:
            raise LineError(f"The hand is cut off: {error!s:.100}.", line=None) from None
        problem = "not valid TOML"
        if isinstance(error, OverLimit):
            problem += " of a size that we read"
        line = first_line + error.line - 1
        raise LineError(f"The hand is {problem}: {error!s:.100}.", line) from None


def _read_names(fields: Fields, players: int) -> list[str]:
    names = fields.per_seat("players", players) if "players" in fields else [""] * players
    return [str(name) or f"Player {seat + 1}" for seat, name in enumerate(names)]


def _read_owner(fields: Fields, players: int) -> int | None:
    if "_owner" not in fields:
        return None
    return whole_number(fields.values["_owner"], "_owner", 1, players) - 1


def _start_deal(
    fields: Fields, rules: Rules, posts: list[ev.Posted], steps: list[Step], players: int
) -> Deal:
    """Return the deal as it stood before anyone acted."""
    first_verb = next((step.verb for step in steps if step.verb != DEAL_TO_PLAYER), None)
    if first_verb == BET_OR_RAISE and not rules.draws:
        rules = rules.but(bring_in=0)  # The bring-in chose to open for a full bet.
    stacks = [round(stack) for stack in fields.exact_amounts("starting_stacks", players)]
    first_hands, later_cards = cards_dealt(rules, steps, players)
    reshuffles = [
        whole_number(cards_drawn, "A reshuffle's place")
        for cards_drawn in fields.get("_reshuffles", list, default=[])
    ]
    folds = _read_all_in_folds(fields, players)
    return Deal.recorded(
        rules,
        stacks,
        first_hands,
        later=later_cards,
        shown=final_hands(steps, players),
        posts=posts,
        reshuffles=reshuffles,
        folds=folds,
    )


def _read_all_in_folds(fields: Fields, players: int) -> list[tuple[int, int]]:
    """Return each seat and street in our own field "_all_in_folds", ignoring any other entry."""
    entries = fields.get("_all_in_folds", list, default=[])
    if not entries:
        return []
    return [
        (seat, street)
        for seat in range(players)
        for street in range(_MAX_STREETS)
        if [seat + 1, street] in entries
    ]


def _read_collected(replay: Replay, fields: Fields) -> tuple[int, ...]:
    """Return what the file pays each seat, after checking it against the engine's result."""
    payouts = _exact_payouts(replay.deal, fields)
    collected = _round_keeping_total(payouts)
    rake = _read_rake(fields, replay.deal.pot, sum(collected))
    try:
        replay.check_collected(collected, rake)
    except BadugiError:
        if fields.unit.cents and _differs_only_by_rounding(replay, payouts):
            replay.notes.append("The file rounds each share of the pot by itself.")
            return tuple(prizes(replay.deal))
        stacks = ", ".join(str(fields.unit.to_decimal(stack)) for stack in replay.deal.stacks)
        raise BadugiError(
            f"The file's result is not that of its play, which ends at {stacks}."
        ) from None
    return tuple(collected)


def _exact_payouts(deal: Deal, fields: Fields) -> list[Decimal]:
    """Return what the file says each seat took from the pot, or our prizes if it does not say."""
    players = len(deal.stacks)
    if "finishing_stacks" in fields:
        starts = fields.exact_amounts("starting_stacks", players)
        ends = fields.exact_amounts("finishing_stacks", players)
        seats = zip(starts, ends, deal.payoffs, prizes(deal), strict=True)
        return [end - start - payoff + prize for start, end, payoff, prize in seats]
    if "winnings" in fields:
        return fields.exact_amounts("winnings", players)
    return [Decimal(prize) for prize in prizes(deal)]


def _round_keeping_total(amounts: list[Decimal]) -> list[int]:
    """Round amounts by their running total, which gives each odd cent to one seat and loses none.

    >>> _round_keeping_total([Decimal("2.5"), Decimal("2.5")])
    [3, 2]
    """
    totals = [floor(total + Decimal("0.5")) for total in accumulate(amounts, initial=Decimal())]
    return [after - before for before, after in pairwise(totals)]


def _read_rake(fields: Fields, pot: int, paid_out: int) -> int:
    """Return the rake that the file states or, in a cash game, what is missing from the pot."""
    if "_rake" in fields:
        return fields.amount("_rake")
    missing = pot - paid_out
    if fields.unit.currency and 0 <= missing <= _MAX_RAKE_SHARE * pot:
        return missing
    return 0


def _differs_only_by_rounding(replay: Replay, payouts: list[Decimal]) -> bool:
    """Return whether each payout is within half a cent of ours, or a cent in a split pot."""
    seats = zip(payouts, prizes(replay.deal), replay.odd_chip_allowances(), strict=True)
    for payout, prize, allowance in seats:
        tolerance = 1 if allowance else 0.5
        if abs(payout - prize) > tolerance:
            return False
    return True
