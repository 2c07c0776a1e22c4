import copy
import pickle

import pytest
from hypothesis import given, settings, strategies as st

from badugi_lessons import BadugiError, Card, Hand, evaluate
from badugi_lessons.game.cards import DECK


@pytest.mark.parametrize(
    "typed",
    [
        "As 2h Td Kc",
        "as2htdkc",
        "AS2H10DKC",
        "  as,2h,  10d;kc\n",
        "A♠ 2♥ 10♦ K♣",
        "A♠️ 2❤️ 10♦️ K♣️",
        "A♤2♡T♢K♧",
        "♠A ♥2 ♦10 ♣K",
        "🂡 🂲 🃊 🃞",
        "As-2h-Td-Kc",
        "As – 2h — Td / Kc",
        "[As 2h Td Kc]",
        "(As)(2h)(Td)(Kc)",
        "['As', '2h', 'Td', 'Kc']",
        "ace of spades, two of hearts, ten of diamonds and king of clubs.",
        "Ace of Spades Deuce of Hearts 10 of Diamonds K of Clubs",
        "A-spades 2-hearts 10-diamonds K-clubs",
        "A s 2 h T d K c",
        "\ufeffAs\u00a02h\tTd\u200bKc",
        "Ａｓ ２ｈ Ｔｄ Ｋｃ",
        ["ace of spades", "2h", Card("Td"), "K♣"],
    ],
)
def test_a_hand_reads_the_same_however_it_is_typed(typed):
    assert str(Hand(typed)) == "As 2h Td Kc"


def test_every_card_reads_back_from_each_of_its_names():
    for card in DECK:
        assert Card(str(card)) is Card(card.name) is Card(card.label) is Card(str(card).lower())


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("As 2h 3d as", "ace of spades .* twice"),
        ("As 2h 3d 1c", "'1c' has an unknown rank"),
        ("As 2h 3d 11c", "'11c' has an unknown rank"),
        ("As 2h 3d Xc", "'xc' has an unknown rank"),
        ("As 2h 3d K", "king .* has no suit"),
        ("As 2 3d Kc", "two .* has no suit"),
        ("A234", "ace .* has no suit"),
        ("ace seven of hearts", "ace .* has no suit"),
        ("As 2h 3d Kx", "'kx' has an unknown suit"),
        ("As 2h 3d", "four cards, but 'As 2h 3d' is 3 cards"),
        ("As 2h 3d 4c 5c", "is 5 cards. Take some out.*name a ranking"),
        ("", "no cards"),
        ("As 2h 3d ??", "unknown card"),
        ("As " * 1000, "too long"),
        (None, "None is not cards"),
        ([1, 2, 3, 4], "1 is not cards"),
    ],
)
def test_a_faulty_hand_is_refused_with_the_cause(typed, named):
    with pytest.raises(BadugiError, match=named):
        evaluate(typed)


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.text("AKQJT1023schd ♠♥-,?[of\ufe0f🂠é\x00", max_size=14))
def test_any_text_gives_cards_or_our_own_error(text):
    try:
        hand = Hand(text)
    except BadugiError as error:
        assert str(error).endswith(".")
    else:
        assert Hand(str(hand)) == hand


def test_hands_are_values():
    hand = Hand("As 2h")
    assert {hand, Hand("2h As"), copy.deepcopy(hand), pickle.loads(pickle.dumps(hand))} == {hand}
    assert hand != Hand("As 2d")
    with pytest.raises(AttributeError):
        hand[0].rank = 5
