import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier as SklearnTree

import treeviz
from treeviz import DecisionTreeClassifier, DecisionTreeRegressor, grow_by_hand
from treeviz.data.datasets import load_dataset
from treeviz.data.errors import DataError
from treeviz.engine.nodes import Stop
from treeviz.models.by_hand import hand_splits
from treeviz.models.conditions import path_conditions

TREES = [
    DecisionTreeClassifier(),
    DecisionTreeClassifier(max_depth=3, class_weight={0: 3}),
    DecisionTreeClassifier(algorithm="id3"),
    DecisionTreeClassifier(algorithm="c4.5"),
    DecisionTreeClassifier(ccp_alpha=0.01),
    DecisionTreeRegressor(min_samples_leaf=4),
    DecisionTreeRegressor(criterion="absolute_error", max_leaf_nodes=9),
]


def messy(seed=0, n_rows=120):
    random = np.random.default_rng(seed)
    X = pd.DataFrame(
        {
            "age": random.integers(0, 60, n_rows).astype(float),
            "town": random.choice(list("abcde"), n_rows),
            "joined": pd.Timestamp("2020") + pd.to_timedelta(random.integers(0, 99, n_rows), "D"),
            "member": pd.array(random.random(n_rows) < 0.4, "boolean"),
        }
    )
    y = ((X["age"] > 40) ^ (X["town"] == "a") ^ (random.random(n_rows) < 0.15)).astype(int)
    return X.mask(random.random(X.shape) < 0.15), y


def leaves(model):
    return {
        " and ".join(map(str, path_conditions(model, leaf))): model.tree_.rows[leaf]
        for leaf in np.flatnonzero(model.tree_.is_leaf)
    }


def test_each_kind_of_split_sends_the_rows_where_it_says():
    X, y = messy()
    model = grow_by_hand(
        DecisionTreeClassifier(),
        X,
        y,
        [
            {"column": "age", "threshold": 17},
            {"at": ["right"], "column": "town", "categories": ["b", "d"], "missing": "left"},
            {"at": "left", "column": "member"},
            {"at": ["right", "right"], "column": "joined", "threshold": "2020-02-01"},
            {"at": ["right", "left"], "column": "joined", "missing": "alone"},
        ],
        finish=False,
    )
    young, near = X["age"] <= 17, X["town"].isin(["b", "d"]) | X["town"].isna()
    group = np.select(
        [young, near],
        [X["member"].astype(str).fillna("?"), np.where(X["joined"].isna(), "blank", "dated")],
        np.where(X["joined"] <= "2020-02-01", "early", "late"),
    )
    assert model.get_n_leaves() == len(set(zip(group, model.apply(X), strict=True))) == 7
    assert len(set(group)) == 7
    assert leaves(model)["age ≤ 17 and member is missing"] == np.sum(young & X["member"].isna())
    assert set(model.tree_.stop[model.tree_.is_leaf]) <= {Stop.BY_HAND, Stop.PURE}


def test_a_hand_made_split_has_its_own_gain_and_the_record_of_its_rivals():
    X, y = messy()
    model = grow_by_hand(DecisionTreeRegressor(), X, y, {"column": "age", "threshold": 17})
    left = X["age"] <= 17
    after = left.mean() * y[left].var(ddof=0) + (~left).mean() * y[~left].var(ddof=0)
    assert model.splits().gain[0] == pytest.approx(y.var(ddof=0) - after)
    assert model.candidates(0).equals(DecisionTreeRegressor().fit(X, y).candidates(0))


@pytest.mark.parametrize(
    "limits", [{}, {"min_samples_leaf": 5}, {"algorithm": "c4.5"}, {"ccp_alpha": 0.01}]
)
def test_the_algorithm_finishes_each_branch_as_if_it_were_the_whole_table(limits):
    X, y = messy(n_rows=300)
    model = grow_by_hand(DecisionTreeClassifier(**limits), X, y, {"column": "member"})
    n_leaves = 0
    for _, part in X.groupby("member", dropna=False):
        alone = DecisionTreeClassifier(**limits)
        alone.set_params(ccp_alpha=alone.ccp_alpha * len(X) / len(part)).fit(part, y[part.index])
        assert model.predict_proba(part) == pytest.approx(alone.predict_proba(part))
        n_leaves += alone.get_n_leaves()
    assert model.get_n_leaves() == n_leaves


@pytest.mark.parametrize(
    "limits",
    [
        {"max_depth": 1},
        {"max_leaf_nodes": 2},
        {"min_samples_leaf": 100},
        {"ccp_alpha": 9.0},
        {"algorithm": "c4.5", "confidence": 1e-9, "max_depth": 1},
    ],
)
def test_no_limit_removes_a_hand_made_split(limits):
    splits = [{"column": "member", "categories": True}, {"at": "left", "column": "town"}]
    model = grow_by_hand(DecisionTreeClassifier(**limits), *messy(), splits)
    assert model.splits("level").feature.tolist() == ["member", "town"]


