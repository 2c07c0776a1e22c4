"""Puts the site's files together, and writes them over any earlier build."""

import json
import re
from base64 import b64encode
from collections.abc import Mapping, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from badugi_lessons._util import BadugiError, join_words, safe_file_name, write_files
from badugi_lessons.course import lessons, quiz
from badugi_lessons.course.render.markup import join, tag

from . import pages
from .pages import WebPage
from .runtime import (
    BINARY_ENDING,
    LIBRARIES_FILE,
    STDLIB_FILE,
    WASM_FILE,
    Runtime,
    files_in,
    fingerprint_of,
    gzipped,
    pack,
)

_HERE = Path(__file__).parent
_PACKAGE = _HERE.parents[1]
_TEMPLATES = Environment(
    loader=FileSystemLoader(_HERE / "templates"), autoescape=True, undefined=StrictUndefined
)
_MANIFEST = "site-files.json"  # It lists what a build wrote, and so what the next may replace.
_CHECKS = "file-checks.json"  # A page reads it to find out why Python did not start.
_COURSE_FILE = f"course{BINARY_ENDING}"
# These large files are fetched only when they are first needed.
_STRATEGIES = [_PACKAGE / "study/solver/solution.npz", _PACKAGE / "study/full_table/strategy.npz"]
# The files of the package that Python in the browser does not start with.
_LEFT_OUT = re.compile(
    r"""
      __pycache__
    | ^_course/                           # Only part of the course's content is needed.
    | ^hosts/(jupyter|server|site/\w+)/   # The other hosts, and this one's templates and pins.
    | /(classes|class_pages|tables|term)/ # Only the class server uses these.
    | \.(npz|m?js|css)$                   # These are served as files of their own.
    """,
    re.VERBOSE,
)


class _Program(NamedTuple):
    """The files that make the pages work."""

    app_folder: str  # The name of the scripts' folder.
    files: dict[str, bytes]
    lazy: set[str]  # Those that Python starts without.


def _hash_for_browser(content: bytes) -> str:
    """Return a hash in the form in which a browser checks a download or a script."""
    return f"sha256-{b64encode(sha256(content).digest()).decode()}"


def _teachers_quizzes(
    banks: Sequence[tuple[str, str]], encoding: str | None
) -> tuple[list[WebPage], dict[str, bytes]]:
    """Return a page for each of a teacher's banks, and the bank files that those pages read."""
    quiz_pages: list[WebPage] = []
    bank_files = {}
    for source, mode in banks:
        bank = quiz.load(source, encoding)
        prefix = "exam" if mode == "exam" else "quiz"
        name = f"{prefix}-{safe_file_name(bank.id).lower()}"
        if any(page.name == name for page in quiz_pages):
            raise BadugiError(f"Two of the banks have the id '{bank.id}'. Give each its own.")
        source_in_browser = source
        if quiz.find_bank_file(source):
            # Whatever the file's format and encoding, the browser then reads the same questions.
            source_in_browser = f"{name}.toml"
            bank_files[source_in_browser] = quiz.bank_as_toml(bank).encode()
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


def _program_files(package: Mapping[str, bytes]) -> _Program:
    """Return the scripts, Python and the package, as they are served.

    Each folder or file here has a fingerprint in its name, so a browser may keep it for good.
    """
    runtime = Runtime()
    python_folder = f"python-{runtime.fingerprint}"
    python = runtime.files
    lazy_files = {name: f"{python_folder}/{file}" for name, file in runtime.lazy_modules.items()}
    strategies = {}
    for path in _STRATEGIES:
        content = path.read_bytes()
        lazy_files[path.name] = f"solution-{fingerprint_of({'': content})}{BINARY_ENDING}"
        strategies[lazy_files[path.name]] = gzipped(content)

    app = files_in(_HERE / "static")
    app[_COURSE_FILE] = pack(runtime.compile({"course": package})["course"])
    for name in ("screen.js", "screen.css"):
        app[name] = (_HERE.parent / name).read_bytes()
    first_downloads = [python[name] for name in (WASM_FILE, STDLIB_FILE, LIBRARIES_FILE)]
    # The worker reads these addresses, which are relative to the scripts' folder.
    addresses = {
        "python": f"../{python_folder}/",
        "wasm": f"../{python_folder}/{WASM_FILE}",
        "stdlib": f"../{python_folder}/{STDLIB_FILE}",
        "packs": [f"../{python_folder}/{LIBRARIES_FILE}", _COURSE_FILE],
        "bytes": sum(map(len, first_downloads)) + len(app[_COURSE_FILE]),
        "lazy": {name: f"../{file}" for name, file in lazy_files.items()},
    }
    app["where.js"] = f"export default {json.dumps(addresses)};".encode()
    app_folder = f"app-{fingerprint_of(app)}"

    files = _in_folder(python_folder, python) | _in_folder(app_folder, app)
    files |= strategies
    return _Program(app_folder, files, lazy=set(lazy_files.values()))


