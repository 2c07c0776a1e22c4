"""Draws a learner's journal under the coached table: their mistakes, deals and results.

The buttons here call `on_replay`, `on_open` and `on_list` of `CoachedTable`.
"""

from badugi_lessons.course import render
from badugi_lessons.course.journal import DealResult, Journal, Mistake
from badugi_lessons.course.render.controls import QUIET, button
from badugi_lessons.course.render.markup import Content, bold, details, row, small, text
from badugi_lessons.game.cards import Hand
from badugi_lessons.study.coach import format_big_bets

_LIST_LENGTH = 5


def draw_journal(journal: Journal, deals_skipped: int) -> Content:
    """Draw both lists and the chart. The list of deals leaves out the latest `deals_skipped`."""
    mistakes = journal.mistakes()
    results = journal.results()
    parts: list[Content] = []
    if mistakes:
        parts.append(_draw_mistakes(mistakes))
    if len(results) > deals_skipped:
        parts.append(_draw_deals(results, deals_skipped))
    if results:
        caption = small(
            "The chart counts all your deals with the coach, in big bets. "
            "The figure above the table is in chips, and for this sitting only."
        )
        parts += [render.results_chart(results), caption]
    return parts


def _draw_mistakes(mistakes: list[Mistake]) -> Content:
    costliest = enumerate(mistakes[:_LIST_LENGTH], start=1)
    return details(
        f"Your costliest mistakes ({len(mistakes):,} to put right)",
        [_draw_mistake(number, mistake) for number, mistake in costliest],
        small("A mistake leaves this list when you replay it well without the answer."),
    )


def _draw_mistake(number: int, mistake: Mistake) -> Content:
    spoken_label = f"Replay mistake {number}"
    hand = render.inline_cards(Hand(mistake.hand))
    return row(
        button("Replay", "replay", mistake.fingerprint, style=QUIET, aria_label=spoken_label),
        bold(format_big_bets(mistake.cost)),
        text(f"{mistake.when}, with ", hand, ": ", render.text_with_cards(mistake.did)),
    )


def _draw_deals(results: list[DealResult], skipped: int) -> Content:
    latest_first = list(enumerate(results, start=1))[::-1]
    end = skipped + _LIST_LENGTH
    lines = [_draw_deal(number, result) for number, result in latest_first[skipped:end]]
    paging = None
    if len(results) > _LIST_LENGTH:
        paging = row(
            button("Later", "list", skipped - _LIST_LENGTH, disabled=skipped == 0, style=QUIET),
            button("Earlier", "list", end, disabled=end >= len(results), style=QUIET),
        )
    return details(f"Your deals and their reviews ({len(results):,})", lines, paging)


def _draw_deal(number: int, result: DealResult) -> Content:
    can_open = result.kept is not None
    spoken_label = f"Open deal {number}"
    summary = f"{result.won:+.1f} big bets"
    if result.cost:
        summary += f"; mistakes cost {result.cost:.2f}"
    return row(
        button("Open", "open", number, disabled=not can_open, style=QUIET, aria_label=spoken_label),
        bold(f"Deal {number:,}"),
        summary,
        None if can_open else small("Its cards were not kept."),
    )
