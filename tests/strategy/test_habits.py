from random import Random

import numpy as np
import pytest

from badugi_lessons import BADUGI, Deal, bots
from badugi_lessons.study import full_table
from badugi_lessons.study.coach import Spot
from badugi_lessons.study.strategy import PLACES, PublicState, bet_share, decide, habits
from tests.playing import play_out
from tools.learn import Sample


def decisions_met(players):
    rng, cast = Random(1), [bots.maniac, bots.caller, bots.solid, bots.steady]
    for seed in range(60):
        deal = Deal.new(BADUGI, [200] * players, seed)
        end = play_out(deal, lambda now: rng.choice(cast)(now.view(now.to_act), rng))
        for step in end.steps()[:-1]:
            state, seat, drawing = (
                PublicState.from_view(step.view(0)),
                step.to_act,
                step.legal.drawing,
            )
            yield state.circumstances(seat, drawing), None if drawing else bet_share(state, seat)


@pytest.mark.parametrize("table", sorted(habits.TABLES))
def test_every_number_changes_some_decision(table):
    met, usual = list(decisions_met(4 if table == "full-table" else 2)), habits.by_stage(table)
    for name, row in habits.TABLES[table].items():
        for stage in range(4 - len(row), 4):
            now = usual[stage]
            others = [now._replace(**{name: getattr(now, name) + by}) for by in (0.3, -0.6)]
            assert any(
                not np.array_equal(
                    decide(circumstances, now, PLACES, size),
                    decide(circumstances, other, PLACES, size),
                )
                for circumstances, size in met
                for other in others
                if circumstances.stage == stage
            ), (name, stage)


@pytest.mark.parametrize("river", ["", "call / pat, draw 1 / bet"])
def test_solid_folds_to_a_pat_player_about_as_often_as_the_strategy_does(river):
    """If it folded much more, any bad hand could snow. If much less, it would always pay off."""
    turn = "fold, fold, fold, raise, fold, call / draw 1, draw 1 / bet, call / pat, draw 1 / bet"
    line = full_table.line_at(Spot.read(f"As 2h 3d 4c; 6 seats; {turn} {river}").view)
    sample = Sample([line])
    folds = sample.frequencies(habits.by_stage("full-table")[line.street])[0, 0]
    assert folds @ sample.ranges[0] == pytest.approx(line.shares[0], abs=0.1)
