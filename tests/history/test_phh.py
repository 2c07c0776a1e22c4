"""PHH from other programs, and our own deals there and back."""

import warnings
from dataclasses import replace
from random import Random

import pytest
from pokerkit import HandHistory

from badugi_lessons import (
    ACE_TO_FIVE,
    BADUGI,
    BADUGI_ACE_HIGH,
    DEUCE_TO_SEVEN_TRIPLE_DRAW,
    RAZZ,
    RAZZDUGI,
    BadugiError,
    Deal,
    Draw,
    Fold,
    Hand,
    Limit,
    history,
)
from badugi_lessons.game.engine import GAMES
from badugi_lessons.game.engine.events import Reshuffled, Shared, Won
from tests.history.as_stars import random_deal
from tests.history.files import CASH, PHH, SAMPLES, TOURNAMENT, changed, essence, one, refusal
from tests.playing import any_action, of_kind, passive, play_out


def phh(stacks, actions, variant="FB", **fields):
    fields = {"antes": [0] * len(stacks), "small_bet": 4, "big_bet": 8} | fields
    fields |= {"variant": variant, "starting_stacks": stacks, "actions": actions.split("; ")}
    return "\n".join(f"{name} = {value!r}" for name, value in fields.items())


def unseen(players):
    return "; ".join(f"d dh p{n + 1} ????????" for n in range(players))


def test_a_hand_from_another_program():
    record = one(PHH)
    assert (record.players, record.owner) == (("Owl", "Zoë", "Hare"), None)
    assert record.deal.stacks == (49, 71, 60)
    assert record.deal.steps()[0].hands[2] == Hand("?? ?? ?? ??")
    assert record.deal.hands[1:] == (Hand("Ac 2d 7h 8s"), Hand("3c 4d 5h 5s"))


def test_the_better_hand_loses_if_it_is_mucked():
    text = changed(changed(PHH, "p2 sm -", "p2 sm"), "[49, 71, 60]", "[49, 50, 81]")
    assert one(text).deal.stacks == (49, 50, 81)


@pytest.mark.parametrize(
    "players, fields, actions, payoffs",
    [
        (2, {"blinds_or_straddles": [2, 4]}, "p2 f", (2, -2)),
        (2, {"blinds_or_straddles": [2, 4], "antes": [0, 3]}, "p2 cbr 8; p1 f", (-7, 7)),
        (3, {"blinds_or_straddles": [2, 4, 0], "antes": [0, 3, 0]}, "p3 f; p1 f", (-2, 2, 0)),
        (3, {"blinds_or_straddles": [2, 4, 8]}, "p1 cbr 12; p2 f; p3 f", (12, -4, -8)),
        (3, {"blinds_or_straddles": [2, 4, -4]}, "p3 cbr 8; p1 f; p2 f", (-2, -4, 6)),
        (3, {"blinds_or_straddles": [4, 0, 0]}, "p2 cbr 8; p3 f; p1 f", (-4, 4, 0)),
    ],
)
def test_blinds_antes_and_straddles_as_pokerkit_reads_them(players, fields, actions, payoffs):
    text = phh([100] * players, f"{unseen(players)}; {actions}", **fields)
    assert one(text).deal.payoffs == payoffs == tuple(list(HandHistory.loads(text))[-1].payoffs)


def test_fractions_are_exact_cents_and_cash_may_be_raked():
    stakes = {"blinds_or_straddles": [0.29, 0.58], "small_bet": 0.58, "big_bet": 1.16}
    text = phh([10.1, 20], f"{unseen(2)}; p2 cbr 1.16; p1 f", currency="EUR", **stakes)
    assert one(text).net == (-58, 58)
    record = one(f"{text}\nfinishing_stacks = [9.52, 20.53]")
    assert (record.deal.payoffs, record.net, record.rake) == ((-58, 58), (-58, 53), 5)
    assert "not that of its play" in refusal(f"{text}\nfinishing_stacks = [9.52, 20.03]").why


def razz(stacks, actions):
    dealt = "d dh p1 As2s3s; d dh p2 Ah2hKh"
    return phh(stacks, f"{dealt}; {actions}", "FR", antes=[1, 1], bring_in=2)


def test_the_bring_in_is_posted_or_completed_but_never_assumed():
    assert one(razz([50, 50], "p2 pb; p1 f")).net == (-1, 1)
    assert one(razz([50, 50], "p2 cbr 4; p1 f")).net == (-1, 1)
    assert "Player 2 has to bring it in first" in refusal(razz([50, 50], "p1 f")).why
    assert "does not have to bring it in" in refusal(razz([50, 50], "p1 pb; p2 f")).why


def test_a_raise_sized_to_the_opponents_stack_replays_with_a_note():
    ending = "p1 cc; p1 sm As2s3s; p2 sm Ah2hKh; d dh p1 4d5d6d7d; d dh p2 4c5c9cTc"
    record = one(razz([7, 50], f"p2 pb; p1 cbr 4; p2 cbr 6; {ending}"))
    assert record.net == (7, -7)
    assert record.notes[0].startswith("Player 2 puts in 4 chips where our rules take 6 chips.")
    assert "too small" in refusal(razz([8, 50], f"p2 pb; p1 cbr 4; p2 cbr 6; {ending}")).why


@pytest.mark.parametrize("limit", Limit)
@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_any_finished_deal_loads_back_equal(game, limit):
    deals = [random_deal(seed, game.but(limit=limit), seed % 2 / 3) for seed in range(25)]
    loaded = history.loads(history.dumps(deals))
    assert loaded.skipped == []
    assert [(r.deal, r.notes) for r in loaded.records] == [(deal, ()) for deal in deals]


