import json
from pathlib import Path

import pytest

from badugi_lessons import BADUGI, BadugiError, Draw, Hand, Limit, quiz
from badugi_lessons.bots import solid
from badugi_lessons.course.journal import MISTAKE_ENTRY, DealResult, Journal, Mistake
from badugi_lessons.game import bots
from badugi_lessons.study import coach
from tests.playing import passive

SAMPLE = json.loads((Path(__file__).parent / "samples" / "journal-1.json").read_bytes())


def saved(entries):
    for kind, data in entries:
        quiz.Progress().log(kind, data)
    return Journal()


def test_entries_in_format_1_are_read_and_replayed():
    journal = saved(SAMPLE)
    assert journal.results() == [DealResult(-1.0, 1.5, "maniac")]
    (mistake,) = journal.mistakes()
    deal = mistake.rebuild()
    assert (deal.to_act, deal.pot, deal.hands[1]) == (1, 20, Hand(mistake.hand))


def test_a_deal_with_a_reshuffle_is_rebuilt_exactly():
    rules = BADUGI.but(limit=Limit.POT, small_bet=10)
    sitting = bots.Sitting(rules, [bots.caller] * 7, seed=1)
    while not sitting.deal.is_over:
        drawing = sitting.view.drawing
        sitting.act(Draw(sitting.view.hand) if drawing else passive(sitting.deal))
    last = sitting.undo_stack[-1]
    assert "Reshuffled" in str(last.events)
    judged = coach.advice.judge(last, passive(last))
    assert Mistake.of(sitting, judged, "caller").rebuild() == last


@pytest.mark.parametrize(
    "damage",
    [{"format": 2}, {"cost": "lots"}, {"cost": float("nan")}, {"hand": 7}, {"hand": "Zz"}]
    + [{name: None} for name in ("rules", "actions", "shuffle", "when", "did", "opponents")],
)
def test_a_damaged_or_later_entry_is_passed_over(damage):
    assert saved([(MISTAKE_ENTRY, SAMPLE[1][1] | damage)]).mistakes() == []


@pytest.mark.parametrize(
    "damage", [{"shuffle": "other"}, {"actions": ["jump"]}, {"rules": {}}, {"stacks": [0]}]
)
def test_a_deal_that_does_not_come_out_the_same_is_not_replayed(damage):
    (mistake,) = saved([(MISTAKE_ENTRY, SAMPLE[1][1] | damage)]).mistakes()
    with pytest.raises(BadugiError, match="damaged"):
        mistake.rebuild()


def test_a_restored_mistake_costs_what_it_did_at_the_table():
    table, journal, costs = bots.Sitting(BADUGI, [solid] * 2, seed=4), Journal(), {}
    for _ in range(3):
        while not table.deal.is_over:
            table.act(passive(table.deal))
        review = coach.review(table.deal, table.seat)
        journal.record(table, review, "solid")
        costs |= {
            Mistake.of(table, m, "solid").fingerprint: (m.action, m.cost) for m in review.mistakes
        }
        table.next_deal()
    assert len(costs) > 2
    for mistake in Journal().mistakes():
        action, cost = costs.pop(mistake.fingerprint)
        assert coach.advice.judge(mistake.rebuild(), action).cost == mistake.cost == cost
    assert not costs
