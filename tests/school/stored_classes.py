"""A class with some of everything in it, and ways to harm its files."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from badugi_lessons.course import quiz
from badugi_lessons.course.progress import Store, using_workspace
from badugi_lessons.school.classes import School

SAMPLES = Path(__file__).parent / "samples"
PAGE = 4096


def practise(school_class, learner, count=1, correct=True):
    with using_workspace(school_class.workspace(learner)):
        for _ in range(count):
            answer = {"item": "who-wins", "correct": correct, "topic": "Ranking"}
            quiz.Progress().log(quiz.PRACTICE_ENTRY, answer)


def answers_of(school_class, learner):
    return len(Store(school_class.progress_file(learner)).read(kind=quiz.PRACTICE_ENTRY))


def names_in(school):
    return [
        learner.name
        for school_class in school.classes()
        for learner in school_class.learners_by_name()
    ]


def rows_of(path):
    """Every record of a closed file, in order."""
    with closing(sqlite3.connect(path)) as db:
        rows = db.execute("SELECT * FROM records ORDER BY rowid")
        return [(kind, id, json.loads(data)) for kind, id, data in rows]


def unzip_sample(version, folder):
    shutil.unpack_archive(SAMPLES / f"class-{version}.zip", folder)
    (path,) = folder.glob("*/class.sqlite")
    return path


def crash(school, folder):
    """Copy a school's folder as a killed server would leave it."""
    shutil.copytree(school.folder, folder)
    return folder


def reopen(school):
    school.close()
    return closing(School(school.folder))


def zero_page(path, number):
    with path.open("r+b") as file:
        file.seek(number * PAGE)
        file.write(bytes(PAGE))


def damage(content, random):
    """A file's content with flipped bits, a page of zeros, or its end cut off."""
    harmed = bytearray(content)
    match random.choice(["flip", "flip", "flip many", "flip header", "zero", "cut"]):
        case "flip":
            harmed[random.randrange(len(harmed))] ^= 1 << random.randrange(8)
        case "flip many":
            for _ in range(8):
                harmed[random.randrange(len(harmed))] ^= random.randrange(1, 256)
        case "flip header":
            page = random.choice([0, random.randrange(len(harmed) // PAGE)])
            harmed[page * PAGE + random.randrange(110)] ^= 1 << random.randrange(8)
        case "zero":
            start = random.randrange(len(harmed) // PAGE) * PAGE
            harmed[start : start + PAGE] = bytes(PAGE)
        case "cut":
            del harmed[random.randrange(len(harmed)) :]
    return bytes(harmed)
