"""Configures JupyterLab so that lessons open ready to use.

The browser's half of this job is the extension in `labextensions`.
"""

import json
import re
from pathlib import Path
from typing import Any

from badugi_lessons._util import write_files
from badugi_lessons.course import lessons
from badugi_lessons.hosts.cell_dependencies import find_dependencies
from badugi_lessons.hosts.shared import notebook_links_to_html

from .course_copy import HIDDEN_FOLDER

_HERE = Path(__file__).parent
_LIVE_WIDGET = "application/vnd.jupyter.widget-view+json"


def keep_stills(model: dict[str, Any], **_: object) -> None:
    """Remove our live widgets from a notebook that is about to be saved, and leave their stills.

    A saved live widget shows as an error the next time, and its state holds the learner's work.
    Jupyter calls this as its `pre_save_hook`.
    """
    notebook = model.get("content")
    if model.get("type") != "notebook" or not notebook:
        return
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            if "text/html" in output.get("data", {}):
                output["data"].pop(_LIVE_WIDGET, None)
    for saved_widgets in notebook.get("metadata", {}).get("widgets", {}).values():
        saved_widgets["state"] = {
            widget_id: widget
            for widget_id, widget in saved_widgets.get("state", {}).items()
            if "page" not in widget.get("state", {})  # Only our widgets have a page.
        }


def link_to_pages(notebook: Any, resources: object) -> tuple[Any, object]:
    """Point a notebook's links at the other lessons' HTML files, before it is exported as HTML."""
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = re.sub(r"(\]\([\w./-]+)\.ipynb(?=[#)])", r"\1.html", cell.source)
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            if "text/html" in data:
                data["text/html"] = notebook_links_to_html(data["text/html"])
    return notebook, resources


def trusted_cells() -> dict[str, list[dict[str, object]]]:
    """Return the course's own code cells, which are the only ones that JupyterLab runs unasked.

    They are grouped under the first line of their lesson. Each has its source, and the numbers of
    the earlier cells that it needs.
    """
    cells_by_title: dict[str, list[dict[str, object]]] = {}
    for path in lessons.NOTEBOOKS.glob("*.ipynb"):
        first_cell, *cells = json.loads(path.read_bytes())["cells"]
        title = first_cell["source"][0].strip()
        sources = ["".join(cell["source"]).strip() for cell in cells if cell["cell_type"] == "code"]
        cells_by_title[title] = [
            {"source": source, "needs": dependencies.needs}
            for source, dependencies in zip(sources, find_dependencies(sources), strict=True)
        ]
    return cells_by_title


def write_config(folder: Path) -> Path:
    """Write the file to give to JupyterLab or nbconvert as `--config`, and return its path."""
    page_config = {"badugiLessons": trusted_cells()}
    config = {
        "ContentsManager": {"pre_save_hook": f"{__name__}.keep_stills"},
        "HTMLExporter": {"preprocessors": [f"{__name__}.link_to_pages"]},
        "ServerApp": {"tornado_settings": {"page_config_data": page_config}},
        "LabApp": {
            "extra_labextensions_path": [str(_HERE / "labextensions")],
            # These settings turn off JupyterLab's pop-ups, which would need a network.
            "app_settings_dir": str(_HERE / "lab_settings"),
            "extension_manager": "readonly",
        },
    }
    path = folder / HIDDEN_FOLDER / "jupyter.json"
    write_files({path: json.dumps(config).encode()})
    return path
