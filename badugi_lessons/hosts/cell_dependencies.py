"""Works out which of a notebook's code cells have to run before each of the others."""

import ast
from collections.abc import Iterable
from typing import NamedTuple


class Dependencies(NamedTuple):
    """How one code cell is tied to the others. Code cells are numbered from 0."""

    needs: list[int]  # The earlier cells that define the names which this cell uses.
    defines: bool  # Whether it defines a name, so that a later cell may depend on it.


def find_dependencies(sources: Iterable[str]) -> list[Dependencies]:
    """Return the dependencies of each cell, given the cells' code in order.

    >>> find_dependencies(["import math", "radius = 2", "math.pi * radius"])[-1]
    Dependencies(needs=[0, 1], defines=False)
    """
    dependencies = []
    defined_in: dict[str, int] = {}
    for number, source in enumerate(sources):
        nodes = list(ast.walk(ast.parse(source)))
        used = {node.id for node in nodes if isinstance(node, ast.Name)}
        needs = sorted({defined_in[name] for name in used if name in defined_in})
        defined = _defined_names(nodes)
        for name in defined:
            defined_in[name] = number
        dependencies.append(Dependencies(needs, defines=bool(defined)))
    return dependencies


def _defined_names(nodes: Iterable[ast.AST]) -> set[str]:
    """Return the names that are assigned to, imported, or defined as functions."""
    names = set()
    for node in nodes:
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name)
        elif isinstance(node, ast.FunctionDef):
            names.add(node.name)
    return names
