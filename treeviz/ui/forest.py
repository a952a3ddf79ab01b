"""The forest that the settings stand for, and the controls of those settings."""

import copy
import time
from collections.abc import Hashable
from typing import Any
from weakref import WeakValueDictionary

import streamlit as st

from treeviz.data.problem import Problem
from treeviz.models.forests import ForestModel
from treeviz.ui import controls, state
from treeviz.ui.limits import check_work
from treeviz.ui.settings import Settings
from treeviz.ui.workspace import Workspace

_BAGGING = {
    "bootstrap": True,
    "max_samples": None,
    "forest_max_features": None,
    "tree_features": None,
}
PRESETS: dict[str, dict[str, Any]] = {
    "Bagging": _BAGGING,
    "Pasting": _BAGGING | {"bootstrap": False, "max_samples": 0.5},
    "Feature bagging": _BAGGING | {"tree_features": 0.5},
    "Random forest": _BAGGING | {"forest_max_features": "sqrt"},
}
OWN_MIX = "Your own mix"

_SHARES = (0.75, 0.5, 0.25, 0.1)
_SECONDS_BETWEEN_REPORTS = 0.25

# For settings that differ only in the number of trees, the largest forest that a cache still holds.
_largest: WeakValueDictionary[Hashable, ForestModel] = WeakValueDictionary()


def fitted_forest(work: Workspace) -> ForestModel:
    """The forest for the current settings. Visitors share it: never change it."""
    forest, problem = work.new_forest(), work.problem
    rows, features = problem.X_train.shape
    check_work(rows, features, work.settings.max_depth, trees=forest.n_estimators)
    family = (*work.key, repr(work.forest_parameters | {"n_estimators": None}))
    progress = st.empty()
    fitted = work.cached(
        "forest",
        forest,
        compute=lambda: _grown(forest, _largest.get(family), problem, progress),
        doing="Growing the forest…",
    )
    if fitted.n_estimators >= _largest.get(family, fitted).n_estimators:
        _largest[family] = fitted
    return fitted


def _grown(
    forest: ForestModel, relative: ForestModel | None, problem: Problem, progress: Any
) -> ForestModel:
    """A tree does not depend on how many there are, so a relative's trees serve as they are."""
    wanted = forest.n_estimators
    if relative is not None:
        forest = copy.copy(relative).set_params(n_estimators=wanted, warm_start=True)
        forest.estimators_ = relative.estimators_[:wanted]
    if relative is None or relative.n_estimators < wanted:
        reported = time.monotonic()
        for count in forest.fit_stepwise(problem.X_train, problem.y_train):
            if time.monotonic() - reported > _SECONDS_BETWEEN_REPORTS:
                # Streamlit ends an outdated run when it next draws, which abandons the fit.
                text = f"{count:,} of {wanted:,} trees. Change a setting to stop."
                progress.progress(count / wanted, text)
                reported = time.monotonic()
        progress.empty()
    return forest.set_params(warm_start=False)


def preset_of(settings: Settings) -> str:
    chosen = settings.pick(*_BAGGING)
    return next((name for name, preset in PRESETS.items() if preset == chosen), OWN_MIX)


def preset_control(**options: Any) -> None:
    """The kind of ensemble. It stands for the settings that say how rows and features are drawn."""
    key = "forest_preset"
    st.session_state[key] = shown = preset_of(state.settings())
    st.selectbox(
        "Ensemble",
        list(dict.fromkeys([*PRESETS, shown])),
        key=key,
        on_change=lambda: state.change(**PRESETS.get(st.session_state[key], {})),
        **options,
    )


def drawing_controls(work: Workspace) -> None:
    """What the presets set, and the way of voting."""
    counts = range(1, min(work.problem.X.shape[1], 30))
    controls.select("max_samples", [None, *_SHARES])
    controls.toggle("bootstrap")
    controls.select(
        "tree_features",
        [None, "sqrt", *_SHARES, *counts],
        help="Drawn once for each tree. scikit-learn: `max_features` of its bagging estimators",
    )
    controls.select("forest_max_features", [None, "sqrt", "log2", *counts])
    if work.problem.task == "classification":
        controls.segments(
            "voting",
            help="Soft averages the trees' probabilities. Hard counts their predictions.",
            width="stretch",
        )


def forest_controls(work: Workspace) -> None:
    """All the forest's own settings, for the sidebar or a horizontal container."""
    preset_control(label_visibility="collapsed", width=144)
    st.markdown(":gray[Trees]", width="content")
    controls.number("n_estimators", step=10, label_visibility="collapsed", width=116)
    menu = st.popover("Sampling", key="forest_menu", on_change="rerun")
    if menu.open:
        with menu:
            drawing_controls(work)
