"""Upgrades what a version 1 class file says about its exams."""

from typing import Any


def upgrade(records: dict[str, dict[str, Any]]) -> None:
    """Change the records in place. They are plain data, by stored kind and then by id."""
