"""Demonstrations on one set of training rows: the curve, three trees, memorising and pruning."""

from dataclasses import replace

import streamlit as st

from treeviz.analysis.complexity import LIFTED
from treeviz.analysis.scores import train_and_test
from treeviz.analysis.tuning import Tuning
from treeviz.data.wording import counted
from treeviz.figures import overfitting_text as text
from treeviz.figures.overfitting import complexity_figure
from treeviz.models.trees import TreeModel
from treeviz.ui import clicker, controls, screen, state
from treeviz.ui.overfitting import parts
from treeviz.ui.overfitting.study import Study
from treeviz.ui.plot import plot

FIRST_NOISE = 0.1
NOISES = (0.0, 0.05, FIRST_NOISE, 0.2, 0.3)


def curve(study: Study) -> parts.Limits:
    tuning, task = study.tuning(study.work.settings.over), study.problem.task
    place = tuning.nearest(study.work.settings.point)
    parts.headline(text.curve_sentence(tuning, task, place), tuning)
    left, right = st.columns(2)
    with left:
        plot(
            complexity_figure(tuning, task, place, bool(study.problem.is_noisy.any())),
            key="complexity_curve",
            alt="Training, cross-validation and test scores, from simple trees to complex ones",
            height=parts.height(study, besides=4),
            on_click=lambda x: state.change(point=tuning.values[round(x)]),
        )
        _point_controls(tuning, place)
    model = study.tree("shown", **tuning.limits(place))
    with right:
        parts.outline_and_regions(study, model, "curve")
    return tuning.limits(place)


def _point_controls(tuning: Tuning, place: int) -> None:
    clicker.slides(tuning.values, tuning.values[place], lambda value: state.change(point=value))
    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        controls.select("over", width=screen.pixels(11), label_visibility="collapsed")
        controls.bound(
            st.select_slider,
            "point",
            options=tuning.values,
            shown=tuning.values[place],
            format_func=text.value_label,
            label_visibility="collapsed",
        )


def three_trees(study: Study) -> parts.Limits:
    tuning = study.tuning(study.work.settings.over)
    places = tuning.contrasts()
    for number, (column, place) in enumerate(zip(st.columns(len(places)), places, strict=True)):
        with column:
            scores = text.summary(tuning, study.problem.task, place)
            st.markdown(f"{parts.title(tuning, place)}  \n{scores}")
            model = study.tree(f"contrast {number}", **tuning.limits(place))
            parts.outline_and_regions(study, model, f"contrast_{number}")
    return tuning.limits(tuning.recommended)


def memorising(study: Study) -> parts.Limits:
    work, problem, model = study.work, study.problem, study.tree()
    clicker.slides_setting("label_noise", NOISES)
    if problem.is_noisy.any():
        without_noise = replace(work, settings=replace(work.settings, label_noise=0.0))
        clean = replace(study, work=without_noise)
        before = clean.tree("clean")
        marked = parts.marks(model, problem)["node_marks"][parts.MEMORISING]
        sentence = text.memorising_sentence(
            problem.task,
            int(problem.is_noisy.sum()),
            len(marked),
            (before.get_n_leaves(), model.get_n_leaves()),
            [train_and_test(before, clean.problem), train_and_test(model, problem)],
        )
        parts.headline(sentence)
    else:
        _offer_noise(study, model)
    parts.marked_player(study, model, "memorising")
    return LIFTED


def _offer_noise(study: Study, model: TreeModel) -> None:
    has_classes = study.problem.task == "classification"
    action = "Flip {:.0%} of the labels" if has_classes else "Add noise to {:.0%} of the targets"
    size = counted(model.get_n_leaves(), "leaf", "leaves")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"On the rows as they are, the unlimited tree has **{size}**.", width="content")
        st.button(
            action.format(FIRST_NOISE),
            type="primary",
            on_click=state.change,
            kwargs={"label_noise": FIRST_NOISE},
        )


def pruning(study: Study) -> parts.Limits:
    tuning, model = study.tuning("ccp_alpha"), study.tree()
    parts.headline(text.pruning_sentence(tuning, study.problem.task), tuning)
    parts.marked_player(study, model, "pruning", order="prune", controls=True)
    return LIFTED
