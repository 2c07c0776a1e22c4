from itertools import product

import numpy as np
import pytest

from badugi_lessons import BadugiError, odds
from badugi_lessons.study.odds.regret_matching import BettingRound

POLAR = {"four badugi": 1, "any three-card": 1}


@pytest.mark.parametrize(("pot", "cap"), [(1, 1), (2, 1), (3, 4), (5, 4), (10, 4)])
def test_a_sure_winner_or_loser_bluffs_and_is_called_as_the_closed_form_says(pot, cap):
    solved = odds.last_round(POLAR, "king badugi", 8 * pot, bet=8, cap=cap)
    assert solved.bluffs() == pytest.approx(1 / (pot + 2), abs=0.003)
    assert solved.strategy("bet")["call"] == pytest.approx(pot / (pot + 1), abs=0.003)
    assert solved.strategy(hands="four badugi")["bet"] == pytest.approx(1, abs=0.003)
    assert solved.shares[0] == pytest.approx((1 + 1 / (pot + 1)) / 2, abs=0.001)


def test_the_closed_form_holds_when_the_bettor_acts_second():
    solved = odds.last_round("king badugi", POLAR, 4)
    assert solved.strategy()["check"] > 0.99
    assert solved.bluffs("check") == pytest.approx(1 / 6, abs=0.003)
    assert solved.strategy("check, bet")["call"] == pytest.approx(4 / 5, abs=0.003)


@pytest.mark.parametrize("pot", [0.5, 4, 30])
@pytest.mark.parametrize(
    "ranges",
    [
        ("any hand", "any hand"),
        ("As 2h 3d Kd", "Ac 2s 3h Kh"),
        (odds.after_draw("As 2h 5d"), {"any badugi": 4, "three-card nine or worse": 1}),
    ],
)
def test_the_solution_can_hardly_be_exploited(ranges, pot):
    solved = odds.last_round(*ranges, pot)
    assert solved.exploitability < 0.001 and sum(solved.shares) == pytest.approx(1)
    for after in solved.points:
        assert sum(solved.strategy(after).values()) == pytest.approx(1)


def test_the_best_hands_raise_and_the_round_stops_at_the_cap():
    solved = odds.last_round("any badugi", "any badugi", 5)
    assert solved.strategy("bet", "six badugi or better")["raise"] > 0.95
    assert list(solved.strategy("bet raise raise raise")) == ["call", "fold"]
    assert len(solved.points) == 10
    assert sum(row.share for row in solved.rows("bet")) == pytest.approx(1)


def play(pot, values, choose, after=(), paid=(0, 0)):
    """What the first player wins with one pair of values, where the lower is better."""
    seat = len(after) % 2
    if after[-1:] == ("fold",):
        return (pot + sum(paid)) * (seat == 0) - paid[0]
    if after[-1:] == ("call",) or after == ("check", "check"):
        return (pot + sum(paid)) * (1 + np.sign(values[1] - values[0])) / 2 - paid[0]
    total = 0
    for action, often in choose[seat](after, values[seat]).items():
        now = {"call": max(paid), "bet": 1, "raise": max(paid) + 1}.get(action, paid[seat])
        total += often * play(
            pot, values, choose, (*after, action), (now, paid[1]) if seat == 0 else (paid[0], now)
        )
    return total


def test_the_best_response_is_the_best_of_every_pure_strategy():
    ranges, pot = np.array([[0.2, 0.3, 0.5], [0.1, 0.6, 0.3]]), 3
    game, rng = BettingRound(ranges, pot, cap=3), np.random.default_rng(1)
    nodes = {node.history: node for node in game.root.decisions()}
    for node in nodes.values():
        node.strategy_sum = rng.random(node.strategy_sum.shape)

    def mixed(after, value):
        return dict(zip(nodes[after].children, nodes[after].strategy[:, value], strict=True))

    def won(seat, mine, plan):
        def pure(after, _):
            return {plan[after]: 1}

        if seat == 0:
            return sum(p * play(pot, (mine, v), (pure, mixed)) for v, p in enumerate(ranges[1]))
        return pot - sum(p * play(pot, (v, mine), (mixed, pure)) for v, p in enumerate(ranges[0]))

    best = []
    for seat in (0, 1):
        own = {after: node.children for after, node in nodes.items() if node.seat == seat}
        plans = [dict(zip(own, acts, strict=True)) for acts in product(*own.values())]
        best.append(ranges[seat] @ [max(won(seat, v, plan) for plan in plans) for v in range(3)])
    assert [game.average_winnings(seat, best_response=True) for seat in (0, 1)] == pytest.approx(
        best
    )
    assert game.exploitability == pytest.approx(sum(best) - pot) and game.exploitability > 0.5


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (("", "any badugi", 5), "empty"),
        (({}, "any badugi", 5), "empty"),
        (({"any badugi": -1}, "any badugi", 5), "weight"),
        (("As 2h 3d Kd", "As 5c 6d 7h", 5), "twice"),
        (("any badugi", "any badugi", 0), "above 0"),
        (("any badugi", "any badugi", float("nan")), "above 0"),
        (("any badugi", "any badugi", "5"), "a number"),
        (("any badugi", "any badugi", 4000), "give the bet too"),
        (("any badugi", "any badugi", 5, 1, 0), "cap"),
    ],
)
def test_an_impossible_round_is_refused_with_the_cause(given, cause):
    with pytest.raises(BadugiError, match=cause):
        odds.last_round(*given)


def test_asking_about_a_point_or_a_hand_that_cannot_come_up_is_refused():
    solved = odds.last_round(POLAR, "king badugi", 5)
    with pytest.raises(BadugiError, match="'check bet'"):
        solved.strategy("bet call")
    with pytest.raises(BadugiError, match="never holds"):
        solved.strategy("bet", "four badugi")
