"""The panel that explains a clicked node, and a player that opens it."""

from collections.abc import Callable
from typing import Any

import pandas as pd
import streamlit as st

from treeviz.analysis.arithmetic import arithmetic, worked_table
from treeviz.analysis.node import Candidate, NodeRows, candidates, node_rows, rows_table
from treeviz.analysis.regions import View
from treeviz.data.problem import Problem
from treeviz.data.wording import counted
from treeviz.engine.nodes import Floats
from treeviz.figures.node import split_figure
from treeviz.figures.text import number_text
from treeviz.models.conditions import path_conditions, stop_reason
from treeviz.models.trees import TreeModel
from treeviz.ui import screen, state
from treeviz.ui.holding import held
from treeviz.ui.player import PlayerState, player
from treeviz.ui.plot import plot

_HEADING = 6.2  # rem, with the panel's border and gaps
_MOST_ROWS = 1000


def player_with_panel(
    model: TreeModel,
    problem: Problem,
    view: View | None,
    *,
    key: str,
    height: int = 630,
    draws: Floats | None = None,
    on_change: Callable[[PlayerState], None] | None = None,
    **options: Any,
) -> PlayerState:
    """A player that makes room for the panel when a node is clicked. Options go to `player`."""
    slot = f"{key}:selected"
    tree, node = held(slot) or (None, None)
    node = node if tree is model.tree_ else None

    def remember(new: PlayerState) -> None:
        st.session_state[slot] = model.tree_, new.node
        if on_change:
            on_change(new)

    shown = player(
        model,
        problem,
        view,
        key=key,
        height=height if node is None else height - _body_height() - screen.pixels(_HEADING),
        presenting=state.settings().presenting and node is None,
        selected=node,
        on_change=remember,
        **options,
    )
    if node is not None:
        close = lambda: st.session_state.pop(slot, None)  # noqa: E731
        node_panel(model, problem, node, key=f"{key}_panel", draws=draws, on_close=close)
    return shown


def node_panel(
    model: TreeModel,
    problem: Problem,
    node: int,
    *,
    key: str,
    draws: Floats | None = None,
    on_close: Callable[[], Any] | None = None,
) -> None:
    """Why a node was split as it was, or not at all. `draws` are a forest member's row weights."""
    rows, tried = node_rows(model, problem, node, draws), candidates(model, node)
    is_leaf = model.tree_.is_leaf[node]
    parts = ["Why", "Rows"]
    if tried and getattr(model, "algorithm", "cart") != "cart":
        parts.insert(0, "Table")
    with st.container(key=key, border=True, gap="xsmall"):
        with st.container(horizontal=True, wrap=screen.is_narrow(), vertical_alignment="center"):
            st.markdown("**Why stop here?**" if is_leaf else "**Why this split?**", width="content")
            st.text(_counts(rows), width="stretch")
            for_curve = st.empty()
            part = st.segmented_control(
                "Show",
                parts,
                default=parts[0],
                required=True,
                key=f"{key}_part_{len(parts)}",
                label_visibility="collapsed",
            )
            if on_close:
                st.button("Close", on_click=on_close, type="tertiary", icon=":material/close:")
        if part == "Rows":
            _rows(rows, problem)
        elif part == "Table":
            _homework(rows, tried)
        elif is_leaf:
            _leaf(rows, tried)
        else:
            with for_curve:
                candidate = _pick_feature(tried, f"{key}_feature_{node}")
            _split(rows, tried, candidate, key)


def _body_height() -> int:
    return max(180, screen.pixels(9.6))


def _counts(rows: NodeRows) -> str:
    return f"{counted(len(rows.target), 'training row')}, {counted(rows.n_test, 'test row')}"


def _pick_feature(tried: list[Candidate], key: str) -> Candidate:
    by_name = {candidate.feature: candidate for candidate in tried}
    chosen = [candidate.is_chosen for candidate in tried].index(True)
    name = st.selectbox(
        "Feature to plot",
        list(by_name),
        chosen,
        key=f"{key}_{tried[chosen].feature}",
        width=200,
        label_visibility="collapsed",
    )
    return by_name[name]


def _split(rows: NodeRows, tried: list[Candidate], plotted: Candidate, key: str) -> None:
    ranking, figure, sums = st.columns([8, 7, 11])
    with ranking:
        _ranking(tried, "Each feature's best split")
    with figure:
        plot(
            split_figure(rows, plotted, _body_height()),
            height=_body_height(),
            key=f"{key}_figure",
            alt="The gain at each threshold, above the node's rows with the cut",
        )
    with sums:
        _lines(arithmetic(rows.model, rows.node))


def _leaf(rows: NodeRows, tried: list[Candidate]) -> None:
    model, node = rows.model, rows.node
    prediction = model.node_predictions()[node]
    where = " and ".join(map(str, path_conditions(model, node)))
    words, ranking = st.columns([17, 9])
    with words:
        _lines(
            [
                stop_reason(model, node),
                f"It predicts {prediction if rows.n_classes else number_text(prediction)}"
                f" {f'where {where}' if where else 'for every row'}.",
                *arithmetic(model, node),
            ]
        )
    if tried:
        with ranking:
            _ranking(tried, "Splits that were not kept")


def _lines(lines: list[str]) -> None:
    with screen.box(_body_height()):
        for line in lines:
            st.text(line)


def _ranking(tried: list[Candidate], heading: str) -> None:
    rules = [f"{'✓ ' * each.is_chosen}{each.rule}{' (tie)' * each.is_tied}" for each in tried]
    gains = st.column_config.ProgressColumn(
        format="%.4g", min_value=0.0, max_value=tried[0].gain or 1.0, width=110
    )
    st.dataframe(
        pd.DataFrame({heading: rules, "Gain": [candidate.gain for candidate in tried]}),
        column_config={"Gain": gains},
        hide_index=True,
        height=min(_body_height(), screen.pixels(2.5) + 26 * len(tried)),
        row_height=26,
    )


def _homework(rows: NodeRows, tried: list[Candidate]) -> None:
    table = worked_table(rows, tried)
    three_places = st.column_config.NumberColumn(format="%.3f")
    numbers = dict.fromkeys(table.select_dtypes("number"), three_places)
    st.dataframe(
        table,
        column_config=numbers,
        hide_index=True,
        height=_body_height(),
        row_height=26,
        placeholder="",
    )


def _rows(rows: NodeRows, problem: Problem) -> None:
    st.dataframe(rows_table(rows, problem, _MOST_ROWS), height=_body_height(), row_height=26)
    if rows.reaches.sum() > _MOST_ROWS:
        st.caption(f"The first {_MOST_ROWS:,} rows.")
