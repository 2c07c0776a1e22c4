"""Matches, tournaments, and the check of a learner's bot."""

from collections.abc import Sequence
from math import isinf

from markupsafe import Markup

from badugi_lessons._util import count
from badugi_lessons.game.bots import STEPS, Match, StepCheck, Tournament

from . import cards, charts
from .markup import Content, badge, bold, frame, note, small, table, text
from .registry import to_html

RATE = "Big bets per 100 deals"


def rate(win_rate: float, margin: float) -> str:
    """
    >>> rate(12.3, 4.6), rate(-0.2, float("inf"))
    ('+12 ± 5', '+0 (too few deals for a margin)')
    """
    doubt = "(too few deals for a margin)" if isinf(margin) else f"± {margin:.0f}"
    return f"{round(win_rate):+,} {doubt}"


def verdict(win_rate: float, margin: float) -> Markup:
    if abs(win_rate) <= margin:
        return badge("Could be luck")
    return badge("Winning", "good") if win_rate > 0 else badge("Losing", "bad")


def _winnings(match: Match) -> Markup:
    results = zip(match.names, match.payoffs, strict=True)
    lines = {name: [won / match.rules.big_bet for won in chips] for name, chips in results}
    ends = ", ".join(f"{name} {sum(won):+,.0f}" for name, won in lines.items())
    alt = f"Running winnings in big bets, ending at {ends}."
    return charts.running_totals("Winnings", "Deals played", lines, alt, every=len(lines))


@to_html.register
def _match(match: Match) -> Markup:
    results = zip(match.names, match.win_rates, match.margins, strict=True)
    rows = [[bold(name), rate(*result), verdict(*result)] for name, *result in results]
    return frame(
        small(f"{match.rules}. {count(len(match.payoffs[0]), 'deal')}, seed {match.seed}."),
        table(["Bot", RATE, "Verdict"], rows, "Win rates, with 95% margins"),
        _winnings(match),
    )


@to_html.register
def _tournament(result: Tournament) -> Markup:
    rows: list[list[Content]] = [
        [place, bold(s.name), rate(s.win_rate, s.margin), s.beat, s.lost_to]
        for place, s in enumerate(result.standings, start=1)
    ]
    headers = ["Place", "Bot", RATE, "Clear wins", "Clear losses"]
    return frame(
        small(
            f"Every bot played every other for {count(result.deals, 'deal')}, seed {result.seed}."
        ),
        table(headers, rows, "The tournament")
        if rows
        else note(bold("No result. "), "Fewer than two of the bots work.", tone="bad"),
        small(
            "A clear win or loss is a match decided by more than its margin of error. "
            "Bots whose margins overlap might change places on other cards."
        ),
        [
            note(bold(f"{name} was left out. "), why, tone="warn")
            for name, why in result.problems.items()
        ],
    )


@to_html.register
def _step(result: StepCheck) -> Markup:
    title = bold(f"Step {result.step}: {STEPS[result.step - 1].lower()}")
    if result.slip is None:
        done = f"{result.name} passes every situation, and plays whole deals without a fault."
        return frame(title, note(bold("Done. "), done, tone="good"))
    return frame(
        title,
        text(cards.hand(result.hand or (), "small")),
        note(bold("Not yet. "), result.slip, tone="warn"),
    )


def intervals(matches: Sequence[Match]) -> Markup:
    """The first bot's win rate in each match, with its margin as a bar."""
    rates, margins = [m.win_rates[0] for m in matches], [m.margins[0] for m in matches]
    ends = [(n, rates[n] + side * margins[n]) for n in range(len(matches)) for side in (-1, 1)]
    return charts.chart(
        f"{len(matches)} matches between the same two bots",
        charts.named("Match", range(1, len(matches) + 1)),
        charts.scale(RATE, [end for _, end in ends]),
        [
            charts.Series("", [*enumerate(rates)], "dots"),
            charts.Series("", ends, "spans", charts.SERIES[0]),
        ],
        f"Win rates: {', '.join(map(rate, rates, margins))}.",
    )
