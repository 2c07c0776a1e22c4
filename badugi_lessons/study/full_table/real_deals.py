"""Applies the strategy to a real deal: whether it is covered, and what to do with real cards."""

from dataclasses import replace

from badugi_lessons.game.engine import Action, View, events, forced_bets
from badugi_lessons.study import solver

from .lines import Table, TableLine, table_line
from .stored_strategy import NO_NODE

MIN_PLAYERS = 3


def covers(view: View) -> bool:
    """Return whether the strategy covers a deal: fixed limit, three or more dealt in, no all-in.

    A very few situations never came up in training, and it does not cover those either.

    >>> from badugi_lessons import Deal
    >>> covers(Deal.new(stacks=[200] * 6).view(0)), covers(Deal.new().view(0))
    (True, False)
    """
    if len(view.stacks) < MIN_PLAYERS or not solver.is_usual_game(replace(view.rules, ante=0)):
        return False
    # Everyone must be able to match a raise, or the betting could stop short of a full bet.
    raised = max(view.bets) + view.rules.bet_size(view.street)
    if any(view.stacks[seat] + view.bets[seat] < raised for seat in view.live):
        return False
    if _table_of(view) is None:
        return False
    line = line_at(view)
    was_followed_to_the_end = line.live == list(view.live)
    return was_followed_to_the_end and line.node != NO_NODE


def _table_of(view: View) -> Table | None:
    """Return how a deal began, or None if its blinds are of a kind that the strategy lacks."""
    rules = view.rules
    posts = [event for event in view.events if isinstance(event, events.Posted)]
    blinds = [post for post in posts if post.kind in ("small blind", "big blind")]
    if blinds != forced_bets(replace(rules, ante=0), len(view.stacks)):
        return None
    extra = [post for post in posts if post.kind == "extra blind"]
    posters = sorted({post.seat for post in extra if post.seat >= len(blinds)})
    if [post.amount for post in extra] != [rules.big_blind] * len(posters):
        return None
    dead_chips = sum(post.amount for post in posts if post.kind in ("ante", "dead blind"))
    return Table(len(view.stacks), tuple(posters), round(dead_chips / rules.small_blind))


def line_at(view: View) -> TableLine:
    """Return the line that a covered deal has followed."""
    table = _table_of(view)
    assert table is not None
    return solver.follow(table_line(table), view)


def first_line(players: int) -> solver.LineOfPlay:
    """Return the start of a usual deal. With two players, it is a line of the solution."""
    return table_line(Table(players)) if players >= MIN_PLAYERS else solver.line_of()


def strategy(view: View) -> dict[Action, float]:
    """Return how often the strategy takes each action, for the seat to act in a covered deal."""
    return solver.mix_of(line_at(view), view)
