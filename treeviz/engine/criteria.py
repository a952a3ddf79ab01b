"""How mixed a node is (its impurity), and how much each cut would unmix it (the gain).

    Gini             1 - Σ p²              p: a class's share of the node's weight
    entropy          - Σ p·log2(p)
    squared error    mean of (y - mean)²
    absolute error   mean of |y - median|

    gain = impurity - (left share · left impurity + right share · right impurity)

A *sweep* scores every cut of a sorted list in one pass. It moves the rows from right to left one
at a time and keeps running sums, so that no cut needs its rows counted again.
"""

import numpy as np

from treeviz.engine.compiling import folded, inlined, step
from treeviz.engine.medians import describe_median, sweep_medians
from treeviz.engine.nodes import Floats, Ints, Struct
from treeviz.engine.sorting import row_of
from treeviz.engine.state import Criterion, Sweep, Target

EPSILON = float(np.finfo(np.float64).eps)

# Rounding errors in one long sum could break a tie, so sums start afresh after this many rows.
BLOCK = 1024


@step
def describe(target: Target, sweep: Sweep, node: Struct, rows: Ints, totals: Floats) -> bool:
    """Set a node's weight, impurity and totals. Says whether all its rows have the same y."""
    if target.n_classes:
        node.weight = tally(target, sweep, rows, totals)
        node.impurity, n_present = _class_impurity(target, totals, node.weight)
        return n_present == 1
    first, weight, is_pure = target.y[row_of(rows[0])], 0.0, True
    for entry in rows:
        weight += _weight(target, row_of(entry))
        is_pure &= target.y[row_of(entry)] == first
    node.weight = weight
    if is_pure:
        node.impurity, totals[0] = 0.0, first  # exactly, where a mean would be rounded
    elif target.criterion == Criterion.SQUARED_ERROR:
        node.impurity, totals[0] = _describe_mean(target, sweep, weight, rows)
    else:
        node.impurity, totals[0] = describe_median(target, sweep, weight, rows)
    return is_pure


@inlined
def _class_impurity(target: Target, totals: Floats, weight: float) -> tuple[float, int]:
    """The impurity, and how many classes there are in the node."""
    impurity, n_present = 0.0, 0
    for total in totals:
        if total > 0:
            share = total / weight
            surprise = 1 - share if target.criterion == Criterion.GINI else -np.log2(share)
            impurity, n_present = impurity + share * surprise, n_present + 1
    return impurity, n_present


@inlined
def _describe_mean(target: Target, sweep: Sweep, weight: float, rows: Ints) -> tuple[float, float]:
    # Sums of differences keep their digits when y is large and varies little.
    first, offset = target.y[row_of(rows[0])], 0.0
    for entry in rows:
        offset += _weight(target, row_of(entry)) * (target.y[row_of(entry)] - first)
    offset /= weight
    squares = 0.0
    for entry in rows:
        row = row_of(entry)
        error = target.y[row] - first - offset
        sweep.error[row] = _weight(target, row) * error
        squares += sweep.error[row] * error
    return squares / weight, first + offset


@folded
def sweep_gains(
    target: Target, sweep: Sweep, node: Struct, totals: Floats, rows: Ints, entries: Ints
) -> None:
    """Set sweep.gains[i] to the gain of sending entries 0 ... i left and the others right."""
    n_cuts, left = len(entries) - 1, sweep.left_weight
    if target.is_weighted or target.n_classes <= 2:
        _running_sums(target, sweep, entries)
    if target.n_classes > 2:
        _sweep_classes(target, sweep, left[n_cuts], totals, entries[:n_cuts])
    elif target.criterion == Criterion.ABSOLUTE_ERROR:
        sweep_medians(target, sweep, node, totals[0], rows, entries)
    else:
        sums, total, weight = sweep.gains[:n_cuts], sweep.gains[n_cuts], left[n_cuts]
        if target.criterion == Criterion.ENTROPY:
            _entropy_gains(target.x_log_x, sums, left, total, weight, node.impurity)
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
            amount += _amount(target, sweep, row)
            sweep.gains[i] = earlier_amount + amount
            if target.is_weighted:
                weight += target.weight[row]
                sweep.left_weight[i] = earlier_weight + weight
        earlier_amount, earlier_weight = earlier_amount + amount, earlier_weight + weight


@inlined
def _weight(target: Target, row: int) -> float:
    return target.weight[row] if target.is_weighted else 1.0


@inlined
def _amount(target: Target, sweep: Sweep, row: int) -> float:
    """Weight times the label, 0 or 1; or in a regression, weight times the error."""
    return _weight(target, row) * target.label[row] if target.n_classes else sweep.error[row]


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


@inlined
def x_log_x(table: Floats, x: float) -> float:
    if len(table):
        return table[np.uint32(x)]
    return x * np.log2(x) if x > 0 else 0.0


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
            label, moved = target.label[row], _weight(target, row)
            left_terms += _term(target, left[label] + moved) - _term(target, left[label])
            right_terms += _term(target, right[label] - moved) - _term(target, right[label])
            left[label] += moved
            right[label] -= moved
            left_weight = sweep.left_weight[i]
            right_weight = max(weight - left_weight, EPSILON * weight)
            after = purity(target, left_terms, left_weight) + min(
                purity(target, right_terms, right_weight), right_weight
            )
            sweep.gains[i] = (after - before) * per_weight


@inlined
def _term(target: Target, total: float) -> float:
    return (
        x_log_x(target.x_log_x, total) if target.criterion == Criterion.ENTROPY else total * total
    )


@inlined
def sum_of_terms(target: Target, totals: Floats) -> float:
    terms = 0.0
    for total in totals:
        terms += _term(target, total)
    return terms


@inlined
def purity(target: Target, terms: float, weight: float) -> float:
    """Minus weight times impurity, but for a part that cancels out of every gain.

    Gini and squared error: Σ total² / weight. Entropy: Σ total·log2(total) - weight·log2(weight).
    So gain = (Σ purity of the children - purity of the node) / weight of the node.
    """
    if target.criterion == Criterion.ENTROPY:
        return terms - x_log_x(target.x_log_x, weight)
    return terms / weight


@inlined
def tally(target: Target, sweep: Sweep, entries: Ints, totals: Floats) -> float:
    """Set the totals (by class, or the one sum of errors) of some rows. Returns their weight."""
    weight, amount, rest = 0.0, 0.0, 0.0
    if target.n_classes > 2:
        for label in range(len(totals)):
            totals[label] = 0.0
        for entry in entries:
            weight += _weight(target, row_of(entry))
            totals[target.label[row_of(entry)]] += _weight(target, row_of(entry))
        return weight
    for entry in entries:  # plain variables are several times quicker than an array
        row_weight, row_amount = (
            _weight(target, row_of(entry)),
            _amount(target, sweep, row_of(entry)),
        )
        weight, amount, rest = (
            weight + row_weight,
            amount + row_amount,
            rest + (row_weight - row_amount),
        )
    totals[len(totals) - 1] = amount
    if target.n_classes:
        totals[0] = rest
    return weight
