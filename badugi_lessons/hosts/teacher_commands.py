"""The commands for teachers: `report`, `check` and `export`."""

from __future__ import annotations

import argparse
from pathlib import Path

from badugi_lessons._util import encoding_warning, pluralise
from badugi_lessons.course.quiz import BankError, load_quietly
from badugi_lessons.school.marking import (
    ATTEMPTS,
    FORMATS,
    LMS_FILE_NAMES,
    SYSTEMS,
    Columns,
    Report,
    advice,
    collect,
    export,
)

_QUIZ_HELP = (
    "a quiz of the course (final, odds), a generated one (mock-7, who-wins-3) or a bank file"
)


def add_encoding_flag(
    parser: argparse._ActionsContainer, whose: str, flag: str = "--encoding"
) -> None:
    """Add a flag that gives a file's encoding, for when the wrong one is detected."""
    examples = "such as Windows-1252, Windows-1250 or Mac-Roman"
    parser.add_argument(flag, metavar="NAME", help=f"{whose} encoding, {examples}; default: detect")


def define_report(parser: argparse.ArgumentParser) -> None:
    """Give the `report` command its arguments."""
    parser.set_defaults(run=_report)
    parser.add_argument("folder", metavar="FOLDER", help="a folder of hand-ins, or a zip of them")
    parser.add_argument("--out", metavar="DIR", required=True, help="the folder to write to")
    parser.add_argument(
        "--roster", metavar="FILE", help="a class list, or a Canvas or Moodle gradebook export"
    )
    parser.add_argument(
        "--quiz", metavar="QUIZ", help=f"{_QUIZ_HELP}; default: the one that most learners took"
    )
    parser.add_argument(
        "--attempt", choices=ATTEMPTS, default="first", help="which counts; default: first"
    )
    parser.add_argument(
        "--column", metavar="NAME", help="the Canvas or Moodle column; default: the quiz's title"
    )
    parser.add_argument(
        "--match",
        nargs=2,
        action="append",
        default=[],
        metavar=("TYPED", "LEARNER"),
        help="say whom a typed name, or a file, belongs to; may be repeated",
    )
    parser.add_argument(
        "--earlier",
        action="append",
        default=[],
        metavar="BANK",
        help="your bank as it was before you changed its wording; may be repeated",
    )
    parser.add_argument(
        "--unfinished", action="store_true", help="mark those who ran out of time as they stand"
    )
    add_encoding_flag(parser, "your bank's", "--bank-encoding")

    roster = parser.add_argument_group("if the roster is misread (COLUMN is a heading or a number)")
    roster.add_argument(
        "--name-column",
        action="append",
        default=[],
        metavar="COLUMN",
        help="the names; or give it twice, for first names and then last names",
    )
    roster.add_argument(
        "--id-column", action="append", metavar="COLUMN", help="IDs or addresses; may be repeated"
    )
    roster.add_argument(
        "--heading-row", type=int, metavar="ROW", help="the row of headings, or 0 for none"
    )
    roster.add_argument("--system", choices=SYSTEMS, help="whose gradebook it is")
    add_encoding_flag(roster, "its")


def _report(options: argparse.Namespace) -> int:
    columns = Columns(
        names=options.name_column,
        ids=options.id_column,
        heading_row=options.heading_row,
        system=options.system,
        encoding=options.encoding,
    )
    report = collect(
        options.folder,
        roster=options.roster,
        quiz=options.quiz,
        attempt=options.attempt,
        names=dict(options.match),
        earlier=options.earlier,
        unfinished=options.unfinished,
        columns=columns,
        bank_encoding=options.bank_encoding,
    )
    _print_results(report)
    outputs = report.outputs(options.column)
    written = outputs.write(options.out)
    print("\nWritten:", *written, sep="\n  ")
    for name in LMS_FILE_NAMES.values():
        path = written[0].with_name(name)
        if path.exists() and path not in written:
            print(f"Take care: {path} is from an earlier marking, and was not brought up to date.")
    if outputs.lms_summary:
        print(outputs.lms_summary)
    return 0 if report.scores else 1


def _print_results(report: Report) -> None:
    if report.roster:
        print("The roster has", "\n  ".join(report.roster.summary()))
        print("  If that is wrong, see --name-column and --encoding in the command's --help.\n")
    totals = f"{pluralise(len(report.scores), 'learner')} marked, {report.passes} passed"
    print(f"{report.bank.title}: {totals}. The {report.attempt} attempt counts.")
    for note in report.notes:
        print(note)
    if report.problems:
        print(f"\n{pluralise(len(report.problems), 'problem')}:", *report.problems, sep="\n  ")
    if any(problem.needs_owner for problem in report.problems):
        print('To say whose a hand-in is, add --match "typed name or file" "name on the roster".')


def define_check(parser: argparse.ArgumentParser) -> None:
    """Give the `check` command its arguments."""
    parser.set_defaults(run=_check)
    parser.add_argument(
        "bank", metavar="BANK", help="a file of TOML, GIFT or Aiken, or a spreadsheet"
    )
    add_encoding_flag(parser, "its")


def _check(options: argparse.Namespace) -> int:
    try:
        bank = load_quietly(options.bank, options.encoding)
    except BankError as error:
        print(
            f"{options.bank} has {pluralise(len(error.faults), 'fault')}:",
            *error.faults,
            sep="\n  ",
        )
        return 1
    size = pluralise(len(bank.questions), "question")
    print(f"{bank.title} is ready to use: {size}, pass mark {bank.pass_mark}.")
    for sentence in bank.left_out:
        print(f"  Left out: {sentence}")
    if bank.file and bank.file.encoding and not options.encoding:
        print(f"  Advice: {encoding_warning(bank.file.encoding)} The flag is --encoding.")
    for tip in advice(bank):
        print(f"  Advice: {tip}")
    return 1 if bank.left_out else 0


def define_export(parser: argparse.ArgumentParser) -> None:
    """Give the `export` command its arguments."""
    parser.set_defaults(run=_export)
    parser.add_argument("quiz", metavar="QUIZ", help=_QUIZ_HELP)
    parser.add_argument("--to", choices=FORMATS, required=True, help="the format")
    parser.add_argument("--out", metavar="FILE", required=True, help="the file to write")
    add_encoding_flag(parser, "your bank's")


def _export(options: argparse.Namespace) -> int:
    bank = load_quietly(options.quiz, options.encoding)
    path = export(options.quiz, options.to, options.out, options.encoding)
    print(f"Wrote {pluralise(len(bank.questions), 'question')} to {path}")
    file_format = FORMATS[options.to]
    if path.suffix.lower() != Path(f"file{file_format.extension}").suffix:
        print(f"Other programs will expect its name to end in {file_format.extension}.")
    print(file_format.instructions_for(bank))
    return 0
