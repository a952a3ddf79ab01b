import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest

from treeviz.analysis.regions import View
from treeviz.data.problem import Choices, prepare
from treeviz.figures.contest import ring_test_rows
from treeviz.figures.points import MAX_POINTS


@pytest.mark.parametrize("view", [View("a", "b"), View("a", None)])
def test_every_disagreement_is_ringed_though_only_a_sample_is_drawn(view):
    values = np.random.default_rng(0).normal(size=(4 * MAX_POINTS, 3))
    problem = prepare(pd.DataFrame(values, columns=["a", "b", "y"]), Choices(target="y"))
    marked = np.arange(len(problem.y_test)) % 20 == 0
    (rings,) = ring_test_rows(go.Figure(), problem, view, marked).data
    heights = problem.X_test.b if view.y else problem.y_test
    assert sorted(zip(rings.x, rings.y, strict=True)) == sorted(
        zip(problem.X_test.a[marked], heights[marked], strict=True)
    )
