import numpy as np
import pytest

from badugi_lessons import BADUGI_LOW, BadugiError, odds
from badugi_lessons.game.cards import DECK
from badugi_lessons.study.odds.lookup_tables import every_hand


def test_every_hand_in_any_order_has_the_place_that_evaluate_gives_it():
    hands = every_hand().cards
    assert len(set(map(frozenset, hands.tolist()))) == 270_725
    keys = [BADUGI_LOW.sort_key([DECK[card] for card in hand]) for hand in hands.tolist()]
    place = {key: BADUGI_LOW.place(key) for key in set(keys)}
    shuffled = np.random.default_rng(1).permuted(hands, axis=1)
    assert odds.places(shuffled).tolist() == every_hand().place.tolist()
    assert every_hand().place.tolist() == [place[key] for key in keys]


def test_the_layout_of_the_array_makes_no_difference_and_it_is_left_alone():
    hands = every_hand().cards[::997].copy()
    hands.setflags(write=False)
    expected = every_hand().place[::997].tolist()
    wide = np.repeat(hands, 2, axis=1)[:, ::2]
    for same in (hands, hands.astype(">i8"), hands.tolist(), np.asfortranarray(hands), wide):
        assert odds.places(same).tolist() == expected
    assert odds.places(hands[:0]).tolist() == []


@pytest.mark.parametrize(
    ("hands", "cause"),
    [
        ([[0, 5, 10, 15], [1, 1, 2, 3]], "Row 1 has the ace of diamonds twice"),
        ([[7, 1, 2, 7]], "two of spades twice"),
        (np.uint8([[0, 1, 2, 52]]), "number 52"),
        (np.uint8([[255, 1, 2, 3]]), "number 255"),
        ([[0, 1, 2, 259]], "number 259"),
        ([[0, 1, 2, -1]], "number -1"),
        ([0, 5, 10, 15], "rows of four"),
        ([[0, 5, 10]], "rows of four"),
        ([[0.5, 5, 10, 15]], "whole numbers"),
        (["As 2h 3d Kd"], "use evaluate"),
        ([[0, 5, 10, 15], [1]], "different lengths"),
    ],
)
def test_what_is_not_a_hand_is_refused(hands, cause):
    with pytest.raises(BadugiError, match=cause):
        odds.places(hands)
