"""The measure and the trainer, on games that are small enough to work out by hand or to solve."""

import numpy as np
import pytest

from badugi_lessons.study import solver
from badugi_lessons.study.solver.buckets import BUCKET_COUNT
from badugi_lessons.study.solver.graph import (
    BETTING,
    FOLDED,
    KIND,
    MAX_ACTIONS,
    GameSize,
    build_graph,
)
from badugi_lessons.study.solver.stored_solution import Solution
from tools.solve.best_response import Game, winnings
from tools.solve.bucket_chances import deal_chances, draw_chances
from tools.solve.packing import pack, unpack
from tools.solve.trainer import Trainer

SMALL = GameSize(draws=1, cap=3, lone_draws=1)


def even_game(shape):
    """Every bucket is equally likely, when dealt and after any draw."""
    draws = np.full((MAX_ACTIONS, BUCKET_COUNT, BUCKET_COUNT), 1 / BUCKET_COUNT)
    draws[0] = np.eye(BUCKET_COUNT)
    return Game.build(build_graph(shape), np.full(BUCKET_COUNT, 1 / BUCKET_COUNT), draws)


def real_game(shape):
    return Game.build(build_graph(shape), solver.solution().dealt, solver.solution().draws)


def always(game, calls):
    """Stand pat, never bet, and either call everything or fold to everything."""
    nodes = game.nodes
    faces_a_bet = (nodes[:, KIND] == BETTING) & (nodes[nodes[:, 0], KIND] == FOLDED)
    policy = np.zeros((len(nodes), MAX_ACTIONS, BUCKET_COUNT), np.float32)
    policy[np.arange(len(nodes)), 1 * (faces_a_bet & calls)] = 1
    return policy


def test_a_player_who_always_folds_loses_each_blind():
    game = real_game(GameSize())
    assert winnings(game, always(game, calls=False)) == pytest.approx([25, 50], abs=0.01)


def test_the_best_response_to_a_caller_is_as_worked_out_by_hand():
    # A hand's edge e, its chance of winning less that of losing, is even over -1 to 1.
    # The big blind takes the better of e/2 and e. The button may also fold, for -1/4.
    game = even_game(GameSize(draws=0, cap=2))
    assert winnings(game, always(game, True)) == pytest.approx([100 / 8, 100 * 5 / 32], abs=0.01)
    assert winnings(game, always(game, True), deviates=False) == pytest.approx([0, 0], abs=0.001)
    # With a draw and then one big bet, a hand is worth 3e/2 or e/2, and a new one 1/4.
    game = even_game(GameSize(draws=1, cap=1))
    kept_or_drawn = 100 * (7 / 12 / 4 + 3 / 8 * 35 / 36)
    assert winnings(game, always(game, True)) == pytest.approx([kept_or_drawn] * 2, abs=0.02)


def trained(trainer, iterations):
    for _ in range(iterations):
        trainer.iterate(tremble=0, explore=0.1)
    with trainer.average() as average:
        return trainer.respond(average)


@pytest.fixture(scope="module")
def solved():
    trainer = Trainer(real_game(SMALL), max_copies=4000)
    stalled = trained(trainer, 100)
    for _ in range(3):
        with trainer.average() as average:
            trainer.respond(average)
            trainer.grow(average, 4000)
    return trainer, stalled, trained(trainer, 500)


@pytest.mark.thorough
def test_shared_nodes_stall_and_copies_take_the_trainer_to_zero(solved):
    _, stalled, exploitability = solved
    assert stalled > 0.5 and 0 <= exploitability < 0.05


@pytest.mark.thorough
def test_the_file_holds_the_strategy_that_was_measured(solved, tmp_path):
    trainer, _, exploitability = solved
    pack(trainer, tmp_path / "small.npz", max_error=1e-9)
    game, policy = unpack(tmp_path / "small.npz")
    measured, stored = winnings(game, policy), Solution.read(tmp_path / "small.npz")
    assert np.mean(measured) == pytest.approx(stored.exploitability, abs=1e-3)
    assert stored.exploitability < exploitability + 0.1  # Chances are rounded to 240ths.
    # The package's own values, from NumPy, agree with the compiled walk.
    worth = stored.winnings(0, np.array([0]), stored.dealt[None])[0] @ stored.dealt
    assert 100 * worth == pytest.approx(winnings(game, policy, deviates=False)[0], abs=0.05)


@pytest.mark.thorough
def test_training_resumes_exactly_where_it_stopped(tmp_path):
    first, second = (Trainer(real_game(SMALL), max_copies=80) for _ in range(2))
    trained(first, 5)
    with first.average() as average:
        first.grow(average, 80)
    first.save(tmp_path / "state.npz")
    second.resume(tmp_path / "state.npz")
    assert trained(first, 5) == trained(second, 5) > 0
    assert len(second.game.nodes) == len(build_graph(SMALL)) + 80


def test_the_shipped_cards_are_those_that_training_starts_from():
    assert solver.solution().dealt == pytest.approx(deal_chances())
    assert solver.solution().draws == pytest.approx(draw_chances(5000), abs=0.04)
    assert (
        solver.solution().nodes[: len(build_graph(GameSize())), MAX_ACTIONS:]
        == build_graph(GameSize())[:, MAX_ACTIONS:]
    ).all()
