"""Writes a bank as TOML, so that questions from another format can be edited."""

import json

from .bank import BANK_FORMAT, Bank, Option
from .validation import default_option_id


def bank_as_toml(bank: Bank) -> str:
    """Return the text of a file that holds the same bank, with the same ids.

    Comments at its top name any questions that were left out of the bank.
    """
    lines = [_comment(f"Left out: {sentence}") for sentence in bank.left_out]
    lines += [f"format = {BANK_FORMAT}", *_settings(id=bank.id, title=bank.title)]
    lines.append(f"pass_mark = {bank.pass_mark}")
    for question in bank.questions:
        settings = _settings(
            id=question.id,
            topic=question.topic,
            lesson=question.lesson,
            text=question.text,
            explanation=question.explanation,
        )
        options = map(_option_line, question.options)
        lines += ["", "[[questions]]", *settings, "options = [", *options, "]"]
    return "\n".join(lines) + "\n"


def _comment(words: str) -> str:
    """Return a comment on one line, without the control characters that TOML forbids."""
    return "# " + "".join(filter(str.isprintable, " ".join(words.split())))


def _option_line(option: Option) -> str:
    settings = _settings(
        id="" if option.id == default_option_id(option.text) else option.id,
        text=option.text,
        correct=option.correct,
        feedback=option.feedback,
        misconception=option.misconception,
    )
    return f"  {{ {', '.join(settings)} }},"


def _settings(**values: str | bool) -> list[str]:
    """Return "name = value" for each value that is not empty or false."""
    # TOML writes text as JSON does, except that it escapes the delete character too.
    return [
        f"{name} = {json.dumps(value, ensure_ascii=False)}".replace("\x7f", "\\u007f")
        for name, value in values.items()
        if value
    ]
