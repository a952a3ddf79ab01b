import numpy as np
import pandas as pd
import pytest
from sklearn import tree as sklearn_tree
from sklearn.base import clone
from sklearn.model_selection import KFold, validation_curve

from treeviz import DecisionTreeClassifier, DecisionTreeRegressor, complexity_curve
from treeviz.analysis.complexity import Sweep

VALUES = {
    "max_depth": [3, 1, 2, 5, None],
    "max_leaf_nodes": [2, 3, 7, 20, None],
    "min_samples_leaf": [1, 4, 0.07, 500],
    "ccp_alpha": [0.0, 0.004, 0.02, 10.0],
}
KINDS = {
    "gini": DecisionTreeClassifier(),
    "entropy": DecisionTreeClassifier(criterion="entropy"),
    "id3": DecisionTreeClassifier(algorithm="id3"),
    "c4.5": DecisionTreeClassifier(algorithm="c4.5", confidence=0.4),
    "squared": DecisionTreeRegressor(),
    "absolute": DecisionTreeRegressor(criterion="absolute_error"),
}
OTHER_SETTINGS = {
    "none": {},
    "limits": {"max_depth": 5, "max_leaf_nodes": 14, "min_samples_leaf": 2, "ccp_alpha": 0.008},
    "leaves": {"max_leaf_nodes": 9},
    "shares": {"min_samples_split": 0.1, "min_samples_leaf": 0.02, "min_impurity_decrease": 0.003},
    "draws": {"max_features": 2, "random_state": np.random.RandomState(3)},
    "balanced": {"class_weight": "balanced", "min_weight_fraction_leaf": 0.03},
    "weights": {"class_weight": {"a": 2.5, "b": 0}, "min_samples_split": 0.05},
}


def messy_rows(model, seed=0, size=160):
    """Ties, blanks, rare categories, and a class of one row that some fold never sees."""
    random = np.random.default_rng(seed)
    X = pd.DataFrame(
        {
            "smooth": random.normal(size=size),
            "steps": random.integers(0, 5, size).astype(float),
            "colour": random.choice(["red", "green", "blue"], size),
            "town": [f"town {number}" for number in random.geometric(0.15, size)],
        }
    )
    amount = X.smooth + (X.colour == "red") + X.steps / 4 + random.normal(0, 0.7, size)
    X = X.mask(random.random(X.shape) < 0.08)
    if isinstance(model, DecisionTreeRegressor):
        return X, amount
    return X, pd.Series(np.where(amount > 1.2, "a", "b")).mask(X.index == 7, "A rare one")


def refitted(model, X, y, over, values, folds):
    for value in values:
        for train, test in folds:
            fit = clone(model).set_params(**{over: value}).fit(X.iloc[train], y.iloc[train])
            scores = [fit.score(X.iloc[rows], y.iloc[rows]) for rows in (train, test)]
            yield *scores, fit.get_n_leaves()


@pytest.mark.parametrize("over", VALUES)
@pytest.mark.parametrize(
    ("kind", "others"),
    [
        (kind, others)
        for kind, model in KINDS.items()
        for others, settings in OTHER_SETTINGS.items()
        if settings.keys() <= model.get_params().keys()
    ],
)
def test_the_curve_equals_refitting(kind, others, over):
    model = clone(KINDS[kind]).set_params(**OTHER_SETTINGS[others])
    X, y = messy_rows(model)
    folds = list(KFold(2, shuffle=True, random_state=0).split(X))
    curve = Sweep(model, X, y).scores(over, VALUES[over], folds)
    expected = list(refitted(model, X, y, over, VALUES[over], folds))
    np.testing.assert_allclose(curve[["train", "test", "leaves"]], expected, rtol=0, atol=1e-12)


def test_it_agrees_with_scikit_learn_where_no_split_is_tied():
    random = np.random.default_rng(0)
    X = random.normal(size=(600, 4)).astype(np.float32)
    y = X[:, 0] + random.normal(size=600) > 0.5
    curve = complexity_curve(DecisionTreeClassifier(), X, y, values=[1, 2], cv=4)
    theirs = sklearn_tree.DecisionTreeClassifier()
    train, test = validation_curve(theirs, X, y, param_name="max_depth", param_range=[1, 2], cv=4)
    assert list(curve) == ["value", "fold", "train", "test"]
    assert curve.value.tolist() == [1] * 4 + [2] * 4
    assert curve.fold.tolist() == [0, 1, 2, 3] * 2
    assert curve.train.tolist() == train.ravel().tolist()
    assert curve.test.tolist() == test.ravel().tolist()


def test_threads_change_nothing_and_the_model_is_left_unfitted():
    model = DecisionTreeRegressor()
    X, y = messy_rows(model)
    assert complexity_curve(model, X, y).equals(complexity_curve(model, X, y, n_jobs=3))
    assert not hasattr(model, "schema_")


def test_values_come_back_as_given():
    X, y = messy_rows(DecisionTreeRegressor())
    curve = complexity_curve(DecisionTreeRegressor(), X, y, values=[2, None], cv=2)
    assert curve.value.tolist() == [2, 2, None, None]


def test_a_large_offset_and_a_constant_target_keep_their_scores():
    x = np.arange(20.0)[:, None]
    folds = [(np.arange(0, 20, 2), np.array([1, 3, 15, 17]))]
    for y in (1.7e9 + (x[:, 0] > 9), np.full(20, 2.0)):
        curve = complexity_curve(DecisionTreeRegressor(), x, y, values=[1], cv=folds)
        assert curve[["train", "test"]].to_numpy().tolist() == [[1, 1]]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"over": "depth"}, "over must be"),
        ({"values": []}, "at least one"),
        ({"values": [0]}, "max_depth"),
        ({"over": "max_leaf_nodes"}, "max_leaf_nodes"),
        ({"cv": [([0, 0, 1], [2])]}, "twice"),
        ({"cv": 1000}, "n_splits"),
        ({"model": sklearn_tree.DecisionTreeRegressor()}, "treeviz decision tree"),
    ],
)
def test_bad_arguments_are_named(arguments, cause):
    X, y = messy_rows(DecisionTreeRegressor())
    with pytest.raises(ValueError, match=cause):
        complexity_curve(**{"model": DecisionTreeRegressor(), "X": X, "y": y} | arguments)
