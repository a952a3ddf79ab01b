import numpy as np
import pandas as pd
import pytest
import sklearn.ensemble
from joblib import parallel_config
from sklearn.model_selection import train_test_split

import treeviz
from tests.engine.brute_force import random_problem, same_tree
from treeviz import DecisionTreeClassifier, RandomForestClassifier, RandomForestRegressor
from treeviz.data.datasets import DATASETS, load_dataset


@pytest.fixture(scope="module")
def problem():
    return random_problem(1, "gini", 200)[:2]


def same_forest(one, other):
    pairs = zip(one.estimators_, other.estimators_, strict=True)
    return all(same_tree(a.tree_, b.tree_) for a, b in pairs)


@pytest.mark.parametrize("key", ["wine", "breast_cancer", "digits", "boston", "diabetes"])
def test_as_accurate_as_scikit_learn_over_several_seeds(key):
    frame, target = load_dataset(key).frame, DATASETS[key].target
    name = "RandomForestRegressor" if key in ("boston", "diabetes") else "RandomForestClassifier"
    differences = []
    for seed in range(6):
        X, X_test, y, y_test = train_test_split(
            frame.drop(columns=target), frame[target], test_size=0.4, random_state=seed
        )
        ours, theirs = (
            getattr(library, name)(40, random_state=seed).fit(X, y).score(X_test, y_test)
            for library in (treeviz, sklearn.ensemble)
        )
        differences.append(ours - theirs)
    assert abs(np.mean(differences)) < 0.02


@pytest.mark.parametrize("n_columns", [4, 150])
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"bootstrap": False, "max_samples": 0.5},
        {"tree_features": 0.5, "max_features": None},
        {"class_weight": "balanced_subsample", "max_leaf_nodes": 7},
        {"algorithm": "id3"},
    ],
    ids=str,
)
def test_a_member_is_the_tree_of_its_own_rows_and_features(problem, settings, n_columns):
    X, y = problem
    noise = np.random.default_rng(0).normal(size=(len(X), n_columns - 4)).round(2)
    X = X.join(pd.DataFrame(noise).add_prefix("noise"))
    forest = RandomForestClassifier(3, random_state=0, **settings).fit(X, y)
    for number, member in enumerate(forest.estimators_):
        columns, weight = (
            X.iloc[:, forest.allowed_features(number)],
            forest.member_weights(number, y),
        )
        alone = DecisionTreeClassifier(**member.get_params()).fit(columns, y, weight)
        assert alone.splits().rule.tolist() == member.splits().rule.tolist()
        regrown = forest.regrow(number, X, y)
        assert member.tree_.record is None
        assert same_tree(regrown.tree_, member.tree_)
        assert regrown.candidates(0).equals(alone.candidates(0))


def test_rows_and_draws_are_different_counts_and_each_adds_up(problem):
    forest = RandomForestClassifier(1, random_state=0).fit(*problem)
    tree, draws = forest.estimators_[0].tree_, forest.draws(0)
    assert tree.weight[0] == tree.weight[tree.is_leaf].sum() == draws.sum() == 200
    assert tree.rows[0] == tree.rows[tree.is_leaf].sum() == np.count_nonzero(draws) < 150


def test_pasting_draws_no_row_twice(problem):
    forest = RandomForestClassifier(1, bootstrap=False, max_samples=0.3).fit(*problem)
    assert np.bincount(forest.draws(0)).tolist() == [140, 60]


def test_soft_and_hard_votes(problem):
    X, y = problem
    forest = RandomForestClassifier(9, max_depth=2, random_state=0).fit(X, y)
    shares = np.array([member.predict_proba(X) for member in forest.estimators_])
    assert forest.predict_proba(X) == pytest.approx(shares.mean(axis=0))
    hands = shares.argmax(axis=2)[..., None] == np.arange(len(forest.classes_))
    assert forest.set_params(voting="hard").predict_proba(X) == pytest.approx(hands.mean(axis=0))


def test_the_out_of_bag_score_covers_only_rows_that_were_left_out():
    X, y = np.arange(10.0)[:, None], 100 + np.arange(10.0)
    forest = RandomForestRegressor(2, oob_score=True, random_state=0).fit(X, y)
    left_out = np.array([forest.draws(number) == 0 for number in range(2)])
    scored = left_out.any(axis=0)
    each = np.array([member.predict(X) for member in forest.estimators_])
    mean = (each * left_out).sum(axis=0)[scored] / left_out.sum(axis=0)[scored]
    assert forest.oob_rows_ == scored.sum() < 10
    assert np.isnan(forest.oob_prediction_[~scored]).all()
    assert forest.oob_score_ == pytest.approx(
        1 - np.mean((mean - y[scored]) ** 2) / y[scored].var()
    )


def test_adding_trees_keeps_those_already_grown(problem):
    forest = RandomForestClassifier(3, warm_start=True, random_state=0).fit(*problem)
    first = list(forest.estimators_)
    forest.set_params(n_estimators=7).fit(*problem)
    assert forest.estimators_[:3] == first
    assert same_forest(forest, RandomForestClassifier(7, random_state=0).fit(*problem))


def test_threads_and_a_cluster_give_the_same_forest(problem):
    from distributed import Client

    def fitted(n_jobs):
        return RandomForestClassifier(8, n_jobs=n_jobs, random_state=0).fit(*problem)

    assert same_forest(fitted(1), fitted(3))
    cluster = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with Client(host="127.0.0.1", **cluster) as client, parallel_config(backend="dask"):
        on_cluster = fitted(-1)
        assert sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values()) > 0
    assert same_forest(fitted(1), on_cluster)


def test_an_abandoned_fit_leaves_the_forest_as_it_was(problem):
    X, y = problem
    forest = RandomForestClassifier(3).fit(X, y)
    before = forest.predict(X)
    assert next(forest.fit_stepwise([[0], [1]], ["a", "b"])) == 1
    assert (forest.predict(X) == before).all()


def test_trees_are_not_added_from_other_classes(problem):
    X, y = problem
    forest = RandomForestClassifier(3, warm_start=True).fit(X, y)
    with pytest.raises(ValueError, match="same rows, columns and classes"):
        forest.set_params(n_estimators=5).fit(X, y + 1)
