"""The gain of every threshold of one feature, by the code that grows the tree."""

import numpy as np

from treeviz.engine.grower import Grower, Training
from treeviz.engine.nodes import NO_CUT, Floats
from treeviz.engine.state import Criterion, Limits
from treeviz.engine.thresholds import thresholds_between


def gain_curve(
    column: Floats,
    y: Floats,
    n_classes: int,
    criterion: str,
    weight: Floats | None = None,
    missing_left: bool = False,
) -> tuple[Floats, Floats]:
    """Every threshold between two different values of a node's rows, and the gain of each.

    `y` holds class numbers, or the values of a regression (`n_classes` is then 0).
    """
    if weight is not None:
        column, y, weight = column[weight > 0], y[weight > 0], weight[weight > 0]
    column = np.where(np.isnan(column), -np.inf if missing_left else np.inf, column)
    ordered = np.sort(column)
    below, above = ordered[:-1], ordered[1:]
    is_cut = (below < above) & np.isfinite(below) & np.isfinite(above)
    if not is_cut.any():
        return np.empty(0), np.empty(0)

    # Grow a stump on this column alone, and read the gains that its one sweep leaves behind.
    training = Training(
        column[:, None], np.array([False]), y, n_classes, Criterion[criterion.upper()]
    )
    grower = Grower(training, weight)
    grower.sweep.gains[:] = NO_CUT
    grower.grow(Limits(max_depth=1))
    gains = np.maximum(grower.sweep.gains[:-1][is_cut], 0)
    return thresholds_between(below[is_cut], above[is_cut]), gains
