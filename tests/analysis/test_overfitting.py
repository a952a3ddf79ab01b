from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.model_selection import cross_val_score

from treeviz import DecisionTreeClassifier, DecisionTreeRegressor
from treeviz.analysis.bias_variance import bias_variance
from treeviz.analysis.complexity import LIFTED, Sweep
from treeviz.analysis.folds import forward_folds, sampled, shuffled_folds
from treeviz.analysis.instability import borders, disagreement, resampled_trees
from treeviz.analysis.node_errors import harmful_splits, memorising_leaves, node_errors
from treeviz.analysis.regions import View
from treeviz.analysis.tuning import Tuning, ladder, learning_curve, tune
from treeviz.data.datasets import DATASETS, load_dataset
from treeviz.data.problem import Choices, prepare
from treeviz.figures.instability import overlay_figure
from treeviz.figures.outline import outline_figure
from treeviz.figures.overfitting_text import curve_sentence, verdict

TREES = {"moons": DecisionTreeClassifier(), "sine": DecisionTreeRegressor()}


def noisy(key, seed=0):
    frame = load_dataset(key, 160, seed=seed).frame
    return prepare(frame, Choices(DATASETS[key].target, label_noise=0.1))


def fitted(model, problem, **limits):
    return clone(model).set_params(**limits).fit(problem.X_train, problem.y_train)


def tuned(model, problem, over):
    values = ladder(over, fitted(model, problem).tree_)
    return tune(Sweep(model, problem.X, problem.y), problem, shuffled_folds(problem), over, values)


@pytest.mark.parametrize("key", TREES)
@pytest.mark.parametrize("over", LIFTED)
def test_the_curve_leads_to_the_unlimited_tree_and_scores_what_is_adopted(key, over):
    model, problem = TREES[key], noisy(key)
    tuning = tuned(model, problem, over)
    assert tuning.leaves[0] <= 3
    assert tuning.leaves[-1] == fitted(model, problem).get_n_leaves()
    place = tuning.recommended
    adopted = fitted(model, problem, **tuning.limits(place))
    assert tuning.test[place] == pytest.approx(adopted.score(problem.X_test, problem.y_test))
    expected = cross_val_score(adopted, problem.X, problem.y, cv=shuffled_folds(problem))
    assert tuning.by_fold[place] == pytest.approx(expected)


@pytest.mark.parametrize("key", TREES)
def test_the_test_rows_have_no_say(key):
    problem = noisy(key)
    other = replace(
        problem,
        X=problem.X.mul(np.where(problem.is_train, 1, -3), axis=0),
        y=problem.y.where(problem.is_train, problem.y.iloc[0]),
    )
    one, two = (tuned(TREES[key], each, "ccp_alpha") for each in (problem, other))
    assert one.values == two.values
    assert np.array_equal(one.by_fold, two.by_fold)
    assert not np.array_equal(one.test, two.test)


def test_the_one_standard_error_rule_and_its_words():
    means = np.array([0.6, 0.79, 0.8, 0.8, 0.79, 0.7])
    by_fold = means[:, None] + [-0.02, 0.02]  # a standard error of 0.02
    tuning = Tuning("max_depth", (1, 2, 3, 4, 5, 6), means, means, 2 ** np.arange(1, 7), by_fold)
    assert (tuning.best, tuning.recommended, tuning.contrasts()) == (2, 1, [0, 1, 5])
    assert [verdict(tuning, place) for place in range(6)] == [
        *("Too simple", "About right", "About right"),
        *("Needlessly complex", "Needlessly complex", "Too complex"),
    ]
    assert "depth 2 (4 leaves) it does better" in curve_sentence(tuning, "classification", 5)
    assert "depth 2 (4 leaves) it does as well" in curve_sentence(tuning, "classification", 4)


def test_folds_share_out_the_training_rows_and_each_class():
    problem = noisy("moons")
    folds = shuffled_folds(problem)
    left_out = np.concatenate([rows for _, rows in folds])
    assert sorted(left_out) == np.flatnonzero(problem.is_train).tolist()
    assert all(sorted([*train, *rows]) == sorted(left_out) for train, rows in folds)
    assert np.ptp([(problem.y.iloc[rows] == "A").sum() for _, rows in folds]) <= 1


def test_forward_folds_never_learn_from_the_future():
    problem = noisy("sine")
    time = problem.X.x
    for train, rows in forward_folds(problem, time):
        assert time.iloc[train].max() < time.iloc[rows].min()
        assert problem.is_train[[*train, *rows]].all()


def test_a_sample_keeps_each_row_on_its_side():
    problem = noisy("moons")
    sample = sampled(problem, 30)
    assert len(sample.y_train) == len(sample.y_test) == 30
    assert set(sample.y_train.index) <= set(problem.y_train.index)
    assert set(sample.y_test.index) <= set(problem.y_test.index)


