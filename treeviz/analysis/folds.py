"""Parts of a problem's rows: folds for cross-validation, and a sample that is quick to fit."""

from dataclasses import replace

import numpy as np
import pandas as pd

from treeviz.analysis.complexity import Fold
from treeviz.data.errors import DataError
from treeviz.data.problem import Problem

FOLDS = 5
# Two words, unlike any user's seed: with the label noise's own shuffle, spoiled rows came first.
_SEED = (0, 1)


def shuffled_folds(problem: Problem) -> list[Fold]:
    """Folds of the training rows. Each class is dealt round like cards, however rare it is."""
    rows = np.random.default_rng(_SEED).permutation(np.flatnonzero(problem.is_train))
    count, turn = _fold_count(len(rows)), np.arange(len(rows))
    if problem.task == "classification":
        turn = np.argsort(np.argsort(pd.factorize(problem.y.iloc[rows])[0], kind="stable"))
    return [(rows[turn % count != fold], rows[turn % count == fold]) for fold in range(count)]


def forward_folds(problem: Problem, keys: pd.Series) -> list[Fold]:
    """Each fold is a stretch of the later half of the training rows, and learns from those
    before it, listed latest first. `keys` order the problem's rows; a blank one counts as early."""
    training = keys.reset_index(drop=True)[problem.is_train]
    rows = training.sort_values(kind="stable", na_position="first").index.to_numpy()
    stretches = np.array_split(np.arange(len(rows) // 2, len(rows)), _fold_count(len(rows)))
    return [(rows[: stretch[0]][::-1], rows[stretch]) for stretch in stretches]


def _fold_count(n_rows: int) -> int:
    if n_rows < 4:
        raise DataError(f"Cross-validation needs 4 training rows, and there are {n_rows}.")
    return min(FOLDS, n_rows // 2)  # R² needs two rows


def sampled(problem: Problem, most_rows: int) -> Problem:
    """The problem on a random sample of its rows. A test row stays a test row."""
    if problem.is_train.sum() <= most_rows:
        return problem
    random, parts = np.random.default_rng(_SEED), (problem.is_train, ~problem.is_train)
    rows = np.sort(
        np.concatenate([random.permutation(np.flatnonzero(part))[:most_rows] for part in parts])
    )
    return replace(
        problem,
        X=problem.X.iloc[rows],
        y=problem.y.iloc[rows],
        is_train=problem.is_train[rows],
        is_noisy=problem.is_noisy[rows],
    )
