"""Grow a tree. Start reading here.

    look at the root
    while a leaf is waiting to be split:
        hand its rows to its children                      partition.py
        look at each child:
            measure its impurity                           criteria.py
            unless a rule stops it, find its best split    search.py

grower.py prepares the arrays, which state.py describes, and wraps the result in a Tree.
"""

import numpy as np

from treeviz.engine.compiling import folded, inlined, lean_kernel
from treeviz.engine.criteria import describe
from treeviz.engine.draws import child_seed
from treeviz.engine.nodes import NONE, TIE, Stop, Struct, Structs
from treeviz.engine.partition import partition
from treeviz.engine.queue import pop, push, worth_of_split
from treeviz.engine.search import search
from treeviz.engine.state import (
    UNLIMITED,
    Features,
    Growing,
    Limits,
    Scratch,
    Sweep,
    Target,
)
from treeviz.engine.thresholds import threshold_between

BEFORE_ALL = 2**62


@lean_kernel
def grow(
    features: Features,
    target: Target,
    limits: Limits,
    sweep: Sweep,
    scratch: Scratch,
    tree: Growing,
    levels: Structs,
) -> int:
    """Fill `tree`, and return 0. Any other number asks for a longer `levels`, and another call."""
    counts = tree.counts[0]
    while True:
        for number in range(counts.looked_at, counts.nodes):
            node = tree.nodes[number]
            most_levels = counts.levels + features.n_categorical * node.rows
            if most_levels > len(levels):
                return int(most_levels)
            _look_at(features, target, limits, sweep, scratch, tree, levels, number)
            counts.looked_at += 1
            if node.stop == Stop.NOT_STOPPED:
                push(tree.waiting, counts.waiting, _urgency(limits, tree, number), node, number)
                counts.waiting += 1
        _note_heavier_child(tree.nodes, tree.nodes[counts.nodes - 1].parent)
        if counts.waiting == 0:
            return 0

        number = pop(tree.waiting, counts.waiting)
        node = tree.nodes[number]
        counts.waiting -= 1
        counts.leaves += node.n_children - 1
        if counts.leaves > limits.max_leaves and not _is_planned(tree, number):
            return 0
        _add_children(tree, number)
        children = tree.nodes[node.first_child : counts.nodes]
        ends_here = not len(tree.plan) and (node.depth + 1 >= limits.max_depth or node.rows == 2)
        partition(features, scratch, node, children, levels, ends_here)


@folded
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
    node, totals, counts = tree.nodes[number], tree.totals[number], tree.counts[0]
    rows = features.lists[len(features.allowed)][node.start : node.start + node.rows]
    node.stop = _reason_to_stop(limits, node, describe(target, sweep, node, rows, totals))
    if node.stop == Stop.NOT_STOPPED:
        cuts = tree.record[counts.record_rows]
        end_of_levels = search(features, target, limits, sweep, scratch, tree, levels, number)
        if node.stop == Stop.NOT_STOPPED:
            _adopt(limits, node, cuts[node.feature], levels)
        if tree.keeps_record:
            node.record_row = counts.record_rows
            counts.record_rows += 1
            counts.levels = end_of_levels
        else:
            counts.levels = _keep_only_own_levels(node, levels, counts.levels)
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
def _is_planned(tree: Growing, number: int) -> bool:
    return bool(number < len(tree.plan) and tree.plan[number].n_children > 0)


@inlined
def _urgency(limits: Limits, tree: Growing, number: int) -> int:
    """Only a limit on leaves makes the order matter. Without one, the leftmost leaf is next."""
    if _is_planned(tree, number):  # first, and in order, so that nodes keep their planned numbers
        return int(BEFORE_ALL - tree.plan[number].first_child)
    return worth_of_split(tree.nodes[number]) if limits.max_leaves < UNLIMITED else 0


@inlined
def _add_children(tree: Growing, number: int) -> None:
    node, counts = tree.nodes[number], tree.counts[0]
    node.first_child = counts.nodes
    for branch in range(node.n_children):
        child = tree.nodes[counts.nodes]
        child.parent, child.depth, child.record_row = number, node.depth + 1, NONE
        child.feature, child.threshold = NONE, np.nan
        tree.seeds[counts.nodes] = child_seed(tree.seeds[number], branch)
        counts.nodes += 1


@inlined
def _note_heavier_child(nodes: Structs, number: int) -> None:
    """Values that a node never saw follow its heavier child; of equals, the one on the right."""
    if number == NONE:
        return
    node, heaviest = nodes[number], 0.0
    for branch in range(node.n_children):
        weight = nodes[node.first_child + branch].weight
        if weight >= heaviest * (1 - TIE):
            node.heavier_branch, heaviest = branch, weight
    if not node.saw_missing:
        node.missing_branch = node.heavier_branch


@inlined
def _keep_only_own_levels(node: Struct, levels: Structs, free: int) -> int:
    for i in range(node.n_levels):
        levels[free + i] = levels[node.first_level + i]
    node.first_level = free
    return free + node.n_levels
