import itertools
import math

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.inspection import permutation_importance

from treeviz.analysis.forest import regions as regions_module
from treeviz.analysis.forest.importance import importances
from treeviz.analysis.forest.regions import forest_regions, used_features
from treeviz.analysis.forest.trace import trace
from treeviz.analysis.forest.voting import ballot, close_calls, committees, majority_accuracy
from treeviz.analysis.regions import Axis, View, held_codes
from treeviz.data.errors import DataError
from treeviz.data.problem import Choices, prepare
from treeviz.data.schema import Column
from treeviz.figures.forest import sentences
from treeviz.models.forests import RandomForestClassifier, RandomForestRegressor

TASKS = ["classification", "regression"]


def messy(task, **choices):
    """Numbers, categories and dates, with blanks and a category that only a test row has."""
    random = np.random.default_rng(0)
    frame = pd.DataFrame(
        {
            "a": random.normal(size=200),
            "b": random.normal(size=200),
            "town": random.choice(list("bcdefg"), 200).astype(object),
            "day": pd.Timestamp("2020-01-01") + pd.to_timedelta(random.integers(90, size=200), "D"),
        }
    )
    y = frame.a + frame.b + frame.town.isin(list("bdf")) + random.normal(size=200)
    frame["y"] = y if task == "regression" else pd.qcut(y, 3, labels=list("xyz")).astype(str)
    frame.loc[::9, "a"] = frame.loc[::13, "town"] = None
    frame.loc[199, "town"] = "a"
    return prepare(frame, Choices(target="y", split="order", **choices))


def fitted(problem, trees=6, **parameters):
    kind = RandomForestRegressor if problem.task == "regression" else RandomForestClassifier
    return kind(trees, random_state=0, **parameters).fit(problem.X_train, problem.y_train)


@pytest.mark.parametrize(
    ("task", "parameters"),
    [
        ("classification", {"max_depth": 3}),
        ("classification", {"max_depth": 3, "voting": "hard"}),
        ("regression", {"bootstrap": False, "max_samples": 0.6}),
    ],
)
def test_each_step_of_the_trace_is_a_forest_of_that_size(task, parameters):
    problem = messy(task)
    forest = fitted(problem, **parameters)
    found = trace(forest, problem, np.arange(200))
    for step, member in enumerate(forest.estimators_):
        smaller = clone(forest).set_params(n_estimators=step + 1, oob_score=True)
        smaller.fit(problem.X_train, problem.y_train)
        assert found.train[step] == pytest.approx(smaller.score(problem.X_train, problem.y_train))
        assert found.test[step] == pytest.approx(smaller.score(problem.X_test, problem.y_test))
        assert found.out_of_bag[step] == pytest.approx(smaller.oob_score_)
        assert found.out_of_bag_rows[step] == smaller.oob_rows_
        assert found.member_test[step] == pytest.approx(
            member.score(problem.X_test, problem.y_test)
        )
        assert (found.wrong[step] == (smaller.predict(problem.X) != problem.y)).all()


def test_the_out_of_bag_score_says_how_many_rows_it_covers():
    frame = pd.DataFrame({"x": np.arange(10), "y": 100.0 + np.arange(10)})
    problem = prepare(frame, Choices(target="y", task="regression", test_share=0))
    forest = fitted(problem, trees=2)
    covered = np.count_nonzero((forest.draws(0) == 0) | (forest.draws(1) == 0))
    assert 0 < covered < 10
    assert f"{covered} of 10" in sentences.step_sentence(trace(forest, problem), 1, problem)[1]
    nothing_left_out = trace(fitted(problem, bootstrap=False), problem)
    assert np.isnan(nothing_left_out.out_of_bag).all()


def test_rows_and_draws_are_told_apart():
    assert sentences.draws_sentence(np.array([3, 0, 1, 0, 1])) == (
        "5 draws picked 3 different rows (1 more than once) and left 2 of the 5 training rows "
        "out of bag."
    )


def regions_of(forest, problem, names):
    columns = [Column.of(name, problem.X[name]) for name in names]
    axes = [Axis.of(column, column.encode(problem.X[column.name])) for column in columns]
    held = held_codes(forest.estimators_[0], problem, View(*names), used_features(forest))
    return axes, held, forest_regions(forest, axes, held)


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize("names", [("a", "b"), ("town", "a"), ("day", "town"), ("a",), ("town",)])
def test_the_rectangles_add_up_to_the_forest_s_prediction(task, names):
    problem = messy(task)
    forest = fitted(problem)
    axes, held, regions = regions_of(forest, problem, names)
    assert regions.grid is None
    random = np.random.default_rng(1)
    places = [random.uniform(*axis.whole_span, 300) for axis in axes]
    rows = pd.DataFrame(
        {
            axis.column.name: [axis.column.decode(axis.code_at(at)) for at in along]
            for axis, along in zip(axes, places, strict=True)
        }
    )
    for feature, column in enumerate(forest.schema_.columns):
        if column.name not in names:
            rows[column.name] = column.decode(held[feature])
    x, y = (along[:, None] for along in [*places, np.full(300, 0.5)][:2])
    total = 0
    for patches in regions.members:
        left, bottom, right, top = patches.boxes.T
        inside = (left < x) & (x <= right) & (bottom < y) & (y <= top)
        assert (inside.sum(axis=1) == 1).all()
        total += inside @ patches.votes
    np.testing.assert_allclose(total / 6, forest.predict_encoded(forest.encode(rows)), atol=1e-12)


