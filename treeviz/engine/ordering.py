"""Best-first order, which growth under a limit on leaves and replay share."""

import heapq

import numpy as np

from treeviz.engine.compiling import inlined, kernel
from treeviz.engine.nodes import TIE, Ints, Struct, Structs


@inlined
def rank_for_splitting(node: Struct, number: int) -> tuple[int, int, int]:
    """Sorts first the node whose split gains most, gain times weight, and of equals the left."""
    worth = node.gain * node.weight if node.gain > TIE * node.impurity else 0.0
    rounded = (int(np.float64(worth).view(np.int64)) + (1 << 13)) >> 14  # to about 12 digits
    return -rounded, int(np.int64(node.start)), number


@kernel
def best_first(nodes: Structs) -> Ints:
    """The split nodes, in the order that best-first growth takes them."""
    order, count = np.empty(len(nodes), np.int64), 0
    frontier = [rank_for_splitting(nodes[count], count)]
    while frontier:
        number = heapq.heappop(frontier)[2]
        node = nodes[number]
        order[count] = number
        count += node.n_children > 0
        for child in range(int(np.int64(node.first_child)), node.first_child + node.n_children):
            if nodes[child].n_children:
                heapq.heappush(frontier, rank_for_splitting(nodes[child], child))
    return order[:count]
