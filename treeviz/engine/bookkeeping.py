"""What growth writes into the nodes as it goes."""

import numpy as np

from treeviz.engine.compiling import inlined
from treeviz.engine.draws import child_seed
from treeviz.engine.nodes import NONE, TIE, Stop, Struct, Structs
from treeviz.engine.state import Growing, Limits
from treeviz.engine.thresholds import threshold_between


@inlined
def adopt(limits: Limits, node: Struct, cut: Struct, levels: Structs) -> None:
    """Make a cut the node's split, if it gains enough."""
    if (cut.gain + TIE * node.impurity) * node.weight < limits.min_weighted_gain:
        node.stop = Stop.SMALL_GAIN.value
    node.gain, node.missing_branch = cut.gain, cut.missing_branch
    node.saw_missing = cut.missing_branch != NONE
    node.first_level, node.n_levels = cut.first_level, cut.n_levels
    node.threshold = np.nan if cut.n_levels else threshold_between(cut.below, cut.above)
    node.n_children = max(2, cut.missing_branch + 1)
    if cut.n_levels:
        last = levels[cut.first_level + cut.n_levels - 1]
        node.n_children = max(node.n_children, last.branch + 1)


@inlined
def follow_plan(node: Struct, planned: Struct) -> None:
    """A split or a leaf that someone chose by hand overrules the search."""
    if planned.n_children:
        node.stop, node.n_children = Stop.NOT_STOPPED.value, planned.n_children
        node.feature, node.threshold = planned.feature, planned.threshold
        node.missing_branch, node.saw_missing = planned.missing_branch, planned.saw_missing
        node.first_level, node.n_levels = planned.first_level, planned.n_levels
    elif planned.stop == Stop.BY_HAND and node.stop != Stop.PURE:
        node.stop = Stop.BY_HAND.value


@inlined
def is_planned(tree: Growing, number: int) -> bool:
    return bool(number < len(tree.plan) and tree.plan[number].n_children > 0)


@inlined
def add_children(tree: Growing, number: int) -> None:
    node, counts = tree.nodes[number], tree.counts[0]
    node.first_child = counts.nodes
    for branch in range(node.n_children):
        child = tree.nodes[counts.nodes]
        child.parent, child.depth, child.record_row = number, node.depth + 1, NONE
        child.feature, child.threshold = NONE, np.nan
        tree.seeds[counts.nodes] = child_seed(tree.seeds[number], branch)
        counts.nodes += 1


@inlined
def note_heavier_child(nodes: Structs, number: int) -> None:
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
def file_search(tree: Growing, node: Struct, levels: Structs, end_of_levels: int) -> None:
    """Keep a search's cuts in the record, or else only the node's own categories."""
    counts = tree.counts[0]
    if tree.keeps_record:
        node.record_row, counts.levels = counts.record_rows, end_of_levels
        counts.record_rows += 1
    else:
        for i in range(node.n_levels):
            levels[counts.levels + i] = levels[node.first_level + i]
        node.first_level = counts.levels
        counts.levels += node.n_levels