def test_a_grid_stands_in_beyond_the_limit_and_still_covers_the_plot(monkeypatch):
    monkeypatch.setattr(regions_module, "MAX_CELLS", 600)
    problem = messy("regression")
    axes, _, regions = regions_of(fitted(problem), problem, ("a", "b"))
    assert 1 < regions.grid <= 10
    whole = math.prod(np.ptp(axis.whole_span) for axis in axes)
    for patches in regions.members:
        sides = patches.boxes[:, 2:] - patches.boxes[:, :2]
        assert sides.prod(axis=1).sum() == pytest.approx(whole)


def test_1001_voters_right_51_percent_of_the_time():
    assert majority_accuracy(0.51, 1001) == pytest.approx(0.737, abs=5e-4)


@pytest.mark.parametrize("voters", range(1, 7))
def test_the_majority_against_every_outcome(voters):
    expected = sum(
        0.7 ** sum(right)
        * 0.3 ** (voters - sum(right))
        * (np.sign(2 * sum(right) - voters) + 1)
        / 2
        for right in itertools.product([0, 1], repeat=voters)
    )
    assert majority_accuracy(0.7, voters) == pytest.approx(expected)


def test_a_ballot_gives_both_kinds_of_forest_s_answer():
    problem = messy("classification")
    soft, hard = (fitted(problem, max_depth=2, voting=voting) for voting in ("soft", "hard"))
    ranked = close_calls(soft, problem)
    votes, row = ballot(soft, problem, ranked[0]), problem.X.iloc[ranked[:1]]
    np.testing.assert_allclose(votes.soft, soft.predict_proba(row)[0])
    np.testing.assert_allclose(votes.hard / 6, hard.predict_proba(row)[0])
    assert votes.hard.max() / 6 == hard.predict_proba(problem.X_test).max(axis=1).min()


def test_committees_run_from_the_mean_tree_to_the_hard_vote():
    problem = messy("classification")
    forest = fitted(problem, trees=25, voting="hard")
    found, test = committees(forest, problem), (problem.X_test, problem.y_test)
    assert found.reached[0] == pytest.approx(np.mean([t.score(*test) for t in forest.estimators_]))
    assert found.reached[-1] == pytest.approx(forest.score(*test))
    with pytest.raises(DataError, match="test rows"):
        committees(forest, messy("classification", test_share=0))


def test_a_committee_s_error_is_the_mean_over_every_choice_of_trees():
    problem = messy("regression")
    forest = fitted(problem)
    errors = np.array([t.predict(problem.X_test) - problem.y_test for t in forest.estimators_])
    found = committees(forest, problem)
    for size, reached in zip(found.sizes, found.reached, strict=True):
        choices = itertools.combinations(errors, size)
        assert reached == pytest.approx(np.mean([np.mean(some, axis=0) ** 2 for some in choices]))


def test_a_shuffled_id_is_flagged_and_near_zero_when_held_out():
    random = np.random.default_rng(0)
    y = random.integers(2, size=1000)
    copy = np.where(random.random(1000) < 0.2, 1 - y, y)
    frame = pd.DataFrame({"number": random.permutation(1000), "copy": copy, "y": y})
    problem = prepare(frame, Choices(target="y", features=("number", "copy")))
    found = importances(fitted(problem, trees=30), problem)
    table = found.table
    assert table.impurity["number"] > table.impurity["copy"]
    assert abs(table.permutation["number"]) < 0.04 < 0.15 < table.permutation["copy"]
    assert table.warning["number"].startswith("identifier") and not table.warning["copy"]
    assert "“number” is flagged" in sentences.importance_sentences(found)[1]


@pytest.mark.parametrize("task", TASKS)
def test_permutation_importance_agrees_with_scikit_learn(task, monkeypatch):
    monkeypatch.setattr("treeviz.analysis.forest.importance.SHUFFLES", 200)
    problem = messy(task)
    forest = fitted(problem, max_depth=4)
    theirs = permutation_importance(
        forest, problem.X_test, problem.y_test, n_repeats=40, random_state=0
    )
    ours = importances(forest, problem).table.permutation[problem.X.columns]
    assert (abs(ours - theirs.importances_mean) <= 0.6 * theirs.importances_std + 1e-12).all()
