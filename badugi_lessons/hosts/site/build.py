"""Puts the site together, and writes it over any earlier build."""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from badugi_lessons._util import BadugiError, listed, safe_name, write_files
from badugi_lessons.course import lessons, quiz
from badugi_lessons.course.render.markup import join, tag

from . import pages
from .pages import WebPage
from .runtime import Runtime, files_in, mark_of, packed

_HERE = Path(__file__).parent
_PACKAGE = _HERE.parents[1]
_TEMPLATES = Environment(
    loader=FileSystemLoader(_HERE / "templates"), autoescape=True, undefined=StrictUndefined
)
_LIST = "site-files.json"  # What a build wrote, and so what the next may replace.
_SOLUTION = "study/solver/solution.npz"
_STAYS_HERE = re.compile(
    r"__pycache__|^_course/|^hosts/(jupyter|server|site/\w+)/|/(classes|class_pages)/|\.(npz|m?js|css)$"
)


def _own_quizzes(banks: Sequence[tuple[str, str]]) -> tuple[list[WebPage], dict[str, bytes]]:
    """A page for each of a teacher's banks, and the files that those pages read."""
    sheets, files = list[WebPage](), {}
    for given, mode in banks:
        bank = quiz.load(given)
        name = f"{'exam' if mode == 'exam' else 'quiz'}-{safe_name(bank.id).lower()}"
        if any(sheet.name == name for sheet in sheets):
            raise BadugiError(f"Two of the banks have the id '{bank.id}'. Give each its own.")
        if path := quiz.path_of(given):
            files[given := f"{name}.toml"] = path.read_bytes()
        cell = pages.widget(0, f"Quiz({given!r}, mode={mode!r})", {"bank": bank, "mode": mode})
        sheets.append(WebPage(name, bank.title, [join(tag("h1", bank.title)), cell], []))
    return sheets, files


def _package(notebooks: Sequence[Path], banks: Mapping[str, bytes]) -> dict[str, bytes]:
    """What Python finds in the browser. It needs only the headings of the notebooks."""
    files = {n: data for n, data in files_in(_PACKAGE).items() if not _STAYS_HERE.search(n)}
    files |= {f"_course/quizzes/{name}": data for name, data in files_in(lessons.QUIZZES).items()}
    beside = {path.name: path.read_bytes() for path in lessons.NOTEBOOKS.glob("*.phhs")} | dict(
        banks
    )
    for path in notebooks:
        sources = (cell["source"] for cell in json.loads(path.read_bytes())["cells"])
        headings = [line for source in sources for line in source if line.startswith("## ")]
        beside[path.name] = json.dumps({"cells": [{"source": headings}]}).encode()
    files |= {f"_course/notebooks/{name}": data for name, data in beside.items()}
    return {f"{_PACKAGE.name}/{name}": data for name, data in files.items()}


def site_files(banks: Sequence[tuple[str, str]] = (), teacher: bool = True) -> dict[str, bytes]:
    """Every file by its path. `banks` has a teacher's own quizzes, each with its mode."""
    own, bank_files = _own_quizzes(banks)
    book = pages.book("site", teacher)
    sheets = [sheet for group in book.values() for sheet in group]
    notebooks = [lessons.NOTEBOOKS / f"{sheet.name}.ipynb" for sheet in sheets if sheet.notebook]

    runtime = Runtime()
    python, solution = f"python-{runtime.mark}", (_PACKAGE / _SOLUTION).read_bytes()
    solved = f"solution-{mark_of({'': solution})}.npz"
    lazy = {name: f"../{python}/{file}" for name, file in runtime.lazy.items()}
    where = {"python": f"../{python}/", "lazy": lazy | {Path(_SOLUTION).name: f"../{solved}"}}
    (package,) = runtime.compiled({"course": _package(notebooks, bank_files)}).values()
    app = files_in(_HERE / "static") | {"course.pack": packed(package)}
    app |= {name: (_HERE.parent / name).read_bytes() for name in ("screen.js", "screen.css")}
    app["where.js"] = f"export default {json.dumps(where)};".encode()
    folder = f"app-{mark_of(app)}"
    files = {f"{python}/{name}": content for name, content in runtime.files.items()}
    files |= {f"{folder}/{name}": content for name, content in app.items()} | {solved: solution}

    front = WebPage(
        "index",
        "Learn Badugi",
        [pages.widget(0, "GuidedHand()"), pages.widget(1, "CourseMap()")],
        [],
    )
    menu = {"From your teacher": own, **book}
    shared = {"app": folder, "menu": menu, "course": lessons}
    for sheet in [front, *sheets, *own]:
        template = _TEMPLATES.get_template("front.html" if sheet is front else "sheet.html")
        html = template.render(sheet=sheet, **shared)
        files[f"{sheet.name}.html"] = html.encode()
        files |= {f"notebooks/{sheet.name}.ipynb": sheet.notebook} if sheet.notebook else {}
    files |= pages.printed(teacher)
    kept = f"const BUILD = {json.dumps(mark_of(files))}, FILES = {json.dumps(sorted(files))};\n"
    return files | {"offline.js": kept.encode() + (_HERE / "templates/offline.js").read_bytes()}


def write_site(out: Path, files: Mapping[str, bytes]) -> None:
    """Files of the last build are replaced or removed. Any other file is left alone."""
    earlier: set[str] = set()
    with suppress(OSError, ValueError, TypeError, KeyError):
        earlier = {*json.loads((out / _LIST).read_bytes())["files"], _LIST}
    files = {**files, _LIST: json.dumps({"files": sorted(files)}, indent=0).encode()}
    if taken := [name for name in files if name not in earlier and (out / name).exists()]:
        raise BadugiError(
            f"{out} has files of its own that the site would replace: {listed(taken[:3])}. "
            "Choose an empty folder."
        )
    write_files({out / name: content for name, content in files.items()})
    stale = [
        path for path in out.rglob("*") if path.relative_to(out).as_posix() in earlier - {*files}
    ]
    for path in stale:
        path.unlink()
        with suppress(OSError):
            path.parent.rmdir()
