"""Sets JupyterLab up so that lessons open ready to use. The rest is in `labextensions`."""

import json
import re
from pathlib import Path
from typing import Any

from badugi_lessons._util import write_files
from badugi_lessons.course import lessons as course
from badugi_lessons.hosts.shared import needs_of, to_pages

from .course_copy import OURS

_HERE = Path(__file__).parent


def keep_stills(model: dict[str, Any], **_: object) -> None:
    """Before a notebook is saved, drop each live widget that has a still picture.

    A saved live widget shows as an error the next time, and its state holds the learner's work.
    """
    notebook = model.get("content") if model.get("type") == "notebook" else None
    for cell in (notebook or {}).get("cells", []):
        for output in cell.get("outputs", []):
            if "text/html" in output.get("data", {}):
                output["data"].pop("application/vnd.jupyter.widget-view+json", None)
    for kind in (notebook or {}).get("metadata", {}).get("widgets", {}).values():
        states = kind.get("state", {}).items()
        kind["state"] = {id_: one for id_, one in states if "page" not in one.get("state", {})}


def link_to_pages(notebook: Any, resources: object) -> tuple[Any, object]:
    """Before a notebook is exported as HTML, aim its links at the other lessons' exports."""

    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = re.sub(r"(\]\([\w./-]+)\.ipynb(?=[#)])", r"\1.html", cell.source)
        for data in (output.get("data", {}) for output in cell.get("outputs", [])):
            data.update({kind: to_pages(data[kind]) for kind in data.keys() & {"text/html"}})
    return notebook, resources


def own_cells() -> dict[str, list[dict[str, object]]]:
    """By each lesson's first line: its code cells, and the earlier ones that each depends on."""
    lessons: dict[str, list[dict[str, object]]] = {}
    for path in course.NOTEBOOKS.glob("*.ipynb"):
        first, *cells = json.loads(path.read_bytes())["cells"]
        sources = ["".join(cell["source"]).strip() for cell in cells if cell["cell_type"] == "code"]
        lessons[first["source"][0].strip()] = [
            {"source": source, "needs": uses.needs}
            for source, uses in zip(sources, needs_of(sources), strict=True)
        ]
    return lessons


def write_config(folder: Path) -> Path:
    """The file to give to a Jupyter server, or to nbconvert, as `--config`."""
    config = {
        "ContentsManager": {"pre_save_hook": f"{__name__}.keep_stills"},
        "HTMLExporter": {"preprocessors": [f"{__name__}.link_to_pages"]},
        "ServerApp": {"tornado_settings": {"page_config_data": {"badugiLessons": own_cells()}}},
        "LabApp": {
            "extra_labextensions_path": [str(_HERE / "labextensions")],
            "app_settings_dir": str(_HERE / "lab_settings"),  # No pop-ups, so no need of a network.
            "extension_manager": "readonly",
        },
    }
    return write_files({folder / OURS / "jupyter.json": json.dumps(config).encode()})[0]
