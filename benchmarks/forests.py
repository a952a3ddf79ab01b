"""Forests with default settings."""

from collections.abc import Iterator

import sklearn.ensemble

from benchmarks.measure import Row, continuous, race
from treeviz import RandomForestClassifier

TREES = 50


def rows() -> Iterator[Row]:
    ours = RandomForestClassifier(TREES, random_state=0)
    theirs = sklearn.ensemble.RandomForestClassifier(TREES, random_state=0)
    X, y = continuous(100_000)
    yield race(f"{TREES} trees, 100,000 × 20", ours, theirs, X, y, 12)
    two_threads = RandomForestClassifier(TREES, n_jobs=2, random_state=0)
    yield race("The same on two threads", two_threads, ours, X, y, 1.7, peer="one thread")
    yield race(f"{TREES} trees, 10,000 × 200", ours, theirs, *continuous(10_000, 200), 5)
