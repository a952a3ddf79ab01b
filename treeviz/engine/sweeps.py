"""Score every cut of a sorted list in one pass.

A *sweep* moves the rows from the right side to the left, one at a time. It keeps running sums, so
no cut needs its rows counted again.
"""

import numpy as np

from treeviz.engine.compiling import folded, inlined, step
from treeviz.engine.criteria import amount_of, purity, sum_of_terms, term, weight_of, x_log_x
from treeviz.engine.medians import sweep_medians
from treeviz.engine.nodes import Floats, Ints
from treeviz.engine.sorting import row_of
from treeviz.engine.state import Criterion, Leaf, Sweep, Target

EPSILON = float(np.finfo(np.float64).eps)

# Rounding errors in one long sum could break a tie, so sums start afresh after this many rows.
BLOCK = 1024


@folded
def sweep_gains(leaf: Leaf, entries: Ints) -> None:
    """Set sweep.gains[i] to the gain of sending entries 0 ... i left and the others right."""
    target, sweep = leaf.target, leaf.sweep
    n_cuts, left = len(entries) - 1, sweep.left_weight
    if target.is_weighted or target.n_classes <= 2:
        _running_sums(target, sweep, entries)
    if target.n_classes > 2:
        _sweep_classes(target, sweep, left[n_cuts], leaf.totals, entries[:n_cuts])
    elif target.criterion == Criterion.ABSOLUTE_ERROR:
        sweep_medians(target, sweep, leaf.node, leaf.totals[0], leaf.rows, entries)
    else:
        sums, total, weight = sweep.gains[:n_cuts], sweep.gains[n_cuts], left[n_cuts]
        if target.criterion == Criterion.ENTROPY:
            _entropy_gains(target.x_log_x, sums, left, total, weight, leaf.node.impurity)
        else:  # with two classes, Gini is twice the variance of a label of 0 or 1
            _variance_gains(sums, left, total, weight, 2.0 if target.n_classes else 1.0)


@inlined
def _running_sums(target: Target, sweep: Sweep, entries: Ints) -> None:
    """Set sweep.gains to the left sums of the rows' amounts, and sweep.left_weight."""
    earlier_amount, earlier_weight = 0.0, 0.0
    for block in range(0, len(entries), BLOCK):
        amount, weight = 0.0, 0.0
        for i in range(np.uint32(block), np.uint32(min(block + BLOCK, len(entries)))):
            row = row_of(entries[i])
            amount += amount_of(target, sweep, row)
            sweep.gains[i] = earlier_amount + amount
            if target.is_weighted:
                weight += target.weight[row]
                sweep.left_weight[i] = earlier_weight + weight
        earlier_amount, earlier_weight = earlier_amount + amount, earlier_weight + weight


@inlined
def _variance_gains(sums: Floats, left: Floats, total: float, weight: float, factor: float) -> None:
    """Turn left sums into gains: (left sum - left weight · mean)² / (left · right weight)."""
    mean = total / weight
    for i in range(len(sums)):
        excess = sums[i] - left[i] * mean
        right = max(weight - left[i], EPSILON * weight)
        sums[i] = factor * excess * excess / (left[i] * right)


@inlined
def _entropy_gains(
    table: Floats, ones: Floats, left: Floats, all_ones: float, weight: float, impurity: float
) -> None:
    """Turn the left weights of class 1 into gains, for two classes."""
    per_weight = 1 / weight
    for i in range(len(ones)):
        bits = _bits(table, left[i], ones[i]) + _bits(table, weight - left[i], all_ones - ones[i])
        ones[i] = impurity - bits * per_weight


@inlined
def _bits(table: Floats, weight: float, ones: float) -> float:
    """Weight times entropy: w·log2(w) - Σ c·log2(c), over the classes' weights c."""
    return x_log_x(table, weight) - (x_log_x(table, ones) + x_log_x(table, weight - ones))


@step
def _sweep_classes(
    target: Target, sweep: Sweep, weight: float, totals: Floats, entries: Ints
) -> None:
    """Any number of classes. A row changes one class's term, so only that one is recomputed."""
    left, right = sweep.sums[0], sweep.sums[1]
    for label in range(target.n_classes):
        left[label], right[label] = 0.0, totals[label]
    before, per_weight = purity(target, sum_of_terms(target, totals), weight), 1 / weight
    for block in range(0, len(entries), BLOCK):
        left_terms, right_terms = sum_of_terms(target, left), sum_of_terms(target, right)
        for i in range(np.uint32(block), np.uint32(min(block + BLOCK, len(entries)))):
            row = row_of(entries[i])
            label, moved = target.label[row], weight_of(target, row)
            left_terms += term(target, left[label] + moved) - term(target, left[label])
            right_terms += term(target, right[label] - moved) - term(target, right[label])
            left[label] += moved
            right[label] -= moved
            left_weight = sweep.left_weight[i]
            right_weight = max(weight - left_weight, EPSILON * weight)
            # Rounding could lift a very light side above what a pure one has.
            right_purity = min(purity(target, right_terms, right_weight), right_weight)
            after = purity(target, left_terms, left_weight) + right_purity
            sweep.gains[i] = (after - before) * per_weight
