"""The column to predict: its task, its values as a model takes them, and noise added to it."""

from typing import Literal

import numpy as np
import pandas as pd
from pandas.api import types

from treeviz.data.errors import DataError
from treeviz.data.limits import MAX_CLASSES
from treeviz.data.screening import is_whole
from treeviz.data.split import Mask
from treeviz.data.wording import quoted

Task = Literal["classification", "regression"]
TASKS: tuple[Task, ...] = ("classification", "regression")

_MOST_NUMBERED_CLASSES = 10


def infer_task(target: pd.Series) -> Task:
    """Labels, and a few whole numbers that repeat, are classes. Other numbers are amounts."""
    if types.is_bool_dtype(target) or not types.is_numeric_dtype(target):
        return "classification"
    present = target.dropna()
    most = min(_MOST_NUMBERED_CLASSES, max(2, len(present) // 2))
    return "classification" if is_whole(present) and present.nunique() <= most else "regression"


def as_amounts(target: pd.Series) -> pd.Series:
    """A regression target."""
    if not types.is_numeric_dtype(target):
        raise DataError(f"Regression needs numbers, and {quoted(target.name)} is not numeric.")
    return target.astype(np.float64)


def as_classes(target: pd.Series) -> pd.Series:
    """A classification target, from a column without missing values."""
    if types.is_bool_dtype(target):
        return target.astype(bool)
    if types.is_numeric_dtype(target) and is_whole(target) and target.abs().max() < 2**63:
        return target.astype(np.int64)
    labels = target.astype("category").cat.remove_unused_categories()
    if types.is_integer_dtype(labels.cat.categories):
        return labels.astype(np.int64)
    # scikit-learn takes neither fractions nor dates as labels.
    return labels.cat.rename_categories(labels.cat.categories.astype(str))


def check_class_count(labels: pd.Series) -> None:
    if (count := labels.nunique()) > MAX_CLASSES:
        remedy = "use regression" if types.is_numeric_dtype(labels) else "keep only some classes"
        raise DataError(
            f"{quoted(labels.name)} has {count:,} different values, and the limit is "
            f"{MAX_CLASSES} classes. Choose another target, or {remedy}."
        )


def add_noise(
    target: pd.Series, task: Task, is_train: Mask, share: float, seed: int
) -> tuple[pd.Series, Mask]:
    """Spoil a share of the training targets. Return the new target and the spoiled rows.

    A label becomes another class; an amount gets normal noise as wide as the target's own spread.
    With one seed, a larger share spoils the same rows in the same way, and more besides.
    """
    is_noisy = np.zeros(len(target), dtype=bool)
    if share == 0 or target.nunique() < 2:
        return target, is_noisy
    rng = np.random.default_rng(seed)
    rows = rng.permutation(np.flatnonzero(is_train))[: round(share * is_train.sum())]
    is_noisy[rows] = True
    noisy = target.copy()
    if task == "regression":
        spread = target[is_train].std(ddof=0)
        noisy.iloc[rows] = target.to_numpy()[rows] + rng.normal(0, spread, len(rows))
    else:
        codes, classes = pd.factorize(target)
        shifted = codes[rows] + rng.integers(1, len(classes), len(rows))
        noisy.iloc[rows] = np.asarray(classes)[shifted % len(classes)]
    return noisy, is_noisy
