import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from badugi_lessons import cli
from badugi_lessons.course import lessons
from badugi_lessons.hosts.jupyter import course_copy, lab_config

ROOT = Path(__file__).parents[2]


def test_a_later_start_adds_what_is_missing_and_overwrites_nothing(tmp_path):
    folder = tmp_path / "my course"
    assert cli.main(["start", str(folder), "--copy-only"]) == 0
    (folder / "01_rules.ipynb").write_bytes(b"my notes")
    (folder / "05_quiz.ipynb").unlink()
    assert cli.main(["start", str(folder), "--copy-only"]) == 0
    assert (folder / "01_rules.ipynb").read_bytes() == b"my notes"
    assert all((folder / f"{lesson.notebook}.ipynb").exists() for lesson in lessons.LESSONS)


def edit(path, change):
    notebook = json.loads(path.read_bytes())
    change(notebook["cells"])
    path.write_text(json.dumps(notebook), "utf-8")


def as_if_read(cells):
    """What running and saving a lesson does to it."""
    for cell in cells:
        cell.update(source="".join(cell["source"]), metadata={}, outputs=[])
    cells.append({"cell_type": "code", "source": ""})


def test_a_start_brings_newer_lessons_and_keeps_and_names_changed_ones(tmp_path, monkeypatch):
    folder = tmp_path / "mine"
    assert course_copy.copy_course(folder) == []
    edit(folder / "01_rules.ipynb", as_if_read)
    for name in ("02_hand_ranking", "03_betting"):
        edit(folder / f"{name}.ipynb", lambda cells: cells[1].update(source="my = 'notes'"))
    mine = (folder / "02_hand_ranking.ipynb").read_bytes()
    monkeypatch.setattr(lessons, "NOTEBOOKS", shutil.copytree(lessons.NOTEBOOKS, tmp_path / "new"))
    for name in ("01_rules", "02_hand_ranking"):
        edit(lessons.NOTEBOOKS / f"{name}.ipynb", lambda cells: cells[2].update(source="Newer."))
    updated, behind, changed = course_copy.copy_course(folder)
    assert updated == "01_rules.ipynb has been brought up to date."
    assert "changed 02_hand_ranking.ipynb" in behind and "newer one" in behind
    assert "changed 03_betting.ipynb" in changed and "newer one" not in changed
    assert b"Newer." in (folder / "01_rules.ipynb").read_bytes()
    assert (folder / "02_hand_ranking.ipynb").read_bytes() == mine
    assert course_copy.copy_course(folder) == [behind, changed]


def test_a_copy_from_the_first_release_is_known_without_notes(tmp_path):
    old = Path(shutil.copy(ROOT / "tests/released/05_quiz.json", tmp_path / "05_quiz.ipynb"))
    edit(old, as_if_read)
    assert course_copy.copy_course(tmp_path) == ["05_quiz.ipynb has been brought up to date."]
    assert old.read_bytes() == (lessons.NOTEBOOKS / old.name).read_bytes()


def test_the_docs_are_copied_with_their_pictures(tmp_path):
    course_copy.copy_course(tmp_path)
    pictures = list(lessons.DOCS.glob("*.png"))
    assert pictures
    for picture in pictures:
        assert (tmp_path / "docs" / picture.name).read_bytes() == picture.read_bytes()


def test_a_cell_is_known_to_rest_on_the_cells_that_define_its_names():
    cells = lab_config.trusted_cells()["# 10. Write a bot"]
    [last_step] = [cell for cell in cells if cell["source"].startswith("def my_bot")]
    starts = {cells[n]["source"][:15] for n in last_step["needs"]}
    assert {"from badugi_les", "def betting_bot"} == starts


def test_saving_drops_a_live_widget_and_its_state_but_no_other():
    view, state = "application/vnd.jupyter.widget-view+json", "application/x-state"
    outputs = [{"data": {"text/html": "still", view: {}}}, {"data": {view: {}}}]
    states = {"ours": {"state": {"page": {"html": "Ana"}}}, "slider": {"state": {"value": 1}}}
    notebook = {
        "cells": [{"outputs": outputs}],
        "metadata": {"widgets": {state: {"state": states}}},
    }
    lab_config.keep_stills({"type": "notebook", "content": notebook})
    assert [view in output["data"] for output in outputs] == [False, True]
    assert "Ana" not in str(notebook) and "slider" in str(notebook)


def test_the_originals_and_a_plain_file_are_refused(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert cli.main(["start", str(lessons.NOTEBOOKS), "--copy-only"]) == 1
    assert cli.main(["start", str(tmp_path / "file"), "--copy-only"]) == 1
    errors = capsys.readouterr().err
    assert "holds the originals" in errors and "is a file" in errors


def test_the_wheel_carries_the_course(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    [wheel] = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as contents:
        contents.extractall(tmp_path / "site")
    script = (
        "from badugi_lessons import classroom, cli, quiz, widgets\n"
        "from badugi_lessons.course import lessons\n"
        "assert '_course' in lessons.QUIZZES.parts and len(quiz.load('final').questions) == 24\n"
        "assert b'Key A' in classroom.export('final', 'print', '../p.html').read_bytes()\n"
        "assert widgets.Table().html and not cli.main(['start', '../copy', '--copy-only'])"
    )
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path / "site", check=True)
    assert {path.name for path in (tmp_path / "copy").iterdir()} == {
        path.name for path in lessons.NOTEBOOKS.glob("*.*") if path.is_file()
    } | {"docs", ".course"}
    assert (tmp_path / "copy/docs/teaching.md").is_file()
    lab = json.loads((tmp_path / "copy/.course/jupyter.json").read_bytes())["LabApp"]
    assert list(Path(lab["extra_labextensions_path"][0]).glob("*/static/lessons.js"))


def test_a_changed_evaluator_makes_nbval_fail(tmp_path):
    for folder in ("badugi_lessons", "quizzes", "notebooks"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    source = tmp_path / "badugi_lessons/game/ranking/badugi.py"
    assert b".sort()" in source.read_bytes()
    source.write_bytes(source.read_bytes().replace(b".sort()", b".sort(reverse=True)"))
    shutil.copy(ROOT / "notebooks/02_hand_ranking.ipynb", tmp_path)  # Beside the changed package.
    nbval = [sys.executable, "-m", "pytest", "-x", "--nbval", "--nbval-current-env"]
    changed_package = os.environ | {"PYTHONPATH": str(tmp_path)}
    done = subprocess.run(
        [*nbval, "02_hand_ranking.ipynb"], cwd=tmp_path, env=changed_package, capture_output=True
    )
    assert done.returncode == 1
    assert b"Cell outputs differ" in done.stdout
