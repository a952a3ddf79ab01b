from dataclasses import replace

import pytest

from treeviz.data.datasets import load_dataset
from treeviz.data.errors import DataError
from treeviz.ui.settings import Settings
from treeviz.ui.workspace import Workspace


def workspace(data="penguins", **changes):
    return Workspace(replace(Settings.opening(data), **changes), load_dataset(data))


def test_only_the_settings_that_matter_cause_a_refit():
    tree = workspace().tree
    assert workspace(order="level", step=1, n_estimators=7, confidence=0.1).tree is tree
    assert workspace(max_depth=2).tree is not tree
    assert workspace(seed=1).tree is not tree
    assert workspace(max_features=1).tree is not workspace(max_features=1.0).tree
    assert workspace("iris", plot=("sepal width (cm)",)).tree is workspace("iris").tree


def test_the_penguins_open_on_their_two_plotted_features():
    assert workspace().tree.schema_.names == ["bill_length_mm", "bill_depth_mm"]
    assert len(workspace(train_on_plot=False).tree.schema_.names) == 6


def test_a_plotted_feature_that_became_the_target_is_replaced():
    work = workspace(target="bill_length_mm")
    assert work.problem.task == "regression"
    assert len(work.plotted) == 2
    assert "bill_length_mm" not in work.plotted


def test_held_values_are_decoded_and_impossible_ones_dropped():
    held = (("sex", 1.0), ("island", 9.0), ("gone", 0.0), ("body_mass_g", 4000.0))
    view = workspace(train_on_plot=False, held=held).view
    assert dict(view.held) == {"sex": "male", "body_mass_g": 4000}


@pytest.mark.parametrize("data", ["penguins", "boston"])
def test_the_forest_takes_its_own_settings_and_the_trees(data):
    forest = workspace(data, model="forest", n_estimators=4, max_depth=2, max_samples=10**6).model
    assert [member.get_depth() for member in forest.estimators_] == [2] * 4


def test_an_oversize_forest_is_refused():
    work = Workspace(Settings("moons", max_depth=None), load_dataset("moons", 50_000))
    with pytest.raises(DataError, match="limit"):
        work.fitted(work.new_forest(n_estimators=1000))
