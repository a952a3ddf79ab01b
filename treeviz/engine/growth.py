"""Grow a tree. Start reading here.

    look at the root
    while a leaf is waiting to be split:
        hand its rows to its children                      partition.py
        look at each child:
            measure its impurity                           criteria.py
            unless a rule stops it, find its best split    search.py

grower.py prepares the arrays, which state.py describes, and wraps the result in a Tree.
"""

import heapq

import numpy as np

from treeviz.engine.compiling import inlined, kernel
from treeviz.engine.criteria import describe
from treeviz.engine.draws import child_seed
from treeviz.engine.nodes import LEVEL, NONE, TIE, Stop, Struct, Structs
from treeviz.engine.ordering import rank_for_splitting
from treeviz.engine.partition import partition
from treeviz.engine.search import search
from treeviz.engine.state import (
    LEVELS,
    NODES,
    RECORD_ROWS,
    UNLIMITED,
    Features,
    Growing,
    Limits,
    Scratch,
    Sweep,
    Target,
)
from treeviz.engine.thresholds import threshold_between

BEFORE_ALL = -(2**62)


@kernel
def grow(
    features: Features,
    target: Target,
    limits: Limits,
    sweep: Sweep,
    scratch: Scratch,
    tree: Growing,
    levels: Structs,
) -> Structs:
    """Fill `tree` from its root. Returns `levels`, which may have had to move to a larger array."""
    n_categorical = features.is_categorical.sum()
    waiting = [(0, 0, 0) for _ in range(0)]  # an empty heap, of a type that numba can see
    newest, n_leaves = range(1), 1
    while True:
        for number in newest:
            node = tree.nodes[number]
            if tree.used[LEVELS] + n_categorical * node.rows > len(levels):
                levels = _with_room(levels, tree.used[LEVELS], n_categorical * node.rows)
            _look_at(features, target, limits, sweep, scratch, tree, levels, number)
            if node.stop == Stop.NOT_STOPPED:
                heapq.heappush(waiting, _turn(limits, tree, number))
        if newest.start:
            _note_heavier_child(tree.nodes, newest.start, newest.stop)
        if not waiting:
            return levels

        turn, _, number = heapq.heappop(waiting)
        node = tree.nodes[number]
        n_leaves += node.n_children - 1
        if n_leaves > limits.max_leaves and turn != BEFORE_ALL:
            return levels
        newest = _add_children(tree, number)
        ends_here = node.depth + 1 >= limits.max_depth or node.rows == 2
        partition(
            features, scratch, node, tree.nodes[newest.start : newest.stop], levels, ends_here
        )


@inlined
def _look_at(
    features: Features,
    target: Target,
    limits: Limits,
    sweep: Sweep,
    scratch: Scratch,
    tree: Growing,
    levels: Structs,
    number: int,
) -> None:
    """Give a new node either its split or its reason to stop."""
    node, totals = tree.nodes[number], tree.totals[number]
    rows = features.lists[len(features.allowed)][node.start : node.start + node.rows]
    node.stop = _reason_to_stop(limits, node, describe(target, sweep, node, rows, totals))
    if node.stop == Stop.NOT_STOPPED:
        cuts = tree.record[tree.used[RECORD_ROWS]]
        end_of_levels = search(features, target, limits, sweep, scratch, tree, levels, number)
        if node.stop == Stop.NOT_STOPPED:
            _adopt(limits, node, cuts[node.feature], levels)
        if tree.keeps_record:
            node.record_row = tree.used[RECORD_ROWS]
            tree.used[RECORD_ROWS] += 1
            tree.used[LEVELS] = end_of_levels
        else:
            tree.used[LEVELS] = _keep_only_own_levels(node, levels, tree.used[LEVELS])
    if number < len(tree.plan):
        _follow_plan(node, tree.plan[number])


@inlined
def _reason_to_stop(limits: Limits, node: Struct, is_pure: bool) -> int:
    if is_pure:
        return Stop.PURE.value
    if node.depth >= limits.max_depth:
        return Stop.MAX_DEPTH.value
    if node.rows < limits.min_samples_split:
        return Stop.MIN_SAMPLES_SPLIT.value
    return Stop.NOT_STOPPED.value


@inlined
def _adopt(limits: Limits, node: Struct, cut: Struct, levels: Structs) -> None:
    """Make a cut the node's split, if it gains enough."""
    if (cut.gain + TIE * node.impurity) * node.weight < limits.min_weighted_gain:
        node.stop = Stop.SMALL_GAIN.value
    node.gain, node.missing_branch = cut.gain, cut.missing_branch
    node.saw_missing = cut.missing_branch != NONE
    node.first_level, node.n_levels = cut.first_level, cut.n_levels
    node.threshold = np.nan if cut.n_levels else threshold_between(cut.below, cut.above)
    node.n_children = max(2, cut.missing_branch + 1)
    if cut.n_levels:
        node.n_children = max(
            node.n_children, levels[cut.first_level + cut.n_levels - 1].branch + 1
        )


@inlined
def _follow_plan(node: Struct, planned: Struct) -> None:
    """A split or a leaf that someone chose by hand overrules the search."""
    if planned.n_children:
        node.stop, node.n_children = Stop.NOT_STOPPED.value, planned.n_children
        node.feature, node.threshold = planned.feature, planned.threshold
        node.missing_branch, node.saw_missing = planned.missing_branch, planned.saw_missing
        node.first_level, node.n_levels = planned.first_level, planned.n_levels
    elif planned.stop == Stop.BY_HAND and node.stop != Stop.PURE:
        node.stop = Stop.BY_HAND.value


@inlined
def _turn(limits: Limits, tree: Growing, number: int) -> tuple[int, int, int]:
    """A waiting leaf's place in the queue. Only a limit on leaves makes the order matter."""
    if number < len(tree.plan) and tree.plan[number].n_children:
        # In the plan's order, so that nodes get the numbers that they have in the plan.
        return BEFORE_ALL, int(np.int64(tree.plan[number].first_child)), number
    worth, from_left, _ = rank_for_splitting(tree.nodes[number], number)
    return (worth if limits.max_leaves < UNLIMITED else 0), from_left, number


@inlined
def _add_children(tree: Growing, number: int) -> range:
    node, first = tree.nodes[number], tree.used[NODES]
    node.first_child = first
    tree.used[NODES] += node.n_children
    for branch in range(node.n_children):
        child = tree.nodes[first + branch]
        child.parent, child.depth, child.record_row = number, node.depth + 1, NONE
        tree.seeds[first + branch] = child_seed(tree.seeds[number], branch)
    return range(first, tree.used[NODES])


@inlined
def _note_heavier_child(nodes: Structs, first: int, end: int) -> None:
    """Values that a node never saw follow its heavier child; of equals, the one on the right."""
    node, heaviest = nodes[nodes[first].parent], 0.0
    for child in range(first, end):
        if nodes[child].weight >= heaviest * (1 - TIE):
            node.heavier_branch, heaviest = child - first, nodes[child].weight
    if not node.saw_missing:
        node.missing_branch = node.heavier_branch


@inlined
def _keep_only_own_levels(node: Struct, levels: Structs, free: int) -> int:
    for i in range(node.n_levels):
        levels[free + i] = levels[node.first_level + i]
    node.first_level = free
    return free + node.n_levels


@kernel
def _with_room(levels: Structs, n_used: int, n_more: int) -> Structs:
    larger = np.empty(2 * n_used + n_more, LEVEL)
    for i in range(n_used):
        larger[i] = levels[i]
    return larger
