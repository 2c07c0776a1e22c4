"""Puts the site's files together, and writes them over any earlier build."""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from badugi_lessons._util import BadugiError, join_words, safe_file_name, write_files
from badugi_lessons.course import lessons, quiz
from badugi_lessons.course.render.markup import join, tag

from . import pages
from .pages import WebPage
from .runtime import Runtime, files_in, fingerprint_of, pack

_HERE = Path(__file__).parent
_PACKAGE = _HERE.parents[1]
_TEMPLATES = Environment(
    loader=FileSystemLoader(_HERE / "templates"), autoescape=True, undefined=StrictUndefined
)
_MANIFEST = "site-files.json"  # It lists what a build wrote, and so what the next may replace.
_SOLUTION = _PACKAGE / "study/solver/solution.npz"
# The files of the package that Python in the browser does not start with.
_LEFT_OUT = re.compile(
    r"""
      __pycache__
    | ^_course/                           # Only part of the course's content is needed.
    | ^hosts/(jupyter|server|site/\w+)/   # The other hosts, and this one's templates and pins.
    | /(classes|class_pages)/             # Only the class server uses these.
    | \.(npz|m?js|css)$                   # These are served as files of their own.
    """,
    re.VERBOSE,
)


def _teachers_quizzes(banks: Sequence[tuple[str, str]]) -> tuple[list[WebPage], dict[str, bytes]]:
    """Return a page for each of a teacher's banks, and the bank files that those pages read."""
    quiz_pages: list[WebPage] = []
    bank_files = {}
    for source, mode in banks:
        bank = quiz.load(source)
        prefix = "exam" if mode == "exam" else "quiz"
        name = f"{prefix}-{safe_file_name(bank.id).lower()}"
        if any(page.name == name for page in quiz_pages):
            raise BadugiError(f"Two of the banks have the id '{bank.id}'. Give each its own.")
        source_in_browser = source
        if path := quiz.find_bank_file(source):
            source_in_browser = f"{name}.toml"
            bank_files[source_in_browser] = path.read_bytes()
        call = f"Quiz({source_in_browser!r}, mode={mode!r})"
        cell = pages.widget_cell(0, call, {"bank": bank, "mode": mode})
        heading = join(tag("h1", bank.title))
        quiz_pages.append(WebPage(name, bank.title, parts=[heading, cell], headings=[]))
    return quiz_pages, bank_files


def _in_folder(folder: str, files: Mapping[str, bytes]) -> dict[str, bytes]:
    return {f"{folder}/{name}": content for name, content in files.items()}


def _headings_only(notebook: bytes) -> bytes:
    """Cut a notebook down to its headings, which is all that Python in the browser reads of it."""
    lines = [line for cell in json.loads(notebook)["cells"] for line in cell["source"]]
    headings = [line for line in lines if line.startswith("## ")]
    return json.dumps({"cells": [{"source": headings}]}).encode()


def _package_files(
    course_pages: Sequence[WebPage], bank_files: Mapping[str, bytes]
) -> dict[str, bytes]:
    """Return this package as it is installed in the browser."""
    beside_notebooks = {path.name: path.read_bytes() for path in lessons.NOTEBOOKS.glob("*.phhs")}
    beside_notebooks |= bank_files
    for page in course_pages:
        if page.notebook:
            beside_notebooks[f"{page.name}.ipynb"] = _headings_only(page.notebook)
    files = {
        name: content for name, content in files_in(_PACKAGE).items() if not _LEFT_OUT.search(name)
    }
    files |= _in_folder("_course/quizzes", files_in(lessons.QUIZZES))
    files |= _in_folder("_course/notebooks", beside_notebooks)
    return _in_folder(_PACKAGE.name, files)


