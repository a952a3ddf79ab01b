"""Absolute error. A median is not a running sum, so it has a sweep of its own.

With this criterion a node's list of rows is in order of y. Everything here rests on

    Σ w·|y - m| = Σ w·(y - m) over rows above m  -  Σ w·(y - m) over rows below m.
"""

from treeviz.engine.compiling import inlined, step
from treeviz.engine.nodes import NONE, TIE, Ints, Struct
from treeviz.engine.sorting import row_of
from treeviz.engine.state import Sweep, Target

PLACE, PREVIOUS, NEXT = range(3)


@inlined
def describe_median(target: Target, sweep: Sweep, weight: float, rows: Ints) -> tuple[float, float]:
    """A node's impurity and its median."""
    middle, seen = 0, target.weight[row_of(rows[0])]
    while seen < weight / 2 * (1 - TIE):
        middle += 1
        seen += target.weight[row_of(rows[middle])]
    median = target.y[row_of(rows[middle])]
    if seen <= weight / 2 * (1 + TIE):  # exactly half: go halfway to the next row
        median += (target.y[row_of(rows[middle + 1])] - median) / 2
    errors = 0.0
    for place in range(len(rows)):
        row = row_of(rows[place])
        sweep.links[PLACE, row] = place
        sweep.error[row] = target.weight[row] * (target.y[row] - median)
        errors += abs(sweep.error[row])
    return errors / weight, median


@step
def sweep_medians(
    target: Target, sweep: Sweep, node: Struct, median: float, rows: Ints, entries: Ints
) -> None:
    """Set the gain of every cut, by taking rows away first from one end, then from the other."""
    n_cuts = len(entries) - 1
    for cut in range(n_cuts):
        sweep.gains[cut] = node.impurity
    for from_left in range(2):
        weight, amount = _link_rows(target, sweep, rows)
        middle, weight_below, amount_below = 0, 0.0, 0.0
        previous, following = sweep.links[PREVIOUS], sweep.links[NEXT]
        for taken in range(n_cuts):
            row = row_of(entries[taken if from_left else n_cuts - taken])
            place = sweep.links[PLACE, row]
            weight -= target.weight[row]
            amount -= sweep.error[row]
            is_below = place < middle
            weight_below -= is_below * target.weight[row]
            amount_below -= is_below * sweep.error[row]
            _unlink(previous, following, place)
            if place == middle and following[place] != NONE:
                middle = following[place]

            # The median moves a step or so, until at most half the weight is on either side.
            while previous[middle] != NONE and (weight_below > weight / 2 or middle == place):
                middle = previous[middle]
                weight_below -= target.weight[row_of(rows[middle])]
                amount_below -= sweep.error[row_of(rows[middle])]
            row = row_of(rows[middle])
            while following[middle] != NONE and weight_below + target.weight[row] < weight / 2:
                weight_below += target.weight[row]
                amount_below += sweep.error[row]
                middle = following[middle]
                row = row_of(rows[middle])

            shift = target.y[row] - median
            errors = amount - 2 * amount_below - shift * (weight - 2 * weight_below)
            sweep.gains[taken if from_left else n_cuts - 1 - taken] -= errors / node.weight


@inlined
def _link_rows(target: Target, sweep: Sweep, rows: Ints) -> tuple[float, float]:
    """Chain the rows in order of y, so that one can be taken out in a single step."""
    weight, amount = 0.0, 0.0
    for place in range(len(rows)):
        sweep.links[PREVIOUS, place], sweep.links[NEXT, place] = place - 1, place + 1
        weight += target.weight[row_of(rows[place])]
        amount += sweep.error[row_of(rows[place])]
    sweep.links[NEXT, len(rows) - 1] = NONE
    return weight, amount


@inlined
def _unlink(previous: Ints, following: Ints, place: int) -> None:
    if previous[place] != NONE:
        following[previous[place]] = following[place]
    if following[place] != NONE:
        previous[following[place]] = previous[place]


@inlined
def absolute_errors(
    target: Target, sweep: Sweep, rows: Ints, levels: Ints, chosen: int, weight: float
) -> float:
    """Σ w·|y - median| over the rows whose level is a bit of `chosen`: upper half minus lower."""
    errors, lower_half_left = 0.0, weight / 2
    for entry in rows:
        row = row_of(entry)
        if chosen >> levels[row] & 1:
            in_lower_half = min(lower_half_left, target.weight[row])
            lower_half_left -= in_lower_half
            errors += sweep.error[row] * (1 - 2 * in_lower_half / target.weight[row])
    return errors
