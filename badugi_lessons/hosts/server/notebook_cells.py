"""The course's pages as the server has them. The only code that it runs is the notebooks' own."""

import ast
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from badugi_lessons.course.widgets import Panel
from badugi_lessons.hosts.site import pages
from badugi_lessons.hosts.site.runtime import files_in, mark_of

_HERE = Path(__file__).parent
_SITE = _HERE.with_name("site")
TEMPLATES = Environment(
    loader=FileSystemLoader([_HERE / "templates", _SITE / "templates"]),
    autoescape=True,
    undefined=StrictUndefined,
)
APP = files_in(_SITE / "static") | files_in(_HERE / "static")  # Our python.js replaces the site's.
APP |= {name: _HERE.with_name(name).read_bytes() for name in ("screen.js", "screen.css")}
APP_FOLDER = f"app-{mark_of(APP)}"


@cache
def contents(teacher: bool) -> dict[str, list[pages.WebPage]]:
    """The browser is told of no cell that another needs, since it runs none."""

    def alone(part: Any) -> Any:
        return part._replace(needs=[], defines=False) if isinstance(part, pages.Code) else part

    return {
        group: [sheet._replace(parts=[*map(alone, sheet.parts)]) for sheet in sheets]
        for group, sheets in _book(teacher).items()
    }


@cache
def _book(teacher: bool) -> dict[str, list[pages.WebPage]]:
    return pages.book("server", teacher)


@cache
def _prepared(page: str, number: int) -> tuple[dict[str, Any], Any]:
    """The names that a cell has, and its last line. Everyone shares the values, which are fixed."""
    sheet = next(one for sheets in _book(True).values() for one in sheets if one.name == page)
    cell, names = sheet.cells[number], dict[str, Any]()
    for earlier in cell.needs:
        names |= _prepared(page, earlier)[0]
    tree = ast.parse(cell.source)
    last = tree.body.pop() if isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, page, "exec"), names)
    return names, isinstance(last, ast.Expr) and compile(ast.Expression(last.value), page, "eval")


def widget(page: str, number: int) -> Panel:
    """A new one of a cell's widget, at the workspace that is current."""
    names, last = _prepared(page, number)
    made: Panel = eval(last, dict(names))
    return made
