"""start.py, with the slow commands that it runs replaced by a record of them."""

import importlib.util
import shutil
from importlib.metadata import distributions
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.fixture
def start(tmp_path):
    for name in ("start.py", "pyproject.toml", "requirements.txt"):
        shutil.copy(ROOT / name, tmp_path)
    spec = importlib.util.spec_from_file_location("start", tmp_path / "start.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.ran, module.installed, module.failing = [], [], None

    def run(*command, folder=None):
        module.ran.append(" ".join(map(str, command[2:4])))
        tool = "".join(map(str, command[2:3]))
        module.installed += command[-1:] if tool == "pip" else []
        if tool == "venv":
            module.PYTHON.parent.mkdir(parents=True, exist_ok=True)
            module.PYTHON.touch()
        return int(tool == module.failing)

    module.run = run
    return module


def test_a_second_run_installs_nothing(start):
    assert start.main([]) == start.main([]) == 0
    assert start.ran == ["venv --clear", "pip install", *["badugi_lessons start"] * 2]


def test_an_interrupted_install_starts_afresh(start):
    start.failing = "pip"
    with pytest.raises(SystemExit, match="same command again"):
        start.main([])
    start.failing = None
    start.main(["test"])
    assert start.ran == [*["venv --clear", "pip install"] * 2, "pytest --nbval"]


def test_changed_dependencies_are_installed(start):
    start.main([])
    (start.ROOT / "pyproject.toml").write_bytes(b"[project]")
    start.main([])
    assert (start.ran.count("pip install"), start.ran.count("venv --clear")) == (2, 1)


def test_an_environment_made_by_hand_is_not_emptied(start):
    (start.VENV / "lib").mkdir(parents=True)
    start.main([])
    assert "venv --clear" not in start.ran


def test_failing_tests_and_unknown_commands_fail(start):
    start.failing = "pytest"
    assert (start.main(["test"]), start.main(["tset"])) == (1, 2)


def test_the_link_to_the_checkout_holds_no_accent(start):
    link = start.VENV / "lib/python3.11/site-packages/_badugi_lessons.pth"
    link.parent.mkdir(parents=True)
    link.write_text("/somewhere/caf\u00e9", "utf-8")
    start.main([])
    assert (link.parent / link.read_text("ascii").strip()).resolve() == start.ROOT


def test_each_command_installs_only_what_it_needs(start):
    for command in ([], ["report"], ["test"], ["lint"], [], ["test"]):
        start.main(command)
    assert start.installed == [".[teacher]", ".[teacher,test,solve]", ".[lint,solve]"]


def test_the_requirements_name_what_an_environment_of_ones_own_needs():
    wanted = {"-e .[teacher]", "jupyterlab", "ipywidgets", "matplotlib", "pandas", "nbval"}
    assert wanted <= set((ROOT / "requirements.txt").read_text("utf-8").splitlines())


def test_from_a_deep_folder_windows_installs_in_a_short_one(start):
    short, deep = Path("/Users/Ana/badugi"), Path("/Users/Ana", "OneDrive - School/" * 5, "badugi")
    assert start.venv_folder(short, "/Local") == short / ".venv"
    assert start.venv_folder(deep, None) == deep / ".venv"
    places = {start.venv_folder(root, "/Local") for root in (deep, deep / "other")}
    assert [place.parent for place in places] == [Path("/Local/badugi")] * 2


def test_no_installed_path_is_longer_than_start_allows_for(start):
    paths = (str(path) for package in distributions() for path in package.files or ())
    longest = max((path.replace("../", "") for path in paths), key=len)
    assert len(f"/Lib/site-packages/{longest}") <= start.MAX_PATH_IN_VENV, longest
