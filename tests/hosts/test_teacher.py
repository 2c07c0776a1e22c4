import pytest

from badugi_lessons import evaluate
from badugi_lessons.cli import main
from badugi_lessons.course import quiz
from badugi_lessons.school.marking.bank_advice import STARTER_BANK
from badugi_lessons.school.marking.quiz_export import FORMATS
from badugi_lessons.school.marking.simulation import simulated_hand_ins


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def command(*arguments):
        code = main(arguments)
        return code, "".join(capsys.readouterr())

    return command


def test_report_names_each_problem_and_fills_in_the_teachers_export(run, tmp_path):
    bank = quiz.load("final")
    first, second = simulated_hand_ins(bank, 2)
    first.write("in"), second.write("in")
    (tmp_path / "in/cut.json").write_bytes(first.content[:99])
    (tmp_path / "class.csv").write_bytes(b'Student,ID,Section\n"01, Learner",1,9B\nAna,2,9B\n')
    usual = ("report", "in", "--roster", "class.csv", "--out", "out")
    code, said = run(*usual)
    assert code == 0
    for words in ("damaged: cut.json", "unknown: Learner 02", "missing: Ana", "--match"):
        assert words in said
    code, said = run(*usual, "--match", "Learner 02", "Ana", "--column", "Cards")
    one, two = (sum(h.answers[q.id] == q.key.id for q in bank.questions) for h in (first, second))
    assert (tmp_path / "out/canvas-import.csv").read_text("utf-8").splitlines() == [
        "Student,ID,Section,Cards",
        f'"01, Learner",1,9B,{one}',
        f"Ana,2,9B,{two}",
    ]
    assert "missing" not in said


def test_report_fails_when_nothing_could_be_marked(run):
    simulated_hand_ins(quiz.load("final"), 1)[0].write("in")
    code, said = run("report", "in", "--quiz", "mock-1", "--out", "out")
    assert (code, "wrong quiz: Learner 01" in said) == (1, True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_check_passes_a_bank_as_notepad_saves_it(run, tmp_path, encoding):
    text = STARTER_BANK.replace("My quiz", "Café").replace("\n", "\r\n")
    (tmp_path / "mine.toml.txt").write_bytes(text.encode(encoding))
    status, said = run("check", "mine.toml")
    first, *rest = said.splitlines()
    assert (status, first) == (0, "Café is ready to use: 1 question, pass mark 1.")
    assert ["read as Windows-1252" in line for line in rest] == [True] * (encoding == "cp1252")


def test_check_names_the_question_and_each_fault(run, tmp_path):
    text = STARTER_BANK.replace(", correct = true", "").replace("topic =", "topik =")
    (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
    code, said = run("check", "mine.toml")
    assert (code, said.count("Question 1 ('dead-card')")) == (1, 2)
    assert "Did you mean 'topic'?" in said
    assert "exactly one option" in said


def test_check_gives_advice_without_failing(run, tmp_path):
    (tmp_path / "mine.toml").write_text(STARTER_BANK.replace("of them", "of the above"), "utf-8")
    code, said = run("check", "mine.toml")
    assert (code, "Advice: Question 1 ('dead-card'): options are shuffled" in said) == (0, True)


def test_the_starter_banks_key_is_right():
    (question,) = quiz.read_bank(STARTER_BANK.encode(), "starter").questions
    hand = question.text.partition("[")[2].partition("]")[0]
    assert question.key.text == f"[{evaluate(hand).dead}]"


@pytest.mark.parametrize("to", FORMATS)
def test_export_writes_a_generated_quiz_in_each_format(run, tmp_path, to):
    code, said = run("export", "who-wins-3", "--to", to, "--out", "file")
    assert (code, said.splitlines()[0]) == (0, "Wrote 12 questions to file")
    assert (tmp_path / "file").stat().st_size > 1000


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("check", "absent.toml"), "no quiz or file"),
        (("export", "final", "--to", "gift", "--out", "."), "is a folder"),
        (("report", "absent", "--out", "out"), "no folder or file"),
        (("report", ".", "--roster", "absent.csv", "--out", "out"), "cannot be opened"),
    ],
)
def test_a_mistake_is_explained_and_writes_nothing(run, tmp_path, arguments, cause):
    code, said = run(*arguments)
    assert (code, cause in said, list(tmp_path.iterdir())) == (1, True, [])
