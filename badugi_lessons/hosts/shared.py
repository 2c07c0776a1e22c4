"""What every host does between a browser and a panel: answer a message, and fix up links."""

import logging
import re
import traceback
from collections.abc import Iterable, Mapping

from badugi_lessons.course.render.markup import note
from badugi_lessons.course.widgets import Drawing, Panel

APOLOGY = "Sorry, the fault is in the course, and not in anything that you did."

logger = logging.getLogger(__name__)


def answer_message(panel: Panel, message: Mapping[str, object], files: Iterable[bytes]) -> Drawing:
    """Give a message to a panel, and return the page to show.

    An unexpected error is logged with its traceback, and the page shows only an apology. An error
    in the reader's own code, such as a bot that they wrote, is named so that they can fix it.
    """
    try:
        return panel.handle(message, *files)
    except Exception as error:
        if came_from_a_cell(error):
            problem = f"{type(error).__name__}: {error}"
        else:
            logger.exception("%s could not handle a message.", type(panel).__name__)
            problem = APOLOGY
    try:
        return panel.handle({"problem": problem})
    except Exception as error:
        if not came_from_a_cell(error):
            logger.exception("%s could not be drawn.", type(panel).__name__)
    return Drawing(html=str(note(problem, tone="bad")), turn=0, heard=0, problem=True)


def is_bare_problem(page: Drawing) -> bool:
    """Return whether `answer_message` gave this page in place of a panel that it could not draw."""
    return page["problem"] and page["turn"] == 0  # A panel that shows a problem is past turn 0.


def came_from_a_cell(error: Exception) -> bool:
    """Return whether the error passed through a function that was defined in a notebook's cell."""
    frames = traceback.walk_tb(error.__traceback__)
    return any(frame.f_globals.get("__name__") == "__main__" for frame, _ in frames)


def notebook_links_to_html(html: str) -> str:
    """Change each link to a notebook into a link to that notebook's HTML page."""
    return re.sub(r'(<a href="[\w./-]+)\.ipynb(?=[#"])', r"\1.html", str(html))
