"""For teachers: marking hand-ins, reports, and quizzes in the formats of other tools."""

from .exports import export
from .marking import collect
from .quizzes import unseal
from .report import Problem as Problem, Report as Report
from .simulated import simulated_class
from .statistics import item_analysis

__all__ = ["collect", "export", "item_analysis", "simulated_class", "unseal"]
