"""Questions in GIFT and Aiken, as Moodle exports them and as teachers type them."""

import pytest

from badugi_lessons import classroom, quiz
from badugi_lessons.course.quiz import NotABank, read_bank
from badugi_lessons.game.cards import with_suit_symbols

from .helpers import SAMPLES

GOOD_GIFT = "How many draws are there? {~One =Three}\n\n"
GOOD_AIKEN = "How many draws are there?\nA. One\nB. Three\nANSWER: B\n\n"


def read(text):
    return read_bank(text.encode(), "week.txt")


def outline(question):
    """The question's text, and then its options with a star before the right one."""
    options = [f"*{option.text}" if option.correct else option.text for option in question.options]
    return [question.text, *options]


@pytest.mark.parametrize("name", ["questions.gift", "questions-aiken.txt"])
def test_the_samples_have_two_questions(name):
    bank = quiz.load(SAMPLES / name)
    assert list(map(outline, bank.questions)) == [
        ["How many cards does each player get?", "Two", "*Four", "Five"],
        ["How many draws are there?", "One", "*Three"],
    ]
    assert bank.left_out == () and bank.pass_mark == 2


def test_an_export_from_moodle():
    with pytest.warns(UserWarning, match="could not be used:\n- Question 4 .* essay"):
        bank = quiz.load(SAMPLES / "moodle-export.gift")
    cards, ace, cap, odds = bank.questions
    assert outline(cards) == ["How many cards does José get?", "*Four", "Five", "Two & a half"]
    assert cards.explanation == "One of each suit is the aim.\nSo four."
    assert cards.options[1].feedback == "That is 2-7."
    assert outline(ace) == ["The ace is low.", "*True", "False"]
    assert (ace.id, ace.explanation) == ("ace", "Always.")
    assert ace.options[1].feedback == "It is always low."
    assert outline(cap) == [
        "A round allows _____ bets at fixed limit.",
        "three",
        "*four",
        "**five**",
    ]
    assert odds.text == "Are odds of 3:1 = 25% {or so}?\nSee #4 in C:\\notes ~ <b>now</b>"
    assert [question.topic for question in bank.questions] == ["Hands"] * 2 + ["Bets/raises"] * 2
    [essay] = bank.left_out
    assert essay.startswith("Question 4 (line 26), “Why bluff?”: It is an essay question")
    assert repr(bank).endswith("4 questions, pass mark 4, 1 left out>")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Is it low?{f}", ["Is it low?", "True", "*False"]),
        ("::a:: Which\nis low? {\n=A\n\n~K\n}", ["Which is low?", "*A", "K"]),
        ("Which? {=A ~K} // An easy one.", ["Which?", "*A", "K"]),
        ("{=Aces ~Kings} are low.", ["_____ are low.", "*Aces", "Kings"]),
        ("Which? {=50% ~%0%25%}", ["Which?", "*50%", "25%"]),
        ("Is 1 < 2 && 3 > 2? {=<yes> ~&amp;}", ["Is 1 < 2 && 3 > 2?", "*<yes>", "&amp;"]),
        ("id = which? {=a ~b}", ["id = which?", "*a", "b"]),
        ("[html]2<sup>3</sup>?<script>x()</script>{=8 ~&lt;b&gt;}", ["2³?", "*8", "<b>"]),
        ("[html]Low\\:<ul><li>A</li><li>2</li></ul>{=y ~n}", ["Low:\n• A\n• 2", "*y", "n"]),
        ("[markdown]Is 2*3*4 a_b_c?{=_y_ ~n}", ["Is 2*3*4 a_b_c?", "*y", "n"]),
        ("[As 2h] is? {=[As] ~[2h]}", ["[As 2h] is?", "*[As]", "[2h]"]),
        ("Blood? {=A ~B ~A and B}", ["Blood?", "*A", "B", "A and B"]),
        ("Which?\nA) x\nB) y\nAnswer : a", ["Which?", "*x", "y"]),
        ("12. Which\nis low?\n(a) The\nace\n(b) K\nANSWER: B", ["Which is low?", "The ace", "*K"]),
        ("Which?\n\nA.x\n\nB.y\n\nANSWER: B) y", ["Which?", "x", "*y"]),
        ("A. Lee folds?\nA. x\ne.g. z\nB. y\nANSWER:B", ["A. Lee folds?", "x e.g. z", "*y"]),
        ("Which?\nI. x\nII. y\nA. I\nB. II\nANSWER: A", ["Which? I. x II. y", "*I", "II"]),
        ("Lowest?\nA. K\nB. A\nANSWER: A", ["Lowest?", "*K", "A"]),
        ("Is {=} or {#} a set?\nA. x\nB. y\nANSWER: B", ["Is {=} or {#} a set?", "x", "*y"]),
        ("Which?\nA. x\nB. y\nANSWER: y", ["Which?", "x", "*y"]),
    ],
)
def test_a_question_as_people_type_it(text, expected):
    bank = read(text)
    assert list(map(outline, bank.questions)) == [expected] and not bank.left_out


