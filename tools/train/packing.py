"""Writes a trained strategy as the small file that ships, and reads it back to be measured."""

from io import BytesIO
from pathlib import Path

import numpy as np

from badugi_lessons._util import write_files
from badugi_lessons.study.full_table.situations import ROUGH_COUNT, is_heads_up_after_a_draw
from badugi_lessons.study.full_table.stored_strategy import NO_NODE, Strategy
from badugi_lessons.study.full_table.table_state import SEAT_COUNT
from badugi_lessons.study.odds import Floats, Ints, Range
from badugi_lessons.study.solver import BEST_PLACE, BUCKET_COUNT, MAX_ACTIONS
from badugi_lessons.study.solver.packed_mixes import CHANCE_SCALE
from tools.solve.shrinking import as_runs, shrink
from tools.solve.trainer import chunks

from .batches import POOL
from .nodes import NODE_BITS, ROOT, Nodes, slot_of
from .ranges import Cards

MAX_FILE_BYTES = 4_950_000
_MIN_VISITS = 10  # A rough situation that had fewer updates than this is left out.
# Reaching a node ten times as often makes its errors count five times as much.
_TRAFFIC_EXPONENT = 0.7
_MIN_BUCKET_WEIGHT = 3e-4  # The weight of a bucket that the strategy never holds at a node.
_IS_GREAT = Range("seven badugi or better, three-card four or better").includes[BEST_PLACE]
# However rare a node is, only a few neighbouring buckets may be made to change their choice, and
# none of the very best. Otherwise a rare node could fold the best hand along with the rest.
_MIN_IMPORTANCE = np.where(_IS_GREAT, 1.0, 0.05)
_MAX_STRAY_FOLD = 0.05
_FIRST_MAX_ERROR = 1e-6
_ERROR_STEP = 1.05


def _file_order(nodes: Nodes) -> tuple[Ints, Ints]:
    """Return the situations in rising order, and every node in the order of the file."""
    rough = np.append(NO_NODE, np.flatnonzero(nodes.visits[:ROUGH_COUNT] >= _MIN_VISITS))
    detailed, their_nodes = np.divmod(np.sort(nodes.slots[nodes.slots > 0]), 1 << NODE_BITS)
    order = np.concatenate([rough, their_nodes, [ROOT + 1]])
    done = 0
    while done < len(order):
        children = nodes.child[order[done:]].ravel()
        done = len(order)
        order = np.append(order, children[children != NO_NODE])
    return np.append(rough, detailed), order


def _average(nodes: Nodes, node_ids: Ints) -> tuple[Floats, Floats]:
    """Return some nodes' average mixes by [node, choice, bucket], and how often each is held."""
    sums = nodes.mix_sum[node_ids]
    # At a rare node, early luck can leave a great hand folding now and then. Only a node with three
    # choices is sure to begin with a fold.
    is_stray_fold = (
        (nodes.choice_count[node_ids, None] == 3)
        & _IS_GREAT
        & (nodes.regret[node_ids, 0] < 0)
        & (sums[:, 0] < sums[:, 1:].sum(axis=1))
    )
    sums[:, 0] *= ~is_stray_fold
    held = sums.sum(axis=1, keepdims=True)
    # A hand that was never averaged at a node makes the choice that it regrets least.
    is_legal = np.arange(MAX_ACTIONS) < nodes.choice_count[node_ids, None].clip(min=1)
    regrets = np.where(is_legal[..., None], nodes.regret[node_ids], -np.inf)
    best = np.arange(MAX_ACTIONS)[:, None] == regrets.argmax(axis=1, keepdims=True)
    return np.where(held > 0, sums / held.clip(min=1e-30), best).astype(np.float32), held[:, 0]


def _drop_stray_folds(scaled: Ints, choice_counts: Ints) -> None:
    """Make a great hand call, where merging has given it a trace of its neighbours' folds."""
    folds = scaled[..., 0]
    is_stray = (choice_counts[:, None] == 3) & _IS_GREAT & (folds <= _MAX_STRAY_FOLD * CHANCE_SCALE)
    scaled[..., 1] += folds * is_stray
    folds[is_stray] = 0


