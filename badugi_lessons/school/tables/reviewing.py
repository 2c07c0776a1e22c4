"""Has the coach look at each finished deal, for the standings and for each learner's progress."""

from dataclasses import replace

from badugi_lessons.course.journal import DealResult, Journal, judged_decisions
from badugi_lessons.course.progress import Progress, using_workspace
from badugi_lessons.school.classes import PlayedDeal, SchoolClass
from badugi_lessons.study import coach

OPPONENTS = "people"  # What a learner's journal calls them.


def review_seats(played: PlayedDeal) -> dict[str, DealResult]:
    """Return how the deal went for each person, by their id. It is slow, so a worker calls it.

    A result keeps no cards, since a learner can export their progress.
    """
    rules = played.settings.rules
    if not coach.knows(rules):
        return {}
    deal = played.replay()
    results = {}
    for seat, player in enumerate(played.record.players):
        if not player.bot:
            decisions = judged_decisions(coach.review(deal, seat), played.record)
            cost = round(sum(decision.cost for decision in decisions if not decision.help), 2)
            won = played.payoffs[seat] / rules.big_bet
            results[player.id] = DealResult(won, cost, OPPONENTS, seat, decisions=decisions)
    return results


def store_reviews(records: SchoolClass, played: PlayedDeal, results: dict[str, DealResult]) -> None:
    """Add the results to each learner's progress, and their costs to the deal's record."""
    for player_id, result in results.items():
        learner = records.learner_now(player_id)
        if learner and not records.details.is_friends:
            with using_workspace(records.workspace(learner)):
                Journal(Progress("")).record_from_elsewhere(result, played.id)
    costs = {
        player_id: tuple(decision.cost for decision in result.decisions if not decision.help)
        for player_id, result in results.items()
    }
    records.save_unnoticed(replace(played, costs=costs))
