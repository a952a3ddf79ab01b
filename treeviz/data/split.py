"""Which rows train a model and which test it. Each function returns the training rows' mask."""

import math

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Mask = NDArray[np.bool_]


def random_split(n_rows: int, test_share: float, seed: int) -> Mask:
    """The same rows as scikit-learn's `train_test_split(test_size=..., random_state=seed)`."""
    shuffled = np.random.RandomState(seed).permutation(n_rows)
    return _all_but(shuffled[: _test_size(n_rows, test_share)], n_rows)


def ordered_split(keys: pd.Series, test_share: float) -> Mask:
    """Test on the rows with the highest keys. Rows without a key train."""
    order = keys.reset_index(drop=True).dropna().sort_values(kind="stable").index.to_numpy()
    return _all_but(order[len(order) - _test_size(len(order), test_share) :], len(keys))


def stratified_split(labels: pd.Series, test_share: float, seed: int) -> Mask:
    """Hold out the same share of each class, but never a class's last training row."""
    codes, _ = pd.factorize(labels)
    counts = np.bincount(codes)
    held_out = _apportion(_test_size(len(codes), test_share), counts)
    shuffled = np.random.RandomState(seed).permutation(len(codes))
    by_class = shuffled[np.argsort(codes[shuffled], kind="stable")]
    place_in_class = np.arange(len(codes)) - np.repeat(counts.cumsum() - counts, counts)
    return _all_but(by_class[place_in_class < np.repeat(held_out, counts)], len(codes))


def _apportion(total: int, counts: NDArray[np.intp]) -> NDArray[np.intp]:
    """Share out test rows in proportion to the classes' sizes, by the largest remainder."""
    spare = counts - 1
    total = min(total, int(spare.sum()))
    sizes = np.where(spare > 0, counts, 0)
    quota = total * sizes / max(sizes.sum(), 1)
    given = np.minimum(quota.astype(np.intp), spare)
    for _ in range(total - given.sum()):
        given[np.argmax(np.where(given < spare, quota - given, -np.inf))] += 1
    return given


def _test_size(n_rows: int, test_share: float) -> int:
    return min(math.ceil(test_share * n_rows), max(n_rows - 1, 0))


def _all_but(rows: NDArray[np.integer], n_rows: int) -> Mask:
    mask = np.ones(n_rows, dtype=bool)
    mask[rows] = False
    return mask