def _shrunk(nodes: Nodes, order: Ints, max_error: float) -> Ints:
    """Return the nodes' mixes in runs, as whole numbers indexed by [node, bucket, choice]."""
    scaled = np.zeros((len(order), BUCKET_COUNT, MAX_ACTIONS), np.uint8)
    busiest = nodes.mix_sum[ROOT : ROOT + SEAT_COUNT].sum(axis=(1, 2)).max()

    def shrink_chunk(chunk: slice) -> None:
        mixes, held = _average(nodes, order[chunk])
        traffic = held.sum(axis=1, keepdims=True) + 1e-12 * busiest
        importance = (held / traffic + _MIN_BUCKET_WEIGHT) * (
            traffic / busiest
        ) ** _TRAFFIC_EXPONENT
        importance = np.maximum(importance, max_error * _MIN_IMPORTANCE)
        shrink(mixes, importance.astype(np.float32), max_error, scaled[chunk])

    list(POOL.map(shrink_chunk, chunks(len(order))))
    _drop_stray_folds(scaled, nodes.choice_count[order])
    scaled[order == NO_NODE] = [CHANCE_SCALE, 0, 0, 0]
    return scaled


def _file_content(nodes: Nodes, cards: Cards, situations: Ints, order: Ints, error: float) -> bytes:
    runs = as_runs(_shrunk(nodes, order, error))
    commonest_first = np.argsort(-np.bincount(runs["runs"]), kind="stable")
    mix_numbers = np.argsort(commonest_first)[runs["runs"]]
    file = BytesIO()
    np.savez_compressed(
        file,
        situations=np.diff(situations, prepend=0),
        has_child=np.packbits(nodes.child[order] != NO_NODE, axis=1)[:, 0],
        dealt=cards.dealt,
        draws=cards.forward,
        lengths=runs["lengths"],
        mixes=runs["mixes"][commonest_first],
        # The high bytes are nearly all zero, so they compress better apart.
        run_bytes=np.array(np.divmod(mix_numbers, 256), np.uint8),
    )
    return file.getvalue()


def pack(nodes: Nodes, cards: Cards, path: Path, max_bytes: int = MAX_FILE_BYTES) -> None:
    """Write the average strategy to a file, shrinking it no more than it takes to fit."""
    situations, order = _file_order(nodes)
    max_error = _FIRST_MAX_ERROR
    while len(content := _file_content(nodes, cards, situations, order, max_error)) > max_bytes:
        # The size falls about as the square root of the error. A shorter step does not overshoot.
        max_error *= max(_ERROR_STEP, (len(content) / max_bytes) ** 1.5)
    write_files({path: content})


def unpack(strategy: Strategy, bucket_of_kind: Ints, spare_nodes: int = 0) -> Nodes:
    """Return nodes that play a stored strategy exactly, for some finer kinds of hand."""
    rough_count = int(np.searchsorted(strategy.situations, ROUGH_COUNT))
    stored_count = len(strategy.child)
    first_ins = [strategy.root]
    while len(first_ins) < SEAT_COUNT - 1:
        first_ins.append(int(strategy.child[first_ins[-1], 0]))
    # This is where each of the file's nodes goes.
    place = ROOT + SEAT_COUNT + np.arange(stored_count) - rough_count
    place[:rough_count] = strategy.situations[:rough_count]
    place[first_ins] = ROOT + 1 + np.arange(len(first_ins))

    used = ROOT + SEAT_COUNT + stored_count
    nodes = Nodes.empty(used + spare_nodes, len(bucket_of_kind), with_average=False)
    nodes.next_free[:] += stored_count
    nodes.child[place] = place[strategy.child]
    nodes.may_have_children[place[strategy.root :]] = True
    detailed, their_nodes = strategy.situations[rough_count:], place[rough_count : strategy.root]
    nodes.may_have_children[their_nodes] = is_heads_up_after_a_draw(detailed)
    for situation, node in zip(detailed, their_nodes, strict=True):
        nodes.slots[slot_of(nodes, situation)] = situation << NODE_BITS | node
    for chunk in chunks(stored_count):
        mixes = strategy.mixes.at_nodes(np.arange(chunk.start, chunk.stop))
        nodes.regret[place[chunk]] = mixes.transpose(1, 0, 2)[..., bucket_of_kind]
    return nodes
