"""Quizzes, drills and a learner's progress.

These are the public names. The code is in `course/quiz/`.
"""

from .course.progress import Progress
from .course.quiz import drill, export_progress, faults, import_progress, load, start

__all__ = ["Progress", "drill", "export_progress", "faults", "import_progress", "load", "start"]
