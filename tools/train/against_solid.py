"""Measures what a reply wins from `solid`, which plays by rules and has no nodes of its own.

So `solid` is first copied into nodes: deals are played, and at each decision it is asked about
every kind of hand. The reply trains against that copy, and then meets the real bot on the engine.
"""

from collections.abc import Callable
from random import Random

import numpy as np

from badugi_lessons import bots, simulate
from badugi_lessons.game.engine import BADUGI, Action, Deal, View
from badugi_lessons.study import full_table, solver, strategy
from badugi_lessons.study.full_table import Table, table_state
from badugi_lessons.study.full_table.stored_strategy import Strategy
from badugi_lessons.study.full_table.table_state import TableState
from badugi_lessons.study.odds import Floats, Ints
from badugi_lessons.study.strategy import PublicState
from tools.learn import solid_bets, solid_draws

from .batches import parent_of
from .nodes import Nodes, next_node
from .packing import unpack
from .reply import SPARE_NODES, FineHands, Reply

_TABLE = Table(6)
_ROUNDS = 3  # Each round copies more of the lines that the reply has come to like, and trains it.
_COPIED_DEALS = 4000
_MATCH_DEALS = 30_000
_PRIOR_WEIGHT = 1e-6  # Where `solid` was never asked, the copy plays the trained strategy.
_STRAYING = 0.15  # How often the reply chooses at random, while `solid` is being copied.


def solid_mix(scene: PublicState, seat: int, state: TableState, places: Ints) -> Floats:
    """Return how often `solid` makes each choice with some hands, indexed by [choice, hand]."""
    circumstances = scene.circumstances(seat, drawing=bool(state.drawing))
    habits = strategy.habits_for(BADUGI, _TABLE.players)[circumstances.stage]
    if state.drawing:
        return solid_draws(circumstances, habits, places)
    bet_size = strategy.bet_share(scene, seat)
    rows = solid_bets(circumstances, habits, places, bet_size, state.bets < table_state.CAP)
    first = 0 if table_state.can_fold(state) else 1
    return rows[first : first + table_state.choice_count(state)]


def _copy_deal(copy: Nodes, reply: Nodes, hands: FineHands, rng: Random) -> None:
    """Follow one deal of the reply against `solid`, and add `solid`'s answers to the copy."""
    state = _TABLE.first_state()
    scene = PublicState.from_view(Deal.new(stacks=[200] * _TABLE.players).view(0))
    replier = rng.randrange(_TABLE.players)
    ranges = [hands.cards.dealt] * _TABLE.players
    copy_node = next_node(copy, parent_of(_TABLE), 0, state)
    reply_node = next_node(reply, parent_of(_TABLE), 0, state)
    while True:
        seat, count = _TABLE.seats.index(state.actor), table_state.choice_count(state)
        if seat == replier:
            best = np.arange(count)[:, None] == reply.regret[reply_node, :count].argmax(axis=0)
            mix = best * (1 - _STRAYING) + _STRAYING / count
        else:
            mix = solid_mix(scene, seat, state, hands.typical_place)
            copy.regret[copy_node, :count] += mix * (ranges[seat] + 1e-5)
        shares = mix @ ranges[seat]
        if table_state.can_fold(state) and (seat == replier or sum(scene.live) == 2):
            shares[0] = 0  # A deal that goes on shows more.
        [choice] = rng.choices(range(count), (shares + 1e-9).tolist())
        weights = ranges[seat] * (mix[choice] + 1e-6)
        ranges[seat] = weights / weights.sum() @ hands.cards.forward[choice * state.drawing]
        before, state = state, TableState(*map(int, table_state.after_choice(state, choice)))
        if table_state.is_over(state):
            return
        _record(scene, seat, before, choice, state)
        copy_node = next_node(copy, copy_node, choice, state)
        reply_node = next_node(reply, reply_node, choice, state)


def _record(
    scene: PublicState, seat: int, before: TableState, choice: int,
    after: TableState,
) -> None:  # fmt: skip
    """Tell `solid`'s picture of the deal about a choice."""
    chips = (after.pot - before.pot) * BADUGI.small_blind
    if before.drawing:
        scene.record_draw(seat, choice)
    elif after.live != before.live:
        scene.live[seat] = False
    elif after.bets > before.bets:
        scene.record_raise(seat, chips)
    else:
        scene.record_call(seat, chips)
    if after.street > before.street:
        scene.next_street()


def as_bot(reply: Nodes, hands: FineHands) -> Callable[[View, Random], Action]:
    """Return a bot that plays as a reply does."""

    def reply_bot(view: View, rng: Random) -> Action:
        line = full_table.line_at(view)
        node = parent_of(line.table)
        for step, choice in zip([*line.steps, line], (0, *line.choices), strict=True):
            node = next_node(reply, node, choice, step.state)
        actions = solver.actions_at(view)
        kind = hands.kind_of[strategy.place_of(view.hand)]
        return actions[reply.regret[node, : len(actions), kind].argmax()]

    return reply_bot


def measure_solid(trained: Strategy, deals: int) -> None:
    """Print what a reply wins from five of `solid`."""
    hands, rng = FineHands(), Random(0)
    copy = unpack(trained, hands.bucket_of_kind)
    copy.regret[:] *= np.float32(_PRIOR_WEIGHT)
    reply = Reply(unpack(trained, hands.bucket_of_kind, SPARE_NODES), copy, hands.cards)
    for _ in range(_ROUNDS):
        for _ in range(_COPIED_DEALS):
            _copy_deal(copy, reply.nodes, hands, rng)
        reply.train(deals // _ROUNDS, {_TABLE.players: 1})
    table = [as_bot(reply.nodes, hands), *[bots.solid] * (_TABLE.players - 1)]
    match = simulate(table, _MATCH_DEALS, seed=1)
    print(
        f"After {reply.deals:,} deals of training, a reply wins {match.win_rates[0]:.0f} ± "
        f"{match.margins[0]:.0f} big bets per 100 deals from solid."
    )