def test_the_learning_curve_equals_refitting():
    model, problem = TREES["sine"], noisy("sine")
    folds = shuffled_folds(problem)
    curve = learning_curve(Sweep(model, problem.X, problem.y), folds, "max_depth", (2, 9))
    for at, size in enumerate(curve.sizes):
        parts = [(train[:size], rows) for train, rows in folds]
        expected = cross_val_score(
            DecisionTreeRegressor(max_depth=9), problem.X, problem.y, cv=parts
        )
        assert curve.validation[1, at] == pytest.approx(expected)


@pytest.mark.parametrize("key", TREES)
def test_a_split_is_harmful_if_making_it_lowers_the_test_score(key):
    problem = noisy(key)
    model = fitted(TREES[key], problem)
    tree, y = model.tree_, model.encode_target(problem.y_test)
    errors = node_errors(tree, model.apply(problem.X_test), y, key == "moons")
    made, expected = np.zeros(len(tree), bool), []
    for node in tree.split_order():
        scores = []
        for made[node] in (False, True):
            scores.append(model.with_tree(tree.keeping(made)).score(problem.X_test, problem.y_test))
        expected += [node] * (scores[1] < scores[0] - 1e-12)
    assert np.flatnonzero(harmful_splits(tree, errors)).tolist() == sorted(expected) != []


def test_one_flipped_label_gets_a_leaf_of_its_own():
    x, is_noisy = np.arange(10.0)[:, None], np.arange(10) == 2
    model = DecisionTreeClassifier().fit(x, (x[:, 0] > 5) ^ is_noisy)
    leaves = model.apply(x)
    assert np.flatnonzero(memorising_leaves(model.tree_, leaves, is_noisy)).tolist() == [leaves[2]]


@pytest.mark.parametrize("key", TREES)
def test_bias_and_variance_add_up_to_the_error_of_refitted_trees(key):
    draws, points = [noisy(key, seed) for seed in range(8)], noisy(key, 99).X
    truth, depths = DATASETS[key].truth(points), (1, 3, 12)
    parts = bias_variance([fitted(TREES[key], draw) for draw in draws], points, truth, depths)
    for depth, total in zip(depths, parts.total, strict=True):
        answers = np.array([fitted(TREES[key], d, max_depth=depth).predict(points) for d in draws])
        errors = answers != truth if key == "moons" else (answers - truth) ** 2
        assert total == pytest.approx(errors.mean())
    assert parts.bias[0] > parts.bias[-1]
    assert parts.variance[0] < parts.variance[-1]


def test_disagreement_is_the_mean_over_pairs_of_trees():
    problem = noisy("moons")
    models = resampled_trees(TREES["moons"], problem, 3)
    a, b, c = (model.predict(problem.X) for model in models)
    assert disagreement(models, problem.X) == pytest.approx(np.mean([a != b, a != c, b != c]))
    assert disagreement(models, problem.X) > 0


def test_borders_lie_only_between_different_kinds():
    boxes = [((0, 1), (0, 3), "a"), ((1, 2), (0, 1), "a"), ((1, 2), (1, 3), "b")]
    assert list(borders(boxes)) == [(1, (1, 3))]


def test_the_overlay_and_the_outline_draw_a_known_tree():
    frame = pd.DataFrame({"%{y}<b>": [0.0, 0, 2, 2], "b": [0.0, 2, 0, 2], "y": list("nnny")})
    problem = prepare(frame, Choices("y", ("%{y}<b>", "b"), test_share=0))
    model = fitted(TREES["moons"], problem)
    (shape,) = overlay_figure([model], problem, View("%{y}<b>", "b")).layout.shapes
    assert shape.path == "M1.0,1.0L1.0,2.1M1.0,1.0L2.1,1.0"
    _, dots, badges = outline_figure(model, model.encode(problem.X), None, {"a": [3]}).data
    assert dots.x == pytest.approx([1 / 2, 1 / 6, 2 / 3, 1 / 2, 5 / 6])
    assert (list(badges.x), list(badges.y)) == ([1 / 2], [2])
    assert "&#37;{y}&lt;b&gt;" in dots.text[0]


def test_a_sample_and_a_folds_first_rows_have_their_fair_share_of_label_noise():
    problem = prepare(load_dataset("moons", 4000).frame, Choices("class", label_noise=0.1))
    sample, (first_fold, *_) = sampled(problem, 300), shuffled_folds(problem)
    assert sample.is_noisy[sample.is_train].mean() == pytest.approx(0.1, abs=0.05)
    assert problem.is_noisy[first_fold[0][:300]].mean() == pytest.approx(0.1, abs=0.05)
