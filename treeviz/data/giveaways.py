"""Columns that predict the target almost perfectly alone, often by being recorded after it."""

import numpy as np
import pandas as pd
from pandas.api import types

from treeviz.data.target import Task

_FEWEST_ROWS = 30
_MOST_ROWS = 20_000
_MOST_CELLS = 4_000_000
_FOLDS = 5
# The share of a constant guess's error that a column must remove.
_NEARLY_ALL = {"classification": 0.9, "regression": 0.95}


def giveaways(X: pd.DataFrame, y: pd.Series, task: Task) -> dict[str, str]:
    """Each such column, with the evidence. It is scored on held-out rows, so an ID is not one."""
    if len(y) < _FEWEST_ROWS or y.nunique() < 2:
        return {}
    n_rows = min(_MOST_ROWS, _MOST_CELLS // max(X.shape[1], 1))
    rows = np.random.default_rng(0).permutation(len(y))[:n_rows]
    sample = y.iloc[rows]
    target = pd.factorize(sample)[0] if task == "classification" else sample.to_numpy(np.float64)
    baseline = _held_out_error(np.zeros(len(rows), dtype=np.intp), target, task)
    found = {}
    for name, column in X.iloc[rows].items():
        error = _held_out_error(_groups(column), target, task)
        if error < (1 - _NEARLY_ALL[task]) * baseline:
            found[name] = (
                f"alone, it gets {1 - error:.1%} of held-out rows right"
                if task == "classification"
                else f"alone, it explains {1 - error / baseline:.1%} of the target's variance"
            )
    return found


def _groups(column: pd.Series) -> np.ndarray:
    """A group for each label, or for each run of close values. Missing values are group 0."""
    n_groups = int(np.sqrt(len(column))) * 2
    is_ordered = types.is_numeric_dtype(column) or types.is_datetime64_any_dtype(column)
    codes, distinct = pd.factorize(column, sort=is_ordered)
    if not is_ordered or len(distinct) <= n_groups:
        return codes + 1
    rows_up_to = np.bincount(codes[codes >= 0]).cumsum()
    runs = np.ceil(rows_up_to / rows_up_to[-1] * n_groups).astype(np.intp)
    return np.where(codes >= 0, runs[codes], 0)


def _held_out_error(groups: np.ndarray, target: np.ndarray, task: Task) -> float:
    """The error of predicting each fifth of the rows from their groups in the other four."""
    folds = np.arange(len(target)) % _FOLDS
    n_groups = groups.max() + 1

    def in_other_folds(
        bins: np.ndarray, size: int, weights: np.ndarray | None = None
    ) -> np.ndarray:
        by_fold = np.bincount(folds * size + bins, weights, _FOLDS * size).reshape(_FOLDS, size)
        return by_fold.sum(axis=0) - by_fold

    seen = in_other_folds(groups, n_groups)[folds, groups]
    if task == "regression":
        centred = target - target.mean()
        sums = in_other_folds(groups, n_groups, centred)[folds, groups]
        return float(np.mean((sums / np.maximum(seen, 1) - centred) ** 2))
    n_classes = target.max() + 1
    votes = in_other_folds(groups * n_classes + target, n_groups * n_classes)
    winners = votes.reshape(_FOLDS, n_groups, n_classes).argmax(axis=2)[folds, groups]
    return float(np.mean(np.where(seen, winners, np.bincount(target).argmax()) != target))
