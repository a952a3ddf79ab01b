"""The best cut of one sorted list, and the best threshold of one numeric feature."""

import numpy as np

from treeviz.engine.compiling import folded, inlined, step
from treeviz.engine.nodes import NO_CUT, NONE, TIE, Floats, Ints, Struct
from treeviz.engine.sorting import MISSING_RANK, entry_of, rank_of, row_of
from treeviz.engine.state import Leaf, Limits, Sweep
from treeviz.engine.sweeps import sweep_gains

LEFT, RIGHT = 0, 1
NO_CUT_BITS = int(np.float64(NO_CUT).view(np.int64))


@inlined
def best_cut(leaf: Leaf, entries: Ints) -> tuple[int, float]:
    """How many entries go left at the first cut that ties with the best, and its gain or NO_CUT."""
    node, sweep = leaf.node, leaf.sweep
    sweep_gains(leaf, entries)
    first, end = _allowed_cuts(leaf.limits, sweep, node)
    if first >= end:
        return 0, NO_CUT
    gains, lower, upper = sweep.gains[first:end], entries[first:], entries[first + 1 :]

    # Floats of at least zero are in the same order as their bits, and a processor can take the
    # largest of many integers at once.
    bits, best_bits = sweep.gain_bits[first:end], NO_CUT_BITS
    for i in range(len(bits)):
        between_values = rank_of(lower[i]) != rank_of(upper[i])
        bits[i] = max(bits[i], 0) if between_values else NO_CUT_BITS
        best_bits = max(best_bits, bits[i])
    enough = max(float(np.int64(best_bits).view(np.float64)) - TIE * node.impurity, 0.0)
    best = len(gains) - 1
    for i in range(len(gains)):
        best = min(best, i if gains[i] >= enough else len(gains))
    return first + best + 1, gains[best]


@inlined
def _allowed_cuts(limits: Limits, sweep: Sweep, node: Struct) -> tuple[int, int]:
    """The range of cuts that leave enough rows and weight on both sides."""
    least_rows = max(limits.min_samples_leaf, 2 if limits.gain_ratio else 1)
    first, end = least_rows - 1, node.rows - least_rows
    if limits.min_weight_leaf > 0:
        while first < end and sweep.left_weight[first] < limits.min_weight_leaf:
            first += 1
        while first < end and node.weight - sweep.left_weight[end - 1] < limits.min_weight_leaf:
            end -= 1
    return first, end


@folded
def search_thresholds(leaf: Leaf, entries: Ints, column: Floats, spare: Ints, cut: Struct) -> float:
    """Fill `cut` with a numeric feature's best. Returns the weight that it sends left.

    Missing values sort last, so the first sweep tries them on the right, and its last cut parts
    present from missing. A second sweep has them moved to the front, on the left.
    """
    has_missing = rank_of(entries[len(entries) - 1]) == MISSING_RANK
    left_weight, tolerance = 0.0, TIE * leaf.node.impurity
    for attempt in range(2 if has_missing else 1):
        if attempt:
            _copy_missing_first(entries, spare)
            entries = spare[: len(entries)]
        n_left, gain = best_cut(leaf, entries)
        if gain == NO_CUT:
            continue
        below, above = column[row_of(entries[n_left - 1])], column[row_of(entries[n_left])]
        ties_lower = gain >= cut.gain - tolerance and below < cut.below
        if cut.gain == NO_CUT or gain > cut.gain + tolerance or ties_lower:
            cut.gain, cut.below, cut.above = gain, below, above
            cut.missing_branch = (LEFT if attempt else RIGHT) if has_missing else NONE
            left_weight = leaf.sweep.left_weight[n_left - 1]
    return left_weight


@step
def _copy_missing_first(entries: Ints, spare: Ints) -> None:
    n_present = len(entries)
    while rank_of(entries[n_present - 1]) == MISSING_RANK:
        n_present -= 1
    for i in range(len(entries) - n_present):  # as if equal to the lowest value
        spare[i] = entry_of(rank_of(entries[0]), row_of(entries[n_present + i]))
    copy(entries[:n_present], spare[len(entries) - n_present :])


@inlined
def copy(source: Ints, destination: Ints) -> None:
    for i in range(len(source)):  # a slice assignment takes seconds to compile
        destination[i] = source[i]
