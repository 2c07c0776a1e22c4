"""Adds work that was done at home, whether the learner or the teacher brings the file."""

from badugi_lessons._util import BadugiError
from badugi_lessons.course import quiz
from badugi_lessons.course.progress import Workspace, using_workspace


def hand_in_file(workspace: Workspace, content: bytes) -> str:
    """Add an exported file to a learner's work, and return what to tell whoever chose it."""
    with using_workspace(workspace):
        _, new_count = quiz.store_progress_file(quiz.read_progress_file(content))
    if problem := workspace.store.last_problem:
        raise BadugiError(problem)
    return "That work has been added." if new_count else "Nothing was new in that file."
