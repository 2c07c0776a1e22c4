"""One table for people: its turns, its clock, its chips and its record."""

from random import Random

import pytest

from badugi_lessons import BadugiError, Call, Check, Draw, Fold, RaiseTo
from badugi_lessons.game.engine import GAMES, Limit
from badugi_lessons.school.classes import Learner, PlayedDeal, TableRecord
from badugi_lessons.school.tables import shared_table
from tests.playing import any_action, passive
from tests.school.teaching import set_exam, sit


def test_a_move_counts_only_from_its_player_and_for_the_turn_that_it_names(club):
    ana, bo = club.admit("Ana", "Bo")
    table = club.table_for([ana, bo])
    assert (table.cards.to_act.id, table.cards.turn) == (ana, "1.0")
    for who, turn in ((bo, "1.0"), (ana, "1.1"), (ana, "2.0")):
        with pytest.raises(BadugiError, match="not counted"):
            table.act(who, Call(), turn)
    table.act(ana, Call(), "1.0")
    with pytest.raises(BadugiError, match="not counted"):
        table.act(ana, Call(), "1.0")
    assert table.cards.deal.actions == (Call(),)


def test_an_action_is_stored_before_a_subscriber_hears_of_it_and_unheard_if_it_is_not(club):
    ana, bo = club.admit("Ana", "Bo")
    table, heard = club.table_for([ana, bo]), []

    class Listener:
        def hear_of_change(self):
            heard.append(club.records.file.read(TableRecord, table.id).state.record.actions)

    table.subscribers.add(listener := Listener())
    table.act(ana, Call(), "1.0")
    club.records.file.close()
    with pytest.raises(BadugiError, match="Nothing was saved"):
        table.act(bo, Check(), "1.1")
    assert listener and heard == [("call",)] and table.cards.turn == "1.1"


def test_the_clock_checks_stands_pat_or_folds_and_two_missed_turns_sit_a_player_out(club):
    ana, bo = club.admit("Ana", "Bo")
    table = club.table_for([ana, bo])
    table.act(ana, Call(), "1.0")
    club.time += 29
    table.step()
    assert table.cards.turn == "1.1" and table.seconds_on_clock() == pytest.approx(1)
    club.wait_for(table)
    assert not table.seated(bo).sitting_out
    club.wait_for(table)
    assert table.seated(bo).sitting_out
    table.act(ana, Draw(), table.cards.turn)
    club.wait_for(table)
    table.act(ana, RaiseTo(4), table.cards.turn)
    club.wait_for(table)
    assert table.cards.deal.actions[1:] == (Check(), Draw(), Draw(), Check(), RaiseTo(4), Fold())
    assert table.cards.state.record.automatic == (1, 2, 4, 6)
    assert not table.will_deal_again()
    table.sit_out(bo, is_out=False)
    club.wait_for(table)
    assert table.cards.turn == "2.0"


def test_a_move_between_two_missed_turns_keeps_the_player_in(club):
    ana, bo = club.admit("Ana", "Bo")
    table = club.table_for([ana, bo])
    table.act(ana, Call(), "1.0")
    club.wait_for(table)
    table.act(bo, Draw(), "1.2")
    table.act(ana, Draw(), "1.3")
    club.wait_for(table)
    assert not table.seated(bo).sitting_out


def test_only_the_owner_changes_the_clock_and_ownership_passes_on(club):
    ana, bo = club.admit("Ana", "Bo")
    table = club.table_for([ana, bo], bots="rock")
    with pytest.raises(BadugiError, match="owner"):
        table.change(bo, clock=0)
    while table.cards.to_act.bot:
        club.wait_for(table)
    table.change(ana, clock=120)
    assert table.seconds_on_clock() == 120
    table.change(ana, clock=0)
    turn = table.cards.turn
    club.time += 3000
    table.step()
    assert (table.cards.turn, table.seconds_on_clock()) == (turn, None)
    with pytest.raises(BadugiError, match="between deals"):
        table.change(ana, game="Razz")
    table.leave(ana)
    table.change(bo, clock=15)


def test_a_restart_keeps_the_cards_and_the_bots_actions_whatever_the_bot_would_now_do(
    club, monkeypatch
):
    (ana,) = club.admit("Ana")
    table = club.table_for([ana], bots="maniac")
    for _ in range(9):
        club.move(table)
    monkeypatch.setitem(shared_table.BOT_KINDS, "maniac", lambda view, rng: Fold())
    club.restart()
    again = club.room.table_of(ana)
    assert again is not table and again.cards.deal == table.cards.deal
    assert len(again.cards.deal.actions) == 9


