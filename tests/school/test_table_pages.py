"""What each person is shown of a shared table, and what they can take away."""

import re
from random import Random

import pytest

from badugi_lessons import Deal, history
from badugi_lessons.game.cards import DECK
from badugi_lessons.game.engine import GAMES, as_recorded_by, onlookers_view
from badugi_lessons.school.classes import PlayedDeal
from badugi_lessons.school.widgets.class_pages import ClassTables, OwnDeals, TablePage
from tests.pages import buttons, click, downloaded, words
from tests.playing import any_action, cards_seen


def cards_in(markup):
    markup = str(markup).replace("\ufe0e", "")
    return {
        str(card)
        for card in DECK
        if card.name in markup or card.label in markup or f'value="{card}"' in markup
    }


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_no_page_has_a_hidden_card_a_shuffle_or_a_hint(club, game):
    rng = Random(1)
    *ids, onlooker = club.admit("Ana", "Bo", "Cy", "Di")
    table = club.table_for(ids, game=game.name, seats=4, bots="caller")
    pages = {id: TablePage(club.room, id) for id in [*ids, onlooker]} | {"": ClassTables(club.room)}
    for id in (onlooker, ""):
        click(pages[id], "Watch")
    shown = set()
    while table.cards.deal_count < 3:
        deal, record = table.cards.deal, table.cards.state.record
        for id, page in pages.items():
            html = page.html
            assert cards_in(html) <= cards_seen(deal, record.seat_of(id))
            assert record.shuffle[:12] not in html and table.record.secret[:12] not in html
            assert "hint" not in html.lower() and "did not work" not in html
            shown |= cards_in(html)
        player = table.cards.to_act
        if player and not player.bot:
            moves = [one for one in buttons(pages[player.id]) if one[1] in MOVES]
            pages[player.id].press(*rng.choice(moves)[1:])
        else:
            club.wait_for(table)
    assert len(shown) >= 9


MOVES = ("fold", "call", "raise", "pick", "draw")


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_a_players_own_record_has_all_that_they_saw_and_no_more(game):
    rng = Random(2)
    for seed in range(12):
        deal = Deal.new(game, [200] * game.max_players, seed)
        while not deal.is_over:
            deal = deal.after(any_action(deal, rng, folding=0.1 * (seed % 2)))
        seat = seed % game.max_players
        text = history.dumps(as_recorded_by(deal, seat))
        (record,) = history.loads(text).records
        assert record.deal.payoffs == deal.payoffs
        actions = re.search("actions = .*", text)[0]
        assert set(re.findall("[A2-9TJQK][cdhs]", actions)) == cards_seen(deal, seat)
        assert cards_seen(deal, None) >= {
            str(card) for card in sum(onlookers_view(deal).hands, ())
        } - {"??"}


def test_a_click_on_a_turn_that_the_clock_has_played_is_not_counted(club):
    ana, bo = club.admit("Ana", "Bo")
    table = club.table_for([ana, bo])
    page = TablePage(club.room, ana)
    (_, *call) = next(one for one in buttons(page) if one[1] == "call")
    for _ in range(2):
        club.wait_for(table)
    turn = table.cards.turn
    page.press(*call)
    assert "not counted" in words(page) and table.cards.turn == turn


def test_each_player_gets_their_own_review_and_file(club):
    ana, bo = club.admit("Ana", '<b>"Bo"')
    table = club.table_for([ana, bo], bots="rock", seats=3)
    for _ in range(2):
        club.finish_deal(table)
    page = OwnDeals(club.examiner, ana)
    first = club.records.all(PlayedDeal)[0]
    seat = first.record.seat_of(ana)
    page.press("review", 1)
    assert re.search(r"Review\. .* in \d+ decision", words(page)) and '<b>"' not in page.html
    saved = history.loads(downloaded(click(click(page, "Back"), "Save as PHH")).decode())
    assert len(saved.records) == 2 and saved.records[0].owner == seat
    assert set(saved.players) == {"Ana", '<b>"Bo"', "Hare"}
    assert saved.records[0].deal.payoffs == first.payoffs


def test_a_learner_called_you_is_not_taken_for_the_reader(club):
    you, ana = club.admit("You", "Ana")
    club.table_for([you, ana])
    assert "“You” is next" in words(TablePage(club.room, ana))


def test_a_table_tells_only_the_pages_that_show_it(club):
    ids = club.admit("Ana", "Bo", "Cy", "Di", "Ed")
    first, _ = club.table_for(ids[:2]), club.table_for(ids[2:4])
    pages, woken = [TablePage(club.room, id) for id in ids], []
    for number, page in enumerate(pages):
        page.redraw()
        page.wake_host = lambda number=number: woken.append(number)
    club.move(first)
    assert sorted(woken) == [0, 1]
