import re
from random import Random

import comm
import pytest

from badugi_lessons import (
    ACE_TO_FIVE,
    BADACEY,
    BADUGI,
    BADUGI_LOW,
    BadugiError,
    Limit,
    RaiseTo,
    evaluate,
    widgets,
)
from badugi_lessons.game.cards import DECK
from badugi_lessons.game.engine import GAMES
from tests.pages import buttons, words


def labels(panel):
    return [label for label, _, _ in buttons(panel)]


def finish(panel):
    while not panel.table.deal.is_over:
        panel.press("draw" if panel.table.deal.legal.drawing else "call")


@pytest.mark.parametrize("limit", Limit)
@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_every_button_offered_works_and_no_hidden_card_reaches_the_page(game, limit):
    rng = Random(1)
    panel = widgets.Table(game.but(limit=limit), players=rng.randint(2, game.max_players), seed=1)
    while panel.table.number < 3:
        _, act, value = rng.choice(buttons(panel))
        panel.press(act, value)
        page, view = str(panel.html), panel.table.view
        assert "did not work" not in page
        seen = {*sum(view.hands, ()), *re.findall(r"[A2-9TJQK][cdhs]\b", repr(view.events))}
        seen = set(map(str, seen))
        assert [card for card in DECK if card.name in page and str(card) not in seen] == []


def test_only_legal_actions_are_offered_with_their_amounts():
    panel = widgets.Table(players=2, seed=1)
    assert labels(panel) == ["Fold", "Call 2", "Raise to 8"]
    assert 'type="range"' not in panel.html


def test_pot_limit_has_a_slider_for_the_amount():
    panel = widgets.Table(BADUGI.but(limit=Limit.POT), players=2, seed=1)
    assert 'type="range" min="8" max="12"' in panel.html
    panel.press("amount", 11)
    assert "Raise to 11" in labels(panel)
    panel.press("raise")
    assert panel.table.deal.actions[0] == RaiseTo(11)


def test_undo_goes_back_to_the_same_deal():
    panel = widgets.Table()
    before = panel.html
    panel.press("fold")
    panel.press("undo")
    assert panel.html == before


def test_the_menus_start_a_new_table_that_fits_the_game():
    panel = widgets.Table(players=8)
    panel.press("limit", "pot limit")
    panel.press("game", "Badacey")
    assert (panel.table.rules, len(panel.table.names)) == (BADACEY.but(limit=Limit.POT), 6)
    with pytest.raises(BadugiError, match="at most 6 players"):
        widgets.Table(BADACEY, players=7)


def test_a_split_showdown_shows_the_cards_for_each_half():
    panel = widgets.Table(BADACEY, players=2, seed=2)
    finish(panel)
    low, badugi = words(panel.html).split("The A-5 low half")[1].split("The Badugi half")
    for hand in panel.table.deal.hands:
        assert str(evaluate(hand, ACE_TO_FIVE)) in low and str(evaluate(hand, BADUGI_LOW)) in badugi


def test_playing_opens_no_new_comms():
    panel = widgets.Table(seed=1)
    panel._repr_mimebundle_()
    before = set(comm.get_comm_manager().comms)
    for _ in range(10):
        finish(panel)
        panel.press("next")
    assert before and set(comm.get_comm_manager().comms) <= before
