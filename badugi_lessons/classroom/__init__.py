"""For teachers: marking hand-ins, reports, and quizzes in the formats of other tools."""

from ..marking import Columns, item_analysis
from ..quiz import unseal
from .exports import FORMATS, export, spread
from .quizzes import STARTER, advice
from .report import Report, collect
from .simulated import simulated_class

__all__ = ["Columns", "collect", "export", "item_analysis", "simulated_class", "unseal"]
