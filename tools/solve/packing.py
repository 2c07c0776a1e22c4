"""Writes a trained strategy as the small file that ships, and reads it back to be measured."""

from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from pathlib import Path

import numpy as np

from badugi_lessons._util import write_files
from badugi_lessons.study.odds import Floats, Ints
from badugi_lessons.study.solver.buckets import SIZE
from badugi_lessons.study.solver.lines import SLIP
from badugi_lessons.study.solver.solution import FINEST, PARTS, Solution
from badugi_lessons.study.solver.tree import ACTOR, ALONE, COUNT, DRAWING, KIND, STREET, WIDEST

from .kernels import F
from .response import Game, winnings, worth_at
from .runs import shrink
from .trainer import Trainer, chunks

# Reaching a node ten times as often makes its errors count three times as much. Rare nodes count
# for more than their share, because the coach and `expert` meet players who go there.
_STRESS = 0.5
_RAREST, _SHARED = 1e-7, 1e-4  # The traffic that any node is taken to have, and a shared one.
_ANY_HAND = 1e-3  # The weight of a bucket that the solution never holds at a node.


def _shrunk(trainer: Trainer, policy: Floats, allowed: float) -> Ints:
    """The strategy in `PARTS`, by [node, bucket, action]."""
    nodes = trainer.game.nodes
    size, actor, shared = len(nodes), nodes[:, ACTOR], nodes[:, ALONE] == 0
    trainer.respond(policy)
    replying = np.array([trainer.spread(s, trainer.reply, 0)[:size].sum(axis=1) for s in (0, 1)])
    playing = np.array([trainer.spread(s, policy, 1e-3)[:size].sum(axis=1) for s in (0, 1)])
    every = np.arange(size)
    own = playing[actor, every].clip(1e-30)
    traffic = np.where(shared, _SHARED, own * (playing + replying)[1 - actor, every]).clip(_RAREST)
    policy[:size][nodes[:, COUNT] == 0, 0] = 1
    parts = np.zeros((size, SIZE, WIDEST), np.uint8)

    def work(part: slice) -> None:
        held = trainer.reach[actor[part], every[part]] / own[part, None]
        held[shared[part]] = 1 / SIZE
        importance = (held + _ANY_HAND) * traffic[part, None] ** _STRESS
        shrink(policy[part], importance.astype(F), allowed, parts[part])

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(work, chunks(size)))
    return parts


def _breadth_first(trainer: Trainer) -> tuple[Ints, Ints]:
    """An order for the nodes in which the copies' edges ascend, and those edges."""
    nodes, planted = trainer.game.nodes, len(trainer.planted.nodes)
    order, edges, done = np.arange(planted), [], 0
    while done < len(order):
        children = nodes[order[done:], :WIDEST].ravel()
        edges.append(done * WIDEST + np.flatnonzero(children >= planted))
        order, done = np.append(order, children[children >= planted]), len(order)
    return order, np.concatenate(edges)


def pack(trainer: Trainer, path: Path, allowed: float) -> None:
    """`allowed` is the error that shrinking may add at each step. It uses the trainer up."""
    game, policy = trainer.game, trainer.tables.policy
    trainer.tables = trainer.tables._replace(regret=policy)  # Their gigabyte is needed below.
    with trainer.average() as average:
        parts = _shrunk(trainer, average, allowed)
    np.divide(parts.transpose(0, 2, 1), F(PARTS), out=policy[: len(parts)])

    # From the second draw on, a value can be worked out when it is asked for.
    nodes = trainer.planted.nodes
    waypoints = np.flatnonzero(
        (nodes[:, [KIND, STREET, ACTOR, ALONE]] == [DRAWING, 2, 0, 1]).all(1)
    )
    ranges = [trainer.spread(seat, policy, WIDEST * SLIP)[waypoints] for seat in (1, 0)]
    following = np.zeros(len(game.nodes), bool)
    stored = [
        worth_at(game, policy, int(node), seat, ranges[seat][n] / ranges[seat][n].sum(), following)
        for n, node in enumerate(waypoints)
        for seat in (0, 1)
    ]
    steps = np.diff(np.rint(np.reshape(stored, (-1, 2, SIZE)) * FINEST), prepend=0)

    order, edges = _breadth_first(trainer)
    mixes = parts.view(np.uint32)[order, :, 0]  # The four chances of a bucket, as one number.
    begins = np.ones(mixes.shape, bool)
    begins[:, 1:] = mixes[:, 1:] != mixes[:, :-1]
    starts = np.flatnonzero(begins)
    kinds, runs = np.unique(mixes.ravel()[starts], return_inverse=True)
    file = BytesIO()
    np.savez_compressed(
        file,
        nodes=nodes,
        edges=np.diff(edges, prepend=0).astype(np.uint16),
        lengths=np.diff(starts, append=mixes.size).astype(np.uint8),
        runs=runs.astype(np.min_scalar_type(len(kinds))),
        mixes=kinds.view(np.uint8).reshape(-1, WIDEST),
        dealt=game.dealt,
        draws=game.draws[0],
        waypoints=waypoints,
        stored=steps.astype(np.int16),
        exploitability=sum(winnings(game, policy)) / 2,
    )
    write_files({path: file.getvalue()})


def unpack(path: Path) -> tuple[Game, Floats]:
    """The strategy exactly as the package plays it."""
    solved = Solution.read(path)
    policy = np.empty((len(solved.nodes), WIDEST, SIZE), F)
    for part in chunks(len(policy)):
        policy[part] = solved.policy(np.arange(part.start, part.stop)).transpose(1, 0, 2)
    return Game.of(solved.nodes, solved.dealt, solved.draws), policy
