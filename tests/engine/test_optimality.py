"""Every split and every recorded candidate, against brute force."""

import numpy as np
import pandas as pd
import pytest

from tests.engine.brute_force import gain, impurity, random_problem, two_way_splits
from treeviz import DecisionTreeClassifier, DecisionTreeRegressor
from treeviz.engine.inspection import gain_curve
from treeviz.engine.nodes import Stop

CRITERIA = ["gini", "entropy", "squared_error", "absolute_error"]


def tree_for(criterion, **parameters):
    kind = DecisionTreeClassifier if criterion in CRITERIA[:2] else DecisionTreeRegressor
    return kind(criterion=criterion, **parameters)


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize("seed", range(18))
def test_every_split_is_the_best_allowed(criterion, seed):
    X, y, weight = random_problem(seed, criterion)
    least_rows, least_share = [(1, 0), (3, 0), (1, 0.07)][seed // 6]
    model = tree_for(criterion, min_samples_leaf=least_rows, min_weight_fraction_leaf=least_share)
    tree, encoded = model.fit(X, y, weight).tree_, model.encode(X)

    for node in range(len(tree)):
        here = tree.under(node)[tree.apply(encoded)] & (weight > 0)
        values, ys, weights = encoded[here], y[here], weight[here]
        assert tree.rows[node] == here.sum()
        assert tree.impurity[node] == pytest.approx(impurity(criterion, ys, weights), abs=1e-12)
        if tree.stop[node] == Stop.PURE:
            assert len(set(ys)) == 1
            continue

        best = {}
        for feature, column in enumerate(model.schema_.columns):
            allowed = [
                left
                for left in two_way_splits(values[:, feature], column.is_categorical)
                if min(left.sum(), (~left).sum()) >= least_rows
                and min(weights[left].sum(), weights[~left].sum()) >= least_share * weight.sum()
            ]
            gains = np.array([gain(criterion, ys, weights, left) for left in allowed])
            if allowed:
                best[feature] = gains.max(), allowed[np.argmax(gains > gains.max() - 1e-11)]

        recorded = tree.candidates(node)
        assert [split.feature for split, _ in recorded] == list(best)
        for split, recorded_gain in recorded:
            branch = split.branch_of(values[:, split.feature])
            assert recorded_gain == pytest.approx(best[split.feature][0], abs=1e-11)
            assert recorded_gain == pytest.approx(gain(criterion, ys, weights, branch), abs=1e-11)
            if not split.codes:  # of tied thresholds, the lowest
                assert ((branch == 0) == best[split.feature][1]).all()
        top = max((most for most, _ in best.values()), default=0)
        tied = [feature for feature, (most, _) in best.items() if most > top - 1e-11]
        assert tree.feature[node] == (tied[0] if tied else -1)


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize("missing_left", [False, True])
def test_the_gain_curve_is_the_gain_of_each_threshold(criterion, missing_left):
    X, y, weight = random_problem(5, criterion)
    values, n_classes = X["many"].to_numpy(), y.max() + 1 if criterion in CRITERIA[:2] else 0
    thresholds, gains = gain_curve(values, y, n_classes, criterion, weight, missing_left)
    lefts = [np.where(np.isnan(values), missing_left, values <= t) for t in thresholds]
    assert len(thresholds) == X["many"].nunique() - 1
    assert gains == pytest.approx([gain(criterion, y, weight, left) for left in lefts], abs=1e-12)


@pytest.mark.parametrize("criterion", CRITERIA[:3])
def test_ordering_many_levels_finds_the_best_set(criterion):
    random = np.random.default_rng(0)
    codes, y, weight = np.arange(60.0) % 12, random.integers(0, 2, 60), random.random(60)
    model = tree_for(criterion, max_depth=1).fit(pd.DataFrame(codes).astype(str), y, weight)
    lefts = [left for left in two_way_splits(codes, True) if not left[0]]
    assert model.tree_.gain[0] == pytest.approx(max(gain(criterion, y, weight, s) for s in lefts))


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize("n_classes", [2, 5])
def test_rounding_does_not_break_a_tie_in_a_large_node(criterion, n_classes):
    random = np.random.default_rng(1)
    y = random.integers(0, n_classes, 200_000)
    # Each column parts the classes alike, and meets the rows in an order of its own.
    X = np.column_stack([sign * (y + random.random(len(y)) / 2) for sign in (1, -1, 1, -1)])
    for columns in (X, X[:, ::-1]):
        assert tree_for(criterion, max_depth=1).fit(columns, y).tree_.feature[0] == 0


@pytest.mark.parametrize("criterion", CRITERIA)
def test_weights_of_very_different_sizes_leave_the_best_split_best(criterion):
    random = np.random.default_rng(2)
    x, y = random.normal(size=40), random.integers(0, 3, 40)
    weight = 10.0 ** random.choice([-30, -12, 0], 40)
    model = tree_for(criterion, max_depth=1).fit(x[:, None], y, weight)
    best = max(gain(criterion, y, weight, left) for left in two_way_splits(x, False))
    assert gain(criterion, y, weight, x <= model.tree_.threshold[0]) == pytest.approx(best)
