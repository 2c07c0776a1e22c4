"""The opening chart is the full-table strategy made simple, at the cost that lesson 7 states."""

import re
from itertools import pairwise

import pytest

from badugi_lessons.study.full_table import Table, table_line
from badugi_lessons.study.odds import RANKS_AT, chart_entry
from badugi_lessons.study.odds.opening_chart import LADDER
from badugi_lessons.study.solver import BEST_PLACE
from tests.notebooks.questions import prose_of
from tools.chart import CALL, ROWS, cost_per_100, disagreement, line_of_row, published_entry


@pytest.mark.parametrize(("seat", "raiser"), ROWS)
def test_each_row_is_the_rung_nearest_to_the_strategy(seat, raiser):
    """The small blind shares its rows with other seats, so it may be further off."""
    line = line_of_row(seat, raiser)
    least = min(disagreement(line, hands) for hands in LADDER)
    excess = disagreement(line, chart_entry(seat, raiser).stays) - least
    assert excess <= (0.15 if seat == "Small blind" else 0.025)


def test_each_rung_holds_the_one_before():
    assert all(low.places < high.places for low, high in pairwise(LADDER))


def test_the_calls_that_the_chart_leaves_out_are_those_that_lesson_fourteen_names():
    assert line_of_row("Small blind", "Early").shares[CALL] > 0.1
    assert line_of_row("Small blind", None).shares[CALL] > 0.1
    outside_the_blinds = [(seat, raiser) for seat, raiser in ROWS if "blind" not in seat]
    assert all(line_of_row(*row).shares[CALL] < 0.02 for row in outside_the_blinds)


def test_at_the_first_draw_a_nine_is_kept_and_a_jack_is_thrown():
    line = table_line(Table(6), (0, 0, 0, 2, 0, 1))
    for bucket, ranks in enumerate(RANKS_AT[place] for place in BEST_PLACE):
        if len(ranks) == 3 and ranks[0] <= 9:
            assert line.mix[1, bucket] > 0.5
        if len(ranks) == 3 and ranks[0] >= 11 and ranks[1] <= 5:
            assert line.mix[2, bucket] > 0.5


@pytest.mark.thorough
def test_the_chart_costs_what_the_lesson_says_and_less_than_the_published_one():
    [stated] = re.findall(r"costs you less than (\d\.\d) big bets in 100 deals", prose_of(7))
    assert 0 < cost_per_100(chart_entry) < float(stated)
    opening_only = cost_per_100(
        lambda seat, raiser: published_entry(seat, raiser) and chart_entry(seat)
    )
    assert opening_only < cost_per_100(published_entry)
