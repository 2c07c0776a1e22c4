"""What every host does alike: answering a message, framing a still, and reading a page's cells."""

import ast
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import NamedTuple

from badugi_lessons.course.render.markup import badge, note, row, small, tag
from badugi_lessons.course.widgets import Page, Panel


def answer(panel: Panel, message: Mapping[str, object], files: Iterable[bytes]) -> Page:
    """No host shows a traceback after a click, so a fault of our own is shown on the page."""
    try:
        return panel.handle(message, *files)
    except Exception as error:
        problem = f"{type(error).__name__}: {error}"
    with suppress(Exception):
        return panel.handle({"problem": problem})
    return Page(html=str(note(problem, tone="bad")), turn=0, heard=0, problem=True)


def framed(still: str) -> str:
    """A still as a notebook stores it: faded, under a caption."""
    how = tag("div", small("To use it, choose Run ▸ Run All Cells."), class_="bl-how")
    caption = row(badge("This is a still picture.", "warn"), how, style="margin-bottom:4px")
    return str(tag("div", caption, tag("div", still, style="opacity:0.65")))


def still_in(stored: str) -> str:
    """What was `framed`, or nothing for any other output."""
    before, after = framed("STILL").split("STILL")
    return stored[len(before) : -len(after)] if stored.startswith(before) else ""


def to_pages(html: str) -> str:
    """Aim the links to other notebooks at their pages."""
    return re.sub(r'(<a href="[\w./-]+)\.ipynb(?=[#"])', r"\1.html", str(html))


class Uses(NamedTuple):
    needs: list[int]  # The earlier cells that made the names which a cell reads.
    defines: bool


def needs_of(sources: Iterable[str]) -> list[Uses]:
    found: list[Uses] = []
    made_in: dict[str, int] = {}
    for source in sources:
        nodes = list(ast.walk(ast.parse(source)))
        names = [node for node in nodes if isinstance(node, ast.Name)]
        needs = sorted({made_in[name.id] for name in names if name.id in made_in})
        made = [name.id for name in names if isinstance(name.ctx, ast.Store)]
        made += [
            getattr(node, "asname", None) or node.name
            for node in nodes
            if isinstance(node, ast.alias | ast.FunctionDef)
        ]
        made_in |= dict.fromkeys(made, len(found))
        found.append(Uses(needs, bool(made)))
    return found
