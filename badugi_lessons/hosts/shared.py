"""What every host does alike: answering a message, framing a still, and reading a page's cells."""

import ast
import logging
import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from badugi_lessons.course.render.markup import badge, note, row, small, tag
from badugi_lessons.course.widgets import Page, Panel

APOLOGY = "Sorry, the fault is in the course, and not in anything that you did."

logger = logging.getLogger(__name__)


def answer(panel: Panel, message: Mapping[str, object], files: Iterable[bytes]) -> Page:
    """Give a message to a panel, and return the page to show.

    An unexpected error is logged with its traceback, and the page shows only an apology.
    """
    try:
        return panel.handle(message, *files)
    except Exception:
        logger.exception("%s could not handle a message.", type(panel).__name__)
    try:
        return panel.handle({"problem": APOLOGY})
    except Exception:
        logger.exception("%s could not be drawn.", type(panel).__name__)
    return Page(html=str(note(APOLOGY, tone="bad")), turn=0, heard=0, problem=True)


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
