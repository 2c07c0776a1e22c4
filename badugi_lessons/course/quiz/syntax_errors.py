"""Explains an error in a bank's TOML to a teacher who does not program."""

import re

from badugi_lessons._util import OverLimit, ParseError

_QUESTION_HEADING = re.compile(r"\s*\[+\s*questions\s*\]")
_ID_SETTING = re.compile(r"(?m)^[ \t]*+id[ \t]*+=[ \t]*+\W?([\w.-]+)")


def describe_syntax_error(text: str, error: ParseError) -> str:
    """Return which question an error is in, and its likely cause."""
    lines = text.split("\n")
    line_number = error.line or len(lines)
    line = lines[line_number - 1]
    location = f"{_question_at(lines, line_number)}, line {line_number}"
    if line.strip():
        location += f" “{line.strip():.60}”"
    if isinstance(error, OverLimit):
        return f"{location} cannot be read. {error}."
    return f"{location} cannot be read. {_hint(line)} ({error!s:.100}.)"


def _question_at(lines: list[str], line_number: int) -> str:
    """Return the name of the question that a line is in, such as "Question 2 ('dead-heart')"."""
    headings = [index for index, line in enumerate(lines) if _QUESTION_HEADING.match(line)]
    headings_above = [index for index in headings if index < line_number]
    if not headings_above:
        return "The bank"
    start = headings_above[-1]
    end = next((index for index in headings if index >= line_number), len(lines))
    name = f"Question {len(headings_above)}"
    if id_setting := _ID_SETTING.search("\n".join(lines[start:end])):
        name += f" ('{id_setting[1]:.80}')"
    return name


def _hint(line: str) -> str:
    if re.search("=\\s*[“”‘’]|[”’][\\s,}]*$", line):
        return 'Text needs straight quotes ("), not curly ones.'
    if re.search(r"=\s*(True|False|TRUE|FALSE|[Yy]es|[Nn]o)\b", line):
        return "Write true or false in small letters."
    if re.fullmatch(r'\s*\w+\s*=\s*"[^"]*"[^"]*".*"\s*', line):
        return "Inside text, use single quotes (') in place of double ones."
    return "Check the quotes, commas and brackets on that line and the one above."
