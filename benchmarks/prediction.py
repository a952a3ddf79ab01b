"""Prediction by unlimited trees grown on 100,000 rows."""

from collections.abc import Iterator
from functools import partial

import sklearn.ensemble

from benchmarks.measure import Row, continuous, fastest
from benchmarks.trees import both
from treeviz import RandomForestClassifier


def rows() -> Iterator[Row]:
    X, y = continuous(1_100_000)
    forests = RandomForestClassifier, sklearn.ensemble.RandomForestClassifier
    for name, models in (
        ("Tree", both()),
        ("20 trees", [kind(20, random_state=0) for kind in forests]),
    ):
        for model in models:
            model.fit(X[:100_000], y[:100_000])
        for label, new in ("1,000,000 rows", X[-1_000_000:]), ("one row", X[-1:]):
            seconds = [fastest(partial(model.predict, new)) for model in models]
            yield Row(f"{name}, {label}", "scikit-learn", *seconds, 2)
