"""For teachers: marking hand-ins, reports, and quizzes in the formats of other tools.

These are the public names. The code is in `school/marking/`. The class server is not here, but
in `hosts/server/`.
"""

from .course.quiz import unseal
from .school.marking import Columns, collect, export, item_analysis, simulated_class

__all__ = ["Columns", "collect", "export", "item_analysis", "simulated_class", "unseal"]
