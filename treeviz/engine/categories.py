"""The best split of one categorical feature.

In a sorted list the rows of each level lie together, as a *run*; missing is the last level.
Each search here says which branch every run takes, in scratch.run_branch.
"""

import numpy as np

from treeviz.engine.compiling import folded, inlined, step
from treeviz.engine.criteria import purity, sum_of_terms, tally
from treeviz.engine.cuts import best_cut, copy
from treeviz.engine.medians import absolute_errors
from treeviz.engine.nodes import NO_CUT, TIE, Floats, Ints, Struct, Structs
from treeviz.engine.sorting import MISSING_RANK, rank_of, row_of
from treeviz.engine.state import MAX_LEVELS_TO_ENUMERATE, Criterion, Leaf, Scratch, Sweep, Target

ROWS, WEIGHT, TOTALS = range(3)  # the columns of scratch.tallies


@step
def search_categories(
    leaf: Leaf, scratch: Scratch, entries: Ints, column: Floats, cut: Struct, levels: Structs
) -> float:
    """Fill `cut` and `levels` with the best split. Returns its split information, for C4.5."""
    target, limits = leaf.target, leaf.limits
    n_runs, information = _find_runs(entries, scratch.run_start), 0.0
    n_levels = n_runs - (rank_of(entries[len(entries) - 1]) == MISSING_RANK)
    ordering_is_exact = (
        target.n_classes <= 2
        and target.criterion != Criterion.ABSOLUTE_ERROR
        and limits.min_samples_leaf == 1
        and limits.min_weight_leaf == 0
    )
    if limits.branch_per_level:
        cut.gain, information = _branch_per_level(leaf, scratch, entries, n_runs)
    elif n_levels <= MAX_LEVELS_TO_ENUMERATE and not ordering_is_exact:
        cut.gain = _try_every_set(leaf, scratch, entries, n_runs)
    else:
        cut.gain = _cut_ordered(leaf, scratch, entries, n_runs)
    if cut.gain != NO_CUT:
        _write_levels(scratch, entries, column, n_runs, cut, levels)
    return information


@inlined
def _find_runs(entries: Ints, run_start: Ints) -> int:
    n_runs, run_start[0] = 1, 0
    for i in range(1, len(entries)):
        run_start[n_runs] = i
        n_runs += rank_of(entries[i]) != rank_of(entries[i - 1])
    run_start[n_runs] = len(entries)
    return n_runs


@inlined
def _run(scratch: Scratch, run: int) -> slice:
    return slice(scratch.run_start[run], scratch.run_start[run + 1])


@inlined
def _write_levels(
    scratch: Scratch, entries: Ints, column: Floats, n_runs: int, cut: Struct, levels: Structs
) -> None:
    for run in range(n_runs):
        code = column[row_of(entries[scratch.run_start[run]])]
        branch = scratch.run_branch[run] ^ scratch.run_branch[0]  # the first level goes left
        if np.isnan(code):
            cut.missing_branch = branch
        else:
            level = levels[cut.first_level + run]
            level.code, level.branch = code, branch
            cut.n_levels += 1


@folded
def _branch_per_level(
    leaf: Leaf, scratch: Scratch, entries: Ints, n_runs: int
) -> tuple[float, float]:
    """The split of ID3 and C4.5: its gain, and its split information -Σ share·log2(share)."""
    node, _, totals, target, limits, sweep = leaf
    gained = -purity(target, sum_of_terms(target, totals), node.weight)
    information, branches_of_two = 0.0, 0
    for run in range(n_runs):
        members = entries[_run(scratch, run)]
        weight = tally(target, sweep, members, sweep.sums[0])
        if len(members) < limits.min_samples_leaf or weight < limits.min_weight_leaf:
            return NO_CUT, 0.0
        gained += purity(target, sum_of_terms(target, sweep.sums[0]), weight)
        information -= weight / node.weight * np.log2(weight / node.weight)
        branches_of_two += len(members) >= 2
        scratch.run_branch[run] = run
    if limits.gain_ratio and branches_of_two < 2:
        return NO_CUT, 0.0
    return max(gained / node.weight, 0.0), information


