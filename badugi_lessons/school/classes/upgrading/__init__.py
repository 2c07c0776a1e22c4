"""Brings the records of a version 1 class file up to the present version.

Each step takes all the records as plain data, by stored kind and then by id, and changes them in
place. The records of a kind keep the order of their dictionary. `RecordFile` keeps a copy of the
old file, and stores the result in one transaction, so a step that fails changes nothing.
"""

import json
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from . import exams, learners


def upgrade_rows(rows: Iterable[tuple[str, str, str]]) -> list[tuple[str, str, str]]:
    """Return a version 1 file's rows of kind, id and JSON, as the present version has them."""
    records: dict[str, dict[str, Any]] = defaultdict(dict)
    for kind, id, data in rows:
        records[kind][id] = json.loads(data)
    if records["register"]:  # The file of the server's secrets holds no class.
        learners.upgrade(records)
        exams.upgrade(records)
    return [
        (kind, id, json.dumps(data))
        for kind, by_id in records.items()
        for id, data in by_id.items()
    ]
