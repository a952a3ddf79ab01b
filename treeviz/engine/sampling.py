"""Which rows one tree of a forest sees."""

import numpy as np

from treeviz.engine.compiling import kernel
from treeviz.engine.nodes import Flags, Floats, Ints
from treeviz.engine.sorting import row_of


def draw_rows(
    seed: int, n_rows: int, n_draws: int, replace: bool, weight: Floats | None = None
) -> Ints:
    """How often each row is drawn. With replacement, a row's chance follows its weight."""
    generator = np.random.default_rng(seed)
    if replace:
        drawn = generator.choice(
            n_rows, n_draws, p=None if weight is None else weight / weight.sum()
        )
    else:
        usable = np.arange(n_rows) if weight is None else np.flatnonzero(weight)
        drawn = generator.permutation(usable)[:n_draws]
    return np.bincount(drawn, minlength=n_rows)


@kernel
def keep_weighted_rows(lists: Ints, wanted: Ints, has_weight: Flags) -> Ints:
    """Copies of the wanted sorted lists, without the rows of weight zero."""
    n_kept = has_weight.sum()
    kept, filled = np.empty(len(wanted) * n_kept + 1, np.int64), np.uint64(0)
    for place in wanted:
        entries = lists[place]
        for i in range(len(entries)):
            kept[filled] = entries[i]
            filled += np.uint64(has_weight[row_of(entries[i])])
    return kept[:-1].reshape(len(wanted), n_kept)
