"""For teachers: marking hand-ins, reports, and quizzes in the formats of other tools."""

from .statistics import item_analysis

__all__ = ["item_analysis"]
