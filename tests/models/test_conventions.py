import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.utils.estimator_checks import parametrize_with_checks

from treeviz import (
    DecisionTreeClassifier,
    DecisionTreeRegressor,
    RandomForestClassifier,
    RandomForestRegressor,
)


def excused(model):
    """scikit-learn excuses its own forests from this check too."""
    reason = "a bootstrap of repeated rows is not the same draw as one of weighted rows"
    is_forest = hasattr(model, "n_estimators")
    return {"check_sample_weight_equivalence_on_dense_data": reason} if is_forest else {}


@parametrize_with_checks(
    [
        DecisionTreeClassifier(),
        DecisionTreeRegressor(),
        RandomForestClassifier(5),
        RandomForestRegressor(5),
    ],
    expected_failed_checks=excused,
)
def test_estimator_checks(estimator, check):
    check(estimator)


@pytest.fixture
def mixed():
    random = np.random.default_rng(0)
    X = pd.DataFrame(
        {
            "size": np.where(random.random(200) < 0.1, np.nan, random.normal(size=200)),
            "city": random.choice(["Oslo", "Rome", "Lima", None], 200),
            "grade": pd.Categorical(random.choice(["b", "a"], 200)),
            "member": pd.array(random.choice([True, False, None], 200), "boolean"),
            "visits": pd.array(random.choice([1, 2, 3, None], 200), "Int64"),
            "day": pd.Timestamp("2024-01-01") + pd.to_timedelta(random.integers(0, 99, 200), "D"),
        }
    )
    return X, np.where((X.city == "Rome") | (X.day > "2024-03-01"), "yes", "no")


def test_raw_columns_work_in_a_pipeline_a_search_and_a_pickle(mixed):
    X, y = mixed
    pipeline = make_pipeline(FunctionTransformer(), DecisionTreeClassifier())
    search = GridSearchCV(pipeline, {"decisiontreeclassifier__max_depth": [1, 2]}).fit(X, y)
    assert search.best_params_ == {"decisiontreeclassifier__max_depth": 2}
    assert (pickle.loads(pickle.dumps(search)).predict(X) == y).all()


def test_columns_are_matched_by_name(mixed):
    X, y = mixed
    model = DecisionTreeClassifier().fit(X, y)
    assert (model.predict(X.iloc[:, ::-1].assign(extra=1)) == y).all()
    with pytest.raises(ValueError, match="missing: 'city'"):
        model.predict(X.drop(columns="city"))
    with pytest.raises(ValueError, match="'size' must hold numbers"):
        model.predict(X.assign(size="large"))


def test_a_row_predicts_the_same_alone_and_with_untyped_blanks(mixed):
    X, _ = mixed
    model = DecisionTreeRegressor().fit(X, np.arange(200.0))
    rows = X.astype(object).where(X.notna(), None).to_dict("records")[:40]
    assert [model.predict(pd.DataFrame([row]))[0] for row in rows] == list(model.predict(X)[:40])


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("max_depth", 0),
        ("max_depth", 2.5),
        ("criterion", "squared_error"),
        ("min_samples_split", 1),
        ("min_samples_leaf", 1.5),
        ("max_features", "all"),
        ("ccp_alpha", -1),
        ("ccp_alpha", np.nan),
        ("class_weight", "even"),
        ("algorithm", "c5"),
    ],
)
def test_a_bad_parameter_is_named(name, value):
    with pytest.raises(ValueError, match=name):
        DecisionTreeClassifier(**{name: value}).fit([[0], [1]], [0, 1])


@pytest.mark.parametrize(
    ("X", "y", "weight", "message"),
    [
        (pd.DataFrame({"far": [0, np.inf]}), [0, 1], None, "'far' contains infinity"),
        (pd.DataFrame([[0, 1], [1, 0]], columns=["a", "a"]), [0, 1], None, "named 'a'"),
        ([[0], [1]], ["a", None], None, "row 1 is missing"),
        ([[0], [1]], [0, 1, 1], None, "2 rows, but y has 3"),
        ([[0], [1]], [0, 1], [1e-200, 1e-200], "largest sample_weight"),
        ([[0], [1]], [0, 1], [1, -1], "sample_weight must not be negative"),
    ],
)
def test_a_bad_input_is_named(X, y, weight, message):
    with pytest.raises(ValueError, match=message):
        DecisionTreeClassifier().fit(X, y, weight)


def test_fitting_leaves_the_callers_arrays_alone():
    X, y, weight = np.arange(8.0).reshape(4, 2), np.arange(4.0), np.ones(4)
    DecisionTreeRegressor().fit(X, y, weight)
    assert all(array.flags.writeable for array in (X, y, weight))
    assert X.ravel().tolist() == list(range(8))


def test_the_library_does_not_import_streamlit():
    program = "import sys; from treeviz import *; sys.exit('streamlit' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


@pytest.mark.parametrize("model", [DecisionTreeClassifier(), RandomForestClassifier(3)])
def test_a_refused_fit_leaves_the_model_as_it_was(model, mixed):
    X, y = mixed
    before = model.fit(X, y).predict(X)
    with pytest.raises(ValueError, match="sample_weight"):
        model.fit([[0], [1]], [0, 1], [1, -1])
    assert (model.predict(X) == before).all()
