"""How trees vote on one row, and what voting is worth over many."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.stats import binom

from treeviz.data.errors import DataError
from treeviz.data.problem import Problem
from treeviz.engine.nodes import Floats, Ints
from treeviz.models.forests import ForestModel

MAX_ROWS = 2_000
ORDERS = 20  # of the trees, over which a small committee's accuracy is averaged


@dataclass(frozen=True, eq=False)
class Ballot:
    """Every tree's answer for one row."""

    values: Floats  # trees by classes: probabilities; for a regression, one column of numbers

    @property
    def picks(self) -> Ints:
        return self.values.argmax(axis=1)

    @property
    def hard(self) -> Ints:
        """How many trees pick each class."""
        return np.bincount(self.picks, minlength=self.values.shape[1])

    @property
    def soft(self) -> Floats:
        return np.asarray(self.values.mean(axis=0))


def ballot(forest: ForestModel, problem: Problem, position: int) -> Ballot:
    encoded = forest.encode(problem.X.iloc[[position]])
    return Ballot(np.vstack([member.predict_encoded(encoded) for member in forest.estimators_]))


def sample_of_test_rows(problem: Problem) -> Ints:
    """The positions of the test rows, or of a fixed random sample of them."""
    rows = np.flatnonzero(~problem.is_train)
    return np.sort(np.random.default_rng(0).permutation(rows)[:MAX_ROWS])


def member_answers(forest: ForestModel, problem: Problem, rows: Ints) -> Floats:
    """Trees by rows: the place of each predicted class, or the predicted number."""
    encoded = forest.encode(problem.X.iloc[rows])
    values = (member.predict_encoded(encoded) for member in forest.estimators_)
    is_class = problem.task == "classification"
    return np.array([each.argmax(axis=1) if is_class else each[:, 0] for each in values])


def close_calls(forest: ForestModel, problem: Problem) -> Ints:
    """Test rows (without any, training rows), those that divide the trees most coming first."""
    rows = sample_of_test_rows(problem)
    rows = rows if len(rows) else np.arange(min(len(problem.y), MAX_ROWS))
    answers = member_answers(forest, problem, rows)
    if problem.task == "classification":
        agreement = np.array([np.bincount(picks).max() for picks in answers.T])
    else:
        agreement = -answers.std(axis=0)
    return rows[np.argsort(agreement, kind="stable")]


def majority_accuracy(accuracy: float, voters: ArrayLike) -> Floats:
    """The chance that most of some independent voters are right. A coin decides a tie."""
    count = np.asarray(voters)
    tie = np.where(count % 2, 0, binom.pmf(count // 2, count, accuracy))
    return np.asarray(binom.sf(count // 2, count, accuracy) + tie / 2)


def committee_sizes(most: int) -> Ints:
    """Odd numbers from 1, ever further apart, and then `most`."""
    odd = np.geomspace(1, most, 60).astype(np.int64) // 2 * 2 + 1
    return np.unique(np.append(odd[odd < most], most))


@dataclass(frozen=True, eq=False)
class Committees:
    """What some of a forest's trees reach together on test rows, on average over the choice."""

    sizes: Ints
    reached: Floats  # the accuracy of their hard vote, or the mean squared error of their mean
    correlation: float  # between two trees' errors; NaN if there are no two that vary
    rows: int


def committees(forest: ForestModel, problem: Problem) -> Committees:
    rows = sample_of_test_rows(problem)
    if not len(rows):
        raise DataError("Measuring the trees needs test rows. Raise the test share in the sidebar.")
    answers = member_answers(forest, problem, rows)
    target, sizes = forest.encode_target(problem.y.iloc[rows]), committee_sizes(len(answers))
    if problem.task == "classification":
        errors = (answers != target).astype(np.float64)
        reached = _voted_accuracy(answers.astype(np.intp), target, sizes)
    else:
        errors = answers - target
        reached = _averaged_error(errors, sizes)
    return Committees(sizes, reached, _mean_correlation(errors), len(rows))


def _voted_accuracy(picks: Ints, target: Floats, sizes: Ints) -> Floats:
    """Each order starts at another tree. One voter's accuracy is the mean over all the trees."""
    n_trees, n_rows = picks.shape
    starts = np.unique(np.linspace(0, n_trees, ORDERS, endpoint=False).astype(np.intp))
    counts = np.zeros((len(starts), n_rows, picks.max() + 1), np.int32)
    orders, rows = np.ogrid[: len(starts), :n_rows]
    accuracy = []
    for size in range(1, n_trees + 1):
        counts[orders, rows, picks[(starts + size - 1) % n_trees]] += 1
        if size in sizes:
            accuracy.append(np.mean((picks if size == 1 else counts.argmax(axis=2)) == target))
    return np.array(accuracy)


def _averaged_error(errors: Floats, sizes: Ints) -> Floats:
    """Exact, over all choices of k of n trees: shared + own × (n − k) / (k × (n − 1))."""
    n = len(errors)
    shared, own = np.mean(errors.mean(axis=0) ** 2), np.mean(errors.var(axis=0))
    return np.asarray(shared + own * (n - sizes) / (sizes * max(n - 1, 1)))


def _mean_correlation(errors: Floats) -> float:
    varying = errors[np.ptp(errors, axis=1) > 0]
    if len(varying) < 2:
        return math.nan
    return float(np.corrcoef(varying)[np.triu_indices(len(varying), 1)].mean())
