"""Opponents, and tables at which to play them."""

from .steady import steady
from .table import Bot, Table

__all__ = ["Bot", "Table", "steady"]
