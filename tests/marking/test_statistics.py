import math
import statistics
from random import Random

import pandas as pd
import pytest

from badugi_lessons import BadugiError, classroom


def test_figures_agree_with_the_definitions_worked_one_item_at_a_time():
    rng = Random(1)
    abilities = [rng.random() for _ in range(60)]
    rows = [[int(rng.random() < ability) for _ in range(6)] for ability in abilities]
    totals = [sum(row) for row in rows]
    columns = list(zip(*rows, strict=True))
    analysis = classroom.item_analysis(pd.DataFrame(rows))
    apart = sum(map(statistics.variance, columns)) / statistics.variance(totals)
    assert analysis.alpha == pytest.approx(6 / 5 * (1 - apart))
    for item, marks in enumerate(columns):
        rest = [total - mark for total, mark in zip(totals, marks, strict=True)]
        expected = [statistics.mean(marks), statistics.correlation(marks, rest)]
        assert list(analysis.items.loc[item]) == pytest.approx(expected)


def test_an_item_that_everyone_gets_right_has_no_discrimination():
    items = classroom.item_analysis(pd.DataFrame({"a": [1, 1, 1], "b": [1, 0, 0]})).items
    assert items.facility["a"] == 1
    assert items.discrimination.isna().all()


@pytest.mark.parametrize(
    "marks",
    [
        {"a": [1, 0], "b": [0, 1]},
        {"a": [1], "b": [0]},
        {"a": [1, 0]},
        {"a": [0.1] * 3, "b": [0.7] * 3},
    ],
)
def test_alpha_has_no_value_without_two_items_and_a_spread_of_totals(marks):
    assert math.isnan(classroom.item_analysis(pd.DataFrame(marks)).alpha)


def test_facility_is_a_share_of_the_top_mark():
    marks = pd.DataFrame({"a": [4, 2], "b": [1, 1]})
    assert list(classroom.item_analysis(marks, out_of=4).items.facility) == [0.75, 0.25]


def test_true_and_false_are_marks():
    assert classroom.item_analysis(pd.DataFrame({"a": [True, False]})).items.facility["a"] == 0.5


@pytest.mark.parametrize("mark", [None, "Ana", 2, -1, math.inf])
def test_a_cell_that_is_no_mark_is_named(mark):
    with pytest.raises(BadugiError, match=r"Item b has .* in row 1"):
        classroom.item_analysis(pd.DataFrame({"a": [1, 0], "b": [1, mark]}))


@pytest.mark.parametrize("marks", [pd.DataFrame(), "marks.csv", None])
def test_no_table_is_refused(marks):
    with pytest.raises(BadugiError, match="a row for each learner"):
        classroom.item_analysis(marks)


def test_a_small_class_is_warned_by_as_much_as_chance_really_does():
    rng = Random(2)
    guesses = pd.DataFrame([[rng.randrange(2) for _ in range(2000)] for _ in range(30)])
    analysis = classroom.item_analysis(guesses)
    beyond = (analysis.items.discrimination.abs() > analysis.noise).mean()
    assert 0.03 < beyond < 0.07
    assert "30 learners" in analysis.warning
    assert classroom.item_analysis(pd.concat([guesses] * 4)).warning is None
