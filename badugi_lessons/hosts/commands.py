"""The `badugi-lessons` command."""

from __future__ import annotations

import argparse
import os
import sys
import webbrowser
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from badugi_lessons._util import (
    BadugiError,
    as_path,
    count,
    encoding_doubt,
    encoding_of,
    whole_number,
)
from badugi_lessons.course import lessons
from badugi_lessons.course.progress import data_folder
from badugi_lessons.course.quiz import BankError, load, path_of
from badugi_lessons.school.marking import (
    ATTEMPTS,
    FORMATS,
    LMS_OUTPUTS,
    SYSTEMS,
    Columns,
    advice,
    collect,
    export,
)

from .jupyter.course_copy import copy_course
from .jupyter.lab_config import write_config
from .site.build import site_files, write_site
from .site.preview_server import server_for


def lab_arguments(folder: Path, browser: bool) -> list[str]:
    arguments = [
        f"--config={write_config(folder)}",
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.default_url=/lab/tree/{lessons.LESSONS[0].notebook}.ipynb",
    ]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        arguments.append("--allow-root")
    return arguments if browser else [*arguments, "--no-browser"]


def _start(options: argparse.Namespace) -> int:
    folder = as_path(options.folder, "The folder").resolve()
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


def _site(options: argparse.Namespace) -> int:
    out = as_path(options.out, "The folder").absolute()
    if out.exists() and not out.is_dir():
        raise BadugiError(f"{out} is a file. The site needs a folder.")
    banks = [*((bank, "practice") for bank in options.bank), *((b, "exam") for b in options.exam)]
    write_site(out, site_files(banks, teacher=not options.no_teacher))
    print(f"The site is in {out}. Put that folder on any web host.", flush=True)
    if options.serve:
        with server_for(out, whole_number(options.port, "The port", 0, 65535)) as server:
            address = f"http://localhost:{server.server_port}/"
            print(f"It is showing at {address} until you press Ctrl+C.", flush=True)
            webbrowser.open(address)
            with suppress(KeyboardInterrupt):
                server.serve_forever()
    return 0


def _class(options: argparse.Namespace) -> int:
    from .server.application import serve

    folder = as_path(options.data or data_folder() / "classes", "The folder").absolute()
    port = None if options.port is None else whole_number(options.port, "The port", 0, 65535)
    serve(
        folder,
        options.host,
        port,
        options.url,
        options.teachers,
        options.new_secret,
        not options.no_browser,
    )
    return 0


_QUIZ = "a quiz of the course (final, odds), a generated one (mock-7, who-wins-3) or a bank file"


