import re
from datetime import timedelta
from itertools import product
from random import Random

import pytest
from bs4 import BeautifulSoup

from badugi_lessons import BadugiError, Draw, Hand, bots, coach, history, quiz, solver, widgets
from badugi_lessons.course.progress import now
from badugi_lessons.course.quiz import STREETS, THEMES, Knowledge, practice
from badugi_lessons.course.quiz.puzzles import make_puzzle
from badugi_lessons.study import full_table
from badugi_lessons.study.coach import Spot, position_names
from badugi_lessons.study.solver import follow
from tests.pages import buttons, click, sign_in, words


def test_the_explorer_follows_any_line_to_its_end_and_back():
    for seed in range(6):
        explorer, rng = widgets.Explorer(hand="As 2h 7d Kd"), Random(seed)
        while not explorer.line.is_over:
            assert "three-card 7-2-a" in words(explorer).lower() and "nan" not in words(explorer)
            explorer.press(*rng.choice([b for b in buttons(explorer) if b[1] == "choose"][1:])[1:])
        assert "The deal is over" in words(explorer)
        depth = len(explorer.line.choices)
        assert len(click(explorer, "◀ Back").line.choices) == depth - 1
        assert click(explorer, "Button:").line.choices == ()


def test_the_explorer_shows_the_solutions_own_figures():
    explorer = widgets.Explorer("raise, call / draw 2, draw 1 / check", "9s 8h 7d 7c")
    view = Spot.read("9s 8h 7d 7c; raise, call / draw 2, draw 1 / check").view
    shown = re.findall(r"(\d+)% (\S+)", words(explorer).partition("Big bets from here")[2])
    mix, values = solver.strategy(view).values(), solver.values(view).values()
    assert [int(often) / 100 for often, _ in shown] == pytest.approx([*mix], abs=0.0051)
    assert [float(wins) for _, wins in shown] == pytest.approx([*values], abs=0.0051)
    assert "Round 2: the button to act" in words(explorer) and "rare" not in words(explorer)
    assert "is rare" in words(
        widgets.Explorer("raise, call / draw 3, draw 3 / bet, call / pat, draw 3")
    )


def test_a_mistyped_hand_stays_in_its_box_and_nothing_else_is_lost():
    explorer = click(widgets.Explorer(), "■ Raise")
    explorer.press("hand", "<b>As 2h")
    assert "did not work" in explorer.html and 'value="&lt;b&gt;As 2h"' in explorer.html
    assert explorer.line.history == ["raise"]
    with pytest.raises(BadugiError, match="ends the deal"):
        widgets.Explorer("raise, fold")


def test_a_spot_is_built_by_clicking_and_its_text_opens_the_same_spot():
    editor = widgets.SpotEditor()
    editor.press("spot_players", 3)
    editor.press("spot_seat", 1)
    editor.press("spot_hand", "As 2h 3d Kd")
    assert "What did the button do?" in words(editor) and "Ask the coach" not in words(editor)
    for label in ("Raise to 8", "Fold", "Call 4"):
        click(editor, label)
    assert "The coach would throw K♦" in words(click(editor, "Ask the coach"))
    text = "Spot v1: As 2h 3d Kd; seat 1 of 3; raise, fold, call"
    assert f">{text}</textarea>" in editor.html
    assert click(widgets.SpotEditor(text), "Ask the coach").advice == editor.advice
    assert "The coach would" not in words(click(editor, "Undo"))
    assert "You have folded" in words(widgets.SpotEditor("As 2h 3d Kd; seat 2 of 3; fold"))


def test_a_fault_in_the_editor_leaves_the_spot_as_it_was():
    editor = widgets.SpotEditor("As 2h 3d Kd; raise, raise, raise")
    before = editor.spot
    for act, value in [
        ("spot_text", "As; <i>"),
        ("spot_hand", "As As 2h 3d"),
        ("spot_stacks", "5 5"),
    ]:
        editor.press(act, value)
        assert "did not work" in editor.html and "<i>;" not in editor.html and editor.spot == before


