"""Columns that predict the target almost perfectly alone, often by being recorded after it."""

import numpy as np
import pandas as pd
from pandas.api import types

from treeviz.data.target import Task

_FEWEST_ROWS = 30
_MOST_ROWS = 20_000
# The share of a constant guess's error that a column must remove.
_NEARLY_ALL = {"classification": 0.9, "regression": 0.95}


def giveaways(X: pd.DataFrame, y: pd.Series, task: Task) -> dict[str, str]:
    """Each such column, with the evidence. It is scored on held-out rows, so an ID is not one."""
    if len(y) < _FEWEST_ROWS or y.nunique() < 2:
        return {}
    rows = np.random.default_rng(0).permutation(len(y))[:_MOST_ROWS]
    target = y.iloc[rows].reset_index(drop=True)
    if task == "classification":
        target = pd.Series(pd.factorize(target)[0])
    baseline = _held_out_error(np.zeros(len(rows), dtype=np.intp), target, task)
    found = {}
    for name in X.columns:
        error = _held_out_error(_groups(X[name].iloc[rows]), target, task)
        if error < (1 - _NEARLY_ALL[task]) * baseline:
            found[name] = (
                f"alone, it gets {1 - error:.1%} of held-out rows right"
                if task == "classification"
                else f"alone, it explains {1 - error / baseline:.1%} of the target's variance"
            )
    return found


def _groups(column: pd.Series) -> np.ndarray:
    """A group for each label, or for each run of close values. Missing values are a group too."""
    n_groups = int(np.sqrt(len(column))) * 2
    is_ordered = types.is_numeric_dtype(column) or types.is_datetime64_any_dtype(column)
    if is_ordered and column.nunique() > n_groups:
        column = np.ceil(column.rank(pct=True) * n_groups)
    return pd.factorize(column)[0]


def _held_out_error(groups: np.ndarray, target: pd.Series, task: Task) -> float:
    """The error of predicting each fifth of the rows from their groups in the other four."""
    errors = []
    for fold in range(5):
        held_out = np.arange(len(target)) % 5 == fold
        seen = pd.DataFrame({"group": groups, "target": target})[~held_out]
        asked, truth = pd.Series(groups[held_out]), target[held_out].to_numpy()
        if task == "classification":
            votes = seen.value_counts().reset_index().drop_duplicates("group").set_index("group")
            errors.append(asked.map(votes["target"]).fillna(seen["target"].mode()[0]) != truth)
        else:
            means = seen.groupby("group")["target"].mean()
            errors.append((asked.map(means).fillna(seen["target"].mean()) - truth) ** 2)
    return float(np.concatenate(errors).mean())
