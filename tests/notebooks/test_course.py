"""What nbval cannot see: the shape of each lesson, its links, and cells that were never run."""

import ast
import json
import re
from functools import cache
from urllib.parse import unquote

import pytest

from badugi_lessons import quiz
from badugi_lessons.course import lessons
from badugi_lessons.course.quiz.loading import shipped_banks

ROOT = lessons.NOTEBOOKS.parent
PAGES = sorted(path.stem for path in lessons.NOTEBOOKS.glob("*.ipynb"))
TAUGHT = [lesson for lesson in lessons.LESSONS if lesson.bank != "final"]


@cache
def notebook(name):
    return json.loads((lessons.NOTEBOOKS / f"{name}.ipynb").read_bytes())


def sources(name, kind):
    return ["".join(c["source"]) for c in notebook(name)["cells"] if c["cell_type"] == kind]


def leads_somewhere(link, page=None):
    file, _, anchor = unquote(link).partition("#")
    if file and not file.endswith(".ipynb"):
        return (lessons.NOTEBOOKS / file).exists() and not file.startswith("..")
    name = file.removesuffix(".ipynb") or page
    if name not in PAGES:
        return False
    headings = re.findall(r"^#+ (.*)", "\n".join(sources(name, "markdown")), re.MULTILINE)
    return not anchor or anchor in [heading.replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("name", PAGES)
def test_every_cell_was_run_and_stores_no_error_or_live_widget(name):
    cells = [cell for cell in notebook(name)["cells"] if cell["cell_type"] == "code"]
    assert [cell["execution_count"] for cell in cells] == list(range(1, len(cells) + 1))
    outputs = [output for cell in cells for output in cell["outputs"]]
    assert not [o for o in outputs if o["output_type"] == "error" or o.get("name") == "stderr"]
    assert "vnd.jupyter.widget" not in json.dumps(notebook(name))


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_somewhere_and_no_dollar_turns_into_mathematics(name):
    prose = "\n".join(sources(name, "markdown"))
    links = re.findall(r"\]\((?!https?:)(.*?)\)", prose)
    assert [link for link in links if not leads_somewhere(link, name)] == []
    assert "$" not in prose


@pytest.mark.parametrize("name", PAGES)
def test_every_cell_can_be_run_twice(name, tmp_path, monkeypatch):
    for sample in lessons.NOTEBOOKS.glob("*.*"):
        (tmp_path / sample.name).write_bytes(sample.read_bytes())
    monkeypatch.chdir(tmp_path)
    names = {}
    for source in sources(name, "code"):
        exec(source, names)
        exec(source, names)


@pytest.mark.parametrize("bank", sorted(shipped_banks()))
def test_every_question_links_to_where_it_is_taught(bank):
    questions = quiz.load(bank).questions
    assert [q.id for q in questions if not (q.lesson and leads_somewhere(q.lesson))] == []
    assert all(q.explanation and all(o.correct or o.feedback for o in q.options) for q in questions)


@pytest.mark.parametrize("lesson", TAUGHT, ids=lambda lesson: lesson.notebook)
def test_a_lesson_has_the_shape_of_a_lesson(lesson):
    cells = sources(lesson.notebook, "markdown")
    assert cells[0].startswith(f"# {int(lesson.notebook[:2])}. {lesson.title}\n")
    assert f"In about {lesson.minutes} minutes" in cells[0]
    assert 700 <= len(re.findall(r"\S*\w\S*", " ".join(cells))) <= 1500
    assert "## Summary" in "".join(cells) and "glossary.ipynb" in "".join(cells)
    following = [*lessons.LESSONS[lessons.LESSONS.index(lesson) + 1 :], None][0]
    assert f"({following.notebook if following else 'practice'}.ipynb)" in cells[-1]


@pytest.mark.parametrize("lesson", TAUGHT, ids=lambda lesson: lesson.notebook)
def test_a_lesson_asks_each_of_its_exercises_once(lesson):
    code = "\n".join(sources(lesson.notebook, "code"))
    calls = re.findall(r"widgets\.Exercise(\(.*?\))", code, re.DOTALL)
    asked = [name for call in calls for name in ast.literal_eval(call)[1:]]
    written = [question.id for question in quiz.load(f"{lesson.bank}-exercises").questions]
    assert sorted(asked) == sorted(written) and len(written) >= 3


@pytest.mark.parametrize("lesson", TAUGHT, ids=lambda lesson: lesson.notebook)
def test_no_exercise_has_its_answer_printed_beside_it_or_an_option_that_argues(lesson):
    cells = notebook(lesson.notebook)["cells"]
    for question in quiz.load(f"{lesson.bank}-exercises").questions:
        [at] = [n for n, cell in enumerate(cells) if f'"{question.id}"' in "".join(cell["source"])]
        beside = [cell for cell in cells[at - 2 : at + 3] if cell["cell_type"] == "markdown"]
        prose = "".join(line for cell in beside for line in cell["source"]).lower()
        answer = question.key.text.lower().removeprefix("about ")
        if re.search(r"\d.*(%| in |big bets|chips)|time in", answer):
            assert answer not in prose, question.id
        assert not [o for o in question.options if re.search(": |, as |because", o.text)]


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *ROOT.glob("docs/*.md")], ids=lambda p: p.name
)
def test_links_in_the_docs_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
