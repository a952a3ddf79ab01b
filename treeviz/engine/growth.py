"""Grow a tree. Start reading here.

    look at the root
    while a leaf is waiting to be split:
        hand its rows to its children                      partition.py
        look at each child:
            measure its impurity                           criteria.py
            unless a rule stops it, find its best split    search.py

grower.py prepares the arrays, which state.py describes, and wraps the result in a Tree.
"""

from treeviz.engine.bookkeeping import (
    add_children,
    adopt,
    file_search,
    follow_plan,
    is_planned,
    note_heavier_child,
)
from treeviz.engine.compiling import folded, inlined, lean_kernel
from treeviz.engine.criteria import describe
from treeviz.engine.nodes import Stop, Struct, Structs
from treeviz.engine.partition import partition
from treeviz.engine.queue import pop, push, worth_of_split
from treeviz.engine.search import search
from treeviz.engine.state import UNLIMITED, Features, Growing, Leaf, Limits, Scratch, Sweep, Target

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
            rows = features.lists[len(features.allowed)][node.start : node.start + node.rows]
            leaf = Leaf(node, rows, tree.totals[number], target, limits, sweep)
            _look_at(leaf, number, features, scratch, tree, levels)
            counts.looked_at += 1
            if node.stop == Stop.NOT_STOPPED:
                push(tree.waiting, counts.waiting, _urgency(limits, tree, number), node, number)
                counts.waiting += 1
        note_heavier_child(tree.nodes, tree.nodes[counts.nodes - 1].parent)
        if counts.waiting == 0:
            return 0

        number = pop(tree.waiting, counts.waiting)
        node = tree.nodes[number]
        counts.waiting -= 1
        counts.leaves += node.n_children - 1
        if counts.leaves > limits.max_leaves and not is_planned(tree, number):
            return 0
        add_children(tree, number)
        children = tree.nodes[node.first_child : counts.nodes]
        ends_here = not len(tree.plan) and (node.depth + 1 >= limits.max_depth or node.rows == 2)
        partition(features, scratch, node, children, levels, ends_here)


@folded
def _look_at(
    leaf: Leaf, number: int, features: Features, scratch: Scratch, tree: Growing, levels: Structs
) -> None:
    """Give a new node either its split or its reason to stop."""
    node, counts = leaf.node, tree.counts[0]
    node.stop = _reason_to_stop(leaf.limits, node, describe(leaf))
    if node.stop == Stop.NOT_STOPPED:
        seed, cuts = tree.seeds[number], tree.record[counts.record_rows]
        end_of_levels = search(leaf, features, scratch, seed, cuts, levels, counts.levels)
        if node.stop == Stop.NOT_STOPPED:
            adopt(leaf.limits, node, cuts[node.feature], levels)
        file_search(tree, node, levels, end_of_levels)
    if number < len(tree.plan):
        follow_plan(node, tree.plan[number])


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
def _urgency(limits: Limits, tree: Growing, number: int) -> int:
    """Only a limit on leaves makes the order matter. Without one, the leftmost leaf is next."""
    if is_planned(tree, number):  # first, and in order, so that nodes keep their planned numbers
        return int(BEFORE_ALL - tree.plan[number].first_child)
    return worth_of_split(tree.nodes[number]) if limits.max_leaves < UNLIMITED else 0
