"""Draws how a class game ended: the standings, and the decision that split the class."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from badugi_lessons._util import capitalise_first, join_words, pluralise
from badugi_lessons.course import render
from badugi_lessons.course.render.markup import (
    Content,
    bold,
    details,
    heading,
    meter,
    note,
    small,
    stack,
    table,
    tag,
    text,
)
from badugi_lessons.course.render.styles import NO_WRAP, WRAP
from badugi_lessons.game.engine import onlookers_view
from badugi_lessons.school.classes import ClassGame, PlayedDeal, SchoolClass
from badugi_lessons.school.tables import Disagreement, Standing, standings
from badugi_lessons.study.coach import position_names


class Measure(NamedTuple):
    """One column of the standings."""

    title: str
    figure: Callable[[Standing], float | None]
    form: str
    more_is_better: bool = True

    def place(self, standing: Standing, everyone: Sequence[Standing]) -> int | None:
        """Return a learner's place by this measure. Those who are level share one."""
        sign = 1 if self.more_is_better else -1
        own = self.figure(standing)
        if own is None:
            return None
        figures = [figure for other in everyone if (figure := self.figure(other)) is not None]
        return 1 + sum(sign * (figure - own) > 0 for figure in figures)

    def draw(self, standing: Standing, everyone: Sequence[Standing]) -> Content:
        figure, place = self.figure(standing), self.place(standing, everyone)
        if figure is None or place is None:
            return "–"
        words = format(figure, self.form).replace("-", "−")
        return tag("span", bold(words), f" ({_ordinal(place)})", style=NO_WRAP)


MEASURES = {
    "chips": Measure("Chips won", lambda one: one.chips, "+z,.0f"),
    "seat": Measure("Against the same seat", lambda one: one.against_same_seat, "+z,.0f"),
    "cost": Measure("Cost of decisions a deal", lambda one: one.cost, ".1f", more_is_better=False),
}
_LEGEND = (
    "Chips won are mostly luck. The second figure is how many more chips a player won than "
    "others did with the same cards, which removes some of the luck. "
    "The third is how many chips a player's choices gave "
    "away in each deal, by the coach. It ignores how the cards fell, and less is better."
)


def _ordinal(number: int) -> str:
    """Return a place as it is written.

    >>> [_ordinal(number) for number in (1, 2, 3, 11, 22)]
    ['1st', '2nd', '3rd', '11th', '22nd']
    """
    ending = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def _still_reviewing(deals: Sequence[PlayedDeal]) -> Content:
    waiting = sum(deal.costs is None for deal in deals)
    return small(f"The coach has {pluralise(waiting, 'deal')} left to review.") if waiting else None


def standings_table(
    records: SchoolClass, game: ClassGame, order: str, *, shows_names: bool
) -> Content:
    """Draw everyone's standing, the best first by one of the `MEASURES`."""
    deals = records.deals_in(game)
    everyone = standings(records, deals)
    if not everyone:
        return note("No deal was finished.")
    rows = []
    for number, standing in enumerate(everyone, start=1):
        learner = records.learner_now(standing.learner_id)
        name = learner.name if learner and shows_names else f"Player {number}"
        figures = [measure.draw(standing, everyone) for measure in MEASURES.values()]
        place = MEASURES[order].place(standing, everyone) or len(everyone) + 1
        rows.append((place, [text(name, style=WRAP), *figures, standing.deals]))
    rows.sort(key=lambda row: row[0])
    headers = ["Player", *(measure.title for measure in MEASURES.values()), "Deals"]
    grid = table(headers, [cells for _, cells in rows], "The standings")
    return [small(_LEGEND), grid, _still_reviewing(deals)]


def own_standing(records: SchoolClass, game: ClassGame, learner_id: str) -> Content:
    """Draw one learner's result in a finished game, if they played in it."""
    deals = records.deals_in(game)
    everyone = standings(records, deals)
    own = next((one for one in everyone if one.learner_id == learner_id), None)
    if own is None:
        return None
    lines = [text(f"{one.title}: ", one.draw(own, everyone)) for one in MEASURES.values()]
    title = f"Your last class game: {pluralise(own.deals, 'deal')}, among {len(everyone)} players"
    return details(
        title, stack(lines, gap=2), small(_LEGEND), _still_reviewing(deals), unfolded=True
    )


def disputed_deal(dispute: Disagreement, *, shows_hand: bool, controls: Content) -> Content:
    """Draw the decision, how the class split on it, and how each table's deal went on."""
    before = dispute.before
    seat = before.to_act
    assert seat is not None
    names = [
        capitalise_first(name.removeprefix("The ")) for name in position_names(len(before.stacks))
    ]
    view = before.view(seat) if shows_hand else onlookers_view(before, nearest=seat)
    total = sum(map(len, dispute.choices.values()))
    split = [
        stack(
            text(bold(capitalise_first(choice)), f": {_tables_in_words(deals)}"),
            meter(len(deals) / total, choice, "info"),
            gap=2,
        )
        for choice, deals in sorted(dispute.choices.items(), key=lambda item: -len(item[1]))
    ]
    number = dispute.deals[0].record.number
    return [
        heading(f"The class disagreed most in deal {number}"),
        text(f"{total} people met this very decision, in the seat that is nearest to you."),
        render.table_picture(view, names),
        split,
        controls,
        bold("What each table did"),
        [_one_table(played, seat, names) for played in dispute.deals],
    ]


def _tables_in_words(deals: Sequence[PlayedDeal]) -> str:
    numbers = sorted(deal.table_number for deal in deals)
    return f"{'tables' if len(numbers) > 1 else 'table'} {join_words(numbers)}"


def _one_table(played: PlayedDeal, seat: int, names: Sequence[str]) -> Content:
    deal, net = played.replay(), played.payoffs[seat]
    outcome = f"{'won' if net > 0 else 'lost'} {abs(net):,}" if net else "ended level"
    summary = f"Table {played.table_number}: the pot was {deal.pot:,}, and that seat {outcome}"
    return details(summary, render.deal_log(onlookers_view(deal, seat), names))
