"""The rules of growth, written the slow and obvious way."""

from itertools import combinations

import numpy as np
import pandas as pd


def impurity(criterion, y, weight):
    if criterion in ("gini", "entropy"):
        shares = np.array([weight[y == label].sum() for label in set(y)]) / weight.sum()
        return 1 - shares @ shares if criterion == "gini" else -shares @ np.log2(shares)
    if criterion == "squared_error":
        return np.average((y - np.average(y, weights=weight)) ** 2, weights=weight)
    return min(np.average(abs(y - centre), weights=weight) for centre in y)


def gain(criterion, y, weight, branch):
    parts = [branch == value for value in set(branch)]
    after = sum(weight[part].sum() * impurity(criterion, y[part], weight[part]) for part in parts)
    return impurity(criterion, y, weight) - after / weight.sum()


def two_way_splits(values, is_categorical):
    """Every way to send rows left, numbers from the lowest threshold up."""
    missing = np.isnan(values)
    distinct = np.unique(values[~missing])
    if is_categorical:
        sets = (s for size in range(len(distinct)) for s in combinations(distinct, size + 1))
        lefts = [np.isin(values, chosen) for chosen in sets]
    else:
        lefts = [values <= value for value in distinct]
    sides = [False, True] if missing.any() else [False]
    return [np.where(missing, side, left) for left in lefts for side in sides]


def random_problem(seed, criterion, n_rows=36):
    """Numbers with and without repeats, categories, blanks and, two times in three, weights."""
    random = np.random.default_rng(seed)
    X = pd.DataFrame(
        {
            "few": random.integers(0, 4, n_rows).astype(float),
            "colour": random.choice(list("abcde"), n_rows),
            "many": random.normal(size=n_rows),
            "flag": pd.array(random.random(n_rows) < 0.4, "boolean"),
        }
    )
    X = X.mask(random.random(X.shape) < 0.2 * (seed % 2))
    if criterion in ("gini", "entropy"):
        y = random.integers(0, random.integers(2, 5), n_rows)
    else:
        y = random.normal(size=n_rows).round(random.integers(0, 3))
    weights = [np.ones(n_rows), random.integers(0, 4, n_rows) * 1.0, random.random(n_rows)]
    return X, y, weights[seed % 3]


def same_tree(one, other):
    fields = ("feature", "threshold", "rows", "first_child", "n_children", "missing_branch")
    return len(one) == len(other) and all(
        np.array_equal(getattr(one, field), getattr(other, field), equal_nan=True)
        for field in fields
    )
