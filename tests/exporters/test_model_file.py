import copy
import datetime
import json
import random
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from treeviz import (
    DecisionTreeClassifier,
    RandomForestClassifier,
    RandomForestRegressor,
    export,
    load,
)
from treeviz.analysis.paths import members_of
from treeviz.engine.pruning import weakest_links
from treeviz.exporters.model_json.fields import ModelFileError
from treeviz.models.from_sklearn import as_tree_model

FIXTURES = Path(__file__).with_name("version_1")


def again(model):
    return load(export(model, "json").encode())


def test_a_tree_comes_back_whole(case):
    model, rows = case
    loaded, ours = again(model), as_tree_model(model)
    np.testing.assert_array_equal(loaded.predict(rows), model.predict(rows), strict=True)
    assert loaded.get_params() == ours.get_params()
    assert loaded.schema_ == ours.schema_
    for order in ("best", "level", "depth"):
        pd.testing.assert_frame_equal(loaded.splits(order), ours.splits(order))
    for name in ("parent", "depth", "start", "stop", "value"):
        np.testing.assert_array_equal(getattr(loaded.tree_, name), getattr(ours.tree_, name))
    for node in range(min(len(ours.tree_), 200)):
        assert repr(loaded.tree_.candidates(node)) == repr(ours.tree_.candidates(node))
    assert export(loaded, "json") == export(model, "json")


@pytest.mark.parametrize(
    "forest",
    [
        RandomForestClassifier(5, voting="hard", class_weight="balanced", oob_score=True),
        RandomForestClassifier(3, class_weight="balanced_subsample", algorithm="id3"),
        RandomForestRegressor(5, bootstrap=False, max_samples=0.5, tree_features=3),
    ],
)
def test_a_forest_comes_back_and_can_regrow_its_trees(forest, mixed_rows):
    X, y = mixed_rows
    loaded = again(forest.set_params(random_state=0).fit(X, y))
    encoded = forest.encode(X)
    np.testing.assert_array_equal(loaded.predict_encoded(encoded), forest.predict_encoded(encoded))
    assert loaded.get_params() == forest.get_params()
    assert getattr(loaded, "oob_score_", None) == getattr(forest, "oob_score_", None)
    pd.testing.assert_frame_equal(loaded.regrow(2, X, y).splits(), forest.estimators_[2].splits())


@pytest.mark.parametrize(
    "labels",
    [
        np.array([2, 10], np.int16),
        np.array(["2", "10"]),
        np.array([1.0, 2.0]),
        np.array([True, False]),
        np.array([1, "1"], object),
        np.array([2**63 + 1, 5], np.uint64),
        np.array([datetime.date(2024, 1, 31), datetime.date(2024, 2, 1)]),
        pd.to_datetime(["2024-01-31", "2024-02-01"]),
        pd.cut([1, 9], [0, 5, np.inf]),
        pd.period_range("2024-01", periods=2, freq="M"),
    ],
)
def test_labels_and_levels_keep_their_types(labels):
    X = pd.DataFrame({"x": pd.Categorical(labels)})
    model = DecisionTreeClassifier().fit(X, pd.Series(labels))
    loaded = again(model)
    assert repr(loaded.schema_) == repr(model.schema_)
    assert repr(loaded.predict(X)) == repr(model.predict(X))


@pytest.mark.parametrize("name", ["tree", "forest"])
def test_version_1_files_still_load(name):
    rows = pd.read_csv(FIXTURES / "rows.csv")
    predicted = load(FIXTURES / f"{name}.json").predict(rows)
    assert predicted.tolist() == rows[name].tolist()


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda text: text[: len(text) // 2], "not JSON"),
        (lambda text: "", "Expecting value"),
        (lambda text: "[" * 100_000, "recursion"),
        (lambda text: "[1]", "not a treeviz model"),
        (lambda text: text.replace('"weight":[', '"weight":[NaN,'), "NaN is not JSON"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "has version 2"),
        (lambda text: text.replace('"weight":[', '"weight":[1'), "does not match its sha256"),
    ],
)
def test_a_damaged_file_is_refused_with_its_cause(damage, said):
    with pytest.raises(ModelFileError, match=said):
        load(damage((FIXTURES / "tree.json").read_text()).encode())


def unsigned(name):
    document = json.loads((FIXTURES / f"{name}.json").read_text())
    del document["sha256"]
    return document


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *[("first_child", 0), ("first_child", 10**6), ("n_children", 2**32 + 2), ("rows", 1)],
        *[("feature", 99), ("feature", None), ("feature", -1), ("missing_branch", 9)],
        *[("larger_branch", 9), ("levels", [99]), ("level_branches", [9]), ("value", [1.0])],
    ],
)
def test_a_wrong_index_is_refused_by_name(name, value):
    document = unsigned("tree")
    document["trees"][0][name][0] = value
    with pytest.raises(ModelFileError, match=r"damaged: trees\[0\]\."):
        load(json.dumps(document).encode())


def places_in(document):
    waiting = [document]
    while waiting:
        holder = waiting.pop()
        for key in holder if isinstance(holder, dict) else range(min(len(holder), 6)):
            yield holder, key
            if isinstance(holder[key], dict | list):
                waiting.append(holder[key])


@pytest.mark.parametrize("name", ["tree", "forest"])
def test_any_one_change_is_refused_or_leaves_a_working_model(name):
    values = [None, True, -1, 0, 1, 2, 3, 2**31, 10**400, 0.5, 1e308, "x", [], [0], [[]], {}]
    document, chance, refused = unsigned(name), random.Random(0), []
    for holder, key in list(places_in(document)):
        original = holder[key]
        for value in chance.sample(values, 3):
            holder[key] = copy.deepcopy(value)
            try:
                model = load(json.dumps(document).encode())
            except ModelFileError:
                refused.append(True)
            else:
                refused.append(False)
                use(model)
        holder[key] = original
    assert 0.5 < np.mean(refused) < 1


def use(model):
    width = len(model.schema_.columns)
    encoded = np.random.default_rng(0).choice([np.nan, -1, 0, 1, 2, 3, 2e9], (50, width))
    for member in members_of(model):
        tree = member.tree_
        assert tree.is_leaf[tree.apply(encoded)].all()
        with np.errstate(all="ignore"):
            assert sorted(weakest_links(tree)[0]) == sorted(tree.split_order())
        if tree.record is not None:
            member.candidates(0)
    with np.errstate(all="ignore"):
        assert export(model, "text")
