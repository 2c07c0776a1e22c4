"""Loads the bots that a class hands in. Their code is run, as any imported module's is."""

import ast
import json
import linecache
import os
from collections import Counter
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from badugi_lessons._util import BadugiError, decode_text

from .bot_runner import Bot
from .time_limit import TooSlow, run_with_time_limit

MAX_FILE_BYTES = 20 * 2**20
# A bot's file can use these names of the package without importing them.
_PREDEFINED_NAMES = ("Call", "Check", "Draw", "Fold", "RaiseTo", "bots", "evaluate")
# A statement of a notebook that uses one of these names plays deals, so it is not run.
_NAMES_THAT_PLAY = ("simulate", "tournament", "replay", "check", "widgets")


def load_bots(folder: Path, seconds_per_move: int) -> tuple[dict[str, Bot], dict[str, str]]:
    """Return the bots in a folder, and what is wrong with each file that gave none.

    Both are keyed by the file's name, without its extension unless two files need telling apart.
    """
    if not os.path.isdir(folder):  # noqa: PTH112  Path.is_dir raises on a name that is too long.
        raise BadugiError(
            f"There is no folder '{folder}'. Give the one that holds the bots' files."
        )
    seconds = 2 * seconds_per_move  # Imports can be slow.
    paths = [
        path
        for path in sorted(folder.iterdir())
        if path.is_file() and not path.name.startswith(".")
    ]
    stem_counts = Counter(path.stem for path in paths)
    bots: dict[str, Bot] = {}
    problems: dict[str, str] = {}
    for path in paths:
        name = path.name if stem_counts[path.stem] > 1 else path.stem
        try:
            bots[name] = run_with_time_limit(partial(_load_bot, path), seconds)
        except TooSlow:
            problems[name] = f"{path.name} was still running after {seconds} seconds."
        except BadugiError as error:
            problems[name] = str(error)
        except (Exception, SystemExit) as error:
            problems[name] = f"{path.name} could not be run. {type(error).__name__}: {error}"
    return bots, problems


def _load_bot(path: Path, _begin_step: object) -> Bot:
    """Run a file, as a job of one step, and return the `my_bot` that it defines."""
    extension = path.suffix.lower()
    if extension not in (".py", ".ipynb") or path.stat().st_size > MAX_FILE_BYTES:
        raise BadugiError(f"{path.name} is not a .py file or a notebook of up to 20 MB.")
    content = path.read_bytes()
    source = _definitions_in(json.loads(content)) if extension == ".ipynb" else decode_text(content)
    # This is not the name of a real file, so a traceback quotes the lines that are cached here.
    label = f"{path} (as run)"
    linecache.cache[label] = (len(source), None, source.splitlines(keepends=True), label)
    package = import_module("badugi_lessons")
    namespace: dict[str, Any] = {name: getattr(package, name) for name in _PREDEFINED_NAMES}
    exec(compile(source, label, "exec"), namespace)
    if not callable(namespace.get("my_bot")):
        raise BadugiError(f"{path.name} has no function called my_bot.")
    bot: Bot = namespace["my_bot"]
    return bot


def _definitions_in(notebook: dict[str, Any]) -> str:
    """Return a notebook's imports, functions and settings, without the code that plays deals."""
    definitions = []
    for statement in _statements_in(notebook):
        if isinstance(statement, ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom):
            definitions.append(ast.unparse(statement))
        elif isinstance(statement, ast.Assign | ast.AnnAssign) and not _plays_deals(statement):
            # The assignment may use the result of a match that has been left out.
            definitions.append(f"try:\n    {ast.unparse(statement)}\nexcept NameError:\n    pass")
    return "\n".join(definitions)


def _statements_in(notebook: dict[str, Any]) -> list[ast.stmt]:
    """Parse a notebook's code. A cell that is not Python is skipped, unless it holds the bot."""
    statements = []
    for cell in notebook["cells"]:
        if cell["cell_type"] != "code":
            continue
        source = "".join(cell["source"])
        try:
            statements += ast.parse(source).body
        except SyntaxError:
            if "def my_bot" in source:
                raise
    return statements


def _plays_deals(statement: ast.stmt) -> bool:
    return any(
        (isinstance(node, ast.Name) and node.id in _NAMES_THAT_PLAY)
        or (isinstance(node, ast.Attribute) and node.attr in _NAMES_THAT_PLAY)
        for node in ast.walk(statement)
    )
