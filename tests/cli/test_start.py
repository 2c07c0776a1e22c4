import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from badugi_lessons import course
from badugi_lessons.hosts import cli

ROOT = Path(__file__).parents[2]


def test_a_later_start_adds_what_is_missing_and_overwrites_nothing(tmp_path):
    folder = tmp_path / "my course"
    assert cli.main(["start", str(folder), "--copy-only"]) == 0
    (folder / "01_rules.ipynb").write_bytes(b"my notes")
    (folder / "05_quiz.ipynb").unlink()
    assert cli.main(["start", str(folder), "--copy-only"]) == 0
    assert (folder / "01_rules.ipynb").read_bytes() == b"my notes"
    assert all((folder / f"{lesson.notebook}.ipynb").exists() for lesson in course.LESSONS)


def test_the_originals_and_a_plain_file_are_refused(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert cli.main(["start", str(course.NOTEBOOKS), "--copy-only"]) == 1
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
        "from badugi_lessons import cli, course, quiz, widgets\n"
        "assert '_course' in course.QUIZZES.parts and len(quiz.load('final').questions) == 24\n"
        "assert widgets.Table().html and not cli.main(['start', '../copy', '--copy-only'])"
    )
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path / "site", check=True)
    assert {path.name for path in (tmp_path / "copy").iterdir()} == {
        path.name for path in course.NOTEBOOKS.glob("*.*") if path.is_file()
    } | {"docs"}
    assert (tmp_path / "copy/docs/teaching.md").is_file()


def test_a_changed_evaluator_makes_nbval_fail(tmp_path):
    for folder in ("badugi_lessons", "quizzes", "notebooks"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    source = tmp_path / "badugi_lessons/ranking/badugi.py"
    source.write_bytes(source.read_bytes().replace(b"cards.sort()", b"cards.sort(reverse=True)"))
    shutil.copy(ROOT / "notebooks/02_hand_ranking.ipynb", tmp_path)  # Beside the changed package.
    nbval = [sys.executable, "-m", "pytest", "-x", "--nbval", "--nbval-current-env"]
    done = subprocess.run([*nbval, "02_hand_ranking.ipynb"], cwd=tmp_path, capture_output=True)
    assert done.returncode == 1
    assert b"Cell outputs differ" in done.stdout
