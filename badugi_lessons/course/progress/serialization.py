"""Stored records: dataclasses to and from what JSON can hold. Nothing is coerced on the way in."""

from base64 import b64decode, b64encode
from datetime import UTC, datetime
from typing import Any, TypeVar

import cattrs

from badugi_lessons._util import BadugiError

T = TypeVar("T")


class Garbled(BadugiError):
    """A record that lacks a field, or has the wrong kind of thing in it."""


def _exactly(value: Any, kind: Any) -> Any:
    if type(value) is not kind and not (kind is float and type(value) is int):
        raise TypeError
    if kind is float and not -1e9 < value < 1e9:
        raise ValueError
    return value


def _in_utc(text: str, _: type) -> datetime:
    time = datetime.fromisoformat(text)
    return time.replace(tzinfo=time.tzinfo or UTC).astimezone(UTC)


RECORDS = cattrs.Converter()
for _kind in (str, int, bool, float):
    RECORDS.register_structure_hook(_kind, _exactly)
RECORDS.register_structure_hook(datetime, _in_utc)
RECORDS.register_unstructure_hook(datetime, datetime.isoformat)
RECORDS.register_structure_hook(bytes, lambda text, _: b64decode(text))
RECORDS.register_unstructure_hook(bytes, lambda content: b64encode(content).decode())


def read_record(data: object, kind: type[T]) -> T:
    """
    >>> from badugi_lessons.course.quiz import Option
    >>> read_record({"id": "a", "text": 4}, Option)
    Traceback (most recent call last):
    badugi_lessons.course.progress.serialization.Garbled: Its 'text' is missing or garbled.
    """
    try:
        return RECORDS.structure(data, kind)
    except (cattrs.BaseValidationError, TypeError, ValueError, OverflowError) as error:
        field = cattrs.transform_error(error)[0].rpartition("@ $.")[2].partition("[")[0]
        raise Garbled(f"Its '{field}' is missing or garbled.") from None
