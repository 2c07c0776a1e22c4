"""Writes a trained strategy as the small file that ships, and reads it back to be measured."""

from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from pathlib import Path

import numpy as np

from badugi_lessons._util import write_files
from badugi_lessons.study.odds import Floats, Ints
from badugi_lessons.study.solver.buckets import BUCKET_COUNT, BUCKET_OF
from badugi_lessons.study.solver.graph import (
    ACTION_COUNT,
    ACTOR,
    DRAWING,
    IS_LONE,
    KIND,
    MAX_ACTIONS,
    STREET,
)
from badugi_lessons.study.solver.lines import TREMBLE
from badugi_lessons.study.solver.packed_mixes import CHANCE_SCALE
from badugi_lessons.study.solver.stored_solution import WINNINGS_SCALE, Solution

from .best_response import Game, winnings, winnings_at
from .bucket_chances import deal_chances, draw_chances
from .kernels import f32
from .shrinking import as_runs, shrink
from .trainer import Trainer, chunks

# Reaching a node ten times as often makes its errors count three times as much. Rare nodes count
# for more than their share, because the coach and `expert` meet players who go there.
_TRAFFIC_EXPONENT = 0.5
_TRIALS_PER_VALUE = 100_000
_MIN_TRAFFIC = 1e-7  # Every node is taken to be reached at least this often.
_SHARED_TRAFFIC = 1e-4  # A shared node is taken to be reached this often.
_MIN_BUCKET_WEIGHT = 1e-3  # The weight of a bucket that the solution never holds at a node.


def _shrink_policy(trainer: Trainer, policy: Floats, max_error: float) -> Ints:
    """Return the strategy in runs, as whole numbers that are indexed by [node, bucket, action]."""
    nodes = trainer.game.nodes
    size = len(nodes)
    actor = nodes[:, ACTOR]
    is_shared = nodes[:, IS_LONE] == 0
    trainer.respond(policy)
    reply_reach = np.array(
        [
            trainer.compute_reach(seat, trainer.reply, tremble=0)[:size].sum(axis=1)
            for seat in (0, 1)
        ]
    )
    policy_reach = np.array(
        [trainer.compute_reach(seat, policy, tremble=1e-3)[:size].sum(axis=1) for seat in (0, 1)]
    )
    node_ids = np.arange(size)
    actor_reach = policy_reach[actor, node_ids].clip(1e-30)
    opponent_reach = (policy_reach + reply_reach)[1 - actor, node_ids]
    traffic = np.where(is_shared, _SHARED_TRAFFIC, actor_reach * opponent_reach).clip(_MIN_TRAFFIC)
    policy[:size][nodes[:, ACTION_COUNT] == 0, 0] = 1
    scaled = np.zeros((size, BUCKET_COUNT, MAX_ACTIONS), np.uint8)

    def shrink_chunk(chunk: slice) -> None:
        held = trainer.reach[actor[chunk], node_ids[chunk]] / actor_reach[chunk, None]
        held[is_shared[chunk]] = 1 / BUCKET_COUNT
        importance = (held + _MIN_BUCKET_WEIGHT) * traffic[chunk, None] ** _TRAFFIC_EXPONENT
        shrink(policy[chunk], importance.astype(f32), max_error, scaled[chunk])

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(shrink_chunk, chunks(size)))
    return scaled


def _breadth_first(trainer: Trainer) -> tuple[Ints, Ints]:
    """Return an order for the nodes in which the copies' edges ascend, and those edges."""
    nodes = trainer.game.nodes
    first_copy = len(trainer.initial_game.nodes)
    order = np.arange(first_copy)
    edges = []
    done = 0
    while done < len(order):
        children = nodes[order[done:], :MAX_ACTIONS].ravel()
        edges.append(done * MAX_ACTIONS + np.flatnonzero(children >= first_copy))
        done = len(order)
        order = np.append(order, children[children >= first_copy])
    return order, np.concatenate(edges)


def _winnings_to_store(trainer: Trainer, policy: Floats) -> tuple[Ints, Floats]:
    """Return the nodes that begin the second draw, and their winnings by [node, seat, bucket].

    Later winnings are not stored, because they are quick to work out when they are asked for.
    """
    nodes = trainer.initial_game.nodes
    facts = nodes[:, [KIND, STREET, ACTOR, IS_LONE]]
    waypoints = np.flatnonzero((facts == [DRAWING, 2, 0, 1]).all(axis=1))
    reach = [
        trainer.compute_reach(seat, policy, tremble=MAX_ACTIONS * TREMBLE)[waypoints]
        for seat in (0, 1)
    ]
    never_deviates = np.zeros(len(trainer.game.nodes), bool)
    rows = []
    for index, node in enumerate(waypoints):
        for seat in (0, 1):
            opponent = reach[1 - seat][index] / reach[1 - seat][index].sum()
            rows.append(
                winnings_at(trainer.game, policy, int(node), seat, opponent, never_deviates)
            )
    return waypoints, np.reshape(rows, (-1, 2, BUCKET_COUNT))


def exploitability_by_value(nodes: Ints, policy: Floats) -> float:
    """Return what a best response wins when it, and the showdown, tell all 1,092 values apart."""
    hand_of_place = np.arange(len(BUCKET_OF)).clip(min=1) - 1
    draws = draw_chances(_TRIALS_PER_VALUE, hand_of_place)
    game = Game.build(nodes, deal_chances(hand_of_place), draws, BUCKET_OF[1:])
    return sum(winnings(game, policy)) / 2


def pack(trainer: Trainer, path: Path, max_error: float) -> None:
    """Write a trainer's average strategy to a file. The trainer cannot be used afterwards.

    `max_error` is the error that shrinking may add at each step.
    """
    game, policy = trainer.game, trainer.tables.policy
    # Let go of the regrets, because their gigabyte is needed below.
    trainer.tables = trainer.tables._replace(regret=policy)
    with trainer.average() as average:
        scaled = _shrink_policy(trainer, average, max_error)
    np.divide(scaled.transpose(0, 2, 1), f32(CHANCE_SCALE), out=policy[: len(scaled)])

    waypoints, stored_winnings = _winnings_to_store(trainer, policy)
    winnings_steps = np.diff(np.rint(stored_winnings * WINNINGS_SCALE), prepend=0)

    order, edges = _breadth_first(trainer)
    runs = as_runs(scaled[order])
    file = BytesIO()
    np.savez_compressed(
        file,
        nodes=trainer.initial_game.nodes,
        edges=np.diff(edges, prepend=0).astype(np.uint16),
        dealt=game.dealt,
        draws=game.draws[0],
        waypoints=waypoints,
        stored=winnings_steps.astype(np.int16),
        exploitability=sum(winnings(game, policy)) / 2,
        exploitability_by_value=exploitability_by_value(game.nodes, policy),
        lengths=runs["lengths"],
        runs=runs["runs"],
        mixes=runs["mixes"],
    )
    write_files({path: file.getvalue()})


def unpack(path: Path) -> tuple[Game, Floats]:
    """Read a file's game, and its strategy exactly as the package plays it."""
    solved = Solution.read(path)
    policy = np.empty((len(solved.nodes), MAX_ACTIONS, BUCKET_COUNT), f32)
    for chunk in chunks(len(policy)):
        policy[chunk] = solved.mixes.at_nodes(np.arange(chunk.start, chunk.stop)).transpose(1, 0, 2)
    return Game.build(solved.nodes, solved.dealt, solved.draws), policy
