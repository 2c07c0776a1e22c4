"""A public name is kept for good, so each is documented, and the course uses no other."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import badugi_lessons

ROOT = Path(__file__).parents[1]
API = (ROOT / "docs/api.md").read_text("utf-8")
PARTS = ["bots", "classroom", "coach", "history", "odds", "quiz", "widgets"]


def test_every_top_level_name_is_documented():
    assert [name for name in badugi_lessons.__all__ if not re.search(rf"\b{name}\b", API)] == []


def test_no_other_module_has_public_names():
    package = ROOT / "badugi_lessons"
    declaring = [path for path in package.rglob("*.py") if "__all__ =" in path.read_text("utf-8")]
    assert {path.parent for path in declaring} == {package, *(package / part for part in PARTS)}
    assert {path.name for path in declaring} == {"__init__.py"}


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
