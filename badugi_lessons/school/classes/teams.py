"""Teams in a live quiz. They are named after the suits."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from .exam_lookups import ExamLookups
from .exam_records import Exam

TEAM_NAMES = ("♠ Spades", "♥ Hearts", "♦ Diamonds", "♣ Clubs")


class TeamScore(NamedTuple):
    """A team gets up to 100 points a question: the share of its votes that were right."""

    name: str
    points: int


def with_members(
    teams: dict[str, int], team_count: int, learner_ids: Sequence[str]
) -> dict[str, int]:
    """Return the teams with each learner who has none added to the smallest.

    >>> with_members({"ana": 0}, 2, ["ana", "bo", "cy"])
    {'ana': 0, 'bo': 1, 'cy': 0}
    """
    teams, sizes = dict(teams), Counter(teams.values())
    for learner_id in learner_ids:
        if team_count and learner_id not in teams:
            teams[learner_id] = min(range(team_count), key=sizes.__getitem__)
            sizes[teams[learner_id]] += 1
    return teams


def team_scores(examiner: ExamLookups, exam: Exam) -> list[TeamScore]:
    """Return each team's points for the questions that have been revealed, the highest first."""
    questions = examiner.bank(exam).questions
    attempts = [attempt for attempt in examiner.attempts_at(exam) if not attempt.set_aside]
    scores = []
    for team, name in enumerate(TEAM_NAMES[: exam.team_count]):
        members = [one for one in attempts if exam.teams.get(one.learner_id) == team]
        points = 0.0
        for question in (questions[index] for index in exam.revealed):
            votes = [one.answers[question.id] for one in members if question.id in one.answers]
            points += 100 * votes.count(question.key.id) / max(1, len(votes))
        scores.append(TeamScore(name, round(points)))
    return sorted(scores, key=lambda score: -score.points)