def _file_checks(program: _Program) -> bytes:
    """Return what `templates/failure.js` checks the host's files against."""
    hashes = {name: _hash_for_browser(content) for name, content in program.files.items()}
    start = [
        name for name in hashes if name not in program.lazy and not name.endswith((".css", ".svg"))
    ]
    # A host may reword a script and do no harm, so the binary files are checked first.
    start.sort(key=lambda name: not name.endswith(BINARY_ENDING))
    return json.dumps({"app": program.app_folder, "start": start, "hashes": hashes}).encode()


def _page_files(menu: Mapping[str, list[WebPage]], app_folder: str) -> dict[str, bytes]:
    """Return the front page, every page in the menu, and the notebooks to download."""
    failure_script = (_HERE / "templates/failure.js").read_text("utf-8")
    values = {
        "app": app_folder,
        "menu": menu,
        "course": lessons,
        "failure_script": Markup(failure_script),
        "failure_script_hash": _hash_for_browser(failure_script.encode()),
    }

    def render(template: str, page: WebPage) -> bytes:
        return _TEMPLATES.get_template(template).render(values, sheet=page).encode()

    front_cells = [pages.widget_cell(0, "GuidedHand()"), pages.widget_cell(1, "CourseMap()")]
    front_page = WebPage("index", "Learn Badugi", parts=[*front_cells], headings=[])
    files = {"index.html": render("front.html", front_page)}
    for group in menu.values():
        for page in group:
            files[f"{page.name}.html"] = render("sheet.html", page)
            if page.notebook:
                files[f"notebooks/{page.name}.json"] = page.notebook
    return files


def _service_worker(files: Mapping[str, bytes]) -> bytes:
    """Return the script that keeps a copy of these files in the browser, for use offline."""
    hashes = {
        name: _hash_for_browser(content)
        for name, content in files.items()
        if name.endswith(BINARY_ENDING)
    }
    constants = {"BUILD": fingerprint_of(files), "FILES": sorted(files), "HASHES": hashes}
    lines = [f"const {name} = {json.dumps(value)};\n" for name, value in constants.items()]
    return "".join(lines).encode() + (_HERE / "templates/offline.js").read_bytes()


def site_files(
    banks: Sequence[tuple[str, str]] = (), teacher: bool = True, encoding: str | None = None
) -> dict[str, bytes]:
    """Return the content of every file of the site, by its path.

    `banks` lists a teacher's own quizzes, each as its name or path and its mode. The teacher's page
    and guides are included only if `teacher` is true. `encoding` is that of the banks' files.
    """
    quiz_pages, bank_files = _teachers_quizzes(banks, encoding)
    contents = pages.course_contents("site", teacher)
    course_pages = [page for group in contents.values() for page in group]
    program = _program_files(_package_files(course_pages, bank_files))
    menu = {"From your teacher": quiz_pages, **contents}
    files = program.files | _page_files(menu, program.app_folder) | pages.printable_files(teacher)
    files["offline.js"] = _service_worker(files)

    # The rest are not in the offline copy. The notebooks are for links from other sites, and no
    # page relies on them, since a host may refuse their ending.
    files[_CHECKS] = _file_checks(program)
    for page in course_pages:
        if page.notebook:
            files[f"notebooks/{page.name}.ipynb"] = page.notebook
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
