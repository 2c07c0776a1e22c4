"""A notebook as a page of the site."""

import json
import re
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import mistune
from markupsafe import Markup

from badugi_lessons.course import lessons as course, quiz, render, widgets
from badugi_lessons.course.progress import Workspace, using_workspace
from badugi_lessons.course.render.markup import tag
from badugi_lessons.hosts.shared import needs_of, still_in, to_pages
from badugi_lessons.school.marking import FORMATS

_GUIDES = ("teaching", "class", "quizzes")


class Code(NamedTuple):
    number: int
    source: str
    output: Markup  # As the notebook stores it, or a widget's still.
    needs: list[int]  # The earlier cells that it depends on.
    defines: bool  # Whether a later cell may depend on it.
    is_widget: bool
    unfolded: bool = False


class WebPage(NamedTuple):
    """One page, before it is put into the site's template."""

    name: str
    title: str
    parts: list[Markup | Code]
    headings: list[tuple[str, str]]  # Each one's anchor and words.
    notebook: bytes | None = None  # To download.

    @property
    def cells(self) -> list[Code]:
        return [part for part in self.parts if isinstance(part, Code)]


class _Prose(mistune.HTMLRenderer):
    """Anchors are made as Jupyter makes them, so that links between lessons hold."""

    def __init__(self, pages: Collection[str], lower: bool) -> None:
        super().__init__(escape=False)
        self.pages, self.lower, self.headings = pages, lower, list[tuple[str, str]]()

    def heading(self, text: str, level: int, **_: Any) -> str:
        words = Markup(text).striptags()
        anchor = (words.lower() if self.lower else words).replace(" ", "-")
        if level <= 2:
            self.headings.append((anchor, words))
        return tag(f"h{level}", Markup(text), id=anchor)

    def link(self, text: str, url: str, title: str | None = None) -> str:
        """A link to a page that this site lacks is left as its words."""
        found = re.fullmatch(r"(?:\.\./notebooks/)?([\w-]+)\.(?:ipynb|md)(#.*)?", url)
        if found and found[1] in self.pages:
            return super().link(text, f"{found[1]}.html{found[2] or ''}")
        return super().link(text, url) if url.startswith(("#", "https:")) else text

    def __call__(self, tokens: Any, state: Any) -> str:
        """What scrolls sideways has to be within reach of the keyboard."""
        html = super().__call__(tokens, state).replace("<pre>", '<pre tabindex="0">')
        return html.replace("<table>", '<table tabindex="0">')


def _stored(outputs: list[dict[str, Any]]) -> Iterator[str]:
    for output in outputs:
        data = output.get("data", {"text/plain": output.get("text", "")})
        html = "".join(data.get("text/html", "")).replace("<th></th>", "<td></td>")
        yield re.sub(r"(?s)<style.*?</style>", "", html) or tag("pre", "".join(data["text/plain"]))


def from_notebook(path: Path, pages: Collection[str], host: str) -> WebPage:
    """A text cell's `on_site` or `on_server` stands in for words that are true only in Jupyter."""
    cells = json.loads(path.read_bytes())["cells"]
    prose = _Prose(pages, lower=False)
    markdown = mistune.create_markdown(renderer=prose, plugins=["table"])
    needs = enumerate(needs_of("".join(c["source"]) for c in cells if c["cell_type"] == "code"))
    parts: list[Markup | Code] = []
    for cell in cells:
        source, about = "".join(cell["source"]), cell["metadata"]
        if cell["cell_type"] == "markdown":
            parts.append(Markup(markdown(about.get(f"on_{host}", source))))
            continue
        stored, (number, uses) = "".join(_stored(cell["outputs"])), next(needs)
        still, unfolded = still_in(stored), "show-code" in about.get("tags", [])
        output = Markup(to_pages(still or stored))
        parts.append(Code(number, source, output, uses.needs, uses.defines, bool(still), unfolded))
    (_, title), *headings = prose.headings
    return WebPage(path.stem, title, parts, headings, path.read_bytes())


def from_document(path: Path, pages: Collection[str]) -> WebPage:
    prose = _Prose(pages, lower=True)
    html = mistune.create_markdown(renderer=prose, plugins=["table"])(path.read_text("utf-8"))
    (_, title), *headings = prose.headings
    return WebPage(path.stem, title, [Markup(html)], headings)


def book(host: str, teacher: bool) -> dict[str, list[WebPage]]:
    """The course's pages, under the headings of the contents."""
    others = [name for name in course.OTHER_PAGES if teacher or name != "teacher"]
    names, guides = [*(lesson.notebook for lesson in course.LESSONS), *others], _GUIDES * teacher
    linked = [*names, *guides]
    sheets = [from_notebook(course.NOTEBOOKS / f"{name}.ipynb", linked, host) for name in names]
    sheets += [from_document(course.DOCS / f"{name}.md", linked) for name in guides]
    core, lessons = sum(lesson.core for lesson in course.LESSONS), len(course.LESSONS)
    return {
        "The core": sheets[:core],
        "Playing well": sheets[core:lessons],
        "At any time": sheets[lessons:],
    }


def printed(teacher: bool) -> dict[str, bytes]:
    """Pages that are ready for the printer. The papers have their keys."""
    papers = {"papers.html": FORMATS["print"].write(quiz.load("final"))} if teacher else {}
    return {"rules-sheet.html": render.rules_sheet(), **papers}


def widget(number: int, call: str, arguments: Mapping[str, object] = {}) -> Code:
    """A cell that shows one widget. Its still is drawn with `arguments` in place of its text."""
    with using_workspace(Workspace()):
        still = getattr(widgets, call.partition("(")[0])(**arguments).still
    source = f"from badugi_lessons import widgets\n\nwidgets.{call}"
    return Code(number, source, Markup(to_pages(still)), [], False, True)
