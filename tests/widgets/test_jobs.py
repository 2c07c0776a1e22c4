"""Every slow act is a job, which can run in another process and can be stopped without harm."""

import pickle
from contextlib import contextmanager

import pytest

from badugi_lessons import widgets
from badugi_lessons._util import WorkStopped, job_runner
from badugi_lessons.course import lessons
from tests.pages import words

HISTORY = (lessons.NOTEBOOKS / "simulated_hands.phhs").read_bytes()
TWO_HANDS = HISTORY[: HISTORY.index(b"[3]")]


@contextmanager
def running_jobs_with(runner):
    token = job_runner.set(runner)
    try:
        yield
    finally:
        job_runner.reset(token)


def through_pickle(job):
    with running_jobs_with(None):
        return pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(job.call))()))


def stop(job):
    raise WorkStopped("Stopped.")


def after(panel, *press):
    panel.press(*press)
    return panel


def review():
    return after(widgets.HandReview(), "upload", "mine.phhs", TWO_HANDS)


SLOW_ACTS = {
    "matches": (lambda: after(widgets.LuckOrSkill(), "length", 50), "play", ""),
    "equity": (widgets.EquityCalculator, "range", "any badugi"),
    "outs": (widgets.OutsGrid, "see", "5c"),
    "trials": (widgets.DrawSimulator, "deal", 1000),
    "breaking": (widgets.BreakOrKeep, "type", "9c 3d 2h As"),
    "last round": (widgets.LastRoundSolver, "pot", 48),
    "own ranges": (widgets.LastRoundSolver, "solve", ""),
    "scoops": (widgets.Scoops, "more", ""),
    "hint": (lambda: widgets.CoachedTable(seed=1), "hint", ""),
    "a deal's last action": (lambda: widgets.CoachedTable(seed=1), "fold", ""),
    "pasting": (lambda: after(widgets.HandReview(), "text", TWO_HANDS.decode()), "paste", ""),
    "mistakes": (review, "page", "mistakes"),
    "stepping": (review, "go", 6),
}


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=[pytest.mark.thorough] if name in ("scoops", "matches") else [])
        for name in SLOW_ACTS
    ],
)
def test_a_stopped_act_changes_nothing_and_works_the_next_time(name):
    make, *press = SLOW_ACTS[name]
    panel = make()
    before = words(panel)
    with running_jobs_with(stop):
        panel.press(*press)
        assert words(panel) == f"{before} That did not work. Stopped."
    with running_jobs_with(through_pickle):
        panel.press(*press)
    assert words(panel) != before and "did not work" not in words(panel)


def test_a_deal_whose_review_was_stopped_goes_in_the_journal_once():
    table = widgets.CoachedTable(seed=1)
    with running_jobs_with(stop):
        table.press("fold")
    assert not table.journal.results()
    table.press("fold")
    assert len(table.journal.results()) == 1
