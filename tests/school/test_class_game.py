"""A whole class at tables with the same shuffles."""

import pytest

from badugi_lessons import BadugiError, Fold, quiz
from badugi_lessons.course.progress import OTHER_DEAL_ENTRY, using_workspace
from badugi_lessons.school.classes import Learner, PlayedDeal, TableSettings
from badugi_lessons.school.tables import (
    biggest_disagreement,
    end_class_game,
    review_seats,
    seat_the_class,
    standings,
    store_reviews,
    take_class_seat,
)
from badugi_lessons.school.widgets.class_pages import ClassTables, TablePage
from tests.pages import buttons, click, words
from tests.playing import passive

THREE_SEATS = TableSettings(seats=3, bots="caller")


def folding(deal):
    return Fold() if deal.legal.to_call else passive(deal)


def names(count):
    return [f"Learner {number:02}" for number in range(count)]


def first_hands(club):
    """The hands that each shuffle gave, as a set for each deal."""
    hands = {}
    for deal in club.records.all(PlayedDeal):
        hands.setdefault(deal.record.number, set()).add(deal.replay().start.hands)
    return hands


def test_one_click_seats_those_who_are_here_and_every_table_gets_the_same_cards(club):
    (absent,) = club.admit("Absent")
    club.time += 3600
    ids = club.admit(*names(28))
    casual = club.table_for(ids[:2])
    click(ClassTables(club.room), "Seat the class")
    tables = club.room.tables
    assert [len(table.people) for table in tables] == [6, 6, 6, 5, 5] and casual not in tables
    assert len({table.cards.deal.hands for table in tables}) == 1
    assert all(map(club.room.table_of, ids)) and not club.room.table_of(absent)


def test_late_arrivals_and_early_leavers_do_not_change_the_cards(club):
    ids = club.admit(*names(5))
    game = seat_the_class(club.room, THREE_SEATS, deals=4)
    for table in club.room.tables:
        club.finish_deal(table)
    leaver = club.room.table_of(ids[0])
    leaver.sit_out(ids[0], is_out=True)
    late, later = club.admit("Late", "Later")
    for id in (late, later):
        click(TablePage(club.room, id), "Take my seat")
    assert [len(table.people) for table in club.room.tables] == [3, 3, 1]
    assert "leave" not in [act for _, act, _ in buttons(TablePage(club.room, ids[0]))]
    club.restart()
    club.finish_game()
    assert club.room.running_game is None and club.room.tables == []
    assert {number: len(hands) for number, hands in first_hands(club).items()} == dict.fromkeys(
        range(1, 5), 1
    )
    played = {
        one.learner_id: one.deals for one in standings(club.records, club.records.deals_in(game))
    }
    assert [played[id] for id in (ids[0], ids[1], late, later)] == [1, 4, 3, 3]


def test_a_game_of_minutes_ends_with_the_deal_in_progress(club, clock):
    club.admit(*names(4))
    seat_the_class(club.room, THREE_SEATS, minutes=5)
    for table in club.room.tables:
        club.finish_deal(table)
        club.move(table)
    clock.wait(6)
    club.room.step()
    assert club.room.running_game
    with pytest.raises(BadugiError, match="too late"):
        take_class_seat(club.room, *club.admit("Late"))
    club.finish_game()
    assert club.room.running_game is None and set(first_hands(club)) == {1, 2}


def test_a_deserted_table_is_not_waited_for_and_the_teacher_can_stop_at_once(club):
    club.admit(*names(4))
    seat_the_class(club.room, THREE_SEATS, deals=3)
    deserted = club.room.tables[0]
    for person in deserted.people:
        deserted.sit_out(person.learner_id, is_out=True)
    club.finish_game()
    assert club.room.running_game is None
    game = seat_the_class(club.room, THREE_SEATS, deals=3)
    end_class_game(club.room, at_once=True)
    assert club.room.tables == [] == club.records.deals_in(game)
    assert "No deal was finished" in words(ClassTables(club.room))


@pytest.mark.parametrize("typed", ["", "0", "201", "ten", "1.5", "9" * 5000])
def test_a_wrong_length_is_refused(club, typed):
    club.admit("Ana")
    page = ClassTables(club.room)
    page.press("length", typed)
    assert "number of deals from 1 to 200" in words(click(page, "Seat the class"))


@pytest.fixture
def played(club):
    """Two heads-up tables. At the first everyone folds to a bet, and at the second nobody does."""
    club.admit(*names(4))
    game = seat_the_class(club.room, TableSettings(seats=2, bots="rock"), deals=2)
    people = [[person.learner_id for person in table.people] for table in club.room.tables]
    club.finish_game(lambda table: folding if table.record.number == 1 else passive)
    return club.records.deals_in(game), people


def test_the_standings_compare_each_learner_with_the_same_seat_elsewhere(club, played):
    deals, (folders, callers) = played
    for deal in deals * 2:  # A server that is killed may store a review twice.
        store_reviews(club.records, deal, review_seats(deal))
    deals = club.records.all(PlayedDeal)
    by_id = {one.learner_id: one for one in standings(club.records, deals)}
    for folder, caller in zip(folders, callers, strict=True):
        assert by_id[folder].chips == 0
        assert by_id[caller].against_same_seat == by_id[caller].chips
        assert by_id[folder].against_same_seat == -by_id[caller].chips
    costs = [sum(deal.costs[callers[0]]) for deal in deals if callers[0] in deal.costs]
    assert by_id[callers[0]].cost == pytest.approx(8 * sum(costs) / 2)
    with using_workspace(club.records.workspace(club.records.get(Learner, callers[0]))):
        assert len(quiz.Progress().entries(OTHER_DEAL_ENTRY)) == 2
        exported = quiz.export_progress().decode()
    assert not any(deal.record.shuffle in exported for deal in deals)


def test_the_projector_shows_the_disputed_deal_and_no_name_or_card_until_asked(club, played):
    deals, _ = played
    dispute = biggest_disagreement(deals)
    tables = {
        choice: [one.table_number for one in made] for choice, made in dispute.choices.items()
    }
    assert tables == {"fold": [1], "call": [2]}
    page = ClassTables(club.room)
    felt = page.html.partition("What each table did")[0]
    hand = dispute.before.hands[dispute.before.to_act]
    assert "disagreed most" in felt and not any(card.name in felt for card in hand)
    assert "Learner" not in words(page) and "Player 4" in words(page)
    felt = click(page, "Turn over").html.partition("What each table did")[0]
    assert all(card.name in felt for card in hand)
    assert "The coach would" in words(click(page, "Ask the coach"))
    assert "Learner 03" in words(click(page, "Show names"))


def test_nobody_can_watch_a_table_of_a_class_game(club):
    club.admit(*names(4))
    seat_the_class(club.room, THREE_SEATS, deals=2)
    for page in (ClassTables(club.room), TablePage(club.room, *club.admit("Late"))):
        page.press("watch", club.room.tables[0].id)
        assert "bl-felt" not in page.html and "Learner" not in words(page)
