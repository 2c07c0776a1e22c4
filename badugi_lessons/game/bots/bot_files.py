"""Reads the bots that a class hands in. Their code is run, as any imported module's is."""

import ast
import json
import linecache
import os
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from badugi_lessons._util import BadugiError, decode

from .running import Bot, TooSlow, watched

LARGEST_FILE = 20 * 2**20
_GIVEN = ("Call", "Check", "Draw", "Fold", "RaiseTo", "bots", "evaluate")  # Need no import.
_PLAYING = ("simulate", "tournament", "replay", "check", "widgets")


def load(folder: Path, seconds: int) -> tuple[dict[str, Bot], dict[str, str]]:
    """The bot in each file, named after it, and what is wrong with the other files."""
    if not os.path.isdir(folder):  # noqa: PTH112  Path.is_dir raises on a name that is too long.
        raise BadugiError(
            f"There is no folder '{folder}'. Give the one that holds the bots' files."
        )
    bots: dict[str, Bot] = {}
    problems: dict[str, str] = {}
    files = [p for p in sorted(folder.iterdir()) if p.is_file() and not p.name.startswith(".")]
    for path in files:
        shared = sum(other.stem == path.stem for other in files) > 1
        name = path.name if shared else path.stem
        try:
            bots[name] = watched(partial(_bot_in, path), 2 * seconds)  # Imports can be slow.
        except TooSlow:
            problems[name] = f"{path.name} was still running after {2 * seconds} seconds."
        except BadugiError as error:
            problems[name] = str(error)
        except (Exception, SystemExit) as error:
            problems[name] = f"{path.name} could not be run. {type(error).__name__}: {error}"
    return bots, problems


def _bot_in(path: Path, _step: object) -> Bot:
    kind = path.suffix.lower()
    if kind not in (".py", ".ipynb") or path.stat().st_size > LARGEST_FILE:
        raise BadugiError(f"{path.name} is not a .py file or a notebook of up to 20 MB.")
    content = path.read_bytes()
    source = _definitions(json.loads(content)) if kind == ".ipynb" else decode(content)
    label = f"{path} (as run)"  # Not a real file name, so that an error quotes the lines kept here.
    linecache.cache[label] = len(source), None, source.splitlines(keepends=True), label
    course = import_module("badugi_lessons")
    names: dict[str, Any] = {name: getattr(course, name) for name in _GIVEN}
    exec(compile(source, label, "exec"), names)
    if not callable(names.get("my_bot")):
        raise BadugiError(f"{path.name} has no function called my_bot.")
    return names["my_bot"]  # type: ignore[no-any-return]


def _definitions(notebook: dict[str, Any]) -> str:
    """A notebook's imports, functions and settings, without the cells that play matches."""
    kept = []
    for cell in notebook["cells"]:
        source = "".join(cell["source"]) if cell["cell_type"] == "code" else ""
        try:
            statements = ast.parse(source).body
        except SyntaxError:
            if "def my_bot" in source:
                raise
            continue
        for statement in statements:
            plays = any(
                getattr(node, "id", None) in _PLAYING or getattr(node, "attr", None) in _PLAYING
                for node in ast.walk(statement)
            )
            defines = ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom
            setting = isinstance(statement, ast.Assign | ast.AnnAssign) and not plays
            if isinstance(statement, defines):
                kept.append(ast.unparse(statement))
            elif setting:  # It may rest on a match that has been left out.
                kept.append(f"try:\n    {ast.unparse(statement)}\nexcept NameError:\n    pass")
    return "\n".join(kept)
