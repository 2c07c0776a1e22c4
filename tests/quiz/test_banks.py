import pytest

from badugi_lessons import BadugiError, quiz
from badugi_lessons.course.quiz.loading import MAX_BANK_BYTES, read_bank, shipped_banks

from .helpers import BANK, SAMPLES, saved


def test_the_frozen_bank_loads():
    bank = quiz.load(SAMPLES / "bank-1.toml")
    assert (bank.id, bank.title, bank.pass_mark) == ("week", "Café quiz", 2)
    assert [question.key.text for question in bank.questions] == ["Four", "[3h]", "3"]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_bank_saved_by_notepad_is_the_same_bank(encoding, line_end):
    content = BANK.replace("\n", line_end).encode(encoding)
    assert read_bank(content, "week.toml") == read_bank(BANK.encode(), "week.toml")


def test_a_bank_pasted_from_a_web_page_is_the_same_bank():
    pasted = BANK.replace("pass_mark = 2", 'pass_mark = "2"').replace(" ", "\xa0")
    assert read_bank(f"```toml\n{pasted}```\n".encode(), "week.toml") == read_bank(
        BANK.encode(), "week.toml"
    )


def test_the_hidden_txt_that_notepad_adds_is_found(tmp_path):
    saved(tmp_path).rename(tmp_path / "week.toml.txt")
    assert quiz.load(tmp_path / "week.toml").id == "week"


@pytest.mark.parametrize(
    ("old", "new", "where", "what"),
    [
        ('"[3h]", correct = true', '"[3h]"', "Question 2 ('dead')", "but none have"),
        ('"[2h]" }', '"[2h]", correct = true }', "Question 2 ('dead')", "but 2 have"),
        ('"[2h]" }', '"[3h]" }', "Question 2 ('dead')", "options have the text"),
        ('id = "b"', 'id = "a"', "Question 1 ('cards')", "options have the id 'a'"),
        ('id = "draws"', 'id = "dead"', "The bank", "questions have the id 'dead'"),
        ('id = "draws"\n', "", "Question 3", "'id' is missing"),
        ('id = "draws"', 'id = "../x"', "Question 3", "letters, digits and hyphens"),
        ('text = "How many draws?"', "", "Question 3 ('draws')", "'text' is missing"),
        ("explanation", "explaination", "Question 1 ('cards')", "Did you mean 'explanation'"),
        ("3, correct = true", '3, correct = "no"', "('draws'), option 2", "true or false"),
        ("{ text = 2 }, ", "", "Question 3 ('draws')", "2 to 8 options, not 1"),
        ("2h 3h 4s 5c", "2h 2h 4s 5c", "Question 2 ('dead')", "appears twice"),
        ("2h 3h 4s 5c", "2h 3x 4s 5c", "Question 2 ('dead')", "unknown suit"),
        ("pass_mark = 2", "pass_mark = 4", "The bank", "up to 3, not 4"),
        ("format = 1", "format = 2", "format 2", "reads format 1"),
        ('topic = "The basics"', 'lesson = "javascript:x()"', "('cards')", "a web address"),
        ('"Four each."', r'"Four \begin"', "('cards')", "control character"),
        ('"How many draws?"', "“How many draws?”", "('draws'), line 27", "straight quotes"),
        ("3, correct = true", "3, correct = True", "('draws'), line 28", "small letters"),
        ('"[2h]" },', '"[2h]" }', "('dead'), line 22", "commas"),
    ],
)
def test_a_fault_is_named_with_its_question(tmp_path, old, new, where, what):
    assert old in BANK
    path = saved(tmp_path, BANK.replace(old, new))
    [fault] = quiz.faults(path)
    assert where in fault and what in fault
    with pytest.raises(BadugiError, match=r"week\.toml cannot be used"):
        quiz.start(path)


def test_every_fault_is_listed_at_once(tmp_path):
    assert len(quiz.faults(saved(tmp_path, BANK.replace(", correct = true", "")))) == 3


@pytest.mark.parametrize(
    "content",
    [b"", b"\x89PNG\r\n\x1a\n\0\0", b"questions = 3", b"a = " + b"[" * 5000, b"a = " + b"9" * 5000],
    ids=["empty", "picture", "shape", "nested", "number"],
)
def test_a_file_that_is_no_bank_is_refused(content):
    with pytest.raises(BadugiError, match="cannot be used"):
        read_bank(content, "week.toml")


def test_a_bank_over_the_limit_is_refused(tmp_path):
    with pytest.raises(BadugiError, match="limit of 2 MB"):
        quiz.load(saved(tmp_path, BANK + "#" * MAX_BANK_BYTES))


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(BadugiError, match=r"no quiz or file 'finale'.*final"):
        quiz.load("finale")


@pytest.mark.parametrize("name", shipped_banks())
def test_a_bank_of_the_course_explains_every_answer(name):
    bank = quiz.load(name)
    assert bank.id == name
    for question in bank.questions:
        assert question.explanation and question.topic and question.lesson, question.id
        feedback = [option.feedback for option in question.options if not option.correct]
        assert all(feedback) and len(set(feedback)) == len(feedback), question.id


def test_the_bank_in_the_guide_is_sound():
    guide = (SAMPLES.parents[2] / "docs" / "quizzes.md").read_text(encoding="utf-8")
    example = guide.split("```toml")[1].split("```")[0]
    assert read_bank(example.encode(), "week-3.toml").questions[0].key.text == "[3h]"
