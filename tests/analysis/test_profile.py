import numpy as np
import pandas as pd
import pytest

from treeviz.analysis.profile import best_splits, profile
from treeviz.data.datasets import load_dataset
from treeviz.data.problem import Choices, prepare


def test_the_bars_are_a_histogram():
    values = np.random.default_rng(0).normal(size=500)
    found = profile(pd.Series([*values, *[np.nan] * 125]))
    assert found.bars == np.histogram(values, 16)[0].tolist()
    assert found.missing == pytest.approx(0.2)


@pytest.mark.parametrize(
    ("values", "kind", "bars", "text"),
    [
        ([1, 3, 3], "number", [1, 0, 2], "1 to 3, median 3"),
        ([2.5, 2.5], "number", [2], "2.5"),
        ([-1e308, 1e308], "number", [1, *[0] * 14, 1], "-1e+308 to 1e+308, median 0"),
        ([np.nan], "number", [], ""),
        (pd.Categorical(list("abbb")), "category", [3, 1], "b 75%, a 25%"),
        (pd.array([True, None]), "boolean", [1], "True 100%"),
    ],
)
def test_a_column_is_described(values, kind, bars, text):
    found = profile(pd.Series(values))
    assert (found.kind, found.bars, found.values) == (kind, bars, text)


def test_the_ranking_has_scikit_learns_gain_for_each_feature():
    from sklearn.tree import DecisionTreeClassifier

    problem = prepare(load_dataset("wine").frame, Choices("cultivar"))
    splits, n_rows = best_splits(problem, "gini")
    assert n_rows == len(problem.y_train)
    assert splits["gain"].round(9).is_monotonic_decreasing
    for name, share in zip(splits["feature"], splits["share"], strict=True):
        stump = DecisionTreeClassifier(max_depth=1).fit(problem.X_train[[name]], problem.y_train)
        sizes = stump.tree_.impurity * stump.tree_.n_node_samples
        assert share == pytest.approx(1 - sizes[1:].sum() / sizes[0])
