"""Spreadsheets with one question to a row."""

import csv
import io

import openpyxl
import pytest

from badugi_lessons.course.quiz import NotABank, read_bank

CARDS = "How many cards does each player get?"
DRAWS = "How many draws are there?"
EXPECTED = [[CARDS, "Two", "*Four", "Five"], [DRAWS, "One", "*Three"]]

KAHOOT_HEADINGS = [
    "",
    "Question - max 120 characters",
    *(f"Answer {number} - max 75 characters" for number in range(1, 5)),
    "Time limit (sec) – 5, 10, 20, 30, 60, 90, 120, or 240 secs",
    "Correct answer(s) - choose at least one",
]
SHEETS = {
    "letters": [
        ["Question", "A", "B", "C", "Answer"],
        [CARDS, "Two", "Four", "Five", "B"],
        [DRAWS, "One", "Three", "", "b"],
    ],
    "texts, with the key first": [
        ["correct_answer", "question", "option_a", "option_b", "option_c"],
        ["four ", CARDS, "Two", "Four", "Five"],
        ["Three", DRAWS, "One", "Three"],
    ],
    "a gap among the options": [
        ["Question #", "QuestionText", "Choice 1", "Choice 2", "Choice 3", "Key"],
        [1, CARDS, "Two", "Four", "Five", 2],
        [2, DRAWS, "One", "", "Three", 3],
    ],
    "Kahoot": [
        ["", "Quiz template"],
        ["", "Add questions, answers and a time limit."],
        [],
        KAHOOT_HEADINGS,
        [1, CARDS, "Two", "Four", "Five", "", 20, 2],
        [2, DRAWS, "One", "Three", "", "", 30, 2],
        [3, "", "", "", "", "", 20],
    ],
    "Quizizz": [
        [
            *("Question Text", "Question Type", "Option 1", "Option 2", "Option 3"),
            *("Correct Answer", "Time in seconds", "Image Link"),
        ],
        [CARDS, "Multiple Choice", "Two", "Four", "Five", 2, 20],
        [DRAWS, "Multiple Choice", "One", "Three", "", 2, 20],
    ],
    "one heading over the options": [
        ["Question", "Options", "", "", "Right answer"],
        [CARDS, "Two", "Four", "Five", "Option B"],
        [DRAWS, "One", "Three", "", "B)"],
    ],
    "no headings": [[CARDS, "Two", "Four", "Five", "B"], [DRAWS, "One", "Three", "", "B"]],
    "no headings, ragged": [[CARDS, "Two", "Four", "Five", 2], [DRAWS, "One", "Three", 2]],
    "no headings, key first": [[CARDS, "B", "Two", "Four", "Five"], [DRAWS, "B", "One", "Three"]],
    "no headings, numbered, with points": [
        [1, CARDS, "Two", "Four", "Five", "Four", 1],
        [2, DRAWS, "One", "Three", "", "Three", 1],
    ],
    "no headings, from Kahoot": [
        [CARDS, "Two", "Four", "Five", "", 20, 2],
        [DRAWS, "One", "Three", "", "", 30, 2],
    ],
}


