"""Compares the tables of a class game: who did best, and where they played most differently."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from badugi_lessons.game.engine import Deal
from badugi_lessons.school.classes import PlayedDeal, SchoolClass


class Standing(NamedTuple):
    """Three ways to judge one learner's game, from the luckiest to the fairest."""

    learner_id: str
    deals: int
    chips: int
    # Their chips, less the mean of those who had the same seat in the same deal at other tables.
    against_same_seat: float | None
    cost: float | None  # What their own decisions cost by the coach, in chips for each deal.


def standings(records: SchoolClass, deals: Sequence[PlayedDeal]) -> list[Standing]:
    """Return the standing of everyone who played, with the most chips first."""
    by_number: dict[int, list[PlayedDeal]] = defaultdict(list)
    for deal in deals:
        by_number[deal.record.number].append(deal)
    payoffs: dict[str, list[int]] = defaultdict(list)
    leads: dict[str, list[float]] = defaultdict(list)
    costs: dict[str, list[float]] = defaultdict(list)
    for deal in deals:
        elsewhere = [other for other in by_number[deal.record.number] if other is not deal]
        for seat, player in enumerate(deal.record.players):
            learner = None if player.bot else records.learner_now(player.id)
            if learner is None:
                continue
            payoffs[learner.id].append(deal.payoffs[seat])
            if elsewhere:
                usual = fmean(other.payoffs[seat] for other in elsewhere)
                leads[learner.id].append(deal.payoffs[seat] - usual)
            if own_costs := (deal.costs or {}).get(player.id):
                costs[learner.id].append(sum(own_costs) * deal.settings.rules.big_bet)
    rows = [
        Standing(
            id,
            deals=len(won),
            chips=sum(won),
            against_same_seat=sum(leads[id]) if leads[id] else None,
            cost=fmean(costs[id]) if costs[id] else None,
        )
        for id, won in payoffs.items()
    ]
    return sorted(rows, key=lambda standing: (-standing.chips, standing.learner_id))


class Disagreement(NamedTuple):
    """One decision that people at several tables met, with the same cards and the same past."""

    before: Deal
    choices: dict[str, list[PlayedDeal]]  # The deals in which each was made, such as "draw 1".
    deals: list[PlayedDeal]  # That shuffle at every table, whether or not it got this far.


def biggest_disagreement(deals: Sequence[PlayedDeal]) -> Disagreement | None:
    """Return the decision at which the most people went against the commonest choice.

    Between equals, it is the one after which the results differed most. It is None if no two people
    ever chose differently in the same situation.
    """
    situations: dict[tuple[int, tuple[str, ...]], dict[str, list[PlayedDeal]]] = {}
    for deal in deals:
        record, replayed = deal.record, deal.replay()
        for index, step in enumerate(replayed.steps()[:-1]):
            assert step.to_act is not None
            if not record.players[step.to_act].bot and not record.help_with(index):
                choices = situations.setdefault((record.number, record.actions[:index]), {})
                choices.setdefault(_in_public(record.actions[index]), []).append(deal)
    disputed = [(key, choices) for key, choices in situations.items() if len(choices) > 1]
    if not disputed:
        return None
    (number, past), choices = max(disputed, key=lambda item: _how_divided(item[1]))
    before = next(iter(choices.values()))[0].replay().steps()[len(past)]
    same_shuffle = [deal for deal in deals if deal.record.number == number]
    return Disagreement(before, choices, sorted(same_shuffle, key=lambda one: one.table_number))


def _in_public(action: str) -> str:
    """Return a stored action without its cards or its amount.

    >>> _in_public("draw Kd Qh"), _in_public("draw"), _in_public("raise 8")
    ('draw 2', 'stand pat', 'bet or raise')
    """
    verb, *rest = action.split()
    if verb == "draw":
        return f"draw {len(rest)}" if rest else "stand pat"
    return "bet or raise" if verb == "raise" else verb


def _how_divided(choices: dict[str, list[PlayedDeal]]) -> tuple[int, int]:
    sizes = [len(group) for group in choices.values()]
    swings = [max(deal.payoffs) for group in choices.values() for deal in group]
    return sum(sizes) - max(sizes), max(swings) - min(swings)
