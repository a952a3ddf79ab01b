"""One tree on continuous columns, with its record kept."""

from collections.abc import Iterator
from itertools import product

import sklearn.tree

import treeviz
from benchmarks.measure import Row, continuous, race


def both(criterion: str = "gini", **settings: object) -> list[object]:
    name = "DecisionTreeRegressor" if criterion.endswith("error") else "DecisionTreeClassifier"
    return [
        getattr(library, name)(criterion=criterion, random_state=0, **settings)
        for library in (treeviz, sklearn.tree)
    ]


def rows() -> Iterator[Row]:
    for n_rows, criterion in product((10**4, 10**5, 10**6), ("gini", "entropy", "squared_error")):
        X, y = continuous(n_rows, n_classes=0 if criterion == "squared_error" else 2)
        for depth in (5, None):
            work = f"{n_rows:,} × 20, {criterion}, depth {depth or 'unlimited'}"
            yield race(work, *both(criterion, max_depth=depth), X, y, target=15)
