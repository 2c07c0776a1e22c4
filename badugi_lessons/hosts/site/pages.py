"""Turns notebooks and pages of the docs into web pages. The class server uses these too."""

import json
import re
from base64 import b64encode
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import mistune
from markupsafe import Markup

from badugi_lessons.course import lessons, quiz, render, widgets
from badugi_lessons.course.progress import Workspace, using_workspace
from badugi_lessons.course.render.markup import tag
from badugi_lessons.hosts.cell_dependencies import Dependencies, find_dependencies
from badugi_lessons.hosts.shared import notebook_links_to_html
from badugi_lessons.hosts.stills import extract_still
from badugi_lessons.school.marking import FORMATS

_TEACHERS_GUIDES = ("teaching", "class", "quizzes")  # The pages of the docs that are included.
_LINK_TO_PAGE = re.compile(r"(?:\.\./notebooks/)?(?P<name>[\w-]+)\.(?:ipynb|md)(?P<anchor>#.*)?")


class CodeCell(NamedTuple):
    """One code cell of a web page."""

    number: int  # Its position among the page's code cells, from 0.
    source: str
    output: Markup  # The output that the notebook stores, or a widget's still.
    needs: list[int]  # The earlier cells that it depends on.
    defines: bool  # Whether a later cell may depend on it.
    is_widget: bool
    unfolded: bool = False  # Whether its code shows from the start.

    @property
    def only_imports(self) -> bool:
        return all(line.startswith(("from ", "import ")) for line in self.source.splitlines())


class WebPage(NamedTuple):
    """One page, before it is put into the site's template."""

    name: str  # Its file's name, without ".html".
    title: str
    parts: list[Markup | CodeCell]  # Its text and its code cells, in order.
    headings: list[tuple[str, str]]  # The anchor and the text of each section's heading.
    notebook: bytes | None = None  # The notebook that it was made from, for the reader to download.

    @property
    def cells(self) -> list[CodeCell]:
        return [part for part in self.parts if isinstance(part, CodeCell)]


class _NotebookRenderer(mistune.HTMLRenderer):
    """Renders a notebook's Markdown as HTML, and collects its main headings on the way.

    `page_names` are the pages that a link may lead to.
    """

    def __init__(self, page_names: Collection[str]) -> None:
        super().__init__(escape=False)
        self._page_names = page_names
        self.headings: list[tuple[str, str]] = []

    def to_html(self, markdown: str) -> Markup:
        return Markup(mistune.create_markdown(renderer=self, plugins=["table"])(markdown))

    def anchor(self, heading: str) -> str:
        """Return a heading's anchor as Jupyter makes it, so that links between lessons work."""
        return heading.replace(" ", "-")

    def heading(self, text: str, level: int, **_: Any) -> str:
        plain_text = Markup(text).striptags()
        anchor = self.anchor(plain_text)
        if level <= 2:
            self.headings.append((anchor, plain_text))
        return tag(f"h{level}", Markup(text), id=anchor)

    def link(self, text: str, url: str, title: str | None = None) -> str:
        """Render a link. One that leads to a page which the site lacks is left as plain text."""
        target = _LINK_TO_PAGE.fullmatch(url)
        if target and target["name"] in self._page_names:
            return super().link(text, f"{target['name']}.html{target['anchor'] or ''}")
        if url.startswith(("#", "https:")):
            return super().link(text, url)
        return text

    def __call__(self, tokens: Any, state: Any) -> str:
        """Render, and let the keyboard reach code and tables, since they may scroll sideways."""
        html = super().__call__(tokens, state)
        html = html.replace("<pre>", '<pre tabindex="0">')
        return html.replace("<table>", '<table tabindex="0">')


class _DocumentRenderer(_NotebookRenderer):
    """Renders a page of the docs, whose pictures are PNG files in `folder`."""

    def __init__(self, page_names: Collection[str], folder: Path) -> None:
        super().__init__(page_names)
        self._folder = folder

    def anchor(self, heading: str) -> str:
        """Return a heading's anchor in lower case, as links within the docs have it."""
        return super().anchor(heading.lower())

    def image(self, text: str, url: str, title: str | None = None) -> str:
        """Put a picture into the page itself, so that no host has to serve another file."""
        encoded = b64encode((self._folder / url).read_bytes()).decode()
        return super().image(text, f"data:image/png;base64,{encoded}", title)


