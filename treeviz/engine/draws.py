"""Random features for a node.

The draw depends only on the tree's seed and the path to the node, not on what was grown before.
That is why cutting a large tree back gives exactly the tree that a refit would.
"""

import numpy as np

from treeviz.engine.compiling import inlined
from treeviz.engine.nodes import Ints


@inlined
def mix(seed: int, number: int) -> int:
    """A new seed, never negative, from a seed and a number (the SplitMix64 generator)."""
    state = np.uint64(seed) + np.uint64(np.int64(number + 1)) * np.uint64(0x9E3779B97F4A7C15)
    state = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    state = (state ^ (state >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return int(np.int64((state ^ (state >> np.uint64(31))) >> np.uint64(1)))


@inlined
def child_seed(seed: int, branch: int) -> int:
    return mix(seed, -2 - branch)  # draws use the numbers from 0 up


@inlined
def draw_next(seed: int, deck: Ints, n_drawn: int) -> None:
    """Move a random card of those not yet drawn to deck[n_drawn]."""
    pick = n_drawn + ((mix(seed, n_drawn) >> 31) * (len(deck) - n_drawn) >> 32)
    deck[n_drawn], deck[pick] = deck[pick], deck[n_drawn]
