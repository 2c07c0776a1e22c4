import base64
import re
from random import Random

import pytest

from badugi_lessons import BadugiError, Hand, odds, widgets
from badugi_lessons.course.render import charts
from badugi_lessons.course.widgets.odds.starting_hands import DRAW_PATTERNS, OPPONENT_RANGES
from tests.pages import buttons, words

NAMES = [
    *("OutsGrid", "DrawSimulator", "EquityCalculator", "OpeningChart"),
    *("DrawReader", "BreakOrKeep", "LastRoundSolver"),
]


def shown(panel, *presses):
    for press in presses:
        panel.press(*press)
    return words(panel.html)


@pytest.mark.parametrize("name", NAMES)
def test_the_first_picture_is_always_the_same(name):
    assert getattr(widgets, name)().html == getattr(widgets, name)().html


@pytest.mark.parametrize(("name", "clicks"), [("OutsGrid", 40), ("OpeningChart", 60)])
def test_no_run_of_clicks_breaks_a_widget(name, clicks):
    panel, rng = getattr(widgets, name)(), Random(1)
    pages = {shown(panel, rng.choice(buttons(panel))[1:]) for _ in range(clicks)}
    assert len(pages) > 5 and not any("did not work" in page for page in pages)


def test_the_outs_follow_the_goal_the_seen_cards_and_the_discard():
    panel = widgets.OutsGrid()
    assert "10 outs among 48" in shown(panel) and "In 3 draws 51.2%" in shown(panel)
    assert "5 outs among 48" in shown(panel, ("goal", "eight badugi or better"))
    assert "4 outs among 47" in shown(panel, ("see", "7c"))
    assert "5 outs among 48" in shown(panel, ("see", "7c"))
    assert "Drawing 2" in shown(panel, ("pick", "3d"))
    assert "standing pat" in shown(panel, ("type", "4c 3d 2h A♠"))
    assert "needs 4 cards" in shown(panel, ("type", "As 2h"))
    assert panel.outs.drawing.hand == Hand("4c 3d 2h As") and 'value="As 2h"' in panel.html


def test_the_simulator_deals_afresh_and_closes_in_on_the_counted_chance():
    panel = widgets.DrawSimulator("9c Td Jh Js", draws=2)
    assert "in 100,000 trials" in shown(panel, ("deal", 100_000)) and "37.7%" in shown(panel)
    first = panel.made_badugi
    panel.press("deal", 100_000)
    assert panel.made_badugi != first and sum(first) / len(first) == pytest.approx(
        425 / 1128, abs=0.01
    )
    with pytest.raises(BadugiError, match="three counting cards"):
        widgets.DrawSimulator("As 2h Ks Kh")


def test_the_calculator_follows_clicks_ranges_and_the_slider():
    panel = widgets.EquityCalculator()
    assert "39.3%" in shown(panel) and "15.9%" in shown(panel, ("draws", 1))
    panel.press("pick", "Kd")
    panel.press("pick", "Kc")
    assert panel.result.shares == (0, 1)
    assert shown(panel, ("keep", 3)) and panel.result.shares[0] == 7 / 44
    shown(panel, ("edit", 1), ("range", "nine badugi or better"), ("add",), ("type", "5♣ 4♦"))
    hands = [odds.Player("As 2h 3d Kc", keep=3), "nine badugi or better", "5c 4d"]
    assert panel.result == odds.equity(hands, draws=1)
    assert "3: 5♣ 4♦" in panel.html  # The chart has a line for the new player.
    shown(panel, ("remove",), ("type", ""))
    assert [str(player.holding) for player in panel.players] == ["As 2h 3d Kc", "any hand"]


@pytest.mark.parametrize(
    ("press", "cause"),
    [
        (("pick", "Js"), "appears twice"),
        (("type", "<b>three badugi"), "'<b>three'"),
        (("draws", 4), "not on the page"),
    ],
)
def test_the_calculator_keeps_its_players_after_a_slip(press, cause):
    panel = widgets.EquityCalculator(draws=1)
    before = panel.result
    assert cause in shown(panel, press) and panel.result == before
    assert "<b>three" not in panel.html


def test_the_opening_chart_marks_a_choice_by_the_seat():
    panel = widgets.OpeningChart()
    assert "J Raise Q Raise K Raise" in shown(panel) and "7 Raise 8 Raise 9 Fold" in shown(panel)
    panel.hand = Hand("9s 5h 2d Kd")
    assert "Not by the chart" in shown(panel, ("answer", "raise"))
    assert "from the middle seat, the cutoff, the button and the small blind" in shown(panel)
    assert "Right." in shown(panel, ("seat", "Middle"), ("answer", "raise"))
    with pytest.raises(BadugiError, match="Choose early"):
        widgets.OpeningChart("dealer")