def _output_as_html(output: dict[str, Any]) -> str:
    """Return one of a cell's stored outputs as HTML, without any style sheet of its own."""
    data = output.get("data", {"text/plain": output.get("text", "")})
    html = "".join(data.get("text/html", ""))
    html = html.replace("<th></th>", "<td></td>")  # An empty heading confuses a screen reader.
    html = re.sub(r"(?s)<style.*?</style>", "", html)
    return html or tag("pre", "".join(data["text/plain"]))


def _code_cell(number: int, cell: dict[str, Any], dependencies: Dependencies) -> CodeCell:
    output = "".join(_output_as_html(output) for output in cell["outputs"])
    still = extract_still(output)
    return CodeCell(
        number=number,
        source="".join(cell["source"]),
        output=Markup(notebook_links_to_html(still or output)),
        needs=dependencies.needs,
        defines=dependencies.defines,
        is_widget=bool(still),
        unfolded="show-code" in cell["metadata"].get("tags", []),
    )


def from_notebook(path: Path, page_names: Collection[str], host: str) -> WebPage:
    """Make a web page of a notebook, for the `host` "site" or "server".

    A text cell may have `on_site` or `on_server` in its metadata. That is shown in place of the
    cell's own words, which are then true only in Jupyter.
    """
    notebook = path.read_bytes()
    cells = json.loads(notebook)["cells"]
    sources = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    dependencies = find_dependencies(sources)
    renderer = _NotebookRenderer(page_names)
    parts: list[Markup | CodeCell] = []
    number = 0
    for cell in cells:
        if cell["cell_type"] == "markdown":
            markdown = cell["metadata"].get(f"on_{host}", "".join(cell["source"]))
            parts.append(renderer.to_html(markdown))
        else:
            parts.append(_code_cell(number, cell, dependencies[number]))
            number += 1
    (_, title), *headings = renderer.headings
    return WebPage(path.stem, title, parts, headings, notebook)


def from_document(path: Path, page_names: Collection[str]) -> WebPage:
    """Make a web page of a Markdown file of the docs."""
    renderer = _DocumentRenderer(page_names, path.parent)
    html = renderer.to_html(path.read_text("utf-8"))
    (_, title), *headings = renderer.headings
    return WebPage(path.stem, title, [html], headings)


def course_contents(host: str, teacher: bool) -> dict[str, list[WebPage]]:
    """Return the course's pages, grouped under the headings of the table of contents.

    The teacher's page and guides are included only if `teacher` is true.
    """
    core = [lesson.notebook for lesson in lessons.LESSONS if lesson.core]
    advanced = [lesson.notebook for lesson in lessons.LESSONS if not lesson.core]
    others = [name for name in lessons.OTHER_PAGES if teacher or name != "teacher"]
    guides = _TEACHERS_GUIDES if teacher else ()
    page_names = [*core, *advanced, *others, *guides]

    def notebook_pages(names: list[str]) -> list[WebPage]:
        paths = [lessons.NOTEBOOKS / f"{name}.ipynb" for name in names]
        return [from_notebook(path, page_names, host) for path in paths]

    guide_pages = [from_document(lessons.DOCS / f"{name}.md", page_names) for name in guides]
    return {
        "The core": notebook_pages(core),
        "Playing well": notebook_pages(advanced),
        "At any time": notebook_pages(others) + guide_pages,
    }


def printable_files(teacher: bool) -> dict[str, bytes]:
    """Return the rules sheet, the strategy card and, for a teacher, the quiz with its key."""
    files = {
        "rules-sheet.html": render.rules_sheet(),
        "strategy-card.html": render.strategy_card_page(),
    }
    if teacher:
        files["papers.html"] = FORMATS["print"].write(quiz.load("final"))
    return files


def widget_cell(number: int, call: str, arguments: Mapping[str, object] | None = None) -> CodeCell:
    """Return a cell that shows one widget, given a `call` such as "CourseMap()".

    The call is run only in the browser. The still is drawn here, by passing `arguments` to the
    same widget.
    """
    widget_name, _, _ = call.partition("(")
    with using_workspace(Workspace()):
        still = getattr(widgets, widget_name)(**(arguments or {})).still
    return CodeCell(
        number=number,
        source=f"from badugi_lessons import widgets\n\nwidgets.{call}",
        output=Markup(notebook_links_to_html(still)),
        needs=[],
        defines=False,
        is_widget=True,
    )