def test_no_two_deals_or_tables_share_a_shuffle(club):
    tables = [club.table_for([id], bots="rock") for id in club.admit("Ana", "Bo")]
    for table in tables * 3:
        club.finish_deal(table)
    shuffles = [deal.record.shuffle for deal in club.records.all(PlayedDeal)]
    assert len(set(shuffles)) == 6
    assert all(len(table.record.secret) >= 32 for table in tables)
    assert not any(table.record.secret in shuffle for table in tables for shuffle in shuffles)


def test_the_tables_close_for_an_exam_and_the_deal_waits(club):
    ana, bo, cy = club.admit("Ana", "Bo", "Cy")
    table = club.table_for([ana, bo])
    settings = set_exam(club.examiner)
    club.room.step()
    for refused in (lambda: table.act(ana, Call(), "1.0"), lambda: club.room.open_table(cy)):
        with pytest.raises(BadugiError, match="while an exam is open"):
            refused()
    club.wait_for(table)
    assert table.cards.turn == "1.0"
    club.room.open_despite_exams()
    assert table.seconds_on_clock() > 30
    sit(club.examiner, club.records.get(Learner, ana), right=0, finish=False)
    with pytest.raises(BadugiError, match="Finish your exam"):
        table.act(ana, Call(), "1.0")
    club.examiner.close_exam(settings.exam, for_everyone=True)
    table.act(ana, Call(), "1.0")
    club.room.turn_on(False)
    with pytest.raises(BadugiError, match="turned the tables off"):
        table.act(bo, Check(), "1.1")


def test_a_removed_learner_does_not_hold_up_a_table_and_an_empty_table_closes(club):
    ana, bo = club.admit("Ana", "Bo")
    table = club.table_for([ana, bo], clock=0)
    club.records.remove(club.records.get(Learner, ana))
    table.step()
    club.wait_for(table)
    assert table.cards.deal.is_over and table.record.owner_id == bo
    table.leave(bo)
    table.step()
    assert club.room.tables == [] == club.records.all(TableRecord)


@pytest.mark.parametrize("seed", range(len(GAMES)))
def test_chips_are_conserved_whatever_people_do_and_whenever_they_leave(club, seed):
    rng = Random(seed)
    ids = club.admit(*"ABCDEF")
    limit = rng.choice(list(Limit)) if seed else Limit.POT
    table_id = club.table_for(ids[:2], game=GAMES[seed].name, limit=limit.value).id

    def play(id):
        club.move(table, lambda deal: any_action(deal, rng))

    acts = [
        lambda id: table.sit(id),
        lambda id: len(table.people) > 1 and table.leave(id),
        lambda id: table.sit_out(id, is_out=rng.random() < 0.3),
        lambda id: table.change(table.record.owner_id, bots=rng.choice(["", "maniac", "caller"])),
        lambda id: table.change(table.record.owner_id, seats=rng.randint(2, 8)),
        lambda id: table.seconds_to_wait() < 100 and club.wait_for(table),
        lambda id: rng.random() < 0.2 and club.restart(),
    ]
    for _ in range(500):
        table = club.room.find(table_id)
        is_going = table.cards.to_act or table.will_deal_again()
        try:
            (play if is_going and rng.random() < 0.8 else rng.choice(acts))(rng.choice(ids))
        except BadugiError as error:
            assert "seat" in str(error) or "full" in str(error)
        state = club.room.find(table_id).cards.state
        assert sum(state.stacks.values()) == sum(state.given.values())
        assert min(state.stacks.values()) >= 0
    deals = club.records.all(PlayedDeal)
    cards = club.room.find(table_id).cards
    assert len(deals) >= 5 and [deal.record.number for deal in deals] == [*range(1, len(deals) + 1)]
    for id in cards.state.stacks:
        seats = [(deal, deal.record.seat_of(id)) for deal in deals]
        won = sum(deal.replay().payoffs[seat] for deal, seat in seats if seat is not None)
        assert cards.net(id) == won


def test_a_player_with_no_chips_is_refilled_for_nothing(club):
    ana, bo = club.admit("Ana", "Bo")
    table = club.table_for([ana, bo], limit="pot limit")

    def shove(deal):
        return RaiseTo(deal.legal.max_raise_to) if deal.legal.max_raise_to else passive(deal)

    while min(table.cards.state.stacks.values()):
        club.finish_deal(table, shove)
    club.wait_for(table)
    assert sorted(table.cards.deal.starting_stacks) == [200, 400]
    assert sorted(map(table.cards.net, (ana, bo))) == [-200, 200]
