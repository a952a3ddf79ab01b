"""Timing, data and the printed table."""

import time
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from sklearn.datasets import make_classification, make_friedman1

ENOUGH_SECONDS = 2
HELD_OUT = 20_000


class Row(NamedTuple):
    work: str
    peer: str
    ours: float
    theirs: float
    target: float
    scores: str = ""

    def __str__(self) -> str:
        ratio = self.theirs / self.ours
        verdict = f"{self.target:g}×" + ("" if ratio >= self.target else ", **short**")
        cells = self.work, self.peer, duration(self.ours), duration(self.theirs)
        return f"| {' | '.join(cells)} | {ratio:.1f}× | {verdict} | {self.scores} |"


HEADER = "| Work | Peer | Ours | Theirs | Ratio | Target | Held-out scores |\n" + "|---" * 7 + "|"


def duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def fastest(work: Callable[[], object]) -> float:
    """The best of the runs that fit in a few seconds, and of at least one."""
    times: list[float] = []
    while sum(times) < ENOUGH_SECONDS and len(times) < 1000:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def continuous(n_rows: int, n_columns: int = 20, n_classes: int = 2) -> tuple[Any, Any]:
    """Noisy data with `HELD_OUT` extra rows. No classes means a regression."""
    if not n_classes:
        return make_friedman1(n_rows + HELD_OUT, n_columns, noise=1, random_state=0)
    X, y = make_classification(
        n_rows + HELD_OUT, n_columns, n_informative=10, n_classes=n_classes, random_state=0
    )
    return np.ascontiguousarray(X), y


def race(
    work: str,
    ours: Any,
    theirs: Any,
    X: Any,
    y: Any,
    target: float,
    peer: str = "scikit-learn",
    held_out: int = HELD_OUT,
    **fit: Any,
) -> Row:
    """Time both fits on the same rows, and score both on the last `held_out` rows."""
    train, test = (X[:-held_out], y[:-held_out]), (X[-held_out:], y[-held_out:])
    seconds = [fastest(lambda model=model: model.fit(*train, **fit)) for model in (ours, theirs)]
    ours_score, their_score = (model.score(*test) for model in (ours, theirs))
    # Ties and random draws move a score a little: allow three standard errors of an accuracy.
    if ours_score < their_score - 3 * (0.25 / held_out) ** 0.5:
        raise AssertionError(f"{work}: {ours_score:.3f} is worse than {peer}'s {their_score:.3f}")
    scores = f"{ours_score:.3f} / {their_score:.3f}"
    return Row(work, peer, *seconds, target, scores)
