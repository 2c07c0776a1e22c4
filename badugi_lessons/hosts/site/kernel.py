"""Runs in the browser's worker: it runs a page's cells, and carries messages to their panels."""

import ast
import json
import linecache
import os
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from importlib import invalidate_caches
from importlib.machinery import PathFinder
from io import BytesIO, StringIO
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from badugi_lessons._util import BadugiError, Hooks, listener
from badugi_lessons.course import lessons
from badugi_lessons.course.progress import current_workspace
from badugi_lessons.course.render.markup import note, tag
from badugi_lessons.course.widgets import Page, Panel
from badugi_lessons.hosts.shared import answer, to_pages

_LACKED = ("pandas", "matplotlib")  # Neither has a build for this Pyodide.
_MOST_PRINTED = 100_000  # Letters. A loop that prints would otherwise fill the memory.
_PACKAGES = Path(__file__).parents[3]


class _Printed(StringIO):
    def write(self, words: str) -> int:
        if self.tell() > _MOST_PRINTED:
            raise BadugiError(
                f"The cell printed over {_MOST_PRINTED:,} letters, so it was stopped."
            )
        return super().write(words[: _MOST_PRINTED + 1])


class Kernel:
    """`fetch` gives the bytes of one of the site's files, and `tell` shows progress in a cell."""

    def __init__(
        self, lazy: str, fetch: Callable[[str], Any], tell: Callable[[str, float | None], None]
    ) -> None:
        self._lazy: dict[str, str] = json.loads(lazy)
        self._fetch, self._tell = fetch, tell
        self._names: dict[str, Any] = {}
        self._panels: dict[int, Panel] = {}
        self._news: dict[int, Page] = {}
        self._runs = 0
        sys.meta_path.append(self)
        Hooks.bring = self._bring
        listener.set(tell)
        os.chdir(lessons.NOTEBOOKS)

    def find_spec(self, name: str, *_: object) -> Any:
        """Python asks this last, for a module that it has not found."""
        if name not in self._lazy:
            return None
        ZipFile(BytesIO(self._fetched(name, name))).extractall(_PACKAGES)
        self._lazy = {other: file for other, file in self._lazy.items() if file != self._lazy[name]}
        invalidate_caches()
        return PathFinder.find_spec(name)

    def _bring(self, path: Path) -> Path:
        if not path.exists():
            path.write_bytes(self._fetched(path.name, f"the {path.stem}"))
        return path

    def _fetched(self, name: str, what: str) -> bytes:
        self._tell(f"Loading {what}", None)
        if (content := self._fetch(self._lazy[name])) is None:
            raise BadugiError(f"Could not load {what}. Check your connection, and reload the page.")
        return bytes(content.to_bytes())

    def do(self, order: str, files: Any = ()) -> str:
        """Carry out a message from the page. The reply has every widget's page that has changed."""
        told = json.loads(order)
        reply: dict[str, object] = {}
        match told["do"]:
            case "leave":
                self._names = {"__name__": "__main__"}
                for cell in list(self._panels):
                    self._close(cell)
            case "run":
                reply = self._run(told["cell"], told["source"])
            case "handle" if panel := self._panels.get(told["cell"]):
                contents = [file.to_bytes() for file in files]
                self._news[told["cell"]] = answer(panel, told["message"], contents)
        current_workspace().catch_up()
        news, self._news = self._news, {}
        pages = {cell: page | {"html": to_pages(page["html"])} for cell, page in news.items()}
        return json.dumps(reply | {"pages": pages})

    def _close(self, cell: int) -> None:
        if panel := self._panels.pop(cell, None):
            panel.workspace.panels.discard(panel)
            self._news.pop(cell, None)

    def _run(self, cell: int, source: str) -> dict[str, object]:
        self._close(cell)
        printed, failed = _Printed(), False
        try:
            with redirect_stdout(printed), redirect_stderr(printed):
                shown = self._shown(cell, self._evaluate(source))
        except BaseException as error:
            if isinstance(error, ModuleNotFoundError) and error.name in _LACKED:
                return {"lacks": error.name, "failed": True}
            shown, failed = note(tag("pre", _explained(error)), tone="bad"), True
        said = tag("pre", printed.getvalue()) if printed.getvalue() else ""
        return {
            "html": f"{said}{to_pages(shown)}",
            "failed": failed,
            "widget": cell in self._panels,
        }

    def _evaluate(self, source: str) -> object:
        """As in a notebook, the last line's value is the cell's."""
        self._runs += 1
        file = f"cell-{self._runs}"
        linecache.cache[file] = len(source), None, source.splitlines(True), file
        tree = ast.parse(source, file)
        last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
        exec(compile(tree, file, "exec"), self._names)
        if not isinstance(last, ast.Expr):
            return None
        return eval(compile(ast.Expression(last.value), file, "eval"), self._names)

    def _shown(self, cell: int, value: object) -> str:
        if isinstance(value, Panel):
            self._panels[cell], self._news[cell] = value, value.redraw()
            value.send = lambda page: self._news.update({cell: page})
        elif hasattr(value, "_repr_html_") and not isinstance(value, type):
            return str(value._repr_html_())
        elif value is not None:
            return tag("pre", repr(value)[:_MOST_PRINTED])
        return ""


def _explained(error: BaseException) -> str:
    """A user's mistake in its own words, or else a traceback of the reader's own lines."""
    if isinstance(error, BadugiError):
        return str(error)
    found = traceback.TracebackException.from_exception(error)
    found.stack[:] = [frame for frame in found.stack if frame.filename.startswith("cell-")]
    return "".join(found.format(chain=False)).strip()
