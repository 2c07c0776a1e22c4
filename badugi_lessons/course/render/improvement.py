"""Pictures of how well a learner plays: the cost of their decisions, its trend, and their leaks."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from math import isfinite

from badugi_lessons._util import capitalise_first, join_words, pluralise
from badugi_lessons.course.progress import Stretch
from badugi_lessons.course.quiz import THEMES, Knowledge, Leak, PlaySoFar
from badugi_lessons.game.engine import BADUGI

from . import charts
from .markup import Content, badge, bold, heading, link, meter, row, small, stack, text
from .questions import lesson_link
from .styles import ALIGN_RIGHT


def cost_with_margin(stretch: Stretch) -> str:
    """Return the cost of 100 decisions in big bets, with its margin once there is one."""
    margin = f" ± {stretch.margin:.1f}" if isfinite(stretch.margin) else ""
    return f"{stretch.cost_per_100:.1f}{margin}"


def work_done(knowledge: Knowledge, lessons_done: int) -> str:
    """Return a sentence that lists all that a learner has done, or "" if that is nothing."""
    counts = {
        "lesson": lessons_done,
        "exercise": sum(map(len, knowledge.solved.values())),
        "deal": knowledge.play.deals,
        "puzzle": knowledge.puzzles,
        "practice question": knowledge.practised - knowledge.puzzles,
        "imported hand": knowledge.play.imported_deals,
    }
    parts = [pluralise(count, noun) for noun, count in counts.items() if count]
    return f"{join_words(parts)}." if parts else ""


def cost_of_play(play: PlaySoFar, whose: str = "your") -> Content:
    """Draw what decisions cost lately, and the trend. `whose` is "your" or "their"."""
    title = heading(f"What {whose} decisions cost")
    lately = play.lately
    left_out = None
    if play.helped_decisions:
        helped = pluralise(play.helped_decisions, "decision")
        left_out = small(f"Left out, for a hint, an undo or the clock: {helped}.")
    if not lately.decisions:
        invitation = [link("Deals with the coach", "play.ipynb"), " will show here as a trend."]
        return stack(title, text(invitation), left_out, gap=4)
    figure = text(
        text(bold(cost_with_margin(lately)), style="font-size:26px;line-height:1.2"),
        "big bets lost for every 100 decisions. Less is better.",
    )
    method = small(
        f"The figure is from {whose} latest {pluralise(lately.decisions, 'decision')}. "
        "The coach judges each by what could be known, so luck does not move it. "
        f"A big bet is {BADUGI.big_bet} chips at the usual stakes."
    )
    return stack(title, figure, _trend(play.trend()), method, left_out, gap=6)


def _trend(parts: Sequence[Stretch]) -> Content:
    if len(parts) < 2:
        return text("It takes about 100 decisions to begin to show a trend.")
    half = len(parts) // 2
    earlier, later = Stretch.total(parts[:half]), Stretch.total(parts[half:])
    change = later.cost_per_100 - earlier.cost_per_100
    if abs(change) <= (earlier.margin**2 + later.margin**2) ** 0.5:
        verdict = "That is within the margin, so it is too soon to call it a change."
    elif change < 0:
        verdict = "That is a real improvement."
    else:
        verdict = "That is a real rise. A new game or a bigger table can cause one."
    summary = (
        f"It has gone from {cost_with_margin(earlier)} to {cost_with_margin(later)}. {verdict}"
    )
    ends = list(accumulate(part.decisions for part in parts))
    points = [(end, part.cost_per_100) for end, part in zip(ends, parts, strict=True)]
    spans = [
        (end, max(0, part.cost_per_100 + sign * part.margin))
        for end, part in zip(ends, parts, strict=True)
        if isfinite(part.margin)
        for sign in (-1, 1)
    ]
    colour = charts.SERIES_COLOURS[0]
    series = [
        charts.Series("", spans, "spans", colour),
        charts.Series("", points, "marked line", colour),
    ]
    x_axis = charts.number_axis("Decisions so far", ends)
    y_axis = charts.number_axis("Big bets in 100 decisions", [y for _, y in points + spans])
    return [text(summary), charts.chart("The trend", x_axis, y_axis, series, summary, height=140)]


def leak_list(
    leaks: Sequence[Leak],
    title: str = "Your leaks",
    control: Callable[[Leak], Content] | None = None,
) -> Content:
    """Draw each leak with its lesson, and with a `control` if one is given."""
    if not leaks:
        return None
    introduction = small("What the latest deals, imported hands and puzzles cost, by theme.")
    lines = [_leak(leak, leaks[0].total_cost, control(leak) if control else None) for leak in leaks]
    return stack(stack(heading(title), introduction, gap=4), lines, gap=14)


def _leak(leak: Leak, worst_cost: float, control: Content) -> Content:
    theme = THEMES[leak.theme]
    sources = {"decision": leak.decision_costs, "puzzle": leak.puzzle_costs}
    slips = [
        f"{sum(map(bool, costs))} of {pluralise(len(costs), noun)}"
        for noun, costs in sources.items()
        if any(costs)
    ]
    return stack(
        row(
            bold(theme.title),
            badge(f"{leak.total_cost:.1f} big bets", "bad"),
            row(control, style=ALIGN_RIGHT),
        ),
        meter(leak.total_cost / worst_cost, theme.title, "bad"),
        small(
            capitalise_first(join_words(slips)),
            " went wrong. Read ",
            lesson_link(theme.lesson),
            ".",
        ),
        gap=3,
    )
