"""Three looks at the table: its first rows, any two columns, and each feature's best split."""

from dataclasses import replace
from typing import Any

import plotly.graph_objects as go
import streamlit as st
from streamlit import column_config as config

from treeviz.analysis.profile import best_splits
from treeviz.analysis.regions import View
from treeviz.data.problem import Problem, with_labels
from treeviz.data.wording import counted
from treeviz.figures.palette import CLASS_COLOURS
from treeviz.figures.points import points_figure
from treeviz.ui import parameters
from treeviz.ui.plot import plot
from treeviz.ui.settings import ANY_CRITERION
from treeviz.ui.workspace import Workspace

_MOST_ROWS = 1000
_MOST_CELLS = 60_000
_CAPTION_HEIGHT = 30
_ROW_HEIGHT = 30


def grid_size(n_rows: int, most_height: int) -> dict[str, Any]:
    """The size of a grid that is no taller than its rows."""
    fits = (n_rows + 1.5) * _ROW_HEIGHT <= most_height
    return {"height": "content" if fits else most_height, "row_height": _ROW_HEIGHT}


def preview(work: Workspace, height: int) -> None:
    frame = work.table.frame
    head = frame.head(min(_MOST_ROWS, _MOST_CELLS // frame.shape[1]))
    # As categories, the rows would take every label of the whole table to the browser.
    head = head.astype(dict.fromkeys(head.select_dtypes("category"), "str"))
    in_full: dict[Any, Any] = {  # by place, because a column may be named _index
        place: config.NumberColumn(format="%.15g")
        for place, dtype in enumerate(head.dtypes, 1)
        if dtype.kind == "f"
    }
    st.dataframe(
        head.set_axis(range(1, len(head) + 1)),
        column_config=in_full,
        **grid_size(len(head), height - _CAPTION_HEIGHT),
        placeholder="",
        alt="The table's first rows",
    )
    if len(head) < len(frame):
        st.caption(f"The first {len(head):,} of {counted(len(frame), 'row')}.")


def two_columns(work: Workspace, problem: Problem, height: int) -> None:
    """Any two columns, used or not. It opens on the pair that the tree's regions are drawn on."""
    names = list(work.table.frame.columns)
    first = (*work.plotted, problem.y.name)
    left, right = st.columns([1, 4])
    x, y = (
        left.selectbox(label, names, names.index(name))
        for label, name in zip(("Across", "Up"), first, strict=False)
    )

    def draw() -> go.Figure:
        pair = work.table.frame.loc[problem.y.index, list(dict.fromkeys((x, y)))]
        shown = replace(problem, X=with_labels(pair, work.choices.as_labels))
        return points_figure(shown, View(x, y))

    figure = work.cached("two columns", x, y, compute=draw, doing="Drawing…")
    with right:
        plot(figure, height=height, key="two_columns", alt="Two columns, coloured by the target")


def ranking(work: Workspace, problem: Problem, height: int) -> None:
    criterion = parameters.criterion(work.settings, problem.task)
    splits, n_rows = work.cached(
        "best splits", criterion, compute=lambda: best_splits(problem, criterion)
    )
    if splits.empty:
        st.caption("No feature splits the training rows.")
        return
    st.dataframe(
        splits[["feature", "share", "gain", "rule"]],
        column_config={
            "feature": "Feature",
            "share": config.ProgressColumn(
                "Impurity removed", format="percent", color=CLASS_COLOURS[0], width=240
            ),
            "gain": config.NumberColumn("Gain", format="%.4g"),
            "rule": config.TextColumn("Best split", width="large"),
        },
        hide_index=True,
        **grid_size(len(splits), height - _CAPTION_HEIGHT),
        alt="The features, ranked by their best single split",
    )
    rows = counted(n_rows, "training row")
    rows = rows if n_rows == len(problem.y_train) else f"a random {rows}"
    st.caption(f"One split on each feature alone, on {rows}. Impurity: {ANY_CRITERION[criterion]}.")
