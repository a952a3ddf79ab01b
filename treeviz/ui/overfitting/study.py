"""The rows, trees and curves that the demonstrations share."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

import pandas as pd

from treeviz.analysis.complexity import LIFTED, Fold, Sweep
from treeviz.analysis.folds import FOLDS, forward_folds, sampled, shuffled_folds
from treeviz.analysis.tuning import Tuning, ladder, tune
from treeviz.data.problem import Problem
from treeviz.models.trees import TreeModel
from treeviz.ui.limits import check_work
from treeviz.ui.workspace import Workspace

T = TypeVar("T")

_QUICK_ROWS = 10_000
_QUICK_CELLS = 200_000
_FEW_ROWS = 1_500


@dataclass(frozen=True)
class Study:
    """The visitor's problem, on a sample if it is large, and their tree without its limits."""

    work: Workspace
    many_trees: bool = False  # dozens of them, which get a small sample and never all the rows

    @property
    def is_large(self) -> bool:
        return len(self.work.problem.y_train) > self._quick_rows

    @property
    def most_rows(self) -> int:
        uses_all = not self.is_large or (self.work.settings.all_rows and not self.many_trees)
        return len(self.work.problem.y_train) if uses_all else self._quick_rows

    @property
    def _quick_rows(self) -> int:
        by_cells = max(_QUICK_CELLS // self.work.problem.X.shape[1], _FEW_ROWS)
        return _FEW_ROWS if self.many_trees else min(_QUICK_ROWS, by_cells)

    @cached_property
    def problem(self) -> Problem:
        whole = self.work.problem
        return self.work.cached(
            "sample", self.most_rows, compute=lambda: sampled(whole, self.most_rows)
        )

    def cached(self, name: str, *depends_on: Any, compute: Callable[[], T], trees: int = 1) -> T:
        """A result on these rows and this kind of tree, for which `trees` trees are grown."""
        check_work(self.most_rows, self.problem.X.shape[1], None, trees)
        key = self.most_rows, self.new_tree(), *depends_on
        return self.work.cached(name, *key, compute=compute, doing="Growing trees…")

    def new_tree(self, **limits: Any) -> TreeModel:
        return self.work.new_tree(**LIFTED | limits)

    def tree(self, name: str = "unlimited", **limits: Any) -> TreeModel:
        """Each tree on show needs a name of its own."""
        model, X, y = self.new_tree(**limits), self.problem.X_train, self.problem.y_train
        return self.cached(f"{name} tree", model, compute=lambda: model.fit(X, y))

    def sweep(self) -> Sweep:
        return Sweep(self.new_tree(), self.problem.X, self.problem.y)

    def folds(self) -> list[Fold]:
        """Where the test rows are the latest, no fold may learn from its own future either."""
        settings, rows = self.work.settings, self.problem.X.index
        if settings.split != "order":
            return shuffled_folds(self.problem)
        if settings.order_by is None:
            return forward_folds(self.problem, pd.Series(range(len(rows))))
        return forward_folds(self.problem, self.work.table.frame[settings.order_by].loc[rows])

    def tuning(self, over: str) -> Tuning:
        values = ladder(over, self.tree().tree_)
        return self.cached(
            "tuning",
            over,
            compute=lambda: tune(self.sweep(), self.problem, self.folds(), over, values),
            trees=(FOLDS + 1) * (len(values) if over == "min_samples_leaf" else 1),
        )
