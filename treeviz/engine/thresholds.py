"""Where to put a threshold in the gap between two values."""

import numpy as np

from treeviz.engine.compiling import kernel, step
from treeviz.engine.nodes import Floats

POWERS_OF_TEN = np.array([float(f"1e{power}") for power in range(309)])


@step
def threshold_between(below: float, above: float) -> float:
    """The midpoint, in the fewest digits that keep it within a millionth of the gap.

    Between 1.2 and 1.4 that is 1.3, not 1.2999999999999998. With only missing values above,
    it is infinity.
    """
    if np.isnan(above):
        return np.inf
    middle, half_gap = below / 2 + above / 2, above / 2 - below / 2
    if 1e-300 < half_gap < np.inf:
        coarsest = -int(np.log10(half_gap)) - 1
        for decimals in range(max(coarsest, -308), coarsest + 8):
            scale = POWERS_OF_TEN[abs(decimals)]
            if decimals >= 0:
                rounded = np.rint(middle * scale) / scale
            else:
                rounded = np.rint(middle / scale) * scale
            if abs(rounded - middle) <= 2e-6 * half_gap:
                middle = rounded + 0.0  # never -0.0
                break
    return middle if below <= middle < above else below


@kernel
def thresholds_between(below: Floats, above: Floats) -> Floats:
    thresholds = np.empty(len(below))
    for i in range(len(below)):
        thresholds[i] = threshold_between(below[i], above[i])
    return thresholds
