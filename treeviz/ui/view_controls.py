"""The controls of a region plot: its two features, and the values that the others are held at."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import streamlit as st

from treeviz.analysis.regions import typical_value
from treeviz.data.schema import Column
from treeviz.figures.text import shortened
from treeviz.models.conditions import value_text
from treeviz.ui import controls, state
from treeviz.ui.text import literal
from treeviz.ui.workspace import Workspace

_MOST_HELD = 30


def view_controls(work: Workspace, model: Any = None) -> None:
    """Put them in a horizontal container. `model` is the one drawn: by default the tree."""
    features = list(work.full_problem.X.columns)
    x, y = work.view.x, work.view.y
    _axis("x", features, x, lambda name: (name, x if name == y else y))
    if len(features) > 1:
        others = [name for name in features if name != x]
        _axis("y", others, y, lambda name: (x, name), placeholder="One feature", index=None)
    if len(features) > len(work.plotted):
        controls.toggle(
            "train_on_plot",
            help="Use only the plotted features, so that the picture shows the whole model.",
        )
        if not work.settings.train_on_plot:
            menu = st.popover("Other features", key="held_menu", on_change="rerun")
            if menu.open:
                with menu, st.container(width=220):  # narrow, to leave the plot in sight
                    _held_values(work, work.tree if model is None else model)


def _axis(
    axis: str,
    names: Iterable[str],
    shown: str | None,
    pair_with: Callable[[str], tuple[str | None, ...]],
    **options: Any,
) -> None:
    controls.bound(
        st.selectbox,
        "plot",
        key=f"plot_{axis}",
        label=f"Feature on the {axis} axis",
        label_visibility="collapsed",
        icon=":material/arrow_range:" if axis == "x" else ":material/height:",
        options=names,
        shown=shown,
        store=lambda name: tuple(each for each in pair_with(name) if each is not None),
        width=180,
        **options,
    )


def _held_values(work: Workspace, model: Any) -> None:
    importance = dict(zip(model.schema_.names, model.feature_importances_, strict=True))
    used = [name for name in importance if importance[name] > 0 and name not in work.plotted]
    if not used:
        st.caption("No other feature matters to the model, so the picture is the whole of it.")
        return
    st.caption("The picture is a slice of the model, with its other features at these values.")
    for name in sorted(used, key=importance.__getitem__, reverse=True)[:_MOST_HELD]:
        _held_value(work, work.column(name))
    st.button("Back to typical values", on_click=state.change, kwargs={"held": ()})


def _held_value(work: Workspace, column: Column) -> None:
    values = work.problem.X_train[column.name]
    codes = np.unique(column.encode(values.dropna()))
    if not len(codes):
        return
    held = dict(work.view.held).get(column.name)
    now = float(column.encode([typical_value(values) if held is None else held])[0])
    if not column.is_categorical:
        codes = np.quantile(codes, np.linspace(0, 1, 101), method="nearest")
    widget: Any = st.selectbox if column.is_categorical else st.select_slider
    controls.bound(
        widget,
        "held",
        key=f"held_{column.name}",
        label=literal(shortened(column.name, 40)),
        options=sorted({*codes.tolist(), now}),
        format_func=lambda code: value_text(column, code),
        shown=now,
        store=lambda code: tuple((dict(state.settings().held) | {column.name: code}).items()),
    )
