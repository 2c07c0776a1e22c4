"""The `badugi-lessons` command, and the subcommands that run a host: `start`, `site` and `class`.

Each subcommand's parser sets `run`, a function that takes the options and returns an exit status.
"""

from __future__ import annotations

import argparse
import os
import sys
import warnings
import webbrowser
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from badugi_lessons._util import BadugiError, as_path, whole_number
from badugi_lessons.course import lessons
from badugi_lessons.course.progress import data_folder

from .jupyter.course_copy import copy_course
from .jupyter.lab_config import write_config
from .site.build import site_files, write_site
from .site.preview_server import make_preview_server
from .teacher_commands import add_encoding_flag, define_check, define_export, define_report

_MAX_PORT = 65535


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command line, and return its exit status."""
    options = _build_parser().parse_args(arguments)
    # A learner's name may have letters that the terminal's encoding lacks.
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    try:
        with warnings.catch_warnings(action="always", category=UserWarning):
            warnings.showwarning = _print_warning
            return int(options.run(options))
    except (BadugiError, OSError) as error:
        print(f"badugi-lessons: {error}", file=sys.stderr)
        return 1


def _print_warning(message: Warning | str, *_: object, **__: object) -> None:
    """Print a warning, such as one about a bank's questions, without a line of our code."""
    print(message, file=sys.stderr)


def _build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="badugi-lessons", description="Learn and teach Badugi.")
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, define, summary in [
        ("start", _define_start, "open your own copy of the course in JupyterLab"),
        ("site", _define_site, "build the course as a static web site"),
        ("class", _define_class, "run a class: live quizzes, exams and progress"),
        ("report", define_report, "mark hand-ins, and write a gradebook and a report"),
        ("check", define_check, "find the faults in a bank of questions"),
        ("export", define_export, "write a quiz for paper or for another program"),
    ]:
        define(subparsers.add_parser(name, help=summary))
    return parser


def _define_start(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(run=_start)
    parser.add_argument(
        "folder", nargs="?", default="my-course", type=Path, help="default: my-course"
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")


def _start(options: argparse.Namespace) -> int:
    folder = as_path(options.folder, "The folder").resolve()
    for message in copy_course(folder):
        print(message)
    print(f"Your copy of the course is in {folder}", flush=True)
    # This also writes JupyterLab's settings, which a copy that a hub will open needs too.
    arguments = lab_arguments(folder, browser=not options.no_browser)
    if options.copy_only:
        return 0
    print("Leave this window open while you study. To stop, press Ctrl+C twice.", flush=True)
    from jupyterlab.labapp import LabApp

    # A kernel that is registered as plain "python" has to find this installation first.
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    LabApp.launch_instance(arguments)
    return 0


def lab_arguments(folder: Path, browser: bool) -> list[str]:
    """Write JupyterLab's settings into a copy of the course, and return the flags that open it."""
    arguments = [
        f"--config={write_config(folder)}",
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.default_url=/lab/tree/{lessons.LESSONS[0].notebook}.ipynb",
    ]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        arguments.append("--allow-root")
    if not browser:
        arguments.append("--no-browser")
    return arguments


def _define_site(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(run=_site)
    parser.add_argument("out", metavar="OUT", help="the folder to write to")
    parser.add_argument("--serve", action="store_true", help="then show it, on this computer only")
    parser.add_argument(
        "--port", type=int, default=8000, metavar="N", help="for --serve; default: 8000"
    )
    parser.add_argument(
        "--bank", action="append", default=[], metavar="QUIZ", help="add a quiz; may be repeated"
    )
    parser.add_argument(
        "--exam", action="append", default=[], metavar="QUIZ", help="add one as an exam only"
    )
    parser.add_argument("--no-teacher", action="store_true", help="leave out the teacher's page")
    add_encoding_flag(parser, "your banks'")


def _site(options: argparse.Namespace) -> int:
    folder = as_path(options.out, "The folder").absolute()
    if folder.exists() and not folder.is_dir():
        raise BadugiError(f"{folder} is a file. The site needs a folder.")
    quizzes = [(bank, "practice") for bank in options.bank]
    quizzes += [(bank, "exam") for bank in options.exam]
    write_site(folder, site_files(quizzes, not options.no_teacher, options.encoding))
    print(f"The site is in {folder}. Put that folder on any web host.", flush=True)
    if options.serve:
        with make_preview_server(folder, _checked_port(options.port)) as server:
            address = f"http://localhost:{server.server_port}/"
            print(f"It is showing at {address} until you press Ctrl+C.", flush=True)
            webbrowser.open(address)
            with suppress(KeyboardInterrupt):
                server.serve_forever()
    return 0


def _define_class(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(run=_class)
    parser.add_argument("--port", type=int, metavar="N", help="default: 8400")
    parser.add_argument(
        "--host", metavar="H", default="127.0.0.1", help="0.0.0.0 lets the network join"
    )
    parser.add_argument(
        "--url", metavar="URL", default="", help="the address that learners use, behind a proxy"
    )
    parser.add_argument(
        "--data", metavar="DIR", help="where the classes are kept; default: your data folder"
    )
    parser.add_argument(
        "--teachers", metavar="GROUP", help="run as a JupyterHub service, with this group teaching"
    )
    parser.add_argument(
        "--new-secret", action="store_true", help="make the teacher's old link useless"
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the teacher's link")


def _class(options: argparse.Namespace) -> int:
    from .server.application import serve

    folder = as_path(options.data or data_folder() / "classes", "The folder").absolute()
    port = None if options.port is None else _checked_port(options.port)
    browser = not options.no_browser
    serve(folder, options.host, port, options.url, options.teachers, options.new_secret, browser)
    return 0


def _checked_port(port: int) -> int:
    return whole_number(port, "The port", 0, _MAX_PORT)
