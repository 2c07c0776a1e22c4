"""Pictures of matches, of tournaments, and of the check of a learner's bot."""

from collections.abc import Sequence
from math import isinf

from markupsafe import Markup

from badugi_lessons._util import pluralise
from badugi_lessons.game.bots import STEPS, Match, StepCheck, Tournament

from . import cards, charts
from .markup import Content, badge, bold, frame, note, small, table, text
from .registry import to_html

_WIN_RATE_LABEL = "Big bets per 100 deals"


def format_win_rate(win_rate: float, margin: float) -> str:
    """Return a win rate and its margin of error as text.

    >>> format_win_rate(12.3, 4.6), format_win_rate(-0.2, float("inf"))
    ('+12 ± 5', '+0 (too few deals for a margin)')
    """
    margin_text = "(too few deals for a margin)" if isinf(margin) else f"± {margin:.0f}"
    return f"{round(win_rate):+,} {margin_text}"


def win_rate_chart(matches: Sequence[Match]) -> Markup:
    """Chart the first bot's win rate in each match, with its margin as a bar."""
    win_rates = [match.win_rates[0] for match in matches]
    margins = [match.margins[0] for match in matches]
    bar_ends = []
    for index, (win_rate, margin) in enumerate(zip(win_rates, margins, strict=True)):
        bar_ends += [(index, win_rate - margin), (index, win_rate + margin)]
    return charts.chart(
        f"{len(matches)} matches between the same two bots",
        charts.category_axis("Match", range(1, len(matches) + 1)),
        charts.number_axis(_WIN_RATE_LABEL, [height for _, height in bar_ends]),
        [
            charts.Series("", list(enumerate(win_rates)), kind="dots"),
            charts.Series("", bar_ends, kind="spans", colour=charts.SERIES_COLOURS[0]),
        ],
        alt=f"Win rates: {', '.join(map(format_win_rate, win_rates, margins))}.",
    )


def _verdict_badge(win_rate: float, margin: float) -> Markup:
    if abs(win_rate) <= margin:
        return badge("Could be luck")
    return badge("Winning", "good") if win_rate > 0 else badge("Losing", "bad")


def _winnings_chart(match: Match) -> Markup:
    big_bets_by_name = {
        name: [payoff / match.rules.big_bet for payoff in payoffs]
        for name, payoffs in zip(match.names, match.payoffs, strict=True)
    }
    totals = ", ".join(f"{name} {sum(results):+,.0f}" for name, results in big_bets_by_name.items())
    return charts.running_totals(
        "Winnings",
        "Deals played",
        big_bets_by_name,
        alt=f"Running winnings in big bets, ending at {totals}.",
        results_per_round=len(big_bets_by_name),  # In a round, each bot has every seat once.
    )


@to_html.register
def _match_to_html(match: Match) -> Markup:
    rows = [
        [bold(name), format_win_rate(win_rate, margin), _verdict_badge(win_rate, margin)]
        for name, win_rate, margin in zip(match.names, match.win_rates, match.margins, strict=True)
    ]
    return frame(
        small(f"{match.rules}. {pluralise(len(match.payoffs[0]), 'deal')}, seed {match.seed}."),
        table(["Bot", _WIN_RATE_LABEL, "Verdict"], rows, "Win rates, with 95% margins"),
        _winnings_chart(match),
    )


def _standings_table(tournament: Tournament) -> Markup:
    if not tournament.standings:
        return note(bold("No result. "), "Fewer than two of the bots work.", tone="bad")
    rows: list[list[Content]] = [
        [
            position,
            bold(standing.name),
            format_win_rate(standing.win_rate, standing.margin),
            standing.beat,
            standing.lost_to,
        ]
        for position, standing in enumerate(tournament.standings, start=1)
    ]
    headers = ["Place", "Bot", _WIN_RATE_LABEL, "Clear wins", "Clear losses"]
    return table(headers, rows, "The tournament")


@to_html.register
def _tournament_to_html(tournament: Tournament) -> Markup:
    deals = pluralise(tournament.deals, "deal")
    return frame(
        small(f"Every bot played every other for {deals}, seed {tournament.seed}."),
        _standings_table(tournament),
        small(
            "A clear win or loss is a match decided by more than its margin of error. "
            "Bots whose margins overlap might change places on other cards."
        ),
        [
            note(bold(f"{name} was left out. "), reason, tone="warn")
            for name, reason in tournament.problems.items()
        ],
    )


@to_html.register
def _step_check_to_html(check: StepCheck) -> Markup:
    title = bold(f"Step {check.step}: {STEPS[check.step - 1].lower()}")
    if check.slip is None:
        message = f"{check.name} passes every situation, and plays whole deals without a fault."
        return frame(title, note(bold("Done. "), message, tone="good"))
    return frame(
        title,
        text(cards.hand(check.hand or (), "small")),
        note(bold("Not yet. "), check.slip, tone="warn"),
    )
