"""What the quiz tests share."""

import os
from pathlib import Path

from badugi_lessons.course.progress import learner_progress

SAMPLES = Path(__file__).parent / "samples"
BANK = (SAMPLES / "bank-1.toml").read_text(encoding="utf-8")


def wrong(question):
    return next(option for option in question.options if not option.correct)


def sit(attempt, right, upto=None):
    """Answer the first `right` questions rightly, and the rest, as far as `upto`, wrongly."""
    for number, question in enumerate(attempt.questions[:upto]):
        attempt.answer(question.id, (question.key if number < right else wrong(question)).id)
    return attempt


def saved(folder, text=BANK):
    path = folder / "week.toml"
    path.write_text(text, encoding="utf-8")
    return path


def store_file():
    return Path(os.environ["BADUGI_HOME"]) / "progress.sqlite"


def restart():
    """What follows runs as in a new kernel."""
    learner_progress._local_workspace.cache_clear()


def other_kernel():
    return learner_progress.LocalWorkspace(store_file().parent)
