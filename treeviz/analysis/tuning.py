"""Choose a tree's complexity by cross-validation on the training rows alone."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from treeviz.analysis.complexity import LIFTED, Fold, Sweep
from treeviz.data.problem import Problem
from treeviz.engine.nodes import TIE, Floats
from treeviz.engine.pruning import weakest_links
from treeviz.engine.tree import Tree

_MOST_VALUES = 30
_MOST_REFITS = 10


@dataclass(frozen=True)
class Tuning:
    """Scores at each value of one parameter, from the simplest tree to the most complex."""

    over: str
    values: tuple[Any, ...]
    train: Floats
    test: Floats  # NaN without test rows
    leaves: Floats
    by_fold: Floats  # values x folds: the score on the part of the training rows that was left out

    @property
    def validation(self) -> Floats:
        return np.asarray(self.by_fold.mean(axis=1))

    @property
    def error(self) -> Floats:
        return standard_error(self.by_fold)

    @property
    def best(self) -> int:
        """The place of the best cross-validation score; of equals, the simplest."""
        return int(np.argmax(self.validation >= self.validation.max() - TIE))

    @property
    def good_enough(self) -> float:
        """One standard error below the best."""
        return float(self.validation[self.best] - self.error[self.best] - TIE)

    @property
    def recommended(self) -> int:
        """The place of the simplest tree within one standard error of the best."""
        return int(np.argmax(self.validation >= self.good_enough))

    def limits(self, place: int) -> dict[str, Any]:
        """The tree's parameters at one place on the curve."""
        return LIFTED | {self.over: self.values[place]}

    def nearest(self, value: float | None) -> int:
        """The place of the value closest to this one. None is the most complex tree."""
        if value is None:
            return len(self.values) - 1
        return int(np.abs(np.array(self.values) - value).argmin())

    def contrasts(self) -> list[int]:
        """Up to three places: both ends, and the recommended one or else the middle."""
        last = len(self.values) - 1
        return sorted({0, self.recommended if 0 < self.recommended < last else last // 2, last})


def tune(
    sweep: Sweep, problem: Problem, folds: list[Fold], over: str, values: tuple[Any, ...]
) -> Tuning:
    """`sweep` holds all the problem's rows. The test rows are scored, and decide nothing."""
    held_out = np.flatnonzero(problem.is_train), np.flatnonzero(~problem.is_train)
    scores = sweep.scores(over, values, [held_out, *folds], n_jobs=-1)
    train, test, leaves = (
        scores[name].to_numpy().reshape(len(values), -1) for name in ("train", "test", "leaves")
    )
    return Tuning(over, values, train[:, 0], test[:, 0], leaves[:, 0], test[:, 1:])


def standard_error(by_fold: Floats) -> Floats:
    """Of the mean over the last axis."""
    return np.asarray(by_fold.std(axis=-1, ddof=1) / np.sqrt(by_fold.shape[-1]))


def ladder(over: str, unlimited: Tree) -> tuple[Any, ...]:
    """Values that lead from a very simple tree to the unlimited one."""
    if over == "max_depth":
        return _rungs(1, max(unlimited.depth.max(), 2), _MOST_VALUES)
    if over == "max_leaf_nodes":
        fewest = max(unlimited.n_children[0], 2)
        return _rungs(fewest, max(unlimited.is_leaf.sum(), fewest + 1), _MOST_VALUES)
    if over == "min_samples_leaf":
        return _rungs(1, max(unlimited.rows[0] // 3, 2), _MOST_REFITS)[::-1]
    return _strengths(unlimited)


def _rungs(low: int, high: int, most: int) -> tuple[int, ...]:
    """Every whole number if there are few, otherwise steps that grow."""
    if high - low < most:
        return tuple(range(low, high + 1))
    return tuple(np.unique(np.geomspace(low, high, most).round().astype(int)).tolist())


def _strengths(tree: Tree) -> tuple[float, ...]:
    """Between the alphas at which the tree loses a branch, where no rounding decides its size."""
    alphas = np.unique(weakest_links(tree)[1])[::-1]
    alphas = alphas[alphas > TIE * tree.impurity[0]]
    if not len(alphas):
        return 1.0, 0.0  # no split gains anything
    between = np.append(2 * alphas[0], np.sqrt(alphas[:-1]) * np.sqrt(alphas[1:]))
    chosen = between[np.array(_rungs(1, len(between), _MOST_VALUES)) - 1]
    return (*dict.fromkeys(float(f"{alpha:.3g}") for alpha in chosen), 0.0)


@dataclass(frozen=True)
class LearningCurve:
    """Scores against the number of training rows, for a few values of one parameter."""

    sizes: tuple[int, ...]
    train: Floats  # values x sizes x folds
    validation: Floats


def learning_curve(
    sweep: Sweep, folds: list[Fold], over: str, values: tuple[Any, ...]
) -> LearningCurve:
    """Each fold trains on more and more of its rows, and is scored on the same left-out rows."""
    most = min(len(train) for train, _ in folds)
    sizes = _rungs(min(max(most // 50, 10), most // 2), most, 7)
    parts = [(train[:size], test) for size in sizes for train, test in folds]
    scores = sweep.scores(over, values, parts, n_jobs=-1)
    shape = len(values), len(sizes), len(folds)
    return LearningCurve(sizes, *(scores[n].to_numpy().reshape(shape) for n in ("train", "test")))
