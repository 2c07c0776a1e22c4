"""Brings the records of a version 1 class file up to the present version.

Each step takes all the records as plain data, by stored kind and then by id, and changes them in
place. The records of a kind keep the order of their dictionary. `RecordFile` keeps a copy of the
old file, and stores the result in one transaction, so a step that fails changes nothing.
"""

import json
import logging
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from badugi_lessons.course.quiz import build_bank
from badugi_lessons.school.classes.record_format import FileFault, Row

from . import exams, learners

logger = logging.getLogger(__name__)


def upgrade_rows(rows: Iterable[Row]) -> list[Row]:
    """Return a version 1 file's rows as the present version has them."""
    records: dict[str, dict[str, Any]] = defaultdict(dict)
    try:
        for kind, id, data in rows:
            records[kind][id] = json.loads(data)
        if records["register"]:  # The file of the server's secrets holds no class.
            _check_answers(records)
            learners.upgrade(records)
            exams.upgrade(records)
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError, RecursionError):
        logger.info("A version 1 file could not be upgraded.", exc_info=True)
        raise FileFault("it is damaged (a record is garbled)") from None
    return [
        (kind, id, json.dumps(data))
        for kind, by_id in records.items()
        for id, data in by_id.items()
    ]


def _check_answers(records: dict[str, dict[str, Any]]) -> None:
    """Raise an error unless every paper is sound, and every answer is one that its paper offers.

    Version 1 has no checksum, so this is how damage to them is found.
    """
    banks = {id: build_bank(paper["bank"], "A paper") for id, paper in records["paper"].items()}
    for id, exam in records["exam"].items():
        if not exam["generated"] and id not in banks:
            raise LookupError("An exam has no paper.")
    for id, attempt in records["script"].items():
        if attempt["exam"] in records["exam"]:
            bank = banks.get(id) or banks[attempt["exam"]]
            for question_id, option_id in attempt["answers"].items():
                bank.question(question_id).option(option_id)
