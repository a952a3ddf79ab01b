import numpy as np
import pandas as pd
import pytest

from treeviz import DecisionTreeClassifier, RandomForestClassifier, RandomForestRegressor
from treeviz.analysis.paths import explain, leaf_conditions, steps
from treeviz.data.datasets import load_dataset

PENGUINS = load_dataset("penguins").frame
X, Y = PENGUINS.drop(columns="species"), PENGUINS.species


@pytest.mark.parametrize("algorithm", ["cart", "id3"])
@pytest.mark.parametrize("first_match", [False, True])
def test_the_conditions_send_each_row_to_its_leaf(algorithm, first_match):
    model = DecisionTreeClassifier(algorithm=algorithm).fit(X, Y)
    encoded, reached = model.encode(X), np.full(len(X), -1)
    for leaf, conditions in leaf_conditions(model, first_match):
        meets = reached < 0 if first_match else np.ones(len(X), bool)
        for condition in conditions:
            meets &= condition.holds(encoded[:, condition.feature])
        reached[meets] = leaf
    assert reached.tolist() == model.apply(X).tolist()


@pytest.mark.parametrize(
    ("model", "y"),
    [
        (DecisionTreeClassifier(max_depth=3), Y),
        (RandomForestClassifier(7, max_depth=2, random_state=0), Y),
        (RandomForestClassifier(7, max_depth=2, voting="hard", random_state=0), Y),
        (RandomForestRegressor(7, max_features=2, random_state=0), np.arange(len(X))),
    ],
)
def test_the_moves_add_up_to_the_prediction(model, y):
    model.fit(X, y)
    for place in range(3, len(X), 40):
        row = X.iloc[[place]]
        found = explain(model, row)
        assert found.prediction == model.predict(row)[0]
        assert found.start + found.moves.sum() == pytest.approx(found.answer)


@pytest.mark.parametrize(
    ("city", "text", "after"),
    [
        ("Lima", "city is Lima", 0.0),
        ("Rome", "city is Rome, never seen in training, so the row follows the larger child", 1.0),
        (
            None,
            "city is missing, as in no training row here, so the row follows the larger child",
            1.0,
        ),
    ],
)
def test_a_step_says_why_the_row_went_its_way(city, text, after):
    cities = pd.DataFrame({"city": ["Oslo", "Oslo", "Oslo", "Lima"]})
    model = DecisionTreeClassifier().fit(cities, [0, 0, 0, 1])
    (step,) = steps(model, pd.DataFrame({"city": [city]}))
    assert (step.text, step.before, step.after) == (text, 0.75, after)