@pytest.mark.parametrize(
    "rules",
    [
        BADUGI.but(cap=None, ante=1),
        BADUGI.but(cap=5, cap_heads_up=False, raise_to_multiple=True),
        BADUGI.but(small_blind=0),
        BADUGI.but(small_blind=4, big_bet=4, max_players=3),
        BADUGI.but(small_blind=0, big_blind=0, ante=2, bring_in=1),
        BADUGI.but(name='My "own" game\n', rankings=(BADUGI_ACE_HIGH,)),
        DEUCE_TO_SEVEN_TRIPLE_DRAW.but(rankings=(ACE_TO_FIVE,)),
        RAZZ.but(bring_in=0),
        RAZZ.but(ante=0, small_blind=1, big_blind=2),
    ],
    ids=range(9),
)
def test_house_rules_load_back_equal(rules):
    for seed in range(15):
        deal = random_deal(seed, rules)
        assert one(history.dumps(deal)).deal == deal


def test_many_reshuffles_and_a_shared_card_load_back_equal():
    def throw_most(deal):
        return Draw(deal.hands[deal.to_act][rng.randint(0, 1) :])

    for seed in range(20):
        rng, deal = Random(seed), Deal.new(BADUGI, [200] * 8, seed=seed)
        deal = play_out(deal, lambda d: throw_most(d) if d.legal.drawing else passive(d))
        assert len(of_kind(deal, Reshuffled)) > 2
        assert one(history.dumps(deal)).deal == deal
    deal = play_out(Deal.new(RAZZDUGI, [200] * 8, seed=1))
    assert of_kind(deal, Shared) and one(history.dumps(deal)).deal == deal


def test_a_sites_hands_keep_their_names_rake_and_owner():
    loaded = history.loads(CASH + TOURNAMENT)
    again = history.loads(history.dumps(loaded.records))
    assert essence(again) == essence(loaded)
    assert [(r.id, r.unit) for r in again.records] == [(r.id, r.unit) for r in loaded.records]


def test_names_stay_text():
    names = ['"\nvariant = "NT"\n[2]\n', "\\u0041 \x7f\x00'''名"]
    assert one(history.dumps(Deal.new(seed=1).after(Fold()), names)).players == tuple(names)


def test_only_standard_games_get_a_standard_code():
    def variant(rules):
        return history.dumps(random_deal(1, rules)).split('"')[1]

    standard = {game.name: variant(game) for game in GAMES if not variant(game).startswith("X-")}
    assert standard == {"Badugi": "FB", "2-7 triple draw": "F2L3D", "Razz": "FR"}
    assert variant(BADUGI.but(limit=Limit.POT)) == "X-Badugi"
    assert variant(BADUGI.but(rankings=(BADUGI_ACE_HIGH,))) == "X-Badugi"


def test_pokerkit_replays_our_fixed_limit_badugi_to_the_same_stacks():
    compared = 0
    for seed in range(60):
        rng = Random(seed)
        deal = Deal.new(BADUGI, [200] * rng.randint(2, 8), seed=seed)
        deal = play_out(deal, lambda d: any_action(d, rng, 0.3))  # noqa: B023
        if len({won.amount for won in of_kind(deal, Won)}) == 1:  # PokerKit places odd chips apart.
            with warnings.catch_warnings(action="ignore"):  # It warns of a reshuffled card.
                *_, end = HandHistory.loads(history.dumps(deal))
            assert tuple(end.stacks) == deal.stacks and not end.status
            compared += 1
    assert compared > 55


def test_the_frozen_sample_of_format_1_still_loads():
    loaded = history.load(SAMPLES / "format-1.phhs")
    assert [(str(record.deal.rules), record.net) for record in loaded.records] == [
        ("Badugi, fixed limit 4/8", (20, -4, -4, -4, -4, -4)),
        ("Badacey, half-pot limit, blinds 2/4", (0, 0)),
        ("Razzdugi, fixed limit 4/8", (-2, -1, -3, -3, -5, -10, 25, -1)),
        ("Badugi, fixed limit 25/50", (-10, 121, 44, -175)),
        ("Badugi, fixed limit 25/50", (-10, -25, -35, 70, 0)),
    ]


def test_save_writes_a_file_that_load_reads(tmp_path):
    deal = random_deal(3)
    assert history.load(history.save(deal, tmp_path / "one.phh")).records[0].deal == deal
    assert len(history.load(history.save([deal, deal], tmp_path / "two.phhs")).records) == 2
    assert sorted(path.name for path in tmp_path.iterdir()) == ["one.phh", "two.phhs"]


@pytest.mark.parametrize(
    "hands, name, why",
    [
        (Deal.new(seed=1), "a.phh", "not over"),
        (random_deal(1), "a.txt", "ends in .phh,"),
        ([random_deal(1)], "a.phh", "ends in .phhs,"),
        ([], "a.phhs", "no hands"),
        (7, "a.phh", "7 is not a deal"),
        (random_deal(1), "a" * 300 + ".phh", "cannot be written"),
        (random_deal(1, replace(BADUGI, streets=BADUGI.streets[:3])), "a.phh", "cannot be saved"),
    ],
)
def test_what_cannot_be_saved_is_refused_and_leaves_no_file(tmp_path, hands, name, why):
    with pytest.raises(BadugiError, match=why):
        history.save(hands, tmp_path / name)
    assert list(tmp_path.iterdir()) == []
