import re
import shutil
from pathlib import Path
from random import Random

import comm
import pytest

from badugi_lessons import (
    ACE_TO_FIVE,
    BADACEY,
    BADUGI,
    BADUGI_LOW,
    BadugiError,
    Deal,
    Limit,
    RaiseTo,
    bots,
    evaluate,
    quiz,
    widgets,
)
from badugi_lessons.course.progress import data_folder
from badugi_lessons.game.bots import Sitting
from badugi_lessons.game.cards import DECK
from badugi_lessons.game.engine import GAMES
from tests.pages import buttons, click, words
from tests.quiz.helpers import restart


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


def in_a_browser(panel, act, value=""):
    message = {"act": act, "value": value, "seen": panel.redraw()["turn"], "has_timer": True}
    return panel.handle(message)


def test_in_a_browser_the_bots_act_one_at_a_time_and_to_the_same_end():
    watched, pressed = (widgets.Table(players=6, seed=4) for _ in range(2))
    pressed.press("fold")
    watched.press("speed", "slow")
    in_a_browser(watched, "fold")
    count = len(watched.table.deal.actions)
    assert 'data-after="1500"' in watched.html and labels(watched)[0] == "Skip to the end"
    for _ in range(2):  # The second comes from another tab's timer, and is too late.
        assert not in_a_browser(watched, "step", str(count))["problem"]
        assert len(watched.table.deal.actions) == count + 1
    in_a_browser(watched, "skip")
    assert watched.table.deal == pressed.table.deal and "data-after" not in watched.html


def test_the_latest_moves_are_told_above_the_buttons_and_each_bot_says_its_kind():
    panel = widgets.Table(players=8, seed=1)
    felt, prompt = panel.html.partition("bl-moves")[0].split("bl-prompt")
    assert words(felt).count("steady") == 7
    assert re.search(r"Lynx \w+.*\. Wren \w+.*\. Your turn", words(prompt))


def test_a_side_pot_is_named_when_it_is_won():
    hands = ["As 2h 3d 4c", "5s 6h 7d 8c", "Ks Kh Kd Kc"]
    panel = widgets.Table()
    deal = Deal.new(stacks=[4, 200, 200], hands=hands, seed=1)
    panel.table = Sitting(BADUGI, [bots.caller] * 2, first_deal=deal)
    panel.press("raise")
    finish(panel)
    above_the_log = words(panel.html.partition("bl-moves")[0])
    assert (
        "Wins 12 from the main pot" in above_the_log and "Wins 8 from the side pot" in above_the_log
    )
    assert "Fox wins 8 from the side pot" in above_the_log


def test_like_a_real_table_nothing_reads_the_hand_until_the_deal_is_over():
    panel = widgets.Table(players=2, seed=1)
    assert "<s>" in panel.html and "-card " in panel.html
    panel.press("real", "yes")
    while not panel.table.deal.is_over:
        assert not re.search(r"<s>|, dead|-card |<b>Badugi", panel.html) and "bl-real" in panel.html
        panel.press("draw" if panel.table.deal.legal.drawing else "call")
    assert "against" in words(panel)


def test_the_play_table_opens_where_its_own_learner_left_it():
    quiz.Progress.sign_in("Ana")
    table = click(widgets.Play(), "Coach: on")
    table.press("real", "yes")
    table.press("game", "Razz")
    while table.table.deal.is_over:  # Everyone may fold to the learner's bring-in.
        table.press("next")
    assert not in_a_browser(table, "call")["problem"]
    restart()
    again = widgets.Play()
    assert again.table.deal == table.table.deal and again.html == table.html
    quiz.Progress.sign_in("Bo")
    assert "Coach: on" in words(again) and again.table.deal != table.table.deal
    quiz.Progress.sign_in("Ana")
    assert again.html and again.table.deal == table.table.deal
    quiz.Progress().erase()
    assert "ana" not in (data_folder() / "tables.json").read_text()


def test_the_first_version_of_the_bookmarks_file_opens():
    shutil.copy(
        Path(__file__).parents[1] / "progress/samples/tables-1.json", data_folder() / "tables.json"
    )
    table = widgets.Play().table
    assert (table.rules.name, table.number, len(table.undo_stack)) == ("Badugi", 2, 1)


def test_a_deal_records_its_hints_and_undos_and_goes_in_the_journal_once():
    table = widgets.Play()
    table.press("opponents", "caller")
    table.press("hint")
    table.press("call")
    table.press("draw")
    click(table, "Coach: on").press("call")
    click(table, "Undo")
    finish(table)
    assert table.journal.results() == [] and "Review" not in words(table)
    for label in ("Coach: off", "Coach: on", "Coach: off"):
        assert "Undo" not in labels(click(table, label))
    (result,) = table.journal.results()
    assert [decision.help for decision in result.decisions][:4] == ["hint", "", "undo", "undo"]
