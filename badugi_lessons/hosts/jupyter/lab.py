"""Sets JupyterLab up so that lessons open ready to use. The rest is in `labextensions`."""

import ast
import json
import re
from pathlib import Path
from typing import Any

from ... import course
from ..._util import write_files
from .copying import OURS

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

    def aimed(text: str) -> str:
        return re.sub(r'((?:\]\(|href=")[\w./-]+)\.ipynb(?=[#)"])', r"\1.html", text)

    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = aimed(cell.source)
        for data in (output.get("data", {}) for output in cell.get("outputs", [])):
            data.update({kind: aimed(data[kind]) for kind in data.keys() & {"text/html"}})
    return notebook, resources


def own_cells() -> dict[str, list[dict[str, object]]]:
    """By each lesson's first line: its code cells, and the earlier ones that each depends on."""
    lessons: dict[str, list[dict[str, object]]] = {}
    for path in course.NOTEBOOKS.glob("*.ipynb"):
        first, *cells = json.loads(path.read_bytes())["cells"]
        own = lessons[first["source"][0].strip()] = []
        made_in: dict[str, int] = {}
        for cell in (cell for cell in cells if cell["cell_type"] == "code"):
            source = "".join(cell["source"]).strip()
            nodes = list(ast.walk(ast.parse(source)))
            names = [node for node in nodes if isinstance(node, ast.Name)]
            needs = sorted({made_in[name.id] for name in names if name.id in made_in})
            made = [name.id for name in names if isinstance(name.ctx, ast.Store)]
            made += [
                getattr(n, "asname", None) or n.name
                for n in nodes
                if isinstance(n, ast.alias | ast.FunctionDef)
            ]
            made_in |= dict.fromkeys(made, len(own))
            own.append({"source": source, "needs": needs})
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
