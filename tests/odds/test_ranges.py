from contextlib import suppress

import pytest
from hypothesis import given, settings, strategies as st

from badugi_lessons import BadugiError, Hand, evaluate, odds
from badugi_lessons.study.odds import Range
from badugi_lessons.study.odds.range_parser import name_at
from badugi_lessons.study.odds.ranges import hand_or_range


@pytest.mark.parametrize(
    ("spans", "texts"),
    [
        ("badugi 4-3-2-A to one-card K", ["any hand", "Random", "anything", "any four cards"]),
        ("badugi 4-3-2-A to badugi K-Q-J-T", ["any badugi", "a badugi", " Badugis. "]),
        (
            "badugi 4-3-2-A to badugi 9-8-7-6",
            [
                *("nine badugi or better", "a nine badugi or better", "badugi 9 or better", "9+"),
                *("9-high badugi and better", "“Nine\u00a0Badugi\tor better”", "four to nine"),
                "eight or nine badugi or better",
            ],
        ),
        ("badugi T-3-2-A to badugi T-9-8-7", ["ten badugi", "10 badugi", "T badugi", "any tens"]),
        ("badugi Q-3-2-A to badugi K-Q-J-T", ["queen badugi or worse", "king to queen badugi"]),
        ("badugi 7-6-4-A", ["badugi 7-6-4-A", "764A", "A 4 6 7", "7–6–4–A", "a 7-6-4-A badugi"]),
        (
            "three-card 3-2-A to three-card 7-6-5",
            ["three-card seven or better", "3 card 7 or better", "tri 7+", "3-card badugi 7+"],
        ),
        ("three-card 3-2-A to three-card 7-5-4", ["three-card 7-5-x or better", "tri 75+"]),
        ("three-card 6-2-A to three-card 6-5-4", ["three-card sixes", "a three-card six"]),
        ("two-card 2-A to two-card 3-A", ["two-card 2-A, 3-A", "two-card A 2 and A3"]),
        ("one-card A", ["one-card A", "one-card ace"]),
        ("badugi 4-3-2-A|three-card 3-2-A", ["four badugi; three-card three"]),
    ],
)
def test_a_range_is_read_as_players_say_it(spans, texts):
    assert {text: "|".join(Range(text).spans) for text in texts} == dict.fromkeys(texts, spans)


def test_every_value_names_itself():
    assert all(Range(name_at(place)).places == {place} for place in range(1, 1093))
    assert Range(evaluate("As 2h 3d Kd")) == Range("three-card 3-2-A")


def test_parts_that_overlap_are_counted_once():
    assert Range("any badugi, nine badugi or better").count == 17_160
    assert "Kc 3d 2h As" not in Range("three-card seven or better")
    assert "Kd 3d 2h As" in Range("three-card seven or better")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" , ", "empty"),
        ("three badugi", "empty.*from badugi 4-3-2-A"),
        ("three-card two or better", "empty"),
        ("badugi 9-9", "no rank twice"),
        ("three-card 9-8-7-6", "empty"),
        ("nine to", "empty"),
        ("nine badoogi", "'badoogi'"),
        ("better than nine", "'better'"),
        ("eleven badugi", "'eleven'"),
        ("-", "not a word"),
        ("high", "names no hands"),
        ("or better", "names no hands"),
        ("two-card three-card", "two sizes"),
        ("badugi," * 1000, "too long"),
        (9, "not a range"),
    ],
)
def test_a_range_that_makes_no_sense_is_refused(text, cause):
    with pytest.raises(BadugiError, match=cause):
        Range(text)


def test_a_slip_is_reported_as_a_slip_in_whichever_was_meant():
    assert hand_or_range("ace of spades, 2h") == Hand("As 2h")
    for text, cause in {"As 2x": "unknown suit", "nien badugi": "'nien'", "As As": "twice"}.items():
        with pytest.raises(BadugiError, match=cause):
            hand_or_range(text)


WORDS = "a any or and to better worse + , - x badugi tri two-card one card nine 10 7-5 A As ??"


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=5).map(" ".join) | st.text(max_size=12))
def test_any_text_is_some_hands_or_a_plain_refusal(text):
    with suppress(BadugiError):
        assert odds.dealt(text).total > 0
