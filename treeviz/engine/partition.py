"""Hand a node's rows to its children.

A node is the same slice of every sorted list. Moving each child's entries together, without
changing their order, leaves every child's slice sorted: nothing is ever sorted again.
"""

import numpy as np

from treeviz.engine.compiling import folded, inlined
from treeviz.engine.cuts import copy
from treeviz.engine.nodes import Ints, Struct, Structs
from treeviz.engine.routing import branch_of
from treeviz.engine.sorting import is_constant, row_of
from treeviz.engine.state import Features, Scratch


@inlined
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
    asked = 0
    while features.allowed[asked] != node.feature:
        asked += 1
    is_in_order = node.n_levels == 0 and not node.saw_missing  # the asked list, that is

    # Two children need one round. More are sorted out one binary digit of the branch at a time.
    digit = 0
    while len(children) > 1 << digit:
        entries = features.lists[asked][start:end]
        _mark_sides(features, scratch.side, node, children, levels, entries, digit)
        for place in range(n_columns if only_rows else 0, n_columns + 1):
            entries = features.lists[place][start:end]
            # A constant column stays constant in every child, and is never read again.
            is_spent = place < n_columns and digit == 0 and is_constant(entries)
            if not is_spent and not (place == asked and is_in_order):
                _left_first(entries, scratch.side, scratch.spare)
        digit += 1

    for child in children:
        child.start = start
        start += child.rows


@folded
def _mark_sides(
    features: Features,
    side: Ints,
    node: Struct,
    children: Structs,
    levels: Structs,
    entries: Ints,
    digit: int,
) -> None:
    """Set each row's side, from the list of the column that the node asks about.

    Rows that go the same way lie together there, so only a few values need to be read.
    """
    column, first = features.values[:, node.feature], 0
    while first < len(entries):
        value = column[row_of(entries[first])]
        last, beyond = first, len(entries)
        while beyond - last > 1:  # binary search for the last row that is like the first
            middle = (last + beyond) >> 1
            if _alike(node, value, column[row_of(entries[middle])]):
                last = middle
            else:
                beyond = middle
        branch = branch_of(node, levels, value)
        for entry in entries[first:beyond]:
            side[row_of(entry)] = branch >> digit & 1
        children[branch].rows += 0 if digit else beyond - first
        first = beyond


@inlined
def _alike(node: Struct, value: float, later: float) -> bool:
    if np.isnan(value) or np.isnan(later):
        return bool(np.isnan(value) and np.isnan(later))
    return bool(
        later == value if node.n_levels else later <= node.threshold or value > node.threshold
    )


@inlined
def _left_first(entries: Ints, side: Ints, spare: Ints) -> None:
    """Write each entry to both sides and advance only one: an `if` would be guessed wrongly."""
    n_right = np.uint64(0)
    for i in range(len(entries)):
        entry = entries[i]
        entries[np.uint64(i) - n_right] = spare[n_right] = entry
        n_right += np.uint64(side[row_of(entry)])
    copy(spare[:n_right], entries[np.uint64(len(entries)) - n_right :])
