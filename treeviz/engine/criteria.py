"""How mixed a node is (its impurity), and how much a split unmixes it (the gain).

Gini             1 - Σ p²              p: a class's share of the node's weight
entropy          - Σ p·log2(p)
squared error    mean of (y - mean)²
absolute error   mean of |y - median|

gain = impurity - (left share · left impurity + right share · right impurity)
"""

import numpy as np

from treeviz.engine.compiling import inlined
from treeviz.engine.medians import describe_median
from treeviz.engine.nodes import Floats, Ints
from treeviz.engine.sorting import row_of
from treeviz.engine.state import Criterion, Leaf, Sweep, Target


@inlined
def describe(leaf: Leaf) -> bool:
    """Set a node's weight, impurity and totals. Says whether all its rows have the same y."""
    node, rows, totals, target, _, sweep = leaf
    if target.n_classes:
        node.weight = tally(target, sweep, rows, totals)
        node.impurity, n_present = _class_impurity(target, totals, node.weight)
        return n_present == 1
    first, weight, is_pure = target.y[row_of(rows[0])], 0.0, True
    for entry in rows:
        weight += weight_of(target, row_of(entry))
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
        offset += weight_of(target, row_of(entry)) * (target.y[row_of(entry)] - first)
    offset /= weight
    squares = 0.0
    for entry in rows:
        row = row_of(entry)
        error = target.y[row] - first - offset
        sweep.error[row] = weight_of(target, row) * error
        squares += sweep.error[row] * error
    return squares / weight, first + offset


@inlined
def tally(target: Target, sweep: Sweep, entries: Ints, totals: Floats) -> float:
    """Set the totals (by class, or the one sum of errors) of some rows. Returns their weight."""
    weight, amount, rest = 0.0, 0.0, 0.0
    if target.n_classes > 2:
        for label in range(len(totals)):
            totals[label] = 0.0
        for entry in entries:
            weight += weight_of(target, row_of(entry))
            totals[target.label[row_of(entry)]] += weight_of(target, row_of(entry))
        return weight
    for entry in entries:  # plain variables are several times quicker than an array
        row = row_of(entry)
        weight += weight_of(target, row)
        amount += amount_of(target, sweep, row)
        rest += weight_of(target, row) - amount_of(target, sweep, row)
    totals[len(totals) - 1] = amount
    if target.n_classes:
        totals[0] = rest
    return weight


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
def sum_of_terms(target: Target, totals: Floats) -> float:
    terms = 0.0
    for total in totals:
        terms += term(target, total)
    return terms


@inlined
def term(target: Target, total: float) -> float:
    if target.criterion == Criterion.ENTROPY:
        return x_log_x(target.x_log_x, total)
    return total * total


@inlined
def x_log_x(table: Floats, x: float) -> float:
    if len(table):
        return table[np.uint32(x)]
    return x * np.log2(x) if x > 0 else 0.0


@inlined
def weight_of(target: Target, row: int) -> float:
    return target.weight[row] if target.is_weighted else 1.0


@inlined
def amount_of(target: Target, sweep: Sweep, row: int) -> float:
    """Weight times the label, 0 or 1; or in a regression, weight times the error."""
    return weight_of(target, row) * target.label[row] if target.n_classes else sweep.error[row]