def as_csv(rows, delimiter=",", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue().encode(encoding)


def as_workbook(*sheets):
    workbook = openpyxl.Workbook()
    for number, rows in enumerate(sheets):
        sheet = workbook.create_sheet() if number else workbook.active
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def outlines(bank):
    return [
        [question.text, *(f"*{o.text}" if o.correct else o.text for o in question.options)]
        for question in bank.questions
    ]


def read(*rows):
    return read_bank(as_csv(rows), "week.csv")


@pytest.mark.parametrize("layout", SHEETS)
def test_each_layout_gives_the_same_quiz_however_it_is_saved(layout):
    rows = SHEETS[layout]
    files = [as_csv(rows), as_csv(rows, ";"), as_csv(rows, "\t", "utf-16"), as_workbook(rows)]
    for content in files:
        bank = read_bank(content, "renamed.txt")
        assert outlines(bank) == EXPECTED and not bank.left_out
        assert bank.id == read(*SHEETS["letters"]).id


def test_a_column_of_right_answers_beside_columns_of_wrong_ones():
    headings = ["Question", "Correct Answer", "Incorrect Answer 1", "Incorrect Answer 2 (Optional)"]
    assert outlines(read(headings, [DRAWS, 3, 1, ""])) == [[DRAWS, "*3", "1"]]


def test_the_other_columns_and_a_true_or_false_row():
    headings = ["ID", "Topic", "Question", "A", "B", "Answer", "Explanation"]
    bank = read(headings, ["ace", "Hands", "The ace is high.", "", "", "FALSE", "It is low."])
    [ace] = bank.questions
    assert outlines(bank) == [["The ace is high.", "True", "*False"]]
    assert (ace.id, ace.topic, ace.explanation) == ("ace", "Hands", "It is low.")


def test_cells_stay_text_even_if_they_look_like_another_format():
    question = 'Is {=a ~b}, "<b>x</b>" right?\nA. one\nB. two\nANSWER: B'
    bank = read(["Question", "A", "B", "Answer"], [question, "=1+1", "&amp;", "A"])
    assert outlines(bank) == [[question, "*=1+1", "&amp;"]]


def test_headings_in_another_language_are_reported_and_the_questions_read():
    bank = read(["Pytanie", "Pierwsza", "Druga", "Trzecia", "Klucz"], *SHEETS["no headings"])
    assert outlines(bank) == EXPECTED and "(row 1), “Pytanie”" in bank.left_out[0]


def test_the_questions_may_be_on_a_later_sheet():
    content = as_workbook([["How to fill this in"]], SHEETS["letters"])
    assert outlines(read_bank(content, "week.xlsx")) == EXPECTED


@pytest.mark.parametrize(
    ("row", "why"),
    [
        (["1", "3", "5", "3"], "could be an option's number (option C) or an option's text"),
        (["K", "A", "Q", "A"], "could be a letter (option A) or an option's text (option B)"),
        (["x", "y", "z", "1,3"], "names several options"),
        (["x", "y", "", "C"], "“C” is not the letter"),
        (["x", "y", "z", ""], "does not say which"),
        (["", "", "", "Four"], "no options"),
    ],
)
def test_a_key_is_never_guessed(row, why):
    headings, cards, _ = SHEETS["letters"]
    bank = read(headings, cards, [], ["Which is it?", *row])
    [sentence] = bank.left_out
    assert sentence.startswith("Question 2 (row 4), “Which is it?”") and why in sentence
    assert outlines(bank) == EXPECTED[:1]


@pytest.mark.parametrize(("keys", "right"), [(["Four", "Three"], "3"), ([2, 2], "5")])
def test_the_other_rows_settle_a_key_with_two_meanings(keys, right):
    headings, cards, draws = SHEETS["letters"]
    bank = read(headings, [*cards[:4], keys[0]], [*draws[:4], keys[1]], ["Which?", 1, 3, 5, 3])
    assert bank.questions[2].key.text == right


def test_kahoot_always_gives_an_options_number():
    [question] = read(KAHOOT_HEADINGS, [1, DRAWS, 2, 3, 4, 5, 20, 2]).questions
    assert question.key.text == "3"


@pytest.mark.parametrize(
    ("rows", "why"),
    [
        ([["Question", "A", "B"], [DRAWS, "One", "Three"]], "No column says which"),
        ([[DRAWS, "One", "Two", "Three", 3, 1]], "More than one of its columns"),
        ([["Question", "A", "B", "Key"], [DRAWS, "x", "y", 0], [CARDS, "x", "y", 1]], "from 0"),
        ([["Question", "A", "B", "Key"]], "no questions"),
        ([[DRAWS, "One", "Two", "Three"], [CARDS, "Two", "Four", "Five"]], "Correct answer"),
    ],
)
def test_a_sheet_whose_keys_are_unclear_is_refused(rows, why):
    with pytest.raises(NotABank, match=why):
        read(*rows)


def test_the_right_answer_may_stand_in_for_the_first_option():
    headings = ["Question", "Correct answer", "Option 2", "Option 3", "Option 4"]
    assert outlines(read(headings, [DRAWS, 3, 1, 2, 4])) == [[DRAWS, "*3", "1", "2", "4"]]


def test_a_time_limit_does_not_make_keys_into_numbers_when_others_are_text():
    rows = [[CARDS, 4, 3, 2, 5, 4, 30], ["Best?", "A2", "K2", "", "", "A2", 30]]
    rows.append(["Worst?", "A2", "K2", "", "", "K2", 30])
    bank = read(["Question", "A", "B", "C", "D", "Answer", "Time limit"], *rows)
    assert bank.questions[0].key.text == "4"


def test_columns_of_feedback_are_not_options():
    headings = ["Question", "A", "B", "C", "Answer", "Correct", "Incorrect"]
    bank = read(headings, [CARDS, "Two", "Four", "Five", "B", "Well done", "Try again"])
    assert outlines(bank) == EXPECTED[:1]
