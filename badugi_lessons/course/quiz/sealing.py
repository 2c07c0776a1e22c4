"""Seals a bank so that its keys cannot be read at a glance, as in an exam notebook."""

import base64
import json
import re
import zlib

from badugi_lessons._util import BadugiError, ParseError, parse_json

from .bank import Bank
from .validation import MAX_BANK_BYTES, build_bank

_MAX_UNSEALED_BYTES = 8 * MAX_BANK_BYTES  # JSON takes six bytes for a letter such as "ж".
_UNSEAL_CALL = re.compile(r"""\bunseal\(\s*+["']{1,3}([^"']*+)""")
_DAMAGED = "This exam notebook is damaged. Ask your teacher for a new copy."


def seal(bank: Bank) -> str:
    """Return the bank as text that cannot be read at a glance. This is not encryption."""
    compressed = zlib.compress(json.dumps(bank.to_data()).encode())
    return base64.b64encode(compressed).decode()


def unseal(text: str) -> Bank:
    """Return the bank that `seal` turned into text, as an exam notebook carries it.

    >>> from badugi_lessons import quiz
    >>> unseal(seal(quiz.load("rules"))).id
    'rules'
    """
    try:
        compressed = base64.b64decode(text)
        content = zlib.decompressobj().decompress(compressed, _MAX_UNSEALED_BYTES)
        data = dict(parse_json(content.decode()))
    except (ValueError, TypeError, ParseError, zlib.error):
        raise BadugiError(_DAMAGED) from None
    return build_bank(data, "The quiz in this notebook")


def bank_in_notebook(notebook_text: str) -> Bank | None:
    """Return the bank in an exam notebook, or None if it is another notebook. No code is run."""
    if "unseal(" not in notebook_text:
        return None
    try:
        cells = parse_json(notebook_text)["cells"]
        sources = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ParseError, KeyError, TypeError):
        raise BadugiError(_DAMAGED) from None
    call = _UNSEAL_CALL.search("\n".join(sources))
    return unseal(call[1]) if call else None
