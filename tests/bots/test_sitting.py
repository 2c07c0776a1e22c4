import pytest

from badugi_lessons import BADUGI, BadugiError, Deal
from badugi_lessons.game.bots.sitting import Sitting
from badugi_lessons.game.bots.steady_bot import steady
from tests.playing import passive


def finish(table):
    while not table.deal.is_over:
        table.act(passive(table.deal))


def test_the_button_moves_clockwise_and_players_keep_their_chips():
    table, buttons = Sitting(BADUGI, [steady] * 2, seed=1), []
    for _ in range(4):
        buttons.append(table.names[-1])
        finish(table)
        chips = dict(zip(table.names, table.deal.stacks, strict=True))
        table.next_deal()
        assert dict(zip(table.names, table.deal.starting_stacks, strict=True)) == chips
    assert buttons == ["You", "Owl", "Fox", "You"]
    assert sum(table.results) == chips["You"] - 200


def test_a_player_with_no_chips_is_given_more():
    first = Deal.new(stacks=[200, 2], hands=["As 2h 3d 4c", "Ks Kh Kd Kc"])
    table = Sitting(BADUGI, [steady], seed=1, first_deal=first)
    finish(table)
    table.next_deal()
    assert (table.deal.starting_stacks[table.seat], table.results) == (200, [-2])


def test_a_deal_cannot_be_skipped_or_undone_past_its_start():
    table = Sitting(BADUGI, [steady], seed=1)
    with pytest.raises(BadugiError, match="not over"):
        table.next_deal()
    with pytest.raises(BadugiError, match="nothing to undo"):
        table.undo()
