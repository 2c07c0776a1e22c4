import pytest

from badugi_lessons import BadugiError, Call, Draw, Fold, Hand, RaiseTo, bots, evaluate
from badugi_lessons.game.bots.lesson_checks import _TRIALS, _arrange_deal


def varied(when, action):
    """The rock, taught to raise any badugi and call with an eight, with one habit changed."""

    def bot(view, rng):
        if when(view):
            return action(view)
        if evaluate(view.hand).size == 4 and view.legal.min_raise_to:
            return RaiseTo(view.legal.min_raise_to)
        if view.legal.to_call and evaluate(view.hand).ranks[0] == 8:
            return Call()
        return bots.rock(view, rng)

    return bot


@pytest.mark.parametrize("situation", dict.fromkeys(trial.situation for trial in _TRIALS))
def test_each_situation_is_what_its_words_say(situation):
    moment = situation.description
    view = _arrange_deal(Hand("As 2h 3d Kd"), situation).view(1)
    assert view.to_act == 1 and view.hand == Hand("As 2h 3d Kd")
    assert view.drawing == moment.startswith("At") and bool(view.legal.to_call) == (
        "facing" in moment
    )
    assert view.street == (1 if "first" in moment else 3)


def test_a_sound_bot_passes_every_step():
    result = bots.check(varied(lambda view: False, None), 3)
    assert result.passed and "Done." in result._repr_html_()


@pytest.mark.parametrize(
    ("when", "action", "words"),
    [
        (lambda v: v.drawing, lambda v: Draw(), "kept a dead card"),
        (lambda v: v.drawing, lambda v: Draw(v.hand), "threw away a low card"),
        (lambda v: not v.drawing, lambda v: bots.caller(v, None), "should bet"),
        (lambda v: not v.drawing, lambda v: bots.maniac(v, None), "too weak to raise"),
        (lambda v: not v.drawing and evaluate(v.hand).size < 4, lambda v: Fold(), "is free"),
        (
            lambda v: v.legal.to_call and evaluate(v.hand).ranks == (8, 6, 2),
            lambda v: Fold(),
            "not above 8",
        ),
        (lambda v: v.drawing, lambda v: v.cards, "raised AttributeError"),
        (
            lambda v: not v.drawing and evaluate(v.hand).size == 4,
            lambda v: RaiseTo(v.legal.min_raise_to),
            "Against maniac, bot raised BadugiError",
        ),
    ],
)
def test_the_slip_is_named(when, action, words):
    result = bots.check(varied(when, action), 3)
    assert not result.passed and words in result.slip and words in result._repr_html_()


def test_there_are_three_steps():
    with pytest.raises(BadugiError, match="from 1 to 3"):
        bots.check(bots.caller, 4)
