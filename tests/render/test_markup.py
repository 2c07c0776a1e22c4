import pytest

from badugi_lessons import Card, Deal, Hand, compare, evaluate
from badugi_lessons.course.render import cards, controls, markup
from tests.pages import words

HOSTILE = '"><script>alert(1)</script>'


@pytest.mark.parametrize(
    "page",
    [
        markup.note(HOSTILE, [HOSTILE]),
        markup.table([HOSTILE], [[HOSTILE]], HOSTILE),
        markup.tally({HOSTILE: 1}, 2),
        controls.button(HOSTILE, "act", HOSTILE),
        controls.field(HOSTILE, "act", HOSTILE),
        controls.menu(HOSTILE, "act", [HOSTILE], HOSTILE),
        cards.text_with_cards(f"{HOSTILE} [As]"),
    ],
)
def test_text_stays_text(page):
    assert "<script" not in page and "&lt;script" in page


def test_cards_in_a_sentence_are_drawn_and_named():
    page = cards.text_with_cards("Keep [As 10h] and 2♦, not [this].")
    assert words(page) == "Keep A♠10♥ and 2♦, not [this]."
    assert all(f'aria-label="{card.name}"' in page for card in Hand("As Th 2d"))


def test_ending_a_cell_with_an_object_draws_it():
    mine, theirs = "As 2h 3d Kd", "5c 6d 9h Ks"
    deal = Deal.new(hands=[mine, theirs])
    for thing in (
        Card("As"),
        Hand(mine),
        evaluate(mine),
        compare(mine, theirs),
        deal,
        deal.view(0),
    ):
        assert "ace of spades" in thing._repr_html_()
    assert "king of spades" in deal._repr_html_()
    assert "king of spades" not in deal.view(0)._repr_html_()
