from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from badugi_lessons import quiz
from badugi_lessons.course.quiz.hand_in import HandIn


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "in").mkdir()
    return tmp_path / "in"


@pytest.fixture
def hand_in(folder):
    """Writes a hand-in in which the first `score` answers are right."""

    def write(learner, score=24, file=None, bank="final", minute=0, **changes):
        bank = quiz.load(bank)
        answers = {
            q.id: next(option.id for option in q.options if option.correct == (n < score))
            for n, q in enumerate(bank.questions)
        }
        time = datetime(2026, 1, 5, 9, tzinfo=UTC) + timedelta(minutes=minute)
        made = replace(HandIn.of(bank, learner, answers, time, time), **changes)
        path = folder / (file or made.filename)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(made.content)
        return path

    return write


@pytest.fixture
def roster(tmp_path):
    def write(*lines):
        (path := tmp_path / "roster.csv").write_text("\n".join(lines), encoding="utf-8")
        return path

    return write
