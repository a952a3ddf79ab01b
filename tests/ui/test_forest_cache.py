import numpy as np
import pytest
from sklearn.base import clone
from streamlit.testing.v1 import AppTest

from treeviz.data.datasets import load_dataset
from treeviz.data.errors import DataError
from treeviz.ui import forest as forests
from treeviz.ui.forest import PRESETS, fitted_forest, preset_of
from treeviz.ui.settings import Settings
from treeviz.ui.workspace import Workspace


def workspace(data="iris", size=200, **settings):
    return Workspace(Settings(data=data, **settings), load_dataset(data, size, 0.2, 0))


def test_more_or_fewer_trees_reuse_those_grown_and_equal_a_fresh_fit():
    first, more, fewer = (
        fitted_forest(workspace(n_estimators=count, random_state=11)) for count in (5, 9, 3)
    )
    assert [len(each.estimators_) for each in (first, more, fewer)] == [5, 9, 3]
    assert more.estimators_[4] is first.estimators_[4]
    assert fewer.estimators_[2] is first.estimators_[2]
    problem = workspace().problem
    for forest in (first, more, fewer):
        fresh = clone(forest).fit(problem.X_train, problem.y_train)
        assert not forest.warm_start
        np.testing.assert_array_equal(
            forest.predict_proba(problem.X), fresh.predict_proba(problem.X)
        )


def test_an_abandoned_fit_spoils_nothing(monkeypatch):
    class Outdated(BaseException):
        pass

    class Slot:
        def progress(self, *_):
            raise Outdated

    small = fitted_forest(workspace(n_estimators=2, random_state=12))
    with monkeypatch.context() as patch, pytest.raises(Outdated):
        patch.setattr(forests, "_SECONDS_BETWEEN_REPORTS", -1)
        patch.setattr(forests.st, "empty", Slot)
        fitted_forest(workspace(n_estimators=6, random_state=12))
    assert len(small.estimators_) == small.n_estimators == 2
    assert len(fitted_forest(workspace(n_estimators=6, random_state=12)).estimators_) == 6


def test_too_much_work_is_refused():
    with pytest.raises(DataError, match="limit"):
        fitted_forest(workspace("moons", 50_000, n_estimators=1000, max_depth=None))


def controls_alone():
    from treeviz.ui.forest import forest_controls
    from treeviz.ui.workspace import current

    forest_controls(current())


def test_a_preset_sets_the_draws():
    app = AppTest.from_function(controls_alone, default_timeout=60).run()
    assert app.selectbox("forest_preset").value == "Random forest"
    for name in PRESETS:
        app.selectbox("forest_preset").select(name).run()
        assert preset_of(app.session_state["settings"]) == name
    assert preset_of(Settings(max_samples=0.1)) not in PRESETS
