from pathlib import Path
from random import Random

import pytest

from badugi_lessons import BADUGI, SINGLE_DRAW, BadugiError, Deal, Limit, coach
from badugi_lessons.game.engine.events import Posted
from badugi_lessons.study.coach import Spot
from tests.playing import any_action, play_out

CLEAN = "Spot v1: As 2h 3d Qh; seat 0 of 2; raise, call / draw 1, pat / check, bet; threw Kd"


def seen(view):
    public = view.pot, view.stacks, view.bets, view.drew, view.live, view.legal, view.street
    return view.seat, view.hand, view.discards, public


@pytest.mark.parametrize("seed", range(30))
def test_any_decision_survives_being_written_and_read(seed):
    rng = Random(seed)
    house = [
        {},
        {"small_bet": 10},
        {"ante": 1, "cap": None},
        {"small_blind": 1, "cap_heads_up": False},
    ]
    rules = rng.choice([BADUGI, SINGLE_DRAW]).but(
        limit=rng.choice(list(Limit)), **rng.choice(house)
    )
    stacks = rng.choices([3, 20, 200, 200], k=rng.randint(2, 8))
    steps = play_out(Deal.new(rules, stacks, seed), lambda deal: any_action(deal, rng)).steps()
    for step in steps[:-1]:
        view = step.view(step.to_act)
        again = Spot.read(str(Spot.of(view))).view
        assert seen(again) == seen(view) and again.rules == rules
    assert seed > 5 or coach.advise(again).options == coach.advise(view).options


def test_extra_and_dead_blinds_are_kept():
    posts = [Posted(0, 2, "small blind"), Posted(1, 4, "big blind"), Posted(2, 2, "dead blind")]
    view = Deal.recorded(BADUGI, [200] * 3, [None, None, "As 2h 3d 6c"], posts=posts).view(2)
    assert seen(Spot.read(str(Spot.of(view))).view) == seen(view)


def test_the_spots_of_version_1_still_open():
    for line in (Path(__file__).parent / "samples/spots-v1.txt").read_text("utf-8").splitlines():
        text, pot, legal = line.split(" | ")
        view = Spot.read(text).view
        assert (view.pot, str(view.legal)) == (int(pot), legal)


@pytest.mark.parametrize(
    "typed",
    [
        "as2h3dqh;raise call draw1 pat check bet;threw kd",
        "A♠ 2♥ 3♦ Q♥; threw K♦; 2 players; Raises to 8, calls; draws one, stands pat; check, bet.",
        f"“{CLEAN.replace(' ', chr(0xA0))}”\r\n",
        CLEAN.replace(" / ", "\n"),
        f"`{CLEAN.upper()}`",
    ],
)
def test_a_spot_as_people_type_or_paste_it_is_the_same_spot(typed):
    assert str(Spot.read(typed)) == CLEAN


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "four cards"),
        ("As 2h 3d", "four cards"),
        ("As 2h 3d ??", "four cards"),
        ("As 2h 3d Qh; threw As", "twice"),
        ("As 2h 3d Qh; 9 seats", "at most 8"),
        ("As 2h 3d Qh; seat 4 of 3", "from 0 to 2"),
        ("As 2h 3d Qh; 3 seats; stacks 200 200", "3 seats, but 2 stacks"),
        ("As 2h 3d Qh; check", "Action 1, 'check', is impossible: seat 1 may fold"),
        ("As 2h 3d Qh; fold, call", "the deal is over"),
        ("As 2h 3d Qh; raise, shove", "'shove' is not an action"),
        ("As 2h 3d Qh; call check draw 5", "how many cards"),
        ("As 2h 3d Qh; no limit", "not part of a spot"),
        ("As 2h 3d Qh; small bet none", "small bet"),
        ("Spot v2: As 2h 3d Qh", "later version"),
        ("As 2h 3d Qh; " + "call " * 999, "too long"),
    ],
)
def test_a_faulty_spot_is_refused_with_the_cause(text, words):
    with pytest.raises(BadugiError, match=words):
        Spot.read(text)
