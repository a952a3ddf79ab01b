import numpy as np
import pandas as pd
import pytest

from treeviz.analysis.regions import View, typical_value
from treeviz.analysis.replay import Excerpt
from treeviz.data.errors import DataError
from treeviz.data.problem import Choices, prepare
from treeviz.figures.points import Points, points_figure
from treeviz.figures.regions import Regions, regions_figure
from treeviz.models.trees import DecisionTreeClassifier, DecisionTreeRegressor

FEATURES = ("size", "city", "day", "flag")


def messy_problem(task="classification", n=300):
    random = np.random.default_rng(0)
    frame = pd.DataFrame(
        {
            "size": np.where(random.random(n) < 0.1, np.nan, random.normal(size=n)),
            "city": random.choice(["a", "b", "c", "d", "e", None], n),
            "day": pd.Timestamp("2020-01-01") + pd.to_timedelta(random.integers(0, 900, n), "D"),
            "flag": random.random(n) < 0.5,
            "y": random.integers(0, 3, n),
        }
    )
    problem = prepare(frame, Choices("y", FEATURES, task))
    problem.X.loc[problem.X.index[~problem.is_train][0], "city"] = "only in the test rows"
    return problem


@pytest.mark.parametrize("algorithm", ["cart", "id3"])
@pytest.mark.parametrize(
    "view",
    [
        View("size", "city"),
        View("day", "flag", {"size": None, "city": "b"}),
        View("city", "day", (("size", 0.3),)),
        View("size"),
    ],
)
def test_each_point_lies_in_just_the_region_of_the_leaf_that_it_reaches(view, algorithm):
    problem = messy_problem()
    model = DecisionTreeClassifier(algorithm=algorithm).fit(problem.X_train, problem.y_train)
    tree = model.tree_
    points = Points.of(problem, view, model.classes_)
    excerpt = Excerpt.of(tree, tree.split_order(), len(tree))
    boxes = Regions.of(model, excerpt, view, points).boxes
    rows = problem.X.iloc[points.rows].copy()
    for name in set(FEATURES) - set(view.plotted):
        rows[name] = dict(view.held).get(name, typical_value(problem.X_train[name]))

    def within(spans, value):
        return any(low < value <= high for low, high in spans)

    leaves = np.flatnonzero(tree.is_leaf)
    for x, y, leaf in zip(*points.positions, model.apply(rows), strict=True):
        assert [n for n in leaves if within(boxes[n].x, x) and within(boxes[n].y, y)] == [leaf]


def test_a_slice_says_so_and_a_whole_picture_does_not():
    problem = messy_problem()
    view = View("size", "day", {"city": "b"})
    sliced = DecisionTreeClassifier().fit(problem.X_train, problem.y_train)
    whole = DecisionTreeClassifier().fit(problem.X_train[["size", "day"]], problem.y_train)
    assert "city = b" in regions_figure(sliced, problem, view).layout.xaxis.title.text
    assert regions_figure(whole, problem, view).layout.xaxis.title.text == "size"


def test_a_regression_on_one_feature_is_a_step_curve():
    frame = pd.DataFrame({"x": [1.0, 2, 3, 4], "y": [10.0, 10, 20, 20]})
    problem = prepare(frame, Choices("y", ("x",), task="regression", test_share=0))
    model = DecisionTreeRegressor().fit(problem.X, problem.y)
    (curve,) = regions_figure(model, problem, View("x")).layout.shapes
    assert curve.path == "M0.85,10.0H2.5V20.0H4.15"


@pytest.mark.parametrize("task", ["classification", "regression"])
def test_a_sample_of_the_rows_says_so(task):
    figure = points_figure(messy_problem(task, n=6000), View("size", "day"))
    assert len(figure.data[0].x) + len(figure.data[1].x) == 5000
    assert "5,000 of 6,000 rows" in figure.layout.xaxis.title.text


def test_an_unknown_feature_is_named():
    with pytest.raises(DataError, match="weight"):
        points_figure(messy_problem(), View("weight"))
