import pytest

from badugi_lessons import RAZZ, BadugiError, Fold, bots, evaluate, quiz, widgets
from badugi_lessons.study.coach.wording import action_in_words
from tests.pages import buttons, click
from tests.quiz.helpers import restart


def dealt_a_good_hand(**settings):
    """A table at which folding at once is a mistake."""
    table = widgets.CoachedTable(**settings)
    value = evaluate(table.table.view.hand)
    assert value.size >= 3 and value.ranks[0] <= 8
    return table


def play_on(table):
    while not table.table.deal.is_over:
        table.press("draw" if table.table.view.drawing else "call")


def test_the_first_picture_is_always_the_same_and_saves_nothing():
    assert widgets.CoachedTable().html == widgets.CoachedTable().html
    assert quiz.Progress().entries("coach-deal") == []


def test_a_hint_shows_until_the_next_action_and_no_hidden_card_is_on_the_page():
    table = widgets.CoachedTable(opponents="caller")
    table.press("hint")
    assert (
        action_in_words(table.hint.action, table.table.view) in table.html and "outs" in table.html
    )
    shown = {*table.hint.outs, *table.table.view.hand}
    assert not [c for c in table.table.deal.hands[0] if c not in shown and c.name in table.html]
    table.press("call")
    assert "The coach would" not in table.html


def test_the_answer_to_a_mistake_is_hidden_until_it_is_asked_for():
    table = dealt_a_good_hand()
    table.press("fold")
    assert "1 mistake in 1 decision" in table.html and "Better:" not in table.html
    table.press("answer", 0)
    assert "Better: raise to 8" in table.html


def test_a_mistake_can_be_replayed_until_it_is_put_right_and_no_chips_count():
    table = dealt_a_good_hand()
    table.press("fold")
    (mistake,) = table.journal.mistakes()
    table.press("replay", mistake.fingerprint)
    assert table.table.deal == table.own_sitting.undo_stack[0] and "A replay" in table.html
    table.press("fold")
    assert "Still a mistake" in table.html and "raise to 8." not in table.html.split("Still")[1]
    table.press("raise")
    assert "Good." in table.html and table.journal.mistakes() == []
    play_on(table)
    table.press("back")
    assert table.table.net == -2 and table.table.deal.actions == (Fold(),)
    assert len(table.journal.results()) == 1


def test_a_mistake_stays_on_the_list_if_the_answer_was_shown():
    table = dealt_a_good_hand()
    table.press("fold")
    table.press("replay", table.journal.mistakes()[0].fingerprint)
    table.press("hint")
    table.press("raise")
    assert len(table.journal.mistakes()) == 1


def test_deals_and_mistakes_outlast_the_widget_and_belong_to_one_learner():
    quiz.Progress.sign_in("Ana")
    table = widgets.CoachedTable(seed=5, opponents="maniac")
    for _ in range(3):
        play_on(table)
        table.press("next")
    later = widgets.CoachedTable()
    costs = [mistake.cost for mistake in later.journal.mistakes()]
    assert len(costs) > 2 and costs == sorted(costs, reverse=True)
    assert f"After 3 deals you stand at {table.table.net / 8:+.1f} big bets" in later.html
    later.press("replay", later.journal.mistakes()[0].fingerprint)
    assert later.table.opponents == [bots.maniac]
    later.press("back")
    quiz.Progress.sign_in("Learner 02")
    assert "After 3 deals" not in later.html and "costliest" not in later.html


def test_a_deal_won_without_acting_is_kept_once():
    table = widgets.CoachedTable(seed=1, opponents=lambda view, rng: Fold())
    table.press("raise")
    table.press("next")
    assert "no decision to review" in table.html and len(table.journal.results()) == 2


def test_opponents_are_chosen_by_name():
    table = widgets.CoachedTable(players=4)
    table.press("opponents", "a mix")
    assert table.table.opponents == [bots.solid, bots.rock, bots.caller]
    assert "Fox plays as rock" in table.html
    with pytest.raises(BadugiError, match="Choose 'expert', 'solid', 'rock'"):
        widgets.CoachedTable(opponents="shark")


def test_a_game_that_the_coach_does_not_know_can_still_be_played():
    table = widgets.CoachedTable(RAZZ, seed=1)
    play_on(table)
    assert "does not know Razz" in table.html and table.journal.results() == []


def test_luck_or_skill_plays_new_matches_each_time():
    panel = widgets.LuckOrSkill([bots.rock, bots.steady])
    panel.press("length", 50)
    panel.press("play")
    first = panel.matches
    assert first[3] == bots.simulate([bots.rock, bots.steady], 50, seed=3)
    assert f"ahead in {sum(m.win_rates[0] > 0 for m in first)} of the 10" in panel.html
    panel.press("play")
    assert panel.matches[0].seed == 10


def test_a_learner_who_comes_back_gets_a_new_first_deal():
    first = widgets.CoachedTable()
    cards = first.table.deal.hands
    first.press("fold")
    assert widgets.CoachedTable().own_sitting.deal.steps()[0].hands != cards


def test_a_deal_and_its_review_can_be_opened_again_after_a_restart():
    table = dealt_a_good_hand()
    table.press("fold")
    deal, review = table.table.deal, table.review
    for _ in range(6):
        table.press("next")
        play_on(table)
    restart()
    later = widgets.CoachedTable()
    own, before = later.table, len(later.journal.results())
    click(later, "Earlier").press("open", 1)
    assert (later.table.deal, later.review) == (deal, review) and "An earlier deal" in later.html
    click(click(later, "Replay"), "Raise to 8")
    assert "Good." in later.html and "An earlier deal" in click(later, "Back to the table").html
    assert click(later, "Back to the table").table is own and later.review is None
    assert len(later.journal.results()) == before


def test_a_deal_that_was_kept_without_its_cards_is_listed_but_cannot_be_opened():
    quiz.Progress().log("coach-deal", {"format": 1, "won": -1.0, "cost": 1.5})
    table = widgets.CoachedTable()
    assert "cards were not kept" in table.html and "open" not in [
        act for _, act, _ in buttons(table)
    ]
