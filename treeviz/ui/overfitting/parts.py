"""The controls and pictures that more than one demonstration shows."""

from typing import Any, TypeAlias

import numpy as np
import streamlit as st

from treeviz.analysis.complexity import LIFTED
from treeviz.analysis.node_errors import harmful_splits, memorising_leaves, node_errors
from treeviz.analysis.tuning import Tuning
from treeviz.data.problem import Problem
from treeviz.data.wording import counted
from treeviz.figures.outline import outline_figure
from treeviz.figures.overfitting_text import setting_text, verdict
from treeviz.models.trees import TreeModel
from treeviz.ui import controls, screen, state
from treeviz.ui.lesson_menu import rewound
from treeviz.ui.overfitting.study import Study
from treeviz.ui.player import player
from treeviz.ui.plot import plot

Limits: TypeAlias = dict[str, Any]  # the settings of the tree that a demonstration is about

OUTLINE_SHARE = 0.28  # of the height
MEMORISING = "fits only noise"
HARMFUL = "hurts test score"
_SEEN = "overfitting settings"


def height(study: Study, besides: float = 0) -> int:
    """The pixels that are left for pictures below the top row, two lines, and `besides` rem."""
    return screen.room(8.7 + 3.5 * study.is_large + besides)


def noise_slider() -> None:
    st.space("xsmall")
    st.markdown(":gray[Label noise]", width="content")
    with st.container(gap=None):
        st.space(8)  # or the header would cover the slider's value
        controls.slider(
            "label_noise",
            key="noise_here",
            max_value=0.5,
            format="percent",
            label_visibility="collapsed",
        )
    st.space("xsmall")


def headline(sentence: str, tuning: Tuning | None = None) -> None:
    """The sentence, and beside it a button that adopts the recommended setting."""
    with st.container(horizontal=not screen.is_narrow(), vertical_alignment="center"):
        with st.container(key="overfitting_sentence"):
            st.markdown(sentence)
        if tuning:
            _adopt_button(tuning)


def _adopt_button(tuning: Tuning) -> None:
    limits, name = tuning.limits(tuning.recommended), setting_text(tuning, tuning.recommended)
    in_use = state.settings().pick(*limits) == limits
    st.button(
        f"Using {name}" if in_use else f"Use {name}",
        key="adopt",
        type="primary",
        icon=":material/check:" if in_use else ":material/star:",
        help="Set this on every page, as the only limit on depth, leaves, leaf size and pruning. "
        "It comes from cross-validation on the training rows; the test rows have no say.",
        on_click=_move_curve,
        args=[tuning.over, tuning.values[tuning.recommended]],
        kwargs=limits,
    )


def follow_sidebar() -> None:
    """The page lifts the limits that it can sweep, so a change of one moves the curve to it."""
    now = state.settings()
    before, st.session_state[_SEEN] = st.session_state.get(_SEEN, now), now
    for name, value in now.pick(*LIFTED).items():
        if value != getattr(before, name) and before.changed(**{name: value}) == now:
            _move_curve(name, value)
            st.rerun()


def _move_curve(over: str, point: float | None, **limits: Any) -> None:
    state.change(over=over, point=point, **limits)
    st.session_state[_SEEN] = state.settings()


def title(tuning: Tuning, place: int) -> str:
    return f"**{verdict(tuning, place)}**: {setting_text(tuning, place)}"


def marks(model: TreeModel, problem: Problem) -> dict[str, Any]:
    """The player's marks for noisy rows, the leaves that fit them, and the splits that do harm."""
    tree, leaves, train = model.tree_, model.apply(problem.X), problem.is_train
    has_classes = problem.task == "classification"
    errors = node_errors(tree, leaves[~train], model.encode_target(problem.y_test), has_classes)
    # Badges go by position, so the first is listed even when there is no noise.
    nodes = {MEMORISING: memorising_leaves(tree, leaves[train], problem.is_noisy[train])}
    rows = {}
    if problem.is_noisy.any():
        rows["flipped" if has_classes else "noisy"] = problem.is_noisy
    if not train.all():
        nodes[HARMFUL] = harmful_splits(tree, errors)
    ids = {label: np.flatnonzero(mask) for label, mask in nodes.items()}
    return {"node_marks": ids, "row_marks": rows}


def marked_player(study: Study, model: TreeModel, key: str, **options: Any) -> None:
    problem = study.problem
    usual: dict[str, Any] = {"controls": False, "report": False, "height": height(study)}
    player(
        model,
        problem,
        study.work.view,
        key=rewound(f"overfitting_{key}"),
        presenting=study.work.settings.presenting,
        **usual | marks(model, problem) | options,
    )


def outline_and_regions(study: Study, model: TreeModel, key: str) -> None:
    """Folded to fit, every large tree would look the same. An outline shows its size."""
    problem, marked = study.problem, marks(model, study.problem)
    scale = (problem.y.min(), problem.y.max()) if problem.task == "regression" else None
    figure = outline_figure(model, model.encode(problem.X), scale, marked["node_marks"])
    size = counted(model.get_n_leaves(), "leaf", "leaves")
    above = round(OUTLINE_SHARE * height(study))
    with st.container(gap=None):
        plot(figure, key=f"outline_{key}", alt=f"The outline of a tree with {size}", height=above)
        marked_player(study, model, key, panes="plot", row_marks=None, height=height(study) - above)


def sample_note(study: Study) -> None:
    """Say when the rows are a sample, and offer all of them where that is bearable."""
    used, whole = study.most_rows, len(study.work.problem.y_train)
    with st.container(horizontal=True, vertical_alignment="center"):
        if not study.many_trees:
            controls.toggle("all_rows")
        if used < whole:
            st.caption(
                f"Trees here learn from a sample: {used:,} of {whole:,} training rows. "
                "More rows usually support a larger tree."
            )
