import numpy as np
import pandas as pd
import pytest
from sklearn import dummy, metrics

from treeviz import DecisionTreeClassifier, DecisionTreeRegressor, RandomForestClassifier
from treeviz.analysis import contest, timing
from treeviz.data.datasets import load_dataset
from treeviz.data.problem import Choices, prepare
from treeviz.models.reference import sklearn_twin

PENGUINS = prepare(load_dataset("penguins").frame, Choices("species"))
BOSTON = prepare(load_dataset("boston").frame, Choices("medv"))


def side_of(model, problem):
    return contest.Side.of(model.fit(problem.X_train, problem.y_train), 0.0, problem)


def test_scores_of_classes_are_scikit_learns():
    side = side_of(DecisionTreeClassifier(max_depth=1), PENGUINS)  # it never predicts one class
    pair = PENGUINS.y_test, side.predicted
    assert list(side.scores.values()) == pytest.approx(
        [
            metrics.accuracy_score(*pair),
            metrics.balanced_accuracy_score(*pair),
            metrics.f1_score(*pair, average="macro"),
        ]
    )
    counts = contest.confusion(PENGUINS, side.predicted).to_numpy()
    assert counts.tolist() == metrics.confusion_matrix(*pair).tolist()


def test_scores_of_amounts_are_scikit_learns():
    side = side_of(DecisionTreeRegressor(max_depth=3), BOSTON)
    oracles = metrics.r2_score, metrics.root_mean_squared_error, metrics.mean_absolute_error
    expected = [oracle(BOSTON.y_test, side.predicted) for oracle in oracles]
    assert list(side.scores.values()) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("problem", "oracle"), [(PENGUINS, dummy.DummyClassifier()), (BOSTON, dummy.DummyRegressor())]
)
def test_the_baseline_is_a_dummy(problem, oracle):
    assert contest.baseline(problem)[1] == pytest.approx(side_of(oracle, problem).scores)


def test_only_scikit_learns_tree_moves_with_its_seed():
    ours = DecisionTreeRegressor(random_state=7)
    within = contest.tolerance(BOSTON, ours)
    our_seeds, their_seeds = (
        contest.over_seeds(side_of(model, BOSTON), BOSTON, 3, within, lambda _: None)
        for model in (ours, sklearn_twin(ours))
    )
    assert list(their_seeds["seed"]) == [7, 8, 9]
    assert "disagrees with itself" in contest.spread_text(BOSTON, their_seeds)
    assert "always gives the same" in contest.spread_text(BOSTON, our_seeds)


@pytest.mark.parametrize(
    "model",
    [
        DecisionTreeClassifier(max_depth=4),
        RandomForestClassifier(25, max_depth=2, class_weight="balanced"),
        RandomForestClassifier(25, max_depth=2, tree_features=2),
    ],
)
def test_a_fit_with_progress_is_the_ordinary_fit(model):
    random, heard = np.random.default_rng(0), []
    X = pd.DataFrame(random.normal(size=(2500, 3)), columns=list("abc"))
    y = X["a"] + random.normal(size=2500) > 0
    twin, _ = timing.fit_twin(model.set_params(random_state=0), X, y, heard.append)
    assert twin.predict_proba(X) == pytest.approx(sklearn_twin(model, X).fit(X, y).predict_proba(X))
    if isinstance(model, RandomForestClassifier):
        assert (heard[0], heard[-1]) == (0.2, 1)


def test_a_table_too_large_to_encode_is_refused(monkeypatch):
    monkeypatch.setattr(timing, "MOST_ENCODED_CELLS", 1000)
    with pytest.raises(ValueError, match="too large: 256 rows"):
        timing.fit_twin(DecisionTreeClassifier(), PENGUINS.X_train, PENGUINS.y_train, print)
