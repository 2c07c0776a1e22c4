"""Run notebooks and store their outputs: `python start.py refresh [NOTEBOOK ...]`."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from badugi_lessons.hosts.jupyter.lab_config import keep_stills

NOTEBOOKS = Path(__file__).parent.parent / "notebooks"
NOTEBOOK_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
KEPT_CELL_METADATA = ("tags", "on_site", "on_server")


def cell_metadata(cell: nbformat.NotebookNode) -> dict[str, object]:
    """Return the metadata that a lesson's cell should have.

    In any JupyterLab, it stops a stray key from deleting the cell or changing its text, and it
    folds the code away.
    """
    metadata: dict[str, object] = {"deletable": False}
    for name in KEPT_CELL_METADATA:
        if cell.metadata.get(name):
            metadata[name] = cell.metadata[name]
    if cell.cell_type == "markdown":
        metadata["editable"] = False
    elif "show-code" not in cell.metadata.get("tags", []):
        metadata["jupyter"] = {"source_hidden": True}
    return metadata


def refresh(path: Path) -> None:
    """Run a notebook as a new learner would, and save it with its outputs."""
    notebook = nbformat.read(path, as_version=4)
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(BADUGI_HOME=home, TQDM_DISABLE="1")
        client = NotebookClient(notebook, record_timing=False, store_widget_state=False)
        client.execute(cwd=str(path.parent), stderr=subprocess.DEVNULL)
    notebook.metadata = NOTEBOOK_METADATA
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        cell.metadata = cell_metadata(cell)
    keep_stills({"type": "notebook", "content": notebook})
    nbformat.write(notebook, path)


def main(names: list[str]) -> None:
    paths = [Path(name) for name in names] or sorted(NOTEBOOKS.glob("*.ipynb"))
    for path in paths:
        print(path.name, flush=True)
        refresh(path)


if __name__ == "__main__":
    main(sys.argv[1:])
