"""Send rows down a tree. Growth and prediction ask the same question of a node."""

import numpy as np

from treeviz.engine.compiling import inlined, kernel
from treeviz.engine.nodes import Floats, Ints, Struct, Structs

BLOCK = 256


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


@kernel
def find_leaves(nodes: Structs, levels: Structs, values: Floats) -> Ints:
    """The leaf that each row reaches.

    A block of rows goes down together, a level at a time. The processor then works on many
    rows at once, and never has to guess which way one will go.
    """
    reached = np.zeros(len(values), np.uint64)
    moving = np.empty(BLOCK, np.uint64)
    for block in range(0, len(values) if nodes[0].n_children else 0, BLOCK):
        n_moving = min(BLOCK, len(values) - block)
        for i in range(n_moving):
            moving[i] = block + i
        while n_moving:
            for i in range(n_moving):
                row = moving[i]
                node = nodes[reached[row]]
                value = values[row, np.uint32(node.feature)]
                reached[row] = node.first_child + branch_of(node, levels, value)
            still_moving = np.uint64(0)
            for i in range(n_moving):
                row = moving[still_moving] = moving[i]
                still_moving += np.uint64(nodes[reached[row]].n_children > 0)
            n_moving = int(np.int64(still_moving))
    return reached.view(np.int64)
