"""The course's pages, and the widgets that their code cells make.

A browser names a cell by its page and number, so the server only ever runs the notebooks' own code.
"""

import ast
from functools import cache
from types import CodeType
from typing import Any, NamedTuple

from badugi_lessons.course.widgets import Panel
from badugi_lessons.hosts.site import pages
from badugi_lessons.hosts.site.pages import CodeCell, WebPage


class _PreparedCell(NamedTuple):
    """A cell that has been run, except for the expression on its last line."""

    namespace: dict[str, Any]  # Everyone shares these values, so nothing may change them.
    last_expression: CodeType | None


@cache
def course_pages(*, for_teacher: bool) -> dict[str, list[WebPage]]:
    """Return the pages to show, under the headings of the contents."""
    return {
        heading: [_without_dependencies(page) for page in group]
        for heading, group in _source_pages(for_teacher=for_teacher).items()
    }


def make_widget(page_name: str, cell_number: int) -> Panel:
    """Return a new copy of a cell's widget, in the current workspace."""
    cell = _prepare_cell(page_name, cell_number)
    assert cell.last_expression, "A widget's cell ends with the widget."
    widget: Panel = eval(cell.last_expression, dict(cell.namespace))
    return widget


@cache
def _source_pages(*, for_teacher: bool) -> dict[str, list[WebPage]]:
    return pages.course_contents("server", for_teacher)


def _without_dependencies(page: WebPage) -> WebPage:
    """Return a page whose cells need no earlier ones, or the browser would ask to run those too."""
    parts = [
        part._replace(needs=[], defines=False) if isinstance(part, CodeCell) else part
        for part in page.parts
    ]
    return page._replace(parts=parts)


@cache
def _prepare_cell(page_name: str, cell_number: int) -> _PreparedCell:
    """Run a cell up to its last expression, after the earlier cells that it needs."""
    groups = _source_pages(for_teacher=True).values()
    page = next(page for group in groups for page in group if page.name == page_name)
    cell = page.cells[cell_number]
    namespace: dict[str, Any] = {}
    for earlier_number in cell.needs:
        namespace |= _prepare_cell(page_name, earlier_number).namespace

    tree = ast.parse(cell.source)
    last_statement = tree.body[-1]
    last_expression = None
    if isinstance(last_statement, ast.Expr):
        tree.body.pop()
        last_expression = compile(ast.Expression(last_statement.value), page_name, "eval")
    exec(compile(tree, page_name, "exec"), namespace)
    return _PreparedCell(namespace, last_expression)