def test_many_branches_can_each_grow_to_the_depth_limit():
    X = pd.DataFrame({"shop": np.repeat(list("abcdefghijkl"), 16), "x": np.tile(range(16), 12)})
    model = grow_by_hand(DecisionTreeRegressor(max_depth=5), X, X["x"], {"column": "shop"})
    assert model.get_n_leaves() == len(X)
    assert model.score(X, X["x"]) == 1


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("tree", TREES, ids=repr)
def test_any_tree_can_be_made_again_by_hand(tree, seed):
    (X, y), (new, _) = messy(seed), messy(seed + 9)
    again = grow_by_hand(tree, X, y, hand_splits(tree.fit(X, y)), finish=False)
    assert leaves(again) == leaves(tree)
    assert again.predict(new) == pytest.approx(tree.predict(new))
    assert again.feature_importances_ == pytest.approx(tree.feature_importances_)


def test_a_first_cut_of_no_gain_beats_the_greedy_tree_on_xor():
    frame = load_dataset("xor", noise=0.0).frame
    X, y, tree = frame[["x1", "x2"]], frame["class"], DecisionTreeClassifier(max_leaf_nodes=4)
    model = grow_by_hand(tree, X, y, {"column": "x1", "threshold": 0})
    assert not hasattr(tree, "tree_")
    assert model.score(X, y) == 1 > tree.fit(X, y).score(X, y)


def test_what_is_stated_holds_for_values_that_the_leaf_never_saw():
    X = pd.DataFrame({"x": [0, 1, 1, 1], "town": ["c", "a", "b", "b"]})
    splits = [
        {"column": "x", "threshold": 0.5},
        {"at": "right", "column": "town", "categories": ["a", "c"], "missing": "left"},
    ]
    model = grow_by_hand(DecisionTreeClassifier(), X, list("cabb"), splits)
    new = pd.DataFrame({"x": 1, "town": ["c", None, "never seen"]})
    assert model.predict(new).tolist() == ["a", "a", "b"]


def test_it_saves_and_loads(tmp_path):
    X, y = messy()
    splits = [{"column": "town", "categories": ["c"]}, {"at": "right", "column": "member"}]
    model = grow_by_hand(DecisionTreeClassifier(max_depth=4), X, y, splits)
    (tmp_path / "tree.json").write_text(treeviz.export(model, "json"), encoding="utf-8")
    assert leaves(treeviz.load(tmp_path / "tree.json")) == leaves(model)


def test_rows_of_no_weight_do_not_fill_a_branch():
    split = {"column": "x0", "threshold": 2.5}
    with pytest.raises(DataError, match="parts nothing"):
        grow_by_hand(
            DecisionTreeClassifier(), [[1], [2], [3]], [0, 1, 0], split, sample_weight=[1, 1, 0]
        )


@pytest.mark.parametrize(
    ("splits", "message"),
    [
        ("age", "A split is a dict"),
        ({"column": "age", "treshold": 3}, "treshold"),
        ({"column": "Age", "threshold": 3}, "no column “Age” among “age”"),
        ({"column": "age"}, "needs 'threshold'"),
        ({"column": "age", "threshold": "old"}, "must be a number"),
        ({"column": "age", "threshold": [1, 2]}, "must be a number"),
        ({"column": "age", "threshold": np.nan}, "must be a number"),
        ({"column": "joined", "threshold": 2020}, "must be a date"),
        ({"column": "age", "threshold": -1}, "sends 120 training rows one way"),
        ({"column": "age", "categories": [3]}, "give 'threshold'"),
        ({"column": "age", "threshold": 3, "missing": "up"}, "missing must be"),
        ({"column": "age", "threshold": 3, "missing": "alone"}, "takes no 'threshold'"),
        ({"column": "town", "threshold": 3}, "give 'categories'"),
        ({"column": "town", "missing": "left"}, "needs 'categories'"),
        ({"column": "town", "categories": []}, "parts nothing"),
        ({"column": "town", "categories": ["z"]}, "no category “z”, only “a”"),
        ({"column": "town", "categories": [None]}, "missing='left'"),
        ([{"column": "town"}, {"column": "member"}], r"no leaf at \[\]. There are leaves at \['a"),
    ],
)
def test_a_bad_split_is_refused_with_its_cause(splits, message):
    with pytest.raises(DataError, match=message):
        grow_by_hand(DecisionTreeClassifier(), *messy(), splits)


def test_only_our_trees_are_taken():
    with pytest.raises(DataError, match="needs treeviz's"):
        grow_by_hand(SklearnTree(), *messy(), [])
