"""An import-linter contract: one part imports another, never a module inside it."""

from typing import Any

from grimp import ImportGraph
from importlinter import Contract, ContractCheck, fields, output

LAYERS = ("game", "study", "course", "school")


def part_of(module: str) -> str:
    """Return the part that holds a module, such as "badugi_lessons.game.cards"."""
    names = module.split(".")
    in_a_layer = len(names) > 1 and names[1] in LAYERS
    return ".".join(names[:3] if in_a_layer else names[:2])


class Parts(Contract):
    offered_modules = fields.SetField(subfield=fields.StringField())  # By their part's __init__.

    def check(self, graph: ImportGraph, verbose: bool, **_: Any) -> ContractCheck:
        reaching = [
            f"{importer} imports {imported}"
            for importer in sorted(graph.modules)
            for imported in graph.find_modules_directly_imported_by(importer)
            if imported != part_of(imported)
            and part_of(imported) != part_of(importer)
            and imported not in self.offered_modules  # type: ignore[operator]
        ]
        return ContractCheck(kept=not reaching, metadata={"reaching": reaching})

    def render_broken_contract(self, check: ContractCheck) -> None:
        for line in check.metadata["reaching"]:
            output.print_error(line)