@folded
def _try_every_set(leaf: Leaf, scratch: Scratch, entries: Ints, n_runs: int) -> float:
    """Try all 2^(levels - 1) - 1 ways to part the levels. A set of levels is a number's bits."""
    node = leaf.node
    _tally_every_set(leaf.target, leaf.sweep, scratch, entries, n_runs)
    everything = (1 << n_runs) - 1
    before = _set_purity(leaf, scratch, everything)
    best_gain, best_set = NO_CUT, 0
    for right in range(2, everything, 2):
        after = _set_purity(leaf, scratch, right)
        after += _set_purity(leaf, scratch, everything ^ right)
        gain = max((after - before) / node.weight, 0.0)
        if after > -np.inf and (best_set == 0 or gain > best_gain + TIE * node.impurity):
            best_gain, best_set = gain, right
    for run in range(n_runs):
        scratch.run_branch[run] = best_set >> run & 1
    return best_gain


@folded
def _tally_every_set(
    target: Target, sweep: Sweep, scratch: Scratch, entries: Ints, n_runs: int
) -> None:
    """Each level is counted once, and then added to every set of the levels before it."""
    for run in range(n_runs):
        members, alone = entries[_run(scratch, run)], scratch.tallies[1 << run]
        alone[ROWS], alone[WEIGHT] = len(members), tally(target, sweep, members, alone[TOTALS:])
        for others in range(1, 1 << run):
            smaller, together = scratch.tallies[others], scratch.tallies[others | 1 << run]
            for i in range(len(alone)):
                together[i] = smaller[i] + alone[i]
        if target.criterion == Criterion.ABSOLUTE_ERROR:
            for entry in members:
                scratch.side[row_of(entry)] = run


@inlined
def _set_purity(leaf: Leaf, scratch: Scratch, chosen: int) -> float:
    """The purity of a set of levels, or minus infinity if it is too small for a leaf."""
    _, rows, _, target, limits, sweep = leaf
    counted = scratch.tallies[chosen]
    if counted[ROWS] < limits.min_samples_leaf or counted[WEIGHT] < limits.min_weight_leaf:
        return -np.inf
    if target.criterion == Criterion.ABSOLUTE_ERROR:
        return -absolute_errors(target, sweep, rows, scratch.side, chosen, counted[WEIGHT])
    return purity(target, sum_of_terms(target, counted[TOTALS:]), counted[WEIGHT])


@folded
def _cut_ordered(leaf: Leaf, scratch: Scratch, entries: Ints, n_runs: int) -> float:
    """Put the levels in order of mean y, or of one class's share, and cut them like numbers.

    For squared error and for two classes the best set is always such a cut.
    With more classes it is a heuristic: each class's share gives one order to try.
    """
    node, _, totals, target, _, sweep = leaf
    best_gain, arranged = NO_CUT, scratch.spare[: len(entries)]
    for label in range(target.n_classes if target.n_classes > 2 else 1):
        if target.n_classes > 2 and totals[label] == 0:
            continue
        for run in range(n_runs):
            weight = tally(target, sweep, entries[_run(scratch, run)], sweep.sums[0])
            scratch.run_key[run] = sweep.sums[0, label] / weight
        order, filled = scratch.run_order[:n_runs], 0
        _order_by(scratch.run_key, order)
        for run in order:
            copy(entries[_run(scratch, run)], arranged[filled:])
            filled += len(entries[_run(scratch, run)])

        n_left, gain = best_cut(leaf, arranged)
        if gain != NO_CUT and (best_gain == NO_CUT or gain > best_gain + TIE * node.impurity):
            best_gain = gain
            for run in order:
                scratch.run_branch[run] = n_left <= 0
                n_left -= len(entries[_run(scratch, run)])
    return best_gain


@inlined
def _order_by(keys: Floats, order: Ints) -> None:
    """An argsort that allocates nothing: Shell's method."""
    for i in range(len(order)):
        order[i] = i
    gap = len(order)
    while gap > 1:
        gap = gap // 3 + 1
        for i in range(gap, len(order)):
            place = i
            while place >= gap and keys[order[place - gap]] > keys[order[place]]:
                order[place - gap], order[place] = order[place], order[place - gap]
                place -= gap
