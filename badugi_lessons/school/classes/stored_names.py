"""Lets a record's field have one name in Python and another in teachers' files."""

from collections.abc import Iterable
from typing import Any

from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override

from badugi_lessons.course.progress import RECORD_CONVERTER


def register_stored_names(
    kind: type, stored_names: dict[str, str], optional: Iterable[str] = ()
) -> None:
    """Say how a kind of record is stored.

    `stored_names` has the name in the file for each field that has another name in Python. An
    `optional` field is left out of the file while it has its default value.
    """
    fields: Any = {name: override(rename=stored) for name, stored in stored_names.items()}
    for name in optional:
        fields[name] = override(rename=stored_names.get(name), omit_if_default=True)
    RECORD_CONVERTER.register_structure_hook(
        kind, make_dict_structure_fn(kind, RECORD_CONVERTER, **fields)
    )
    RECORD_CONVERTER.register_unstructure_hook(
        kind, make_dict_unstructure_fn(kind, RECORD_CONVERTER, **fields)
    )
