"""Small inputs that tree tools get wrong."""

import pickle

import numpy as np
import pandas as pd
import pytest

from treeviz import DecisionTreeClassifier, DecisionTreeRegressor
from treeviz.engine.nodes import Stop
from treeviz.engine.sorting import MISSING_RANK, sort_columns
from treeviz.engine.thresholds import thresholds_between

NAN = np.nan


def table(x):
    return pd.DataFrame({"x": x})


@pytest.mark.parametrize(
    ("x", "rule"),
    [
        (1700000000 + np.array([0, 10, 20, 30]), "x ≤ 1700000015"),
        ([1e-9, 2e-9, 8e-9, 9e-9], "x ≤ 5e-09"),
        ([0.0001, 0.0002, 0.0003, 0.0004], "x ≤ 0.00025"),
        ([1.0, 1.2, 1.4, 1.6], "x ≤ 1.3"),
        ([-2, -1, 1, 2], "x ≤ 0"),
        ([5, 5, NAN, NAN], "x is missing"),
        (
            pd.to_datetime(["2024-01-01", "2024-01-02", "2024-01-04", "2024-02-01"]),
            "x ≤ 2024-01-03",
        ),
    ],
)
def test_thresholds_are_exact_and_readable(x, rule):
    model = DecisionTreeClassifier().fit(table(x), [0, 0, 1, 1])
    assert model.splits().rule.tolist() == [rule]
    assert model.predict(table(x)).tolist() == [0, 0, 1, 1]


def test_a_threshold_always_parts_its_two_values():
    random = np.random.default_rng(0)
    below = random.normal(size=5000) * 10.0 ** random.integers(-320, 307, 5000)
    for above in (np.nextafter(below, np.inf), np.nextafter(below + abs(below), np.inf)):
        thresholds = thresholds_between(below, above)
        assert ((below <= thresholds) & (thresholds < above)).all()


def test_the_threshold_itself_goes_left():
    model = DecisionTreeClassifier().fit([[0.1], [0.2]], [0, 1])
    assert model.predict([[model.tree_.threshold[0]]]) == [0]


@pytest.mark.parametrize("seed", range(3))
def test_columns_are_ranked_exactly(seed):
    random = np.random.default_rng(seed)
    close = random.normal(size=1500)
    values = np.column_stack(
        [
            random.choice([-0.0, 0.0, 5e-324, -5e-324, 1.0, NAN, -NAN, 1.7e308], 3000),
            1.7e9 + random.random(3000) / 1000,
            random.permutation(np.append(close, np.nextafter(close, 9))),
        ]
    )
    lists = np.empty((3, 3000), np.int64)
    sort_columns(values, lists)
    for column, entries in zip(values.T, lists, strict=True):
        ordered, ranks = column[entries & 0xFFFFFFFF], entries >> 32
        assert np.array_equal(ordered, np.sort(column), equal_nan=True)
        assert ((ranks == MISSING_RANK) == np.isnan(ordered)).all()
        present = ~np.isnan(ordered)
        assert (np.sign(np.diff(ranks[present])) == np.sign(np.diff(ordered[present]))).all()


@pytest.mark.parametrize("criterion", ["squared_error", "absolute_error"])
@pytest.mark.parametrize("y", [1.7e9 + np.array([0, 0, 1, 1]), 1e-9 * np.array([1, 1, 3, 3])])
def test_large_and_tiny_targets(criterion, y):
    model = DecisionTreeRegressor(criterion=criterion).fit(table([1, 2, 3, 4]), y)
    assert model.splits().threshold.tolist() == [2.5]
    assert model.predict(table([1, 2, 3, 4])).tolist() == y.tolist()
    spread = (y[2] - y[0]) / 2
    assert model.tree_.impurity[0] == pytest.approx(
        spread ** (2 if "sq" in criterion else 1), abs=0
    )


def test_a_constant_target_is_one_leaf():
    model = DecisionTreeRegressor().fit(table(range(10)), [1.1] * 10)
    assert (model.get_n_leaves(), model.feature_importances_[0]) == (1, 0)
    assert model.predict(table([3])) == [1.1]


def test_xor_takes_a_split_with_no_gain():
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    model = DecisionTreeClassifier().fit(X, y)
    assert (model.get_n_leaves(), model.score(X, y)) == (4, 1)


@pytest.mark.parametrize("seed", range(5))
def test_of_identical_columns_the_left_wins(seed):
    x, y = np.random.default_rng(seed).normal(size=(2, 80))
    model = DecisionTreeRegressor(random_state=seed).fit(np.column_stack([x, x]), y)
    assert set(model.splits().feature) == {"x0"}


@pytest.mark.parametrize("seed", range(10))
def test_constant_columns_do_not_use_up_the_draw(seed):
    X = np.column_stack([np.ones((4, 9)), [1, 2, 3, 4]])
    model = DecisionTreeClassifier(max_features=1, random_state=seed).fit(X, [0, 0, 1, 1])
    assert model.splits().feature.tolist() == ["x9"]


def test_missing_goes_to_the_better_side():
    model = DecisionTreeRegressor(max_depth=1).fit(table([NAN, 1, 2, 8, 9]), [3, 1, 2, 10, 12])
    assert model.splits().rule.tolist() == ["x ≤ 5 or missing"]
    assert model.predict(table([NAN, 9])).tolist() == [2, 11]


@pytest.mark.parametrize(
    ("y", "expected"), [([0, 0, 0, 1], 0), ([0, 1, 1, 1], 1), ([0, 0, 1, 1], 1)]
)
def test_what_a_node_never_saw_follows_the_heavier_child(y, expected):
    numbers = DecisionTreeClassifier().fit(table([1, 2, 3, 4]), y)
    assert numbers.predict(table([NAN])) == [expected]
    words = DecisionTreeClassifier().fit(table(list("abcd")), y)
    assert words.predict(table(["new", None])).tolist() == [expected] * 2


def test_a_hundred_cities_need_two_splits():
    city = np.arange(300) % 100
    X = table([f"city {number}" for number in city])
    assert DecisionTreeClassifier(max_depth=2).fit(X, city % 3).score(X, city % 3) == 1


def test_a_very_deep_tree():
    X, y = table(range(1500)), np.arange(1500) % 2
    model = pickle.loads(pickle.dumps(DecisionTreeClassifier().fit(X, y)))
    assert (model.get_depth(), model.score(X, y), len(model.splits())) == (1499, 1, 1499)


@pytest.mark.parametrize(
    ("settings", "why"),
    [
        ({}, Stop.IDENTICAL_ROWS),
        ({"max_depth": 1}, Stop.MAX_DEPTH),
        ({"min_samples_split": 5}, Stop.MIN_SAMPLES_SPLIT),
        ({"min_samples_leaf": 4}, Stop.MIN_LEAF),
        ({"min_impurity_decrease": 0.1}, Stop.SMALL_GAIN),
        ({"max_leaf_nodes": 2}, Stop.MAX_LEAVES),
        ({"ccp_alpha": 0.1}, Stop.PRUNED),
    ],
)
def test_each_leaf_knows_why_it_stopped(settings, why):
    X, y = table([1, 2, 3, 4, 5, 6, 7, 7]), [0, 0, 0, 0, 1, 1, 1, 2]
    model = DecisionTreeClassifier(**settings).fit(X, y)
    assert model.tree_.stop[model.apply(table([1, 7]))].tolist() == [Stop.PURE, why]
