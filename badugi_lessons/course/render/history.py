"""Pictures of hand histories: what was loaded, one hand, and a player's results."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

from markupsafe import Markup

from badugi_lessons._util import capitalise_first, join_words, pluralise
from badugi_lessons.study.history import Group, History, Record, Results

from . import charts
from .card_table import table_picture
from .engine import deal_log, face_up_view, split_pot_hands
from .markup import Content, bold, details, frame, heading, note, small, table, text
from .registry import to_html

_MAX_PROBLEM_ROWS = 50
_MAX_GAMES_NAMED = 8


def history_summary(history: History) -> Content:
    """Say how many hands were loaded, of which games, and how many were skipped."""
    records = history.records
    hands = pluralise(len(records), "hand")
    games = list(dict.fromkeys(record.deal.rules.name for record in records))
    if games:
        hands += f" of {join_words(games[:_MAX_GAMES_NAMED])}"
    skipped = f"{len(history.skipped):,} skipped" if history.skipped else "none skipped"
    events = {record.event for record in records}
    only_event = events.pop() if len(events) == 1 else ""
    return [
        text(bold(history.name), f": {hands}, {skipped}.", announce=True),
        small(only_event) if only_event else None,
    ]


def history_problems(history: History) -> Content:
    """List the skipped hands, and the hands that replay with a note."""
    if len(history.skipped) == 1 and not history.records:
        [only_hand] = history.skipped
        return note(bold(f"{only_hand.where}: "), only_hand.why, tone="bad")
    skipped_rows = [(str(hand.where), hand.id, hand.why) for hand in history.skipped]
    note_rows = [
        (str(record.where), record.id, remark)
        for record in history.records
        for remark in record.notes
    ]
    return [
        _problem_table("Skipped", skipped_rows),
        _problem_table("Replayed with a note", note_rows),
    ]


def _problem_table(label: str, rows: Sequence[Sequence[str]]) -> Markup | None:
    if not rows:
        return None
    is_cut_short = len(rows) > _MAX_PROBLEM_ROWS
    return details(
        f"{label} ({len(rows):,})",
        table(["Where", "Hand", "Why"], rows[:_MAX_PROBLEM_ROWS], label),
        small(f"These are the first {_MAX_PROBLEM_ROWS}.") if is_cut_short else None,
    )


def hand_source(record: Record) -> Content:
    """Say where a hand is from and what its amounts count, and give any notes on it."""
    source = [str(record.where), f"hand {record.id}" if record.id else "", record.event]
    return [
        small(" · ".join(part for part in source if part)),
        small(bold(_explain_cents(record))) if record.unit.cents else None,
        [note(bold("Note. "), remark, tone="warn") for remark in record.notes],
    ]


def _explain_cents(record: Record) -> str:
    bet = record.deal.rules.small_bet
    smallest = "cent" if record.unit.currency else "hundredth"
    return f"A chip on this table is one {smallest}: {bet:,} means {record.unit.write(bet)}."


def hand_result(record: Record, seat: int | None) -> Content:
    """Give a seat's result and the rake, which the picture of the table does not show."""
    write = record.unit.write
    rake = f"The house took a rake of {write(record.rake)} from the pot. " if record.rake else None
    if seat is None:
        return text(rake) if rake else None
    result = write(record.net[seat], signed=True)
    return text(rake, f"{record.players[seat]}'s result: ", bold(result), ".")


def winnings_report(results: Results) -> Content:
    """Give a player's total, a chart of it hand by hand, and whether luck could explain it."""
    hands = pluralise(len(results.hands), "hand")
    running = [0.0, *accumulate(results.big_bets)]
    alt = (
        f"{results.player}'s winnings over {hands}, in big bets: lowest "
        f"{min(running):+.1f}, highest {max(running):+.1f}, ending at {running[-1]:+.1f}."
    )
    totals = join_words(unit.write(total, signed=True) for unit, total in results.totals.items())
    after_rake = " after rake" if any(hand.record.rake for hand in results.hands) else ""
    repeats = f"Left out: {pluralise(results.repeats, 'repeat')} of a hand that is already counted."
    return [
        heading(f"{results.player}: {running[-1]:+,.1f} big bets in {hands}"),
        text(f"In all{after_rake}: {totals}. ", _explain_big_bets(results)),
        charts.running_totals("Winnings so far", "Hands played", {"": results.big_bets}, alt),
        note(_skill_or_luck(results)),
        small(repeats) if results.repeats else None,
    ]


def _explain_big_bets(results: Results) -> str:
    stakes = {(hand.record.unit, hand.record.deal.rules.big_bet) for hand in results.hands}
    if len(stakes) == 1:
        unit, big_bet = stakes.pop()
        return f"A big bet is {unit.write(big_bet)}."
    return (
        "The stakes differ, and each hand is counted in its own big bets. So a loss at high "
        "stakes can outweigh a win at low stakes in this total, though not in big bets."
    )


def _skill_or_luck(results: Results) -> str:
    win_rate, margin = results.win_rate, results.margin
    if margin is None:
        return "These are far too few hands to tell skill from luck."
    if abs(win_rate) > margin:
        verdict = "more than luck is likely to explain"
    else:
        verdict = "within reach of luck"
    return (
        f"The win rate is {win_rate:+,.1f} big bets per 100 hands, give or take {margin:,.0f}. "
        f"That is {verdict}."
    )


def results_table(grouped_results: Iterable[Group], label: str) -> Markup:
    """Draw a table of results by position or by starting hand."""
    rows = [
        [
            capitalise_first(group.name),
            f"{group.hands:,}",
            f"{group.total:+,.1f}",
            f"{group.per_hand:+.2f}",
        ]
        for group in grouped_results
    ]
    return table([label, "Hands", "Big bets", "Per hand"], rows, f"Results by {label.lower()}")


@to_html.register
def _history_to_html(history: History) -> Markup:
    return frame(history_summary(history), history_problems(history))


@to_html.register
def _record_to_html(record: Record) -> Markup:
    names = record.players
    if record.owner is None:
        view = face_up_view(record.deal, seat=len(names) - 1)
    else:
        view = record.deal.view(record.owner)
    return frame(
        hand_source(record),
        table_picture(view, names),
        split_pot_hands(view, names),
        hand_result(record, record.owner),
        deal_log(view, names),
    )


@to_html.register
def _results_to_html(results: Results) -> Markup:
    return frame(winnings_report(results))
