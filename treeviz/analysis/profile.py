"""What a table's columns hold, and how well each would split the target by itself."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from pandas.api import types

from treeviz.data.problem import Problem
from treeviz.data.schema import Kind
from treeviz.data.wording import counted
from treeviz.models.trees import DecisionTreeClassifier, DecisionTreeRegressor

_BARS = 16
_NAMED_LABELS = 4
_MOST_CELLS = 20_000_000


@dataclass(frozen=True)
class Profile:
    """One column at a glance."""

    kind: Kind
    missing: float  # a share of the rows
    bars: list[int]  # rows in equal stretches of the range, or with each of the commonest labels
    values: str


def profile(column: pd.Series) -> Profile:
    kind = kind_of(column)
    present = column.dropna()
    missing = 1 - len(present) / len(column)
    if present.empty:
        return Profile(kind, missing, [], "")
    describe = {"number": _numbers, "date": _dates}.get(kind, _labels)
    return Profile(kind, missing, *describe(present))


def kind_of(column: pd.Series) -> Kind:
    """The kind of a column of a typed table."""
    if types.is_bool_dtype(column):
        return "boolean"
    if types.is_datetime64_any_dtype(column):
        return "date"
    return "number" if types.is_numeric_dtype(column) else "category"


def best_splits(problem: Problem, criterion: str) -> tuple[pd.DataFrame, int]:
    """Each feature's best split of the training rows, best first, and how many rows were used.

    The columns are those of `candidates`, and `share`: the gain as a share of the impurity.
    """
    X, y = problem.X_train, problem.y_train
    if X.size > _MOST_CELLS:
        rows = np.random.default_rng(0).permutation(len(y))[: _MOST_CELLS // X.shape[1]]
        X, y = X.iloc[rows], y.iloc[rows]
    tree = DecisionTreeClassifier if problem.task == "classification" else DecisionTreeRegressor
    stump = tree(criterion=criterion, max_depth=1).fit(X, y)
    splits = stump.candidates(0)
    return splits.assign(share=splits["gain"] / stump.tree_.impurity[0]), len(y)


def _numbers(present: pd.Series) -> tuple[list[int], str]:
    values = present.to_numpy(np.float64)
    low, middle, high = map(_short, (values.min(), np.median(values), values.max()))
    return _histogram(values), low if low == high else f"{low} to {high}, median {middle}"


def _dates(present: pd.Series) -> tuple[list[int], str]:
    low, high = (str(end).removesuffix(" 00:00:00") for end in (present.min(), present.max()))
    return _histogram(present.to_numpy().view(np.int64).astype(np.float64)), f"{low} to {high}"


def _labels(present: pd.Series) -> tuple[list[int], str]:
    counts = present.value_counts()
    common = counts.iloc[:_BARS]
    shares = [f"{label} {count / len(present):.0%}" for label, count in common.items()]
    if len(counts) > _NAMED_LABELS:
        examples = ", ".join(map(str, common.index[:_NAMED_LABELS]))
        return common.tolist(), f"{counted(len(counts), 'label')}: {examples}, …"
    return common.tolist(), ", ".join(shares)


def _histogram(values: np.ndarray) -> list[int]:
    """A few whole numbers get a bar each."""
    halves = values / 2 - values.min() / 2  # halved, so that the widest range cannot overflow
    span = halves.max()
    is_few = span < _BARS / 2 and (values % 1 == 0).all()
    places = halves * 2 if is_few or not span else np.minimum(halves / span * _BARS, _BARS - 1)
    return np.bincount(places.astype(np.intp)).tolist()


def _short(value: float) -> str:
    return f"{value:.0f}" if 1e4 <= abs(value) < 1e15 else f"{value:.5g}"