@pytest.mark.parametrize(
    "text",
    [
        "::a::One?{=x ~y}\n::b::Two?{=x ~y}",
        "$CATEGORY: Week 3\nOne?{=x ~y}\nTwo?{=x ~y}",
        "::same::One?{=x ~y}\n \n::same::Two?{=x ~y}",
        "One?\nA. x\nB. y\nANSWER: A\nTwo?\nA. x\nB. y\nANSWER: A",
        "One?\nA. x\nB. y\nANSWER: A\nExplanation: As\nbefore.\n\nTwo?\nA. x\nB. y\nANSWER: A",
    ],
)
def test_questions_are_told_apart(text):
    one, two = read(text).questions
    assert (one.text, two.text) == ("One?", "Two?") and one.id != two.id


@pytest.mark.parametrize(
    ("bad", "why"),
    [
        ("Which? {=four =4}", "answer to be typed"),
        ("Which? {#4:0}", "number to be typed"),
        ("Which? {=a -> b =c -> d}", "matching question"),
        ("Which? {~%50%a ~%50%b ~%-100%c}", "shared among several"),
        ("Which? {=a ~%50%b ~c}", "part marks"),
        ("Which? {=a ~b#2 + 2 = 4}", "put a backslash"),
        ("Which? {~a ~b}", "None of its options"),
        ("Which? {=a ~a}", "Two of its options are “a”"),
        ("Which? {=a ~}", "is empty"),
        ("Which? {=a ~b ~c ~d ~e ~f ~g ~h ~i}", "9 options"),
        ("Which? {=a ~b", "no closing }"),
        ("Which? {=a ~b} or {=c ~d}", "more than one {"),
        ("Which? {a =b ~c}", "first option"),
        ("Which? Read this first.", "no answers in curly brackets"),
        ('[html]Which?<img src\\="@@PLUGINFILE@@/a.png">{=a ~b}', "has a picture"),
        ("Which? [As As] {=a ~b}", "appears twice"),
        ("Which?\nA. x\nB. y", "no line such as"),
        ("Which?\nA. x\nB. y\nANSWER: C", "“C” is not the letter"),
        ("Which?\nA. x\nB. y\nANSWER: A, B", "several options"),
        ("Which?\nA. x\nC. y\nANSWER: C", "lettered A, C"),
        ("Which?\nA. x\nANSWER: A", "2 to 8 options, and it has 1"),
        ("Which?\nANSWER: A", "no options"),
        ("Which?\nA. x\nB. y\nC. Both A and B\nANSWER: C", "options are shuffled"),
    ],
)
def test_a_question_that_cannot_be_used_is_named_and_spoils_no_other(bad, why):
    good = GOOD_AIKEN if "\n" in bad else GOOD_GIFT
    bank = read(f"{bad}\n\n{good}")
    [sentence] = bank.left_out
    assert sentence.startswith("Question 1 (line 1), “Which?") and why in sentence
    assert list(map(outline, bank.questions)) == [["How many draws are there?", "One", "*Three"]]


def test_a_missing_answer_line_does_not_swallow_the_next_question():
    bank = read(f"Which?\nA. x\nB. y\n{GOOD_AIKEN}")
    assert [question.text for question in bank.questions] == ["How many draws are there?"]
    assert "no line such as" in bank.left_out[0]


def test_a_repeated_question_is_asked_once():
    assert read(GOOD_GIFT * 2).left_out[0].endswith("It repeats question 1.")


def test_a_file_with_nothing_usable_says_why_for_each_question():
    with pytest.raises(NotABank) as refusal:
        read("::a::Why?{}\n\n::b::How many?{#4}")
    essay, number = refusal.value.faults
    assert "essay" in essay and "number" in number


@pytest.mark.parametrize("name", ["final", "rules", "mock-7", SAMPLES / "bank-1.toml"])
def test_our_own_gift_reads_back(name, tmp_path):
    def essence(question):
        def words(text):
            return with_suit_symbols(text).split()

        options = [(words(o.text), o.correct, words(o.feedback)) for o in question.options]
        return question.id, words(question.text), words(question.explanation), sorted(options)

    bank = quiz.load(name)
    copy = quiz.load(classroom.export(bank, "gift", tmp_path / "out.txt"))
    assert list(map(essence, copy.questions)) == list(map(essence, bank.questions))
    assert copy.title == bank.title and not copy.left_out


def test_an_explanation_does_not_swallow_the_next_question_and_a_title_is_no_question():
    bank = read(f"Week 3\n\n1. Which?\nA. x\nB. y\nANSWER: A\nExplanation: So.\n{GOOD_AIKEN}")
    assert [(question.text, question.explanation) for question in bank.questions] == [
        ("Which?", "So."),
        ("How many draws are there?", ""),
    ]