def test_a_decision_of_a_review_opens_in_the_editor_and_the_review_is_still_there():
    table = widgets.CoachedTable(opponents="expert", seed=3)
    while not table.table.deal.is_over:
        table.press("draw" if table.table.view.drawing else "call")
    deal = bots.replay([bots.caller] * 4, 1, seed=1)
    review = widgets.HandReview(history.loads(history.dumps(deal)))
    review.press("go", len(deal.actions))
    review.press(*[b for b in buttons(review) if b[1] == "go"][-1][1:])
    for panel in (table, review):
        before = panel.html
        index = next(int(value) for _, act, value in buttons(panel) if act == "spot")
        decisions = (table.review if panel is table else review.reviewed.review(0)).decisions
        judged = next(one for one in decisions if one.index == index)
        click(click(panel, "Open in the spot editor"), "Ask the coach")
        assert panel.advice.equity == judged.advice.equity and panel.spot.hand == judged.view.hand
        assert click(panel, "Back to the review").html == before


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.thorough
def test_puzzles_have_one_clear_answer_and_it_is_not_always_the_same(theme):
    answers = set()
    for street, seat, seed in product(THEMES[theme].streets, THEMES[theme].seats, "abc"):
        found = make_puzzle(theme, STREETS[street], seat, f"{seed} {street} {seat}")
        view, wrong = found.advice.view, [o for o in found.question.options if not o.correct]
        assert view.street == street and wrong
        assert seat.lower() in position_names(len(view.stacks))[view.seat]
        assert all(found.cost(o) > found.advice.options[int(o.id)].margin > 0 for o in wrong)
        assert found.advice.options[0].frequency > 0.95
        is_about_how_many = theme == "how-many-to-draw"
        answer = found.question.key.text.split()[0]
        answers.add(len(found.advice.action.cards) if is_about_how_many else answer)
    assert len(answers) > 1
    assert (
        make_puzzle(theme, None, None, "a").question == make_puzzle(theme, None, None, "a").question
    )


def test_some_snowing_puzzles_are_answered_by_a_snow():
    found = [make_puzzle("snowing", None, None, str(seed)).advice for seed in range(10)]
    assert 2 <= sum(advice.action == Draw() for advice in found) <= 8


def test_the_boldest_choice_is_not_always_the_answer():
    puzzles, bold = widgets.Puzzles(street="third draw"), []
    while len(bold) < 20:
        puzzles.run.next()
        if not puzzles.run.puzzle.advice.view.drawing:
            bold.append(puzzles.run.question.options[-1].correct)
    assert 3 <= sum(bold) <= 14


def miss(panel):
    options = panel.run.question.options
    panel.press("answer", next(n for n, option in enumerate(options) if not option.correct))


def test_a_missed_puzzle_is_costed_comes_back_and_shows_as_a_leak(monkeypatch):
    puzzles, dashboard = widgets.Puzzles("value betting"), widgets.Dashboard()
    assert "Value betting" not in words(puzzles).partition("Seat")[2]
    assert "leaks" not in words(dashboard) and "The numbers" not in words(puzzles)
    assert "Read more" not in words(puzzles)
    miss(puzzles)
    assert "Read more: Value betting (lesson 15)" in words(puzzles)
    cost, hand = puzzles.run.cost, puzzles.run.puzzle.advice.view.hand
    assert cost > 0 and f"costs about {cost:.{1 if cost >= 0.995 else 2}f} big bets" in words(
        puzzles
    )
    assert f"Value betting{cost:.1f} big bets Practise 1 of 1 puzzle went wrong" in words(dashboard)
    assert Knowledge.of(quiz.Progress()).mastery() == []

    monkeypatch.setattr(practice, "now", lambda: now() + timedelta(minutes=2))
    for again in (widgets.Puzzles(), widgets.Practice()):
        assert again.run.is_review and again.run.item == "value-betting"
        assert again.run.puzzle.advice.view.hand not in (hand, Hand())
    assert not widgets.Puzzles(street=STREETS[0]).run.is_review

    sign_in(puzzles, "Wren").press("mine", "none")
    assert "leaks" not in words(dashboard) and puzzles.run.cost == 0


