"""A public name is kept for good, so each is documented, and the course uses no other."""

import ast
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import badugi_lessons
from tests.released.signatures import PARTS, describe

ROOT = Path(__file__).parents[1]
API = (ROOT / "docs/api.md").read_text("utf-8")
RELEASED = ROOT / "tests/released"
CELLS = json.loads((RELEASED / "cells.json").read_bytes())


def test_every_top_level_name_is_documented():
    assert [name for name in badugi_lessons.__all__ if not re.search(rf"\b{name}\b", API)] == []


def test_every_public_function_has_an_example():
    parts = [badugi_lessons, *(getattr(badugi_lessons, name) for name in PARTS)]
    public = [getattr(part, name) for part in parts for name in part.__all__]
    functions = [one for one in public if callable(one) and not isinstance(one, type)]
    assert functions and [one for one in functions if ">>>" not in one.__doc__] == []


def test_no_other_module_has_public_names():
    package = ROOT / "badugi_lessons"
    declaring = [path for path in package.rglob("*.py") if "__all__ =" in path.read_text("utf-8")]
    public = {package / f"{name}.py" for name in ["__init__", *PARTS]}
    assert set(declaring) == public


@pytest.mark.parametrize("name", PARTS)
def test_a_part_exports_what_its_section_lists(name):
    part = getattr(badugi_lessons, name)
    section = API.split(f"## {name}\n")[1].split("\n## ")[0]
    column = 2 if name == "widgets" else 1
    cells = [line.split("|")[column] for line in section.splitlines() if line.startswith("|")]
    assert sorted(re.findall(r"(?<= )`(\w+)", " ".join(cells))) == sorted(part.__all__)
    assert all(getattr(part, public) is not None for public in part.__all__)


@pytest.mark.parametrize("name", PARTS)
def test_the_notebooks_use_only_public_names(name):
    pages = " ".join(path.read_text("utf-8") for path in ROOT.glob("notebooks/*.ipynb"))
    used = set(re.findall(rf"\b{name}\.(?!ipynb)(\w+)", pages))
    assert used <= set(getattr(badugi_lessons, name).__all__)


def test_playing_and_the_quiz_load_neither_pandas_nor_matplotlib():
    script = (
        "import sys; from badugi_lessons import evaluate, widgets\n"
        "evaluate('As 2h 3d Kd')._repr_html_(), widgets.Table().html, widgets.Quiz().html\n"
        "assert not {'pandas', 'matplotlib'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def accepts(now, released):
    """Whether every call that fitted the released parameters still fits, and means the same."""
    by_place = [one for one in released if not one.startswith("*")]
    added = [one for one in now if one not in released]
    kept = now[: len(by_place)] == by_place and set(released) <= set(now)
    return kept and all("=" in one or one.startswith("...") for one in added)


def test_a_changed_signature_would_be_noticed():
    released = ["hand", "draws=3", "*dead=()"]
    assert accepts(["hand", "draws=3", "more=1", "*dead=()"], released)
    for now in ("cards draws=3 *dead=()", "hand draws=2 *dead=()", "hand more=1 draws=3 *dead=()"):
        assert not accepts(now.split(), released)
    assert not accepts(released[:2], released) and not accepts([*released, "*more"], released)


def test_every_released_name_attribute_and_signature_still_holds(monkeypatch):
    monkeypatch.chdir(ROOT)
    released, now = json.loads((RELEASED / "signatures.json").read_bytes()), describe()
    assert released.keys() - now.keys() == set()
    assert {name: now[name] for name in released if not accepts(now[name], released[name])} == {}


@pytest.mark.parametrize("name", CELLS)
def test_a_learners_copy_of_a_released_notebook_still_runs(name, tmp_path, monkeypatch):
    shutil.copy(ROOT / "notebooks/simulated_hands.phhs", tmp_path)
    monkeypatch.chdir(tmp_path)
    names, shown = {}, 0
    for source in CELLS[name]:
        *statements, last = ast.parse(source).body
        exec(ast.unparse(statements), names)
        value = (eval if isinstance(last, ast.Expr) else exec)(ast.unparse(last), names)
        shown += bool(
            value.html if hasattr(value, "html") else getattr(value, "_repr_html_", str)()
        )
    assert shown


def test_a_hand_in_of_any_released_quiz_can_still_be_marked():
    released = json.loads((RELEASED / "fingerprints.json").read_bytes())
    assert {name: badugi_lessons.quiz.load(name).fingerprints for name in released} == released
