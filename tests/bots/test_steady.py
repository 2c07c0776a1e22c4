from random import Random

import pytest

from badugi_lessons import (
    ACE_TO_FIVE_TRIPLE_DRAW,
    BADACEY,
    BADEUCEY,
    BADUGI,
    DEUCE_TO_SEVEN_TRIPLE_DRAW,
    Call,
    Check,
    Deal,
    Draw,
    simulate,
)
from badugi_lessons.game.bots.steady_bot import steady
from badugi_lessons.game.engine import GAMES


@pytest.mark.parametrize(
    ("game", "hand", "thrown"),
    [
        (BADUGI, "As 2h 3d Kd", "Kd"),
        (BADUGI, "As 2h Kd 9s", "Kd 9s"),
        (BADUGI, "As 2h 3d Kc", ""),
        (ACE_TO_FIVE_TRIPLE_DRAW, "As 2s 3s 4s 5s", ""),
        (DEUCE_TO_SEVEN_TRIPLE_DRAW, "As 2h 3d 4c 7s", "As"),
        (DEUCE_TO_SEVEN_TRIPLE_DRAW, "6s 2h 3d 4c 5s", "6s"),
        (BADACEY, "As 2h 3d 4c 5h", ""),
        (BADEUCEY, "As 2h 3d 4c 5h", "As"),
    ],
)
def test_it_draws_for_the_game_in_hand(game, hand, thrown):
    deal = Deal.new(game, hands=[hand, None], seed=1).after(Call(), Check())
    assert steady(deal.view(0), Random(1)) == Draw(thrown)


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_it_beats_a_player_who_draws_as_well_but_only_calls(game):
    def calling(view, rng):
        if view.legal.drawing:
            return steady(view, rng)
        return Call() if view.legal.to_call else Check()

    match = simulate([steady, calling], deals=400, seed=1, rules=game)
    assert match.win_rates[0] > match.margins[0]
