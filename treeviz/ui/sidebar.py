"""The settings that every page shares: the few that matter first, the rest folded."""

from collections.abc import Callable

import streamlit as st

from treeviz.data.datasets import DATASETS
from treeviz.data.problem import Problem
from treeviz.ui import controls, parameters, state
from treeviz.ui.lesson_menu import lesson_line
from treeviz.ui.presenting import teaching_buttons
from treeviz.ui.settings import CRITERIA, SOURCES
from treeviz.ui.workspace import Workspace

DEPTHS = (*range(1, 13), 15, 20, 30)


def sidebar(work: Workspace | None) -> None:
    """`work` is None while the table is awaited. Choices that fail can still be mended here."""
    problem = _problem_if_any(work)
    lesson_line()
    with st.sidebar:
        teaching_buttons()
        _source()
        if problem:
            _first_settings(problem)
        with st.container(gap="xsmall"):
            if work:
                _folded("Target and features", lambda: _columns(work, problem))
                _folded("Training and test rows", _rows)
            if problem:
                _folded("More on growing", lambda: _growing(problem))


def _problem_if_any(work: Workspace | None) -> Problem | None:
    try:
        return work.full_problem if work else None
    except ValueError:
        return None  # the page shows the message


def _folded(title: str, fill: Callable[[], None]) -> None:
    section = st.expander(title, key=f"fold_{title}", on_change="rerun")
    if section.open:
        with section:
            fill()


def _source() -> None:
    own = state.upload()
    titles = SOURCES | ({"upload": f"Your table: {own.name}"} if own else {})
    dataset = DATASETS.get(state.settings().data)
    controls.select("data", format_func=titles.__getitem__, help=dataset and dataset.credit)
    if dataset and dataset.generated:
        with st.container(horizontal=True, wrap=False):
            controls.number("size")
            controls.number("noise")
            controls.number("data_seed", label="Seed")


def _first_settings(problem: Problem) -> None:
    controls.limit_slider("max_depth", DEPTHS)
    controls.number("min_samples_leaf")
    shown = parameters.criterion(state.settings(), problem.task)
    if problem.task == "regression":
        controls.select("criterion", CRITERIA[problem.task], shown=shown)
        return
    algorithm = controls.segments("algorithm", width="stretch")
    if algorithm == "cart":
        controls.segments("criterion", CRITERIA[problem.task], shown=shown, width="stretch")
    elif algorithm == "c4.5":
        controls.slider("confidence", step=0.01, help="Lower values prune more.")


def _columns(work: Workspace, problem: Problem | None) -> None:
    names = list(work.table.frame.columns)
    target = problem.y.name if problem else work.choices.target
    controls.bound(st.selectbox, "target", options=names, shown=target)
    chosen = problem.X.columns if problem else work.choices.features or ()
    controls.bound(
        st.multiselect,
        "features",
        options=[name for name in names if name != target],
        shown=[name for name in chosen if name != target],
        store=lambda picked: tuple(picked) or None,
    )
    controls.select("task")
    if work.settings.classes:
        st.button("Use all classes", on_click=state.change, kwargs={"classes": None})


def _rows() -> None:
    controls.slider("test_share")
    controls.select("split")
    controls.number("seed")
    controls.slider("label_noise", help="The share of training targets that is spoiled on purpose.")
    controls.toggle("complete_rows")


def _growing(problem: Problem) -> None:
    for name in (
        *("max_leaf_nodes", "min_samples_split", "min_weight_fraction_leaf"),
        *("min_impurity_decrease", "ccp_alpha"),
    ):
        controls.number(name)
    counts = range(1, min(problem.X.shape[1], 30))
    controls.select("max_features", [None, "sqrt", "log2", *counts])
    if problem.task == "classification":
        controls.select("class_weight")
    controls.number("random_state")
    controls.select("order")
