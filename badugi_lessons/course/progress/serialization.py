"""Converts dataclasses to and from the values that JSON can hold.

Reading is strict: a value of the wrong type is refused, and is never converted.
"""

from base64 import b64decode, b64encode
from datetime import UTC, datetime
from typing import Any, TypeVar

import cattrs

from badugi_lessons._util import BadugiError

T = TypeVar("T")

_FLOAT_LIMIT = 1e9  # No record holds a float this large. The check also refuses infinity and NaN.


class InvalidRecordError(BadugiError):
    """A stored record lacks a field, or has a value of the wrong type in one."""


def _read_exact_type(value: Any, expected_type: Any) -> Any:
    if type(value) is not expected_type:
        raise TypeError
    return value


def _read_float(value: Any, _: type) -> Any:
    """Return the number unchanged. An int will do, since JSON does not tell the two apart."""
    if type(value) not in (float, int):
        raise TypeError
    if not -_FLOAT_LIMIT < value < _FLOAT_LIMIT:
        raise ValueError
    return value


def _read_time(text: str, _: type) -> datetime:
    """Return the time in UTC. One that names no time zone is taken to be in UTC already."""
    time = datetime.fromisoformat(text)
    if time.tzinfo is None:
        return time.replace(tzinfo=UTC)
    return time.astimezone(UTC)


RECORD_CONVERTER = cattrs.Converter()
RECORD_CONVERTER.register_structure_hook(str, _read_exact_type)
RECORD_CONVERTER.register_structure_hook(int, _read_exact_type)
RECORD_CONVERTER.register_structure_hook(bool, _read_exact_type)
RECORD_CONVERTER.register_structure_hook(float, _read_float)
RECORD_CONVERTER.register_structure_hook(datetime, _read_time)
RECORD_CONVERTER.register_unstructure_hook(datetime, datetime.isoformat)
RECORD_CONVERTER.register_structure_hook(bytes, lambda text, _: b64decode(text))
RECORD_CONVERTER.register_unstructure_hook(bytes, lambda content: b64encode(content).decode())


def read_record(data: object, record_type: type[T]) -> T:
    """Build a record from parsed JSON, or raise an error that names the first bad field.

    >>> from badugi_lessons.course.quiz import Option
    >>> read_record({"id": "a", "text": 4}, Option)
    Traceback (most recent call last):
    badugi_lessons.course.progress.serialization.InvalidRecordError:
    Its 'text' is missing or garbled.
    """
    try:
        return RECORD_CONVERTER.structure(data, record_type)
    except (cattrs.BaseValidationError, TypeError, ValueError, OverflowError) as error:
        # cattrs describes a fault as "invalid value for type, expected str @ $.options[0].text".
        description = cattrs.transform_error(error)[0]
        _, _, location = description.rpartition("@ $.")
        field, _, _ = location.partition("[")
        raise InvalidRecordError(f"Its '{field}' is missing or garbled.") from None
