import numpy as np
import pytest
import sklearn.tree

import treeviz

SETTINGS = [
    {"max_depth": 4},
    {"min_samples_leaf": 25},
    {"min_samples_leaf": 0.05, "min_samples_split": 0.2},
    {"min_weight_fraction_leaf": 0.06},
    {"max_leaf_nodes": 9},
    {"min_impurity_decrease": 0.01},
    {"ccp_alpha": 0.012},
]


def problem(is_regression, blanks=0.0):
    """Uneven weights rule out ties, and float32 values rule out differences of precision."""
    random = np.random.default_rng(0)
    X = random.normal(size=(900, 5)).astype(np.float32)
    y = X[:, 0] + X[:, 1] * X[:, 2] + random.normal(size=900)
    X[random.random(X.shape) < blanks] = np.nan
    return X, y if is_regression else np.digitize(y, [-0.7, 0.7]), random.random(900) + 0.1


def both(criterion, X, y, weight, **settings):
    name = "DecisionTreeRegressor" if criterion.endswith("error") else "DecisionTreeClassifier"
    return [
        getattr(library, name)(criterion=criterion, random_state=0, **settings).fit(X, y, weight)
        for library in (treeviz, sklearn.tree)
    ]


@pytest.mark.parametrize("settings", SETTINGS, ids=str)
@pytest.mark.parametrize(
    ("criterion", "blanks"),
    [("gini", 0), ("gini", 0.1), ("entropy", 0.1), ("squared_error", 0.1), ("absolute_error", 0)],
)
def test_the_same_tree_where_nothing_ties(criterion, blanks, settings):
    X, y, weight = problem(criterion.endswith("error"), blanks)
    ours, theirs = both(criterion, X, y, weight, **{"min_samples_leaf": 12} | settings)
    assert (ours.get_n_leaves(), ours.get_depth()) == (theirs.get_n_leaves(), theirs.get_depth())
    assert ours.predict(X) == pytest.approx(theirs.predict(X))
    assert ours.feature_importances_ == pytest.approx(theirs.feature_importances_)


@pytest.mark.parametrize("class_weight", ["balanced", {0: 3.3, 2: 0.7}])
def test_class_weights(class_weight):
    X, y, _ = problem(False)
    ours, theirs = both("gini", X, y, None, max_depth=3, class_weight=class_weight)
    assert ours.predict_proba(X) == pytest.approx(theirs.predict_proba(X))


@pytest.mark.parametrize("criterion", ["entropy", "squared_error"])
def test_the_pruning_path(criterion):
    X, y, weight = problem(criterion == "squared_error")
    models = both(criterion, X, y, weight, min_samples_leaf=12)
    ours, theirs = (model.cost_complexity_pruning_path(X, y, weight) for model in models)
    assert ours.ccp_alphas == pytest.approx(theirs.ccp_alphas)
    assert ours.impurities == pytest.approx(theirs.impurities)
