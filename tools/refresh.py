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
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(BADUGI_HOME=home, TQDM_DISABLE="1")
        client = NotebookClient(notebook, record_timing=False, store_widget_state=False)
        client.execute(cwd=str(path.parent), stderr=subprocess.DEVNULL)
    notebook.metadata = METADATA
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        # In any JupyterLab, a stray key then deletes nothing, and the code starts folded.
        tags = cell.metadata.get("tags", [])
        own = {
            key: cell.metadata[key]
            for key in ("tags", "on_site", "on_server")
            if cell.metadata.get(key)
        }
        cell.metadata = {"deletable": False, **own}
        if cell.cell_type == "markdown":
            cell.metadata["editable"] = False
        elif "show-code" not in tags:
            cell.metadata["jupyter"] = {"source_hidden": True}
    keep_stills({"type": "notebook", "content": notebook})
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for chosen in [Path(name) for name in sys.argv[1:]] or sorted(NOTEBOOKS.glob("*.ipynb")):
        print(chosen.name, flush=True)
        refresh(chosen)
