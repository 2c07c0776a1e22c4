"""`badugi-lessons start`: copy the course, and open the copy in JupyterLab."""

from __future__ import annotations

import argparse
import os
import sys
from pathlib import Path

from ... import course
from ..jupyter.copying import copy_course
from ..jupyter.lab import write_config


def add_commands(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    parser = commands.add_parser("start", help="open your own copy of the course in JupyterLab")
    parser.add_argument(
        "folder", nargs="?", default="my-course", type=Path, help="default: my-course"
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")
    parser.set_defaults(run=_start)


def lab_arguments(folder: Path, browser: bool) -> list[str]:
    arguments = [
        f"--config={write_config(folder)}",
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.default_url=/lab/tree/{course.LESSONS[0].notebook}.ipynb",
    ]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        arguments.append("--allow-root")
    return arguments if browser else [*arguments, "--no-browser"]


def _start(options: argparse.Namespace) -> int:
    folder = options.folder.expanduser().resolve()
    print(*copy_course(folder), f"Your copy of the course is in {folder}", sep="\n", flush=True)
    arguments = lab_arguments(folder, not options.no_browser)
    if options.copy_only:
        return 0
    print("Leave this window open while you study. To stop, press Ctrl+C twice.", flush=True)
    from jupyterlab.labapp import LabApp

    # A kernel that is registered as plain "python" has to find this installation first.
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    LabApp.launch_instance(arguments)
    return 0
