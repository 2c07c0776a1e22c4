"""Keeps a key off the screen, in an exam notebook or an export. It is not encryption."""

import base64
import json
import zlib

from .._util import BadugiError
from .bank import Bank
from .checking import build_bank
from .loading import LARGEST_BANK


def seal(bank: Bank) -> str:
    """The bank as text that cannot be read at a glance."""
    return base64.b64encode(zlib.compress(json.dumps(bank.to_data()).encode())).decode()


def unseal(text: str) -> Bank:
    """The bank that an exam notebook carries."""
    try:
        packed = base64.b64decode(text)
        data = dict(json.loads(zlib.decompressobj().decompress(packed, 8 * LARGEST_BANK)))
    except (ValueError, TypeError, RecursionError, zlib.error):
        raise BadugiError(
            "This exam notebook is damaged. Ask your teacher for a new copy."
        ) from None
    return build_bank(data, "The quiz in this notebook")