def test_the_menus_offer_only_what_goes_together():
    puzzles = widgets.Puzzles("opening", seat="button")
    assert "Third draw" not in puzzles.html
    puzzles.press("kind", "puzzles")
    puzzles.press("street", "Third draw")
    assert "Opening" not in puzzles.html and puzzles.run.puzzle.advice.view.street == 3
    for wrong, cause in [(("bluffing",), "no theme"), (("opening", "third draw"), "No puzzle")]:
        with pytest.raises(BadugiError, match=cause):
            widgets.Puzzles(*wrong)


@pytest.mark.parametrize(("moves_kept", "thrown"), [(0, ""), (4, "Kd"), (7, "Kd"), (8, "Kd Qc")])
def test_going_back_in_a_spot_forgets_the_later_discards(moves_kept, thrown):
    moves = "raise, call / draw 1, draw 1 / check, check / draw 1, draw 1 / check"
    editor = widgets.SpotEditor(f"As 2h 3d 9d; {moves}; threw Kd Qc")
    if moves_kept == 0:
        click(editor, "Start again")
    while len(editor.spot.moves) > moves_kept:
        click(editor, "Undo")
    assert str(editor.spot.thrown) == thrown


def test_the_explorer_follows_a_table_of_six_and_shows_the_coachs_own_figures():
    explorer = widgets.Explorer("fold, fold, raise, fold, fold", "9s 6h 4d Kd", players=6)
    advice = coach.advise(Spot.from_line(explorer.line, explorer.hand).view)
    assert "the big blind to act" in words(explorer) and "Cutoff: raise" in words(explorer)
    call = advice.options[0]
    assert f"Call 4 {call.frequency:.0%} {call.value:+.2f}" in words(explorer)
    explorer.press("players", 8)
    rng = Random(1)
    while not explorer.line.is_over:
        explorer.press(*rng.choice([b for b in buttons(explorer) if b[1] == "choose"])[1:])
    assert "The deal is over" in words(explorer) and "nan" not in words(explorer)
    with pytest.raises(BadugiError, match="check is free"):
        widgets.Explorer("call, call, fold", players=3)


def test_the_grid_tells_a_smooth_hand_from_a_rough_one():
    explorer = widgets.Explorer("fold, fold, fold", players=6)
    explorer.press("picture", 3)
    grid = BeautifulSoup(explorer.html, "html.parser").find("table")
    jacks = next(row for row in grid.find_all("tr")[1:] if row.th.text == "J")
    letters = [cell.text for cell in jacks.find_all("td")]
    assert (letters[0], letters[-1], len(letters)) == ("R", "F", 9)


@pytest.mark.parametrize(("line", "players"), [("raise, call / draw 1", 2), ("raise", 6)])
def test_any_point_of_the_explorer_can_be_practised(line, players):
    explorer = widgets.Explorer(line, players=players)
    choices, hands = explorer.line.choices, []
    click(explorer, "Practise this spot")
    for answered in range(1, 4):
        view = explorer._practice.puzzle.advice.view
        assert follow(full_table.first_line(players), view).choices == choices
        hands.append(view.hand)
        explorer.press("answer", 0)
        assert f"of {answered} right so far" in words(explorer)
        click(explorer, "Next hand")
    assert len(set(hands)) == 3
    assert click(explorer, "Back to the explorer").line.choices == choices


def test_throwing_the_wrong_number_of_cards_is_explained_as_that_and_not_as_a_snow():
    found = (make_puzzle("snowing", None, None, str(seed)) for seed in range(40))
    puzzle, two = next(
        (puzzle, option)
        for puzzle in found
        for option in puzzle.question.options
        if len(puzzle.advice.action.cards) == 1 and len(option.text.split()) == 3
    )
    assert puzzle.lesson_for(two).endswith("#One-card-or-two")
    assert re.search("[Kk]eep", two.feedback) and "pat" not in two.feedback


def test_an_opening_puzzle_always_offers_a_raise_and_a_fold():
    for seed in range(8):
        options = make_puzzle("opening", None, None, str(seed)).question.options
        assert [option.text for option in options] == ["Fold", "Raise to 8"]
