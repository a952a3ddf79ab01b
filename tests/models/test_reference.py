import numpy as np
import pandas as pd
import pytest
from sklearn import tree

from treeviz import (
    DecisionTreeClassifier,
    DecisionTreeRegressor,
    RandomForestClassifier,
    RandomForestRegressor,
)
from treeviz.data.errors import DataError
from treeviz.models.conditions import question
from treeviz.models.from_sklearn import as_tree_model
from treeviz.models.reference import MOST_INDICATORS, OneHot, sklearn_twin


def messy(seed, cities="abcde"):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            "city": random.choice(list(cities), 400),
            "side": random.choice(["l", "r"], 400),
            "member": pd.array(random.random(400) < 0.5, "boolean"),
            "joined": pd.Timestamp("2020-01-01")
            + pd.to_timedelta(random.integers(0, 900, 400), "D"),
            "size": random.normal(size=400).round(1),
        }
    )
    return frame.mask(random.random(frame.shape) < 0.15), random.normal(size=400)


X, AMOUNT = messy(0)
LABEL = np.array(["no", "yes", "maybe"])[np.digitize(AMOUNT, [-0.5, 0.5])]


@pytest.mark.parametrize(
    ("model", "y"),
    [
        (DecisionTreeClassifier(), LABEL),
        (DecisionTreeClassifier(class_weight={"yes": 3.5}), LABEL),
        (DecisionTreeRegressor(), AMOUNT),
        (DecisionTreeRegressor(criterion="absolute_error"), AMOUNT),
    ],
)
def test_the_twins_tree_predicts_the_same_on_our_columns(model, y):
    twin, new_rows = sklearn_twin(model, X).fit(X, y), messy(1, cities="abcdeXY")[0]
    converted = as_tree_model(twin)
    assert converted.schema_ == model.fit(X, y).schema_
    assert list(converted.predict(new_rows)) == list(twin.predict(new_rows))
    leaves = converted.tree_.is_leaf
    reached = np.bincount(converted.apply(X), minlength=len(leaves))
    assert list(reached[leaves]) == list(converted.tree_.rows[leaves])


@pytest.mark.parametrize(
    ("column", "y", "asked"),
    [
        ("city", X["city"] == "c", "city is c"),
        ("city", X["city"].isna(), "city is missing"),
        ("member", X["member"].isna(), "member is missing"),
    ],
)
def test_indicator_splits_read_as_categories(column, y, asked):
    twin = sklearn_twin(DecisionTreeClassifier()).fit(X[[column]], y)
    assert question(as_tree_model(twin), 0) == asked


def test_the_training_rows_show_where_a_node_saw_blanks():
    x, y = np.array([[1], [2], [8], [9], [np.nan], [np.nan]]), [0, 0, 1, 1, 0, 0]
    theirs = tree.DecisionTreeClassifier().fit(x, y)
    assert question(as_tree_model(theirs, x), 0, x) == "x0 ≤ 5 or missing"


def test_a_converted_tree_rounds_as_scikit_learn_does():
    x = np.random.default_rng(0).normal(size=(200, 1))
    theirs = tree.DecisionTreeRegressor().fit(x, AMOUNT[:200])
    cuts = theirs.tree_.threshold[theirs.tree_.feature == 0]
    near = np.outer(cuts, 1 + np.linspace(-1e-7, 1e-7, 9)).reshape(-1, 1)
    assert list(as_tree_model(theirs).predict(near)) == list(theirs.predict(near))


def test_the_encoding_is_fitted_on_the_training_rows_and_says_what_it_did():
    encoder = OneHot().fit(pd.DataFrame({"id": [f"n{i}" for i in range(300)], "size": 1.0}))
    unseen = encoder.transform(pd.DataFrame({"id": ["new"], "size": [2.0]}))
    assert unseen.tolist() == [[0] * MOST_INDICATORS + [2]]
    assert "“id” one-hot encoded, as 100 columns" in encoder.describe()
    assert OneHot().fit(X[["size"]]).describe() == ""


def test_a_value_beyond_float32_names_its_column():
    with pytest.raises(DataError, match=r"“big”.*float32"):
        sklearn_twin(DecisionTreeClassifier()).fit(pd.DataFrame({"big": [1, 1e300]}), [0, 1])


@pytest.mark.parametrize(
    ("settings", "kind"),
    [
        ({}, "RandomForest"),
        ({"max_samples": 0.5, "max_features": None}, "RandomForest"),
        ({"bootstrap": False, "max_samples": 0.5, "oob_score": True}, "Bagging"),
        ({"tree_features": "sqrt"}, "Bagging"),
    ],
)
def test_a_forests_twin_draws_as_much(settings, kind):
    numbers = np.random.default_rng(0).normal(size=(400, 7))
    for forest, y in ((RandomForestClassifier, LABEL), (RandomForestRegressor, AMOUNT)):
        ours = forest(3, max_depth=2, random_state=0, **settings).fit(numbers, y)
        theirs = sklearn_twin(ours).fit(numbers, y)[-1]
        member = theirs.estimators_[0]
        assert type(theirs).__name__.startswith(kind)
        assert (len(theirs.estimators_), member.max_depth) == (3, 2)
        assert member.tree_.weighted_n_node_samples[0] == ours.draws(0).sum()
        assert member.n_features_in_ == len(ours.allowed_features(0))


def test_bagging_gets_class_weights_by_label():
    ours = RandomForestClassifier(
        2, min_samples_leaf=30, tree_features=2, class_weight={"no": 100}, random_state=0
    )
    with pytest.raises(ValueError, match="Fit the forest first"):
        sklearn_twin(ours, X)
    assert set(sklearn_twin(ours.fit(X, LABEL)).fit(X, LABEL).predict(X)) == {"no"}
