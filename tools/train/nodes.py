"""The nodes of a strategy in training: how a point in a deal finds its node, and how they multiply.

At first there is a node for each rough situation. A detailed situation that keeps coming up gets
a copy of its rough node. So does a choice that keeps being made: the copy then follows that choice,
and no other. Chains of such copies remember the commonest lines exactly.
"""

from typing import NamedTuple

import numpy as np

from badugi_lessons.study.full_table.situations import ROUGH_COUNT, situations
from badugi_lessons.study.full_table.stored_strategy import NO_NODE
from badugi_lessons.study.full_table.table_state import SEAT_COUNT, SIZE_OF_SET, TableState
from badugi_lessons.study.odds import Bools, Floats, Ints
from badugi_lessons.study.solver import MAX_ACTIONS
from tools.solve.trainer import aligned_zeros

from .compiling import compiled, inlined

THREADS = 2
# Choice 0 at this node leads to the first decision at eight seats. The next nodes follow its folds.
ROOT = ROUGH_COUNT
_SLOT_COUNT = 1_048_573  # This prime is the size of the hash tables.
NODE_BITS = 22
_INHERITED_VISITS = 10  # A copy is as sure of its play as this many times its visits would make it.


class Nodes(NamedTuple):
    """A strategy in training. The first ten arrays have a row for each node."""

    regret: Floats  # By [node, choice, hand]. Choices are made in proportion to positive regrets.
    mix_sum: Floats  # The mixes so far, weighted by how often each hand came to the node.
    usual_value: Floats  # How each choice usually compares with the others, for the actor.
    usual_pot_share: Floats  # What an opponent of the actor usually wins after it, in pots.
    samples: Floats  # By [node, role, choice]: how many values each of those two has been given.
    visits: Floats  # How many updates the node has had.
    may_have_children: Bools  # It may if each choice always leads to the same kind of decision.
    choice_count: Ints
    child: Ints  # By [node, choice]: the copy that follows the choice, or NO_NODE.
    choice_visits: Floats
    slots: Ints  # A hash table. An entry is a detailed situation, followed by the bits of its node.
    situation_visits: Floats  # By hash. Situations that collide share a count.
    next_free: Ints  # By thread. The threads take nodes in turn, so that they need no lock.

    @classmethod
    def empty(cls, capacity: int, hand_kinds: int, with_average: bool = True) -> "Nodes":
        """Return nodes that play at random. Memory is taken only as they are used."""
        nodes = cls(
            regret=aligned_zeros(capacity, MAX_ACTIONS, hand_kinds),
            mix_sum=aligned_zeros(capacity if with_average else 0, MAX_ACTIONS, hand_kinds),
            usual_value=aligned_zeros(capacity, MAX_ACTIONS, hand_kinds),
            usual_pot_share=aligned_zeros(capacity, MAX_ACTIONS, hand_kinds),
            samples=np.zeros((capacity, 2, MAX_ACTIONS), np.float32),
            visits=np.zeros(capacity, np.float32),
            may_have_children=np.zeros(capacity, bool),
            choice_count=np.zeros(capacity, np.int8),
            child=np.zeros((capacity, MAX_ACTIONS), np.int32),
            choice_visits=np.zeros((capacity, MAX_ACTIONS), np.float32),
            slots=np.zeros(_SLOT_COUNT, np.int64),
            situation_visits=np.zeros(_SLOT_COUNT, np.float32),
            next_free=ROOT + SEAT_COUNT + np.arange(THREADS),
        )
        first_ins = ROOT + np.arange(SEAT_COUNT)
        nodes.may_have_children[first_ins] = True
        nodes.child[first_ins[:-1], 0] = first_ins[1:]
        return nodes

    @property
    def used(self) -> int:
        """The number of rows up to the last that is in use."""
        return min(int(self.next_free.max()), len(self.visits))


class Growth(NamedTuple):
    """How many visits earn a node, for a detailed situation and for a choice."""

    situation: float = np.inf
    choice: float = np.inf


@inlined
def slot_of(nodes: Nodes, situation: int) -> int:
    """Return the slot that holds a detailed situation, or else the empty one that would."""
    slot = situation % _SLOT_COUNT
    while nodes.slots[slot] and nodes.slots[slot] >> NODE_BITS != situation:
        slot = (slot + 1) % _SLOT_COUNT
    return slot


@inlined
def next_node(nodes: Nodes, node: int, choice: int, state: TableState) -> int:
    """Return the node for `state`, which a choice at `node` has led to."""
    if nodes.child[node, choice] != NO_NODE:
        return int(np.int64(nodes.child[node, choice]))
    rough, detailed = situations(state)
    found = nodes.slots[slot_of(nodes, detailed)] % (1 << NODE_BITS)
    return int(rough if found == NO_NODE else found)


@inlined
def visit_next_node(
    nodes: Nodes, node: int, choice: int, state: TableState, growth: Growth, thread: int
) -> int:
    """Return what `next_node` does, count the visit, and make a copy if it has earned one."""
    found = next_node(nodes, node, choice, state)
    if growth.situation == np.inf:
        return found
    if found < ROUGH_COUNT:
        _, detailed = situations(state)
        counter = detailed % _SLOT_COUNT
        nodes.situation_visits[counter] += 1
        if nodes.situation_visits[counter] > growth.situation:
            is_heads_up = state.street > 0 and SIZE_OF_SET[state.live] == 2
            copy = _copy(nodes, found, is_heads_up, nodes.situation_visits[counter], thread)
            if copy != NO_NODE:
                nodes.slots[slot_of(nodes, detailed)] = detailed << NODE_BITS | copy
                nodes.situation_visits[counter] = 0
    elif nodes.may_have_children[node] and nodes.child[node, choice] == NO_NODE:
        nodes.choice_visits[node, choice] += 1
        visits = nodes.choice_visits[node, choice]
        if visits > growth.choice:
            nodes.child[node, choice] = _copy(nodes, found, True, visits, thread)
    return found


@inlined
def _copy(nodes: Nodes, original: int, may_have_children: bool, visits: float, thread: int) -> int:
    """Return a new node that plays as the original does, or NO_NODE if there is no room."""
    copy = nodes.next_free[thread]
    if copy >= len(nodes.visits):
        return NO_NODE
    nodes.next_free[thread] += THREADS
    scale = min(1.0, _INHERITED_VISITS * visits / (nodes.visits[original] + 1))
    _scale_into(nodes.regret[copy], nodes.regret[original], scale)
    _scale_into(nodes.usual_value[copy], nodes.usual_value[original], 1.0)
    _scale_into(nodes.usual_pot_share[copy], nodes.usual_pot_share[original], 1.0)
    _scale_into(nodes.samples[copy], nodes.samples[original], 1.0)
    if len(nodes.mix_sum):
        _scale_into(nodes.mix_sum[copy], nodes.mix_sum[original], scale)
    nodes.visits[copy] = nodes.visits[original] * scale
    nodes.may_have_children[copy] = may_have_children
    nodes.choice_count[copy] = nodes.choice_count[original]
    return int(copy)


@compiled
def _scale_into(target: Floats, source: Floats, scale: float) -> None:
    for row in range(source.shape[0]):
        for column in range(source.shape[1]):
            target[row, column] = source[row, column] * scale