def add_commands(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    """Each command sets `run`, a function of the parsed options that returns an exit code."""
    parser = commands.add_parser("start", help="open your own copy of the course in JupyterLab")
    parser.add_argument(
        "folder", nargs="?", default="my-course", type=Path, help="default: my-course"
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")
    parser.set_defaults(run=_start)

    parser = commands.add_parser("site", help="build the course as a static web site")
    add = parser.add_argument
    add("out", metavar="OUT", help="the folder to write to")
    add("--serve", action="store_true", help="then show it, on this computer only")
    add("--port", type=int, default=8000, metavar="N", help="for --serve; default: 8000")
    add("--bank", action="append", default=[], metavar="QUIZ", help="add a quiz; may be repeated")
    add("--exam", action="append", default=[], metavar="QUIZ", help="add one as an exam only")
    add("--no-teacher", action="store_true", help="leave out the teacher's page")
    parser.set_defaults(run=_site)

    parser = commands.add_parser("class", help="run a class: live quizzes, exams and progress")
    add = parser.add_argument
    add("--port", type=int, metavar="N", help="default: 8400")
    add("--host", metavar="H", default="127.0.0.1", help="0.0.0.0 lets the network join")
    add("--url", metavar="URL", default="", help="the address that learners use, behind a proxy")
    add("--data", metavar="DIR", help="where the classes are kept; default: your data folder")
    add("--teachers", metavar="GROUP", help="run as a JupyterHub service, with this group teaching")
    add("--new-secret", action="store_true", help="make the teacher's old link useless")
    add("--no-browser", action="store_true", help="only print the teacher's link")
    parser.set_defaults(run=_class)

    parser = commands.add_parser("report", help="mark hand-ins, and write a gradebook and a report")
    add = parser.add_argument
    add("folder", metavar="FOLDER", help="a folder of hand-ins, or a zip of them")
    add("--out", metavar="DIR", required=True, help="the folder to write to")
    add("--roster", metavar="FILE", help="a class list, or a Canvas or Moodle gradebook export")
    add("--quiz", metavar="QUIZ", help=f"{_QUIZ}; default: the one that most learners took")
    add("--attempt", choices=ATTEMPTS, default="first", help="which counts; default: first")
    add("--column", metavar="NAME", help="the Canvas or Moodle column; default: the quiz's title")
    add(
        "--match",
        nargs=2,
        action="append",
        default=[],
        metavar=("TYPED", "LEARNER"),
        help="say whom a typed name, or a file, belongs to; may be repeated",
    )
    add(
        "--earlier",
        action="append",
        default=[],
        metavar="BANK",
        help="your bank as it was before you changed its wording; may be repeated",
    )
    add("--unfinished", action="store_true", help="mark those who ran out of time as they stand")
    add = parser.add_argument_group(
        "if the roster is misread (COLUMN is a heading or a number)"
    ).add_argument
    both = "the names; or give it twice, for first names and then last names"
    add("--name-column", action="append", default=[], metavar="COLUMN", help=both)
    add("--id-column", action="append", metavar="COLUMN", help="IDs or addresses; may be repeated")
    add("--heading-row", type=int, metavar="ROW", help="the row of headings, or 0 for none")
    add("--system", choices=SYSTEMS, help="whose gradebook it is")
    parser.set_defaults(run=_report)

    parser = commands.add_parser("check", help="find the faults in a bank of questions")
    parser.add_argument("bank", metavar="BANK", help="a TOML file")
    parser.set_defaults(run=_check)

    parser = commands.add_parser("export", help="write a quiz for paper or for another program")
    parser.add_argument("quiz", metavar="QUIZ", help=_QUIZ)
    parser.add_argument("--to", choices=FORMATS, required=True, help="the format")
    parser.add_argument("--out", metavar="FILE", required=True, help="the file to write")
    parser.set_defaults(run=_export)


def _report(options: argparse.Namespace) -> int:
    report = collect(
        options.folder,
        options.roster,
        options.quiz,
        options.attempt,
        names=dict(options.match),
        earlier=options.earlier,
        unfinished=options.unfinished,
        columns=Columns(
            options.name_column, options.id_column, options.heading_row, options.system
        ),
    )
    if report.roster:
        print("The roster has", "\n  ".join(report.roster.summary()))
        print("  If that is wrong, see --name-column in `badugi-lessons report --help`.\n")
    marked = f"{count(len(report.scores), 'learner')} marked, {report.passes} passed"
    print(f"{report.bank.title}: {marked}. The {report.attempt} attempt counts.")
    for note in report.notes:
        print(note)
    if report.problems:
        print(f"\n{count(len(report.problems), 'problem')}:", *report.problems, sep="\n  ")
    if any(problem.kind in ("unknown", "ambiguous") for problem in report.problems):
        print('To say whose a hand-in is, add --match "typed name or file" "name on the roster".')
    written = report.save(options.out, options.column)
    print("\nWritten:", *written, sep="\n  ")
    for name in LMS_OUTPUTS.values():
        if (old := written[0].with_name(name)).exists() and old not in written:
            print(f"Take care: {old} is from an earlier marking, and was not brought up to date.")
    if filled := report.for_lms(options.column):
        print(filled.summary)
    return 0 if report.scores else 1


def _check(options: argparse.Namespace) -> int:
    try:
        bank = load(options.bank)
    except BankError as error:
        print(f"{options.bank} has {count(len(error.faults), 'fault')}:", *error.faults, sep="\n  ")
        return 1
    size = count(len(bank.questions), "question")
    print(f"{bank.title} is ready to use: {size}, pass mark {bank.pass_mark}.")
    doubt = (
        encoding_doubt(encoding_of(path.read_bytes())) if (path := path_of(options.bank)) else ""
    )
    for line in filter(None, [doubt, *advice(bank)]):
        print(f"  Advice: {line}")
    return 0


def _export(options: argparse.Namespace) -> int:
    bank = load(options.quiz)
    path = export(options.quiz, options.to, options.out)
    print(f"Wrote {count(len(bank.questions), 'question')} to {path}")
    form = FORMATS[options.to]
    if path.suffix.lower() != Path(f"file{form.ending}").suffix:
        print(f"Other programs will expect its name to end in {form.ending}.")
    print(form.steps(bank))
    return 0


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="badugi-lessons", description="Learn and teach Badugi.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    add_commands(commands)
    options = parser.parse_args(arguments)
    for stream in (sys.stdout, sys.stderr):  # A name may not fit the terminal's encoding.
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    try:
        return int(options.run(options) or 0)
    except (BadugiError, OSError) as error:
        print(f"badugi-lessons: {error}", file=sys.stderr)
        return 1
