import numpy as np
import pandas as pd
import pytest

from treeviz import DecisionTreeClassifier
from treeviz.data.schema import Column, natural_order
from treeviz.models.conditions import answer, branch_condition, path_conditions, shortened


@pytest.mark.parametrize("algorithm", ["cart", "id3"])
def test_a_paths_conditions_pick_exactly_the_rows_that_reach_its_leaf(algorithm):
    random = np.random.default_rng(0)
    X = pd.DataFrame({"x": random.integers(0, 9, 400), "c": random.choice(list("abcdefg"), 400)})
    X = X.mask(random.random(X.shape) < 0.1)
    known = X[X.c != "g"][:90]
    model = DecisionTreeClassifier(algorithm=algorithm).fit(known, random.integers(0, 3, 90))
    encoded = model.encode(X)
    for leaf in np.flatnonzero(model.tree_.is_leaf):
        passes = [rule.holds(encoded[:, rule.feature]) for rule in path_conditions(model, leaf)]
        assert (np.all(passes, axis=0) == (model.apply(X) == leaf)).all()


@pytest.mark.parametrize(
    ("x", "y", "branches", "answers"),
    [
        ([1, 2, 8, 9, None, None], "001100", ["x ≤ 5 or missing", "x > 5"], ["yes", "no"]),
        (
            [1, 2, 8, 9, None, None],
            "001111",
            ["x ≤ 5", "x > 5 or missing"],
            ["yes", "no, or missing"],
        ),
        ([5, 5, 5, None, None], "00011", ["x is not missing", "x is missing"], ["no", "yes"]),
        (["a", "b", "c", None], "0001", ["x is not missing", "x is missing"], ["no", "yes"]),
        (["a", "b", "c", "d"], "0010", ["x is not c", "x is c"], ["no", "yes"]),
        (["a", "b", "c", "d"], "0110", ["x in {a, d}", "x in {b, c}"], ["yes", "no"]),
    ],
)
def test_wording(x, y, branches, answers):
    model = DecisionTreeClassifier(max_depth=1).fit(pd.DataFrame({"x": x}), list(y))
    assert [str(branch_condition(model, child)) for child in (1, 2)] == branches
    assert [answer(model, child) for child in (1, 2)] == answers


@pytest.mark.parametrize(
    ("threshold", "values", "short"),
    [
        (1.2345678, [1, 2], 1.235),
        (1.2345678, [1, 1.23459, 2], 1.23457),
        (1700000015.5, [0, 2e9], 1700000016),
    ],
)
def test_a_shortened_threshold_sends_every_row_the_same_way(threshold, values, short):
    assert shortened(Column("x"), threshold, np.array(values)) == short


def test_natural_order():
    assert natural_order(["b10", "B2", "a", 10, 2]) == [2, 10, "a", "B2", "b10"]