def _program_files(package: Mapping[str, bytes]) -> tuple[str, dict[str, bytes]]:
    """Return the name of the scripts' folder, and every file that makes the pages work.

    Each folder or file here has a fingerprint in its name, so a browser may keep it for good.
    """
    runtime = Runtime()
    python_folder = f"python-{runtime.fingerprint}"
    solution = _SOLUTION.read_bytes()
    solution_file = f"solution-{fingerprint_of({'': solution})}.npz"

    # The worker reads these addresses, which are relative to the scripts' folder.
    lazy_files = {name: f"../{python_folder}/{file}" for name, file in runtime.lazy_modules.items()}
    lazy_files[_SOLUTION.name] = f"../{solution_file}"
    addresses = {"python": f"../{python_folder}/", "lazy": lazy_files}

    app = files_in(_HERE / "static")
    app["course.pack"] = pack(runtime.compile({"course": package})["course"])
    for name in ("screen.js", "screen.css"):
        app[name] = (_HERE.parent / name).read_bytes()
    app["where.js"] = f"export default {json.dumps(addresses)};".encode()
    app_folder = f"app-{fingerprint_of(app)}"

    files = _in_folder(python_folder, runtime.files) | _in_folder(app_folder, app)
    files[solution_file] = solution
    return app_folder, files


def _page_files(menu: Mapping[str, list[WebPage]], app_folder: str) -> dict[str, bytes]:
    """Return the front page, every page in the menu, and the notebooks to download."""

    def render(template: str, page: WebPage) -> bytes:
        values = {"sheet": page, "app": app_folder, "menu": menu, "course": lessons}
        return _TEMPLATES.get_template(template).render(values).encode()

    front_cells = [pages.widget_cell(0, "GuidedHand()"), pages.widget_cell(1, "CourseMap()")]
    front_page = WebPage("index", "Learn Badugi", parts=[*front_cells], headings=[])
    files = {"index.html": render("front.html", front_page)}
    for group in menu.values():
        for page in group:
            files[f"{page.name}.html"] = render("sheet.html", page)
            if page.notebook:
                files[f"notebooks/{page.name}.ipynb"] = page.notebook
    return files


def _service_worker(files: Mapping[str, bytes]) -> bytes:
    """Return the script that keeps a copy of these files in the browser, for use offline."""
    constants = (
        f"const BUILD = {json.dumps(fingerprint_of(files))}, FILES = {json.dumps(sorted(files))};\n"
    )
    return constants.encode() + (_HERE / "templates/offline.js").read_bytes()


def site_files(banks: Sequence[tuple[str, str]] = (), teacher: bool = True) -> dict[str, bytes]:
    """Return the content of every file of the site, by its path.

    `banks` lists a teacher's own quizzes, each as its name or path and its mode. The teacher's page
    and guides are included only if `teacher` is true.
    """
    quiz_pages, bank_files = _teachers_quizzes(banks)
    contents = pages.course_contents("site", teacher)
    course_pages = [page for group in contents.values() for page in group]
    app_folder, files = _program_files(_package_files(course_pages, bank_files))
    files |= _page_files({"From your teacher": quiz_pages, **contents}, app_folder)
    files |= pages.printable_files(teacher)
    files["offline.js"] = _service_worker(files)
    return files


def _files_of_last_build(folder: Path) -> set[str]:
    try:
        return {*json.loads((folder / _MANIFEST).read_bytes())["files"], _MANIFEST}
    except (OSError, ValueError, TypeError, KeyError):
        return set()


def write_site(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write the site. The last build's files are replaced or removed, and no other is touched."""
    last_build = _files_of_last_build(folder)
    files = {**files, _MANIFEST: json.dumps({"files": sorted(files)}, indent=0).encode()}
    in_the_way = [name for name in files if name not in last_build and (folder / name).exists()]
    if in_the_way:
        raise BadugiError(
            f"{folder} has files of its own that the site would replace: "
            f"{join_words(in_the_way[:3])}. "
            "Choose an empty folder."
        )
    write_files({folder / name: content for name, content in files.items()})

    # The folder is searched for the stale names, so that no manifest can reach outside it.
    stale = last_build - files.keys()
    for path in list(folder.rglob("*")):
        if path.relative_to(folder).as_posix() in stale:
            path.unlink()
            with suppress(OSError):  # Its folder goes too, once that is empty.
                path.parent.rmdir()
