"""What a deal from a hand history may do that a deal played here may not."""

import pytest

from badugi_lessons import BADUGI, BadugiError, Call, Check, Deal, Draw, Fold, Hand
from badugi_lessons.game.engine.events import Reshuffled
from tests.playing import of_kind


def at_the_first_draw(players, **more):
    hands = ["As 2h 3d Kd"] + [None] * (players - 1)
    deal = Deal.recorded(BADUGI, [200] * players, hands, **more)
    return deal.after(*[Call()] * (players - 1), Check())


def test_a_recorded_player_may_fold_instead_of_drawing():
    deal = at_the_first_draw(3).after(Fold())
    assert (deal.to_act, deal.legal.drawing, deal.hands[0]) == (1, True, Hand())
    deal = deal.after(Draw(), Draw())
    assert (deal.to_act, deal.legal.drawing) == (1, False)


def test_a_fold_in_the_draw_that_leaves_one_player_ends_the_deal():
    assert at_the_first_draw(2).after(Fold()).payoffs == (-4, 4)


def test_nobody_folds_in_the_draw_of_a_deal_played_here():
    with pytest.raises(BadugiError, match="This is a draw"):
        Deal.new(seed=1).after(Call(), Check(), Fold())


def test_a_discard_comes_back_to_another_player_only_after_a_recorded_reshuffle():
    draws, later = (Draw("Kd"), Draw("??")), Hand("4c Kd")
    with pytest.raises(BadugiError, match="king of diamonds"):
        at_the_first_draw(2, later=later).after(*draws)
    deal = at_the_first_draw(2, later=later, reshuffles=[1]).after(*draws)
    assert deal.hands[1] == Hand("?? ?? ?? Kd")
    assert len(of_kind(deal, Reshuffled)) == 1
