"""How much a tree changes when its training rows are drawn again."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from copy import copy
from itertools import product

import numpy as np
import pandas as pd
from sklearn.base import is_classifier

from treeviz.analysis.complexity import Sweep
from treeviz.analysis.regions import Span
from treeviz.data.problem import Problem
from treeviz.engine.grower import Grower
from treeviz.engine.sampling import draw_rows
from treeviz.models.trees import TreeModel


def resampled_trees(model: TreeModel, problem: Problem, count: int) -> list[TreeModel]:
    """The model, fitted on each of some bootstrap samples of the training rows."""
    shared = Sweep(model, problem.X_train, problem.y_train)
    y, trees = shared.training.y, []
    for seed in range(count):
        weight = shared.model.row_weights(y, draw_rows(seed, len(y), len(y), replace=True))
        grower = Grower(shared.training, weight, lists=shared.lists)
        trees.append(copy(shared.model).grow(grower, keep_record=False))
    return trees


def disagreement(models: list[TreeModel], X: pd.DataFrame) -> float:
    """Between two of the trees, on average: the share of rows that get different classes,
    or how far apart the predicted numbers are. The trees were fitted on one table."""
    encoded = models[0].encode(X)
    values = np.array([model.predict_encoded(encoded) for model in models])
    answers = values.argmax(axis=2) if is_classifier(models[0]) else values[:, :, 0]
    first, second = np.triu_indices(len(models), 1)
    gaps = np.abs(answers[first] - answers[second])
    return float(np.mean(gaps > 0 if is_classifier(models[0]) else gaps))


def borders(rectangles: list[tuple[Span, Span, Hashable]]) -> Iterator[tuple[float, Span]]:
    """Where a rectangle meets one of another kind along the first axis: the position on that
    axis, and the shared span on the second. A rectangle is its two spans and its kind."""
    ending, starting = defaultdict(list), defaultdict(list)
    for (start, end), across, kind in rectangles:
        starting[start].append((across, kind))
        ending[end].append((across, kind))
    for position, before in ending.items():
        for (one, kind), (other, other_kind) in product(before, starting[position]):
            low, high = max(one[0], other[0]), min(one[1], other[1])
            if kind != other_kind and low < high:
                yield position, (low, high)
