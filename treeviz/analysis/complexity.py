"""Scores against a tree's complexity, from one tree for each fold.

A tree with a lower limit on depth or leaves, or with stronger pruning, is a part of the tree
without that limit. So each fold grows once and is cut back. Only leaf size moves the splits.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from joblib import effective_n_jobs
from sklearn.base import clone, is_classifier
from sklearn.model_selection import check_cv

from treeviz.analysis.node_errors import node_errors
from treeviz.engine.grower import Grower
from treeviz.engine.nodes import Flags, Floats, Ints
from treeviz.engine.pruning import (
    cut_back,
    leaves_after,
    prune_by_cost,
    prune_by_error,
    pruning_alphas,
    survives,
)
from treeviz.engine.state import UNLIMITED, Limits
from treeviz.engine.tree import Tree
from treeviz.models.parameters import check_parameters, limits_of, row_count, seed_from
from treeviz.models.trees import TreeModel

# The parameters that a curve can follow, each with the value that lifts its limit.
LIFTED: dict[str, Any] = {
    "max_depth": None,
    "max_leaf_nodes": None,
    "min_samples_leaf": 1,
    "ccp_alpha": 0.0,
}

Fold: TypeAlias = tuple[Ints, Ints]  # the positions of its training rows and of its test rows
Family: TypeAlias = tuple[Tree, Iterable[Flags]]  # a tree, and the splits that each value keeps


def complexity_curve(
    model: TreeModel,
    X: Any,
    y: Any,
    over: str = "max_depth",
    values: Iterable[Any] = range(1, 21),
    cv: Any = 5,
    n_jobs: int | None = None,
) -> pd.DataFrame:
    """The accuracy or R² that refitting would give: columns value, fold, train and test.

    over    "max_depth", "max_leaf_nodes", "min_samples_leaf" or "ccp_alpha"
    cv      as in scikit-learn: a count, a splitter, or pairs of training and test positions
    n_jobs  threads; -1 is one for each core
    """
    sweep = Sweep(model, X, y)
    target = sweep.training.y
    folds = check_cv(cv, target, classifier=is_classifier(model)).split(X, target)
    return sweep.scores(over, list(values), list(folds), n_jobs).drop(columns="leaves")


class Sweep:
    """Rows that are encoded and sorted once, for all the trees that grow on parts of them."""

    def __init__(self, model: TreeModel, X: Any, y: Any) -> None:
        if not isinstance(model, TreeModel):
            raise ValueError(f"model must be a treeviz decision tree. Got {type(model)} instead.")
        self.model = clone(model)
        self.training, _ = self.model.read_training(X, y, None)
        self.lists = self.training.sorted_lists()
        self.seed = seed_from(self.model.random_state)

    def scores(
        self, over: str, values: Sequence[Any], folds: Sequence[Fold], n_jobs: int | None = None
    ) -> pd.DataFrame:
        """A row for each value and fold: value, fold, train, test and leaves."""
        if over not in LIFTED:
            raise ValueError(
                f"over must be {' or '.join(map(repr, LIFTED))}. Got {over!r} instead."
            )
        if not len(values) or not len(folds):
            raise ValueError("A curve needs at least one of `values`, and one fold in `cv`.")
        for value in values:
            check_parameters(type(self.model)(**{over: value}), self.model.rules)
        with ThreadPoolExecutor(effective_n_jobs(n_jobs)) as threads:
            by_fold = list(threads.map(partial(self._score_fold, over, values), folds))
        train, test, leaves = np.transpose(by_fold).reshape(3, -1)
        return pd.DataFrame(
            {
                "value": np.repeat(values, len(folds)),
                "fold": np.tile(np.arange(len(folds)), len(values)),
                "train": train,
                "test": test,
                "leaves": leaves.astype(int),
            }
        )

    def _score_fold(self, over: str, values: Sequence[Any], fold: Fold) -> list[list[float]]:
        scores = []
        for tree, kept in self._families(over, values, fold[0]):
            ends = tree.apply(self.training.values)
            parts = [self._scorer(tree, ends[rows], self.training.y[rows]) for rows in fold]
            for splits in kept:
                leaves = tree.reached(splits) & (tree.is_leaf | ~splits)
                scores.append([*(score(leaves) for score in parts), leaves.sum()])
        return scores

    def _scorer(self, tree: Tree, ends: Ints, y: Floats) -> Callable[[Flags], float]:
        """From the leaves of a part of the tree to its score on these rows."""
        if not len(y):
            return lambda _: np.nan
        errors = node_errors(tree, ends, y, is_classifier(self.model))
        if is_classifier(self.model):
            return lambda leaves: (len(y) - errors[leaves].sum()) / len(y)
        if spread := y.var() * len(y):
            return lambda leaves: 1 - errors[leaves].sum() / spread
        return lambda leaves: float(not errors[leaves].any())  # as scikit-learn's R²

    def _families(self, over: str, values: Sequence[Any], rows: Ints) -> Iterator[Family]:
        """Trees whose parts are the fitted trees, for each value in turn."""
        weight = self._weights(rows)
        n_rows = len(rows)
        limits = limits_of(self.model, n_rows, len(self.lists) - 1, weight.sum())

        def grow(**changes: Any) -> Tree:
            grower = Grower(self.training, weight, lists=self.lists)
            return grower.grow(limits._replace(**changes), self.seed, keep_record=False)

        if over == "min_samples_leaf":
            for value in values:
                yield self._pruned(grow(min_samples_leaf=row_count(value, n_rows)), limits)
        elif over == "ccp_alpha":
            tree = self._by_error(grow(), limits)
            alphas = pruning_alphas(tree)
            yield tree, (survives(alphas, value) for value in values)
        else:
            most = [int(min(value or UNLIMITED, UNLIMITED)) for value in values]
            if over == "max_depth":
                tree = grow(max_depth=max(most), max_leaves=UNLIMITED)
                needs = tree.depth + 1
            else:
                tree = grow(max_leaves=max(most))
                needs = leaves_after(tree)
            kept = (needs <= limit for limit in most)
            max_leaves = self.model.max_leaf_nodes if over == "max_depth" else None
            if max_leaves or limits.gain_ratio or self.model.ccp_alpha:
                # These act after the limit, and act differently on each smaller tree.
                for splits in kept:
                    smaller = cut_back(tree.keeping(splits), max_leaf_nodes=max_leaves)
                    yield self._pruned(smaller, limits)
            else:
                yield tree, kept

    def _by_error(self, tree: Tree, limits: Limits) -> Tree:
        return prune_by_error(tree, self.model.confidence) if limits.gain_ratio else tree

    def _pruned(self, tree: Tree, limits: Limits) -> Family:
        tree = prune_by_cost(self._by_error(tree, limits), self.model.ccp_alpha)
        return tree, [~tree.is_leaf]

    def _weights(self, rows: Ints) -> Floats:
        """Zero outside the fold. Balanced class weights count the fold's rows alone."""
        y = self.training.y[rows]
        weight, of_rows = np.zeros(len(self.training.y)), self.model.row_weights(y)
        weight[rows] = 1
        if not 0 < weight.sum() == len(y):
            raise ValueError("Each fold of `cv` must have training rows, and none of them twice.")
        weight[rows] = 1 if of_rows is None else of_rows
        return weight
