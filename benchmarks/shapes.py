"""One unlimited tree on data of other shapes."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from sklearn.datasets import load_digits
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

from benchmarks.measure import Row, continuous, race
from benchmarks.trees import both


def rows() -> Iterator[Row]:
    random = np.random.default_rng(0)
    X, y = continuous(100_000)
    yield race("digits, 1,497 × 64", *both(), *load_digits(return_X_y=True), 3, held_out=300)
    yield race("100,000 × 20, few distinct values", *both(), X.round(), y, 3)
    yield race("2,000 × 2,000", *both(), *continuous(2000, 2000), 3)
    yield race("100,000 × 20, 50 classes", *both(), *continuous(100_000, n_classes=50), 3)
    blanked = np.where(random.random(X.shape) < 0.2, np.nan, X)
    yield race("100,000 × 20, 20% missing", *both(), blanked, y, 3)
    yield race("100,000 × 20, weighted", *both(), X, y, 3, sample_weight=random.random(100_000))
    regression = continuous(100_000, n_classes=0)
    yield race("100,000 × 20, absolute error", *both("absolute_error"), *regression, 3)

    for n_classes in (2, 4):
        X, y = continuous(100_000, n_classes=n_classes)
        words = pd.DataFrame(X).apply(pd.qcut, q=8, labels=list("abcdefgh")).add_prefix("c")
        ours, theirs = both()
        one_hot = make_pipeline(OneHotEncoder(sparse_output=False), theirs)
        yield race(f"100,000 × 20 categories, {n_classes} classes", ours, one_hot, words, y, 3)

    X, y = continuous(300, 13)
    yield race("DataFrame, 300 × 13", *both(), pd.DataFrame(X).add_prefix("c"), pd.Series(y), 1)
