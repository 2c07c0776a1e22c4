"""Runs in the browser's worker. It runs a page's cells, and carries messages to their panels."""

import ast
import json
import linecache
import logging
import os
import sys
import traceback
import zlib
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout, suppress
from importlib import import_module, invalidate_caches
from importlib.machinery import PathFinder
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from badugi_lessons._util import BadugiError, Hooks, progress_callback
from badugi_lessons.course import lessons
from badugi_lessons.course.progress import current_workspace
from badugi_lessons.course.render.markup import note
from badugi_lessons.course.widgets import Drawing, Panel
from badugi_lessons.hosts.log import RepeatFilter, send_log_to
from badugi_lessons.hosts.shared import answer_message, notebook_links_to_html

from .cell_output import Printed, TooMuchPrintingError, limited_html, limited_text
from .learners_work import WorkReporter, note_export, save_edits

_UNAVAILABLE_MODULES = ("pandas", "matplotlib")  # Neither has a build for this Pyodide.
_GZIP = 31  # The `wbits` with which zlib reads a gzip file.
_SITE_PACKAGES = Path(__file__).parents[3]
_CELL_FILE_PREFIX = "cell-"  # A traceback names a cell as if it were a file: "cell-3".

logger = logging.getLogger(__name__)


class _ConsoleHandler(logging.Handler):
    """Writes each log record to the browser's console."""

    def __init__(self) -> None:
        super().__init__()
        self.addFilter(RepeatFilter())

    def emit(self, record: logging.LogRecord) -> None:
        import_module("js").console.error(self.format(record))  # Only Pyodide has this module.