def test_the_opening_chart_has_the_blinds_and_play_against_a_raise():
    panel = widgets.OpeningChart("big blind", "button")
    assert "J Call Q Call K Call" in shown(panel) and "The button has raised" in shown(panel)
    assert "Right. You hold badugi Q-9-5-2. The chart three" in shown(panel, ("answer", "raise"))
    assert "three-bets it" in shown(panel, ("seat", "Small blind"), ("answer", "call"))
    assert "Nobody has opened" in shown(panel, ("seat", "Early"))
    with pytest.raises(BadugiError, match="cannot have raised before the cutoff"):
        widgets.OpeningChart("Cutoff", "Button")


def test_the_reader_has_an_answer_for_every_range_and_story():
    panel = widgets.DrawReader()
    pages = {
        (r, s): shown(panel, ("range", r), ("story", s))
        for r in OPPONENT_RANGES
        for s in DRAW_PATTERNS
    }
    assert "Queen or king: 54%" in pages["the early range", "stands pat from the start"]
    assert "Eight or better: 50%" in pages["the early range", "draws one, then stands pat"]
    assert "No hand of this range" in pages["the middle range", "draws two"]
    assert "with 57% of hands" in pages["any hand", "draws one"]


def test_the_break_even_point_follows_the_hand_and_the_draws():
    panel = widgets.BreakOrKeep()
    assert "point: 88%" in shown(panel) and "Any badugi 30% beat you ✓ 70% 15%" in shown(panel)
    assert "point: 65%" in shown(panel, ("draws", 3))
    assert "Only a badugi" in shown(panel, ("type", "As 2h 3d Kd")) and "65%" in shown(panel)
    assert "point: 58%" in shown(panel, ("example", "Kc 3d 2h As"))


def test_the_solver_follows_the_pot_and_takes_your_own_ranges():
    panel = widgets.LastRoundSolver()
    assert "14% of the first player's bets" in shown(panel) and "Call 83%" in shown(panel)
    assert "10% of the first player's bets" in shown(panel, ("pot", 64))
    assert "of the second player's bets" in shown(panel, ("situation", "Both drew one"))
    assert "'badoogi'" in shown(panel, ("first", "badoogi"), ("solve",))
    page = shown(panel, ("first", "four badugi"), ("second", "king badugi"), ("solve",))
    assert "win 100% and" in page.replace("over 99%", "100%") and "First: four badugi" in page


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (odds.dealt, "king 5,280"),
        (lambda: odds.after_draw("As 2h 3d Kd", "As"), "Three-card hands by top card"),
        (lambda: odds.chance_by_draws(["As 2h 3d Kd"]), "20.8%, 37.7%, 51.2%"),
        (lambda: odds.break_even("Jc 3d 2h As"), "cross at 88%"),
    ],
)
def test_a_chart_gives_its_numbers_in_words(make, said):
    assert said in re.search('alt="(.*?)"', make()._repr_html_())[1]


def test_the_calculators_chart_gives_its_numbers_in_words():
    page = widgets.EquityCalculator(["Ac 2d 3h Kh", "Ks Qc Jd Th"]).html
    assert "50.6%, 37.1%, 20.5%, 0%" in re.search('alt="(.*?)"', page)[1]


def test_results_draw_themselves():
    pictures = {
        "9 outs among 47": odds.outs("As 2h 3d Kd", dead="4c"),
        "Stand pat 100%": odds.discards("Kc 3d 2h As", 1),
        "Badugi 4-3-2-A to badugi 9-8-7-6 3,024 hands": odds.Range("9+"),
        "margin of error 3.": odds.equity(["any hand"] * 2, 0, 1000),
        "Exploitability": odds.last_round("any badugi", "any badugi", 3),
    }
    for said, thing in pictures.items():
        assert said in words(thing._repr_html_())


@pytest.mark.parametrize(("hand", "right"), [("Kc 3d 2h As", True), ("Kc 9d 2h As", False)])
def test_a_smooth_king_is_played_as_the_draw_under_it(hand, right):
    panel = widgets.OpeningChart("Button", raiser="Early")
    panel.hand = Hand(hand)
    assert ("Right." in shown(panel, ("answer", "raise"))) == right


def test_a_chart_puts_each_point_where_its_axes_say():
    x, y = charts.category_axis("Draw", "abc"), charts.number_axis("Won", [-30, 140])
    html = charts.chart("T", x, y, [charts.Series("<i>", [(0, -50), (2, 150)])], "alt")
    svg = base64.b64decode(re.search('base64,(.*?)"', html)[1]).decode()
    assert "M16.67 90.00L83.33 10.00" in svg and "&lt;i&gt;" in html
    assert "150 100 50 0 −50 a b c" in words(html)
