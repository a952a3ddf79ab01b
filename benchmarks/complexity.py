"""`complexity_curve` against scikit-learn's `validation_curve`, each on one thread."""

from collections.abc import Iterator
from timeit import default_timer

import numpy as np
import pandas as pd
from sklearn.datasets import make_classification
from sklearn.model_selection import validation_curve
from sklearn.tree import DecisionTreeClassifier

import treeviz
from benchmarks.measure import Row, fastest

DEPTHS = range(1, 21)
FOLDS = 5
TARGET = 100
# Ties are broken differently, which moves a deep tree's mean accuracy a little.
TOLERANCE = 0.01


def rows() -> Iterator[Row]:
    X, y = make_classification(10_000, 20, n_informative=10, flip_y=0.05, random_state=0)

    def ours() -> pd.DataFrame:
        model = treeviz.DecisionTreeClassifier()
        return treeviz.complexity_curve(model, X, y, values=DEPTHS, cv=FOLDS)

    our_scores = ours().groupby("value")[["train", "test"]].mean()  # this call also compiles
    our_seconds = fastest(ours)

    peer, start = DecisionTreeClassifier(random_state=0), default_timer()
    theirs = validation_curve(peer, X, y, param_name="max_depth", param_range=DEPTHS, cv=FOLDS)
    their_seconds = default_timer() - start

    np.testing.assert_allclose(our_scores, np.mean(theirs, axis=2).T, rtol=0, atol=TOLERANCE)
    work = f"Complexity curve, {len(DEPTHS)} depths × {FOLDS} folds, {len(X):,} × {X.shape[1]}"
    yield Row(work, "`validation_curve`", our_seconds, their_seconds, TARGET)
