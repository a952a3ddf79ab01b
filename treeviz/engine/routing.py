"""Send rows down a tree. Growth and prediction ask the same question of a node."""

import numpy as np

from treeviz.engine.compiling import inlined, kernel
from treeviz.engine.nodes import Floats, Ints, Struct, Structs, struct

BLOCK = 512
STEPS_AT_ONCE = 4

# The little that most steps need of a node: a table of these stays in the processor's cache.
SIGNPOST = struct(threshold=np.float64, feature=np.uint32, first_child=np.uint32)


@inlined
def branch_of(node: Struct, levels: Structs, value: float) -> int:
    """Which child a value goes to, counted from the left."""
    if np.isnan(value):
        return node.missing_branch
    if node.n_levels == 0:
        return int(value > node.threshold)
    low, count = node.first_level, node.n_levels
    while count > 1:  # binary search
        half = count >> 1
        low += half * (levels[low + half].code <= value)
        count -= half
    return levels[low].branch if levels[low].code == value else node.heavier_branch


def signposts_of(nodes: Structs) -> Structs:
    """A leaf's signpost sends every row back to the leaf itself."""
    signposts, is_leaf = np.empty(len(nodes), SIGNPOST), nodes["n_children"] == 0
    signposts["threshold"] = np.where(is_leaf, np.inf, nodes["threshold"])
    signposts["feature"] = np.where(is_leaf, 0, nodes["feature"])
    signposts["first_child"] = np.where(is_leaf, np.arange(len(nodes)), nodes["first_child"])
    return signposts


@kernel
def find_leaves(signposts: Structs, nodes: Structs, levels: Structs, values: Floats) -> Ints:
    """The leaf that each row reaches.

    A block of rows goes down together, a few steps at a time. The processor then works on many
    rows at once, and never has to guess which way one will go.
    """
    reached, moving = np.zeros(len(values), np.uint64), np.empty(BLOCK, np.uint64)
    for block in range(0, len(values), BLOCK):
        n_moving = np.uint64(min(BLOCK, len(values) - block))
        for i in range(n_moving):
            moving[i] = block + np.int64(i)
        while n_moving:
            for i in range(n_moving):
                row, number = values[moving[i]], reached[moving[i]]
                for _ in range(STEPS_AT_ONCE):
                    number = _next_node(signposts[number], nodes[number], levels, row)
                reached[moving[i]] = number
            n_before, n_moving = n_moving, np.uint64(0)
            for i in range(n_before):
                moving[n_moving], number = moving[i], reached[moving[i]]
                n_moving += np.uint64(signposts[number].first_child != number)
    return reached.view(np.int64)


@inlined
def _next_node(signpost: Struct, node: Struct, levels: Structs, row: Floats) -> np.uint64:
    value, first_child = row[signpost.feature], np.uint64(signpost.first_child)
    if np.isnan(value) | np.isnan(signpost.threshold):  # a missing value, or a category
        return first_child + np.uint64(branch_of(node, levels, value) if node.n_children else 0)
    return first_child + np.uint64(value > signpost.threshold)
