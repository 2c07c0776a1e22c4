"""Sets assignments, and works out from a learner's progress how much of one they have done."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from statistics import fmean
from typing import NamedTuple

from badugi_lessons._util import BadugiError, capitalise_first, join_words, pluralise
from badugi_lessons.course.lessons import LESSONS
from badugi_lessons.course.progress import now
from badugi_lessons.school.classes import Assignment, Deed, SchoolClass, new_id

MAX_COUNT = 500  # Of puzzles, drills or deals in one assignment.
_LESSONS = {lesson.bank: lesson for lesson in LESSONS}


class Task(NamedTuple):
    """One part of an assignment."""

    title: str
    link: str  # The notebook in which to do it.
    kind: str  # As a `Deed` has it.
    needed: int


class TaskDone(NamedTuple):
    """How much of a task one learner has done. Neither count is more than is needed."""

    task: Task
    done: int
    on_time: int


class Homework(NamedTuple):
    """One learner's work on one assignment."""

    assignment: Assignment
    tasks: Sequence[TaskDone]
    deeds: Sequence[Deed]  # Those that count.

    @property
    def file_names(self) -> set[str]:
        """The name in each file that any of it came from."""
        return {deed.file_name for deed in self.deeds if deed.file_name is not None}

    @property
    def is_done(self) -> bool:
        return all(one.done == one.task.needed for one in self.tasks)

    @property
    def is_on_time(self) -> bool:
        return all(one.on_time == one.task.needed for one in self.tasks)

    @property
    def share_done(self) -> float:
        return fmean(one.done / one.task.needed for one in self.tasks)

    @property
    def share_that_counts(self) -> float:
        """The mark, from 0 to 1. Each task has an equal part in it."""
        if self.assignment.counts_late_work:
            return self.share_done
        return fmean(one.on_time / one.task.needed for one in self.tasks)


def tasks_of(assignment: Assignment) -> list[Task]:
    lessons = [_LESSONS[bank] for bank in assignment.lessons]
    tasks = [Task(f"lesson {one.label}", f"{one.notebook}.ipynb", one.bank, 1) for one in lessons]
    counted = [
        Task(
            pluralise(assignment.puzzles, "puzzle"), "study.ipynb", Deed.PUZZLE, assignment.puzzles
        ),
        Task(
            pluralise(assignment.drills, "practice question"),
            "practice.ipynb",
            Deed.DRILL,
            assignment.drills,
        ),
        Task(
            f"{pluralise(assignment.deals, 'deal')} with the coach",
            "play.ipynb",
            Deed.DEAL,
            assignment.deals,
        ),
    ]
    return tasks + [task for task in counted if task.needed]


def describe(assignment: Assignment) -> str:
    """Return an assignment's title, such as "Lesson 6 and 10 puzzles"."""
    return capitalise_first(
        join_words(task.title.partition(". ")[0] for task in tasks_of(assignment))
    )


def homework_of(assignment: Assignment, deeds: Sequence[Deed]) -> Homework:
    """Return how much of an assignment some deeds do. Work from a file is on time if it came so."""
    tasks, all_counted = [], []
    for task in tasks_of(assignment):
        is_lesson = task.kind in _LESSONS
        fitting = [
            deed
            for deed in deeds
            if deed.kind == task.kind and (is_lesson or deed.done >= assignment.set_at)
        ]
        counted = sorted(fitting, key=lambda deed: deed.arrived)[: task.needed]
        on_time = sum(deed.arrived <= assignment.due for deed in counted)
        tasks.append(TaskDone(task, len(counted), on_time))
        all_counted += counted
    return Homework(assignment, tasks, all_counted)


def assignments_of(records: SchoolClass) -> list[Assignment]:
    """Return a class's assignments, in the order in which they are due."""
    return sorted(records.all(Assignment), key=lambda assignment: assignment.due)


def set_assignment(
    records: SchoolClass, due: datetime, lessons: Sequence[str] = (), **counts: int
) -> Assignment:
    """Set some lessons, and `counts` of puzzles, drills and deals."""
    if due <= now():
        raise BadugiError("That time has passed. Choose a later one.")
    return change_assignment(records, Assignment(new_id(), now(), due), due, lessons, **counts)


def change_assignment(
    records: SchoolClass, old: Assignment, due: datetime, lessons: Sequence[str], **counts: int
) -> Assignment:
    """Change what an assignment asks for, and when. The work done since it was set still counts."""
    if not lessons and not any(counts.values()):
        raise BadugiError("Choose a lesson, or type a number of puzzles, questions or deals.")
    if due <= old.set_at:
        raise BadugiError("It cannot be due before it was set.")
    in_order = tuple(bank for bank in _LESSONS if bank in lessons)
    assignment = replace(old, due=due, lessons=in_order, **counts)  # type: ignore[arg-type]
    records.save(assignment)
    return assignment
