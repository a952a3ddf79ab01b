"""How well a model predicts: accuracy for classes, R² for amounts."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from treeviz.data.problem import Problem
from treeviz.data.target import Task

SCORE_NAMES: dict[str, str] = {"classification": "Accuracy", "regression": "R²"}


@dataclass(frozen=True)
class Scores:
    """NaN where there are no rows to score."""

    train: float
    test: float


def score(task: Task, actual: ArrayLike, predicted: ArrayLike) -> float:
    """As scikit-learn's `score`: with a constant target, R² is 1 if exact and otherwise 0."""
    actual, predicted = np.asarray(actual), np.asarray(predicted)
    if len(actual) == 0:
        return math.nan
    if task == "classification":
        return float(np.mean(actual == predicted))
    error, spread = np.mean((actual - predicted) ** 2), np.var(actual)
    return float(1 - error / spread if spread else error == 0)


def train_and_test(model: Any, problem: Problem) -> Scores:
    """The scores of a fitted model, ours or scikit-learn's."""
    actual, predicted = problem.y.to_numpy(), np.asarray(model.predict(problem.X))
    train, test = problem.is_train, ~problem.is_train
    return Scores(*(score(problem.task, actual[rows], predicted[rows]) for rows in (train, test)))


def score_text(task: Task, value: float) -> str:
    if math.isnan(value):
        return "–"
    return f"{value:.1%}" if task == "classification" else f"{value:.3f}"
