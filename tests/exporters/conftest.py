"""Fitted trees that are hard to export, each with rows to predict."""

from functools import cache

import numpy as np
import pandas as pd
import pytest
import sklearn.tree

from treeviz import DecisionTreeClassifier, DecisionTreeRegressor, grow_by_hand

AWKWARD = [
    *("R&D <5%", 'size 6"', "dir\\name", "cost_$_to_$", "<=50K", "![i](x)", "%{y}", "</script>"),
    *("=1+1", "größe", "年齢", "it's", "a\nb -- c", '"""', "select", "?", "$1"),
]


def mixed_table(seed, rows=300, extra=()):
    rng = np.random.default_rng(seed)
    start = pd.Timestamp("2024-01-01")
    frame = pd.DataFrame(
        {
            "number": rng.normal(size=rows),
            "city": rng.choice([*"abcde", *extra], rows),
            "flag": pd.array(rng.random(rows) < 0.5, "boolean"),
            "day": start + pd.to_timedelta(rng.integers(0, 30, rows), "D"),
            "moment": start + pd.to_timedelta(rng.integers(0, 900, rows), "us"),
        }
    )
    return frame.mask(rng.random(frame.shape) < 0.15).assign(
        whole=rng.integers(0, 9, rows), side=rng.choice(["l", "r", *extra], rows)
    )


def mixed(model, labels):
    y = np.random.default_rng(1).choice(labels, 300)
    new = mixed_table(2, 600, extra=["unseen"])
    new = new.assign(
        whole=new.whole.mask(new.index % 7 == 0), side=new.side.mask(new.index % 5 == 0)
    )
    return model.fit(mixed_table(0), y), pd.concat([mixed_table(0), new], ignore_index=True)


def awkward():
    rng = np.random.default_rng(0)
    X = pd.DataFrame({name: rng.choice(AWKWARD, 200) for name in AWKWARD})
    y = pd.Series(rng.choice(AWKWARD, 200), name='y\n"""')
    return DecisionTreeClassifier().fit(X, y), X


def neighbouring_floats():
    rng = np.random.default_rng(0)
    values = rng.normal(size=400) * 10.0 ** rng.integers(-12, 18, 400)
    X = pd.DataFrame({"x": np.append(values, np.nextafter(values, np.inf))})
    return DecisionTreeRegressor().fit(X, rng.normal(size=800)), X


def deep():
    X = pd.DataFrame({"x": range(1500)})
    return DecisionTreeClassifier().fit(X, X.x % 2), X


def from_sklearn(model):
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.normal(size=(200, 2)), columns=["a", "b"]).mask(rng.random((200, 2)) < 0.1)
    model.fit(X, rng.integers(1, 4, 200))
    cuts = model.tree_.threshold[np.isfinite(model.tree_.threshold)]
    near = np.concatenate([cuts, cuts * (1 + 4e-8), cuts * (1 - 4e-8)])
    return model, pd.concat([X, pd.DataFrame({"a": near, "b": near})], ignore_index=True)


def missing_against_present():
    X = pd.DataFrame({"x": [5, 5, 5, None, None, 5], "c": ["a", "a", None, "a", "a", "a"]})
    return DecisionTreeClassifier().fit(X, [0, 0, 2, 1, 1, 0]), X.assign(
        c=[*"aba", None, "a", None]
    )


def by_hand():
    first = {"column": "city", "categories": ["a", "e"], "missing": "left"}
    splits = [first, {"column": "number", "missing": "alone", "at": ["right"]}]
    model, rows = mixed(DecisionTreeClassifier(max_depth=4, ccp_alpha=0.002), [0, 1])
    return grow_by_hand(model, rows[:300], np.arange(300) % 2, splits), rows


def one_leaf():
    X = pd.DataFrame({"x": [1, 2]})
    return DecisionTreeClassifier().fit(X, ["only", "only"]), X


CASES = {
    "classes": lambda: mixed(DecisionTreeClassifier(), ["x", "y", "z"]),
    "booleans": lambda: mixed(DecisionTreeClassifier(max_leaf_nodes=30), [True, False]),
    "id3": lambda: mixed(DecisionTreeClassifier(algorithm="id3"), [2, 7, 10]),
    "c4.5": lambda: mixed(DecisionTreeClassifier(algorithm="c4.5"), [2, 7, 10]),
    "weighted": lambda: mixed(
        DecisionTreeClassifier(class_weight={2: 0.3}, max_features=2, random_state=0), [2, 7]
    ),
    "regression": lambda: mixed(DecisionTreeRegressor(ccp_alpha=1e-4), np.linspace(-1, 1, 97)),
    "sklearn classes": lambda: from_sklearn(sklearn.tree.DecisionTreeClassifier(random_state=0)),
    "sklearn poisson": lambda: from_sklearn(
        sklearn.tree.DecisionTreeRegressor(criterion="poisson", random_state=0)
    ),
    **{
        case.__name__: case
        for case in (awkward, neighbouring_floats, deep, by_hand, missing_against_present, one_leaf)
    },
}


@cache
def built(name):
    return CASES[name]()


@pytest.fixture(params=CASES)
def case(request):
    return built(request.param)


@pytest.fixture
def mixed_rows():
    return mixed_table(0, 60), pd.Series(np.arange(60) % 3, name="kind")
