"""Hand a node's rows to its children.

A node is the same slice of every sorted list. Moving each child's entries together, without
changing their order, leaves every child's slice sorted: nothing is ever sorted again.
"""

import numpy as np

from treeviz.engine.compiling import inlined, step
from treeviz.engine.cuts import copy
from treeviz.engine.nodes import Ints, Struct, Structs
from treeviz.engine.routing import branch_of
from treeviz.engine.sorting import is_constant, row_of
from treeviz.engine.state import Features, Scratch


@step
def partition(
    features: Features,
    scratch: Scratch,
    node: Struct,
    children: Structs,
    levels: Structs,
    only_rows: bool,
) -> None:
    """Rearrange the lists, or only the list of rows, and set each child's slice."""
    start, end, n_columns = node.start, node.start + node.rows, len(features.allowed)
    rows, column = features.lists[n_columns][start:end], features.values[:, node.feature]

    # Two children need one round. More are sorted out one binary digit of the branch at a time.
    digit = 0
    while len(children) > 1 << digit:
        for entry in rows:
            branch = branch_of(node, levels, column[row_of(entry)])
            scratch.side[row_of(entry)] = branch >> digit & 1
            children[np.uint32(branch)].rows += digit == 0
        for place in range(n_columns if only_rows else 0, n_columns + 1):
            entries = features.lists[place][start:end]
            # A constant column stays constant in every child, and is never read again.
            if place == n_columns or digit or not is_constant(entries):
                _left_first(entries, scratch.side, scratch.spare)
        digit += 1

    for child in children:
        child.start = start
        start += child.rows


@inlined
def _left_first(entries: Ints, side: Ints, spare: Ints) -> None:
    """Write each entry to both sides and advance only one: an `if` would be guessed wrongly."""
    n_left, n_right = np.uint64(0), np.uint64(0)
    for i in range(len(entries)):
        entry = entries[i]
        goes_right = np.uint64(side[row_of(entry)])
        entries[n_left], spare[n_right] = entry, entry
        n_left += np.uint64(1) - goes_right
        n_right += goes_right
    copy(spare[:n_right], entries[n_left:])