class Kernel:
    """The Python side of `static/worker.js`, which makes one and calls its `do`.

    `lazy_files` is a JSON object. It gives the address of each module or data file that is fetched
    only when it is first needed. `fetch` returns the gzipped content at such an address, or None.
    `show_progress` shows a label and a progress bar in the cell that is running.
    """

    def __init__(
        self,
        lazy_files: str,
        fetch: Callable[[str], Any],
        show_progress: Callable[[str, float | None], None],
    ) -> None:
        self._lazy_files: dict[str, str] = json.loads(lazy_files)
        self._fetch = fetch
        self._show_progress = show_progress
        self._namespace: dict[str, Any] = {}  # The global variables that the page's cells share.
        self._panels: dict[int, Panel] = {}  # By the number of the cell that shows each.
        self._changed_pages: dict[int, Drawing] = {}  # These go out with the next reply.
        self._run_count = 0
        self._missed_file: str | None = None  # The address of a download that has just failed.
        self._work = WorkReporter()
        current_workspace().in_browser = True
        send_log_to(_ConsoleHandler())
        sys.meta_path.append(self)
        Hooks.fetch_file = self._ensure_file
        progress_callback.set(show_progress)
        os.chdir(lessons.NOTEBOOKS)

    def find_spec(self, name: str, *_: object) -> Any:
        """Fetch a library when it is first imported. Python calls this if it finds no module."""
        if name not in self._lazy_files:
            return None
        ZipFile(BytesIO(self._download(name, label=name))).extractall(_SITE_PACKAGES)
        # One archive may hold several modules, and none of them needs fetching again.
        archive = self._lazy_files[name]
        self._lazy_files = {
            module: address for module, address in self._lazy_files.items() if address != archive
        }
        invalidate_caches()
        return PathFinder.find_spec(name)

    def _ensure_file(self, path: Path) -> Path:
        """Fetch one of the package's large data files, unless it is here already."""
        if not path.exists():
            path.write_bytes(self._download(path.name, label=f"the {path.stem}"))
        return path

    def _download(self, name: str, label: str) -> bytes:
        self._show_progress(f"Loading {label}", None)
        content = self._fetch(self._lazy_files[name])
        if content is not None:
            with suppress(zlib.error):
                return zlib.decompress(content.to_bytes(), wbits=_GZIP)
        self._missed_file = self._lazy_files[name]
        raise BadugiError(f"Could not load {label}. The note at the top of the page says why.")

    def do(self, request_json: str, files: Any = ()) -> str:
        """Carry out a request from the page, and return the reply as JSON.

        Any request may bring edits of code, which are saved first. Every reply holds the page of
        each panel that has changed. A "look" asks for nothing more.
        """
        request = json.loads(request_json)
        save_edits(request.get("edits", []))
        reply: dict[str, object] = {}
        match request["do"]:
            case "leave":
                self._forget(list(self._panels))
            case "forget":
                self._forget(request["cells"])
            case "run":
                reply = self._run_cell(request["cell"], request["source"])
            case "handle":
                self._handle_message(request["cell"], request["message"], files)
            case "exported":
                note_export()
        workspace = current_workspace()
        workspace.sync()
        if work := self._work.news():
            reply["work"] = work
        if self._missed_file:
            reply["missed"] = self._missed_file
        reply["stored"] = not workspace.store.last_problem
        reply["pages"] = {
            cell: page | {"html": notebook_links_to_html(page["html"])}
            for cell, page in self._changed_pages.items()
        }
        self._changed_pages = {}
        self._missed_file = None
        return json.dumps(reply)

    def _forget(self, cells: list[int]) -> None:
        """Forget every variable, and close the panels of these cells."""
        self._namespace = {"__name__": "__main__"}
        for cell in cells:
            self._close_panel(cell)

    def _handle_message(self, cell: int, message: dict[str, object], files: Any) -> None:
        if panel := self._panels.get(cell):
            contents = [file.to_bytes() for file in files]
            self._changed_pages[cell] = answer_message(panel, message, contents)

    def _open_panel(self, cell: int, panel: Panel) -> None:
        self._changed_pages[cell] = panel.redraw()
        self._panels[cell] = panel
        panel.send = lambda page: self._changed_pages.update({cell: page})

    def _close_panel(self, cell: int) -> None:
        if panel := self._panels.pop(cell, None):
            panel.workspace.panels.discard(panel)
            self._changed_pages.pop(cell, None)

    def _run_cell(self, cell: int, source: str) -> dict[str, object]:
        self._close_panel(cell)
        printed = Printed()
        failed = False
        try:
            with redirect_stdout(printed), redirect_stderr(printed):
                html = self._display(cell, self._evaluate(source))
        except BaseException as error:
            if isinstance(error, ModuleNotFoundError) and error.name in _UNAVAILABLE_MODULES:
                return {"lacks": error.name, "failed": True}
            if _is_our_bug(error):
                logger.exception("The course's code failed in a cell.")
            html = note(limited_text(_describe_error(error)), tone="bad")
            failed = True
        return {
            "html": f"{printed.html}{notebook_links_to_html(html)}",
            "failed": failed,
            "widget": cell in self._panels,
        }

    def _evaluate(self, source: str) -> object:
        """Run a cell's code. As in a notebook, return the value of its last line, if it has one."""
        self._run_count += 1
        filename = f"{_CELL_FILE_PREFIX}{self._run_count}"
        # This lets a traceback quote the cell's lines.
        linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)
        tree = ast.parse(source, filename)
        last_line = None
        if tree.body and isinstance(tree.body[-1], ast.Expr):
            last_line = ast.Expression(tree.body[-1].value)
            tree.body.pop()
        exec(compile(tree, filename, "exec"), self._namespace)
        if last_line is None:
            return None
        return eval(compile(last_line, filename, "eval"), self._namespace)

    def _display(self, cell: int, value: object) -> str:
        """Return the HTML for a cell's value. A panel has none, since its page is sent instead."""
        if value is None:
            return ""
        if isinstance(value, Panel):
            self._open_panel(cell, value)
            return ""
        if hasattr(value, "_repr_html_") and not isinstance(value, type):
            return limited_html(str(value._repr_html_()))
        return limited_text(repr(value))


def _is_our_bug(error: BaseException) -> bool:
    """Return whether an unexpected error began in the course's code, and not in the reader's."""
    if isinstance(error, BadugiError | TooMuchPrintingError):
        return False
    innermost_first = reversed(list(traceback.walk_tb(error.__traceback__)))
    for frame, _ in innermost_first:
        module = str(frame.f_globals.get("__name__"))
        # This module meets a cell's syntax errors, and `Printed` meets its wrong arguments.
        if module in ("__main__", __name__, Printed.__module__):
            return False
        if module.startswith("badugi_lessons."):
            return True
    return False


def _describe_error(error: BaseException) -> str:
    """Return the message of a `BadugiError`, or else a traceback of the reader's own lines."""
    if isinstance(error, BadugiError | TooMuchPrintingError):
        return str(error)
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [
        frame for frame in report.stack if frame.filename.startswith(_CELL_FILE_PREFIX)
    ]
    return "".join(report.format(chain=False)).strip()
