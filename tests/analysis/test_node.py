import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import r2_score

from treeviz.analysis.arithmetic import arithmetic, worked_table
from treeviz.analysis.node import candidates, node_rows, rows_table
from treeviz.analysis.scores import score, train_and_test
from treeviz.data.datasets import DATASETS, load_dataset
from treeviz.data.problem import Choices, prepare
from treeviz.figures.node import split_figure
from treeviz.models.trees import DecisionTreeClassifier, DecisionTreeRegressor


def grown(key, model, **choices):
    dataset = DATASETS[key]
    problem = prepare(load_dataset(key).frame, Choices(dataset.target, dataset.features, **choices))
    return model.fit(problem.X_train, problem.y_train), problem


@pytest.mark.parametrize(
    ("key", "model"),
    [
        ("titanic", DecisionTreeClassifier(max_depth=4, class_weight="balanced")),
        ("penguins", DecisionTreeClassifier(max_depth=3, algorithm="id3")),
        ("auto", DecisionTreeRegressor(max_depth=3, criterion="absolute_error")),
    ],
)
def test_the_panel_agrees_with_the_tree(key, model):
    model, problem = grown(key, model)
    tree = model.tree_
    for node in tree.split_order():
        rows = node_rows(model, problem, node)
        assert len(rows.target) == tree.rows[node]
        assert rows.weight.sum() == pytest.approx(tree.weight[node])
        assert len(rows_table(rows, problem, 10**6)) == tree.rows[node] + rows.n_test
        tried = candidates(model, node)
        assert tried[0].is_chosen
        for candidate in tried:
            if np.isfinite(candidate.split.threshold):
                assert rows.gain_curve(candidate.split)[1].max() == pytest.approx(candidate.gain)
            bars = [
                trace for trace in split_figure(rows, candidate)["data"] if trace["type"] == "bar"
            ]
            if rows.n_classes:
                values = rows.values[:, candidate.split.feature]
                drawn = len(values) if candidate.split.codes else np.isfinite(values).sum()
                assert sum(bar["y"].sum() for bar in bars) == drawn


def test_play_tennis_gives_the_textbook_table():
    model, problem = grown("tennis", DecisionTreeClassifier(algorithm="id3"), test_share=0)
    table = worked_table(node_rows(model, problem, 0), candidates(model, 0))
    totals = table.dropna(subset="Feature").set_index("Feature")
    gains = {"Outlook": 0.247, "Humidity": 0.152, "Wind": 0.048, "Temperature": 0.029}
    assert totals["Gain"].round(3).to_dict() == gains
    assert totals.loc["Outlook", "Split information"] == pytest.approx(1.577, abs=1e-3)
    assert totals.loc["Outlook", "Gain ratio"] == pytest.approx(0.156, abs=1e-3)
    assert sorted(table["Entropy"][:3].round(3)) == [0, 0.971, 0.971]


def test_the_arithmetic_uses_the_nodes_own_numbers_and_ties_are_marked():
    x = [0] * 13 + [1] * 30
    model = DecisionTreeClassifier().fit(pd.DataFrame({"a": x, "b": x}), x)
    lines = arithmetic(model, 0)
    assert lines[0] == "Gini = 1 − (13/43)² − (30/43)² = 0.4218"
    assert lines[-1] == "Gain = 0.4218 − 13/43 × 0 − 30/43 × 0 = 0.4218"
    marks = [(each.feature, each.is_chosen, each.is_tied) for each in candidates(model, 0)]
    assert marks == [("a", True, True), ("b", False, True)]


def test_scores_are_scikit_learns():
    for key, model in [("iris", DecisionTreeClassifier), ("boston", DecisionTreeRegressor)]:
        model, problem = grown(key, model(max_depth=2))
        scores = train_and_test(model, problem)
        assert scores.train == pytest.approx(model.score(problem.X_train, problem.y_train))
        assert scores.test == pytest.approx(model.score(problem.X_test, problem.y_test))
    for predicted in ([2, 2], [2, 3]):
        assert score("regression", [2, 2], predicted) == r2_score([2, 2], predicted)
    assert np.isnan(score("regression", [], []))
