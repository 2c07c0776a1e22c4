"""Pictures of hand histories: what was loaded, one hand, and a player's results."""

from collections import Counter
from collections.abc import Iterable
from itertools import accumulate

from markupsafe import Markup

from badugi_lessons._util import count, listed, sentence
from badugi_lessons.study.history import Group, History, Record, Results

from . import charts
from .card_table import felt
from .engine import face_up, halves, log
from .markup import Content, bold, details, frame, heading, note, small, table, text
from .registry import to_html

MOST_ROWS = 50


def contents(history: History) -> Content:
    """How many hands there are, of what, and anything that the reader should know about them."""
    records = history.records
    games = Counter(record.deal.rules.name for record in records)
    events = list(dict.fromkeys(record.event for record in records))
    of = f" of {listed(list(games)[:8])}" if games else ""
    skipped = f"{len(history.skipped):,} skipped" if history.skipped else "none skipped"
    return [
        text(bold(history.name), f": {count(len(records), 'hand')}{of}, {skipped}.", announce=True),
        small(events[0]) if len(events) == 1 and events[0] else None,
    ]


def troubles(history: History) -> Content:
    """The skipped hands, and the hands that replay with a note."""
    skipped = [(str(hand.where), hand.id, hand.why) for hand in history.skipped]
    noted = [(str(r.where), r.id, words) for r in history.records for words in r.notes]
    if len(skipped) == 1 and not history.records:
        return note(bold(f"{skipped[0][0]}: "), skipped[0][2], tone="bad")
    return [
        details(
            f"{label} ({len(rows):,})",
            table(["Where", "Hand", "Why"], rows[:MOST_ROWS], label),
            small(f"These are the first {MOST_ROWS}.") if len(rows) > MOST_ROWS else None,
        )
        for label, rows in (("Skipped", skipped), ("Replayed with a note", noted))
        if rows
    ]


def about_hand(record: Record) -> Content:
    """Where a hand is from, and what its amounts count."""
    unit, bet = record.unit, record.deal.rules.small_bet
    source = [str(record.where), f"hand {record.id}" if record.id else "", record.event]
    smallest = "cent" if unit.currency else "hundredth"
    cents = f"A chip on this table is one {smallest}: {bet:,} means {unit.write(bet)}."
    return [
        small(" · ".join(filter(None, source))),
        small(bold(cents)) if unit.cents else None,
        [note(bold("Note. "), words, tone="warn") for words in record.notes],
    ]


def outcome(record: Record, seat: int | None) -> Content:
    """A seat's result, and the rake, which the table does not show."""
    write = record.unit.write
    rake = f"The house took a rake of {write(record.rake)} from the pot. " if record.rake else None
    if seat is None:
        return text(rake) if rake else None
    result = write(record.net[seat], signed=True)
    return text(rake, f"{record.players[seat]}'s result: ", bold(result), ".")


def winnings(results: Results) -> Content:
    hands, running = len(results.hands), [0.0, *accumulate(results.big_bets)]
    alt = (
        f"{results.player}'s winnings over {count(hands, 'hand')}, in big bets: lowest "
        f"{min(running):+.1f}, highest {max(running):+.1f}, ending at {running[-1]:+.1f}."
    )
    totals = listed(unit.write(total, signed=True) for unit, total in results.totals.items())
    raked = " after rake" if any(hand.record.rake for hand in results.hands) else ""
    repeats = f"Left out: {count(results.repeats, 'repeat')} of a hand that is already counted."
    return [
        heading(f"{results.player}: {running[-1]:+,.1f} big bets in {count(hands, 'hand')}"),
        text(f"In all{raked}: {totals}.", _why_in_big_bets(results)),
        charts.running_totals("Winnings so far", "Hands played", {"": results.big_bets}, alt),
        note(_what_it_shows(results)),
        small(repeats) if results.repeats else None,
    ]


def _why_in_big_bets(results: Results) -> str:
    stakes = {(hand.record.unit, hand.record.deal.rules.big_bet) for hand in results.hands}
    if len(stakes) == 1:
        ((unit, big_bet),) = stakes
        return f" A big bet is {unit.write(big_bet)}."
    return (
        " The stakes differ, and each hand is counted in its own big bets. So a loss at high "
        "stakes can outweigh a win at low stakes in this total, though not in big bets."
    )


def _what_it_shows(results: Results) -> str:
    rate, margin = results.win_rate, results.margin
    if margin is None:
        return "These are far too few hands to tell skill from luck."
    verdict = (
        "more than luck is likely to explain" if abs(rate) > margin else "within reach of luck"
    )
    return (
        f"The win rate is {rate:+,.1f} big bets per 100 hands, give or take {margin:,.0f}. "
        f"That is {verdict}."
    )


def groups(found: Iterable[Group], label: str) -> Markup:
    """Results by position or by starting hand."""
    rows = [
        [sentence(str(name)), f"{hands:,}", f"{total:+,.1f}", f"{each:+.2f}"]
        for name, hands, total, each in found
    ]
    return table([label, "Hands", "Big bets", "Per hand"], rows, f"Results by {label.lower()}")


@to_html.register
def _history(history: History) -> Markup:
    return frame(contents(history), troubles(history))


@to_html.register
def _record(record: Record) -> Markup:
    deal, names, seat = record.deal, record.players, record.owner
    view = face_up(deal, len(names) - 1) if seat is None else deal.view(seat)
    table_ = felt(view, names), halves(view, names)
    return frame(about_hand(record), table_, outcome(record, seat), log(view, names))


@to_html.register
def _results(results: Results) -> Markup:
    return frame(winnings(results))
