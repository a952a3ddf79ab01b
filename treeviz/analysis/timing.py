"""Fit either library's model against the clock, saying how far it has got."""

import math
import warnings
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from time import perf_counter
from typing import Any, TypeAlias

import pandas as pd
from numpy.typing import NDArray
from sklearn.base import clone

from treeviz.data.errors import DataError
from treeviz.data.schema import Schema
from treeviz.models.base import Model
from treeviz.models.forests import ForestModel
from treeviz.models.reference import sklearn_twin

# Hears the share of the work that is done. It may raise, to abandon the fit.
Progress: TypeAlias = Callable[[float], object]

QUICK_SECONDS = 0.1  # a fit shorter than this is mostly noise, so it is repeated
REPEATS = 3
WARM_UP_ROWS = 50
TRIAL_ROWS = 2_000
FIRST_BATCH = 5  # trees
BATCH_SECONDS = 0.5  # long enough that starting a batch costs next to nothing
MOST_ENCODED_CELLS = 250_000_000


def fit_ours(model: Model, X: pd.DataFrame, y: pd.Series, progress: Progress) -> float:
    """Fit the model. Returns the seconds that it took, with no compiling in them."""
    _warm_up(model, X.head(WARM_UP_ROWS), y.head(WARM_UP_ROWS))

    def fit() -> None:
        if isinstance(model, ForestModel):
            for grown in model.fit_stepwise(X, y):
                progress(grown / model.n_estimators)
        else:
            model.fit(X, y)

    return _seconds(fit)


def fit_twin(model: Model, X: pd.DataFrame, y: pd.Series, progress: Progress) -> tuple[Any, float]:
    """scikit-learn's fitted twin, and the seconds that it took, encoding included as for ours."""
    twin = sklearn_twin(model, X)
    if len(X) * (width := len(twin[0].fit(X).origins_)) > MOST_ENCODED_CELLS:
        raise DataError(
            f"Encoded for scikit-learn, this table is too large: {len(X):,} rows of {width:,} "
            "columns. Use fewer rows, or leave out text columns with many values."
        )
    encoded, final = twin[0].transform(X), twin[-1]
    _warm_up(final, encoded[:WARM_UP_ROWS], y.head(WARM_UP_ROWS))
    # The encoder's own fit would read the table a second time, which ours does not.
    encoding = _seconds(lambda: (Schema.of(X), twin[0].transform(X)))
    if len(X) <= TRIAL_ROWS and not isinstance(model, ForestModel):
        return twin, encoding + _seconds(lambda: final.fit(encoded, y))
    fit = _fit_in_batches if isinstance(model, ForestModel) else _fit_beside_a_clock
    return twin, encoding + fit(final, encoded, y, progress)


def _warm_up(model: Any, X: Any, y: pd.Series) -> None:
    """A first fit pays for compiling and for imports."""
    small = {"n_estimators": 1, "max_samples": None, "class_weight": None, "oob_score": False}
    known = model.get_params()
    clone(model).set_params(**{name: small[name] for name in small if name in known}).fit(X, y)


def _fit_in_batches(forest: Any, X: NDArray[Any], y: pd.Series, progress: Progress) -> float:
    """A warm start adds the same trees that one call would have grown."""
    total, grown, seconds = forest.n_estimators, 0, 0.0
    while grown < total:
        batch = math.ceil(BATCH_SECONDS * grown / seconds) if grown else FIRST_BATCH
        grown = min(total, grown + batch)
        forest.set_params(n_estimators=grown, warm_start=True)
        with warnings.catch_warnings():
            # The warning is about a warm start on other rows, and these are the same.
            warnings.filterwarnings("ignore", "class_weight presets")
            seconds += _seconds(lambda: forest.fit(X, y), repeats=1)
        progress(grown / total)
    forest.set_params(warm_start=False)
    return seconds


def _fit_beside_a_clock(tree: Any, X: NDArray[Any], y: pd.Series, progress: Progress) -> float:
    """A single tree reports nothing, so its time is estimated from a sample, as n·log²(n)."""
    every = max(2, len(X) // TRIAL_ROWS)
    trial = _seconds(lambda: clone(tree).fit(X[::every], y.iloc[::every]), repeats=1)
    expected = trial * every * math.log(len(X), len(X) / every) ** 2
    with ThreadPoolExecutor(1) as pool:
        start, fitting = perf_counter(), pool.submit(_seconds, lambda: tree.fit(X, y))
        while not wait([fitting], timeout=0.25).done:
            progress(math.tanh((perf_counter() - start) / expected))  # never quite reaches 1
    return fitting.result()


def _seconds(fit: Callable[[], object], repeats: int = REPEATS) -> float:
    times: list[float] = []
    while len(times) < repeats and (not times or times[0] < QUICK_SECONDS):
        start = perf_counter()
        fit()
        times.append(perf_counter() - start)
    return min(times)
