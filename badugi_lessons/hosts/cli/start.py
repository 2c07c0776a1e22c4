"""`badugi-lessons start`: copy the course, and open the copy in JupyterLab."""

from __future__ import annotations

import argparse
import os
import sys
from pathlib import Path
from typing import Any

from ... import course
from ..._util import BadugiError, write_files


def add_commands(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    parser = commands.add_parser("start", help="open your own copy of the course in JupyterLab")
    parser.add_argument(
        "folder", nargs="?", default="my-course", type=Path, help="default: my-course"
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")
    parser.set_defaults(run=_start)


def copy_course(folder: Path) -> list[Path]:
    """Copy the notebooks and docs that the folder lacks. A file that is there is never touched."""
    if folder.exists() and not folder.is_dir():
        raise BadugiError(f"{folder} is a file. Name a folder for your copy of the course.")
    if folder.resolve() == course.NOTEBOOKS.resolve():
        raise BadugiError(f"{folder} holds the originals. Name another folder for your copy.")
    copies = {folder / file.name: file for file in course.NOTEBOOKS.glob("*.*") if file.is_file()}
    copies |= {folder / "docs" / page.name: page for page in course.DOCS.glob("*.md")}
    lacking = sorted(copy for copy in copies if not os.path.lexists(copy))
    return write_files({copy: copies[copy].read_bytes() for copy in lacking})


def keep_stills(model: dict[str, Any], **_: object) -> None:
    """Before a notebook is saved, drop each live widget that has a still picture.

    A saved live widget shows as an error the next time the notebook is opened.
    """
    if model.get("type") == "notebook":
        for cell in (model.get("content") or {}).get("cells", []):
            for output in cell.get("outputs", []):
                if "text/html" in output.get("data", {}):
                    output["data"].pop("application/vnd.jupyter.widget-view+json", None)


def lab_arguments(folder: Path, browser: bool) -> list[str]:
    arguments = [
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.default_url=/lab/tree/{course.LESSONS[0].notebook}.ipynb",
        f"--ContentsManager.pre_save_hook={__name__}.keep_stills",
        # No pop-up about Jupyter's news or updates, and so no need of a network.
        f"--LabApp.app_settings_dir={Path(__file__).parents[1] / 'jupyter/lab_settings'}",
        "--LabApp.extension_manager=readonly",
    ]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        arguments.append("--allow-root")
    return arguments if browser else [*arguments, "--no-browser"]


def _start(options: argparse.Namespace) -> int:
    folder = options.folder.expanduser().resolve()
    copy_course(folder)
    print(f"Your copy of the course is in {folder}", flush=True)
    if options.copy_only:
        return 0
    print("Leave this window open while you study. To stop, press Ctrl+C twice.", flush=True)
    from jupyterlab.labapp import LabApp

    # A kernel that is registered as plain "python" has to find this installation first.
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    LabApp.launch_instance(lab_arguments(folder, not options.no_browser))
    return 0
