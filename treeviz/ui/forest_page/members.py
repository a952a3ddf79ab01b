"""The gallery of a forest's trees, and one of them opened in the player."""

import numpy as np
import pandas as pd
import streamlit as st

from treeviz.analysis.node import node_rows
from treeviz.data.wording import counted
from treeviz.figures.forest.sentences import draws_sentence, features_sentence, node_draws_sentence
from treeviz.models.forests import ForestModel
from treeviz.models.trees import TreeModel
from treeviz.ui import controls, screen, state
from treeviz.ui.forest_page.pictures import gallery
from treeviz.ui.node_panel import player_with_panel
from treeviz.ui.workspace import Workspace

_MOST_ROWS = 1000


def is_open(work: Workspace) -> bool:
    chosen = work.settings
    return chosen.forest_part == "gallery" and 0 < (chosen.member or 0) <= chosen.n_estimators


def opened(work: Workspace, forest: ForestModel) -> TreeModel:
    """The tree that is open, with the record of its growth."""
    problem, number = work.problem, _number(work)
    return work.cached(
        "forest member",
        forest,
        number,
        compute=lambda: forest.regrow(number, problem.X_train, problem.y_train),
        doing="Growing the tree again…",
    )


def members(work: Workspace, forest: ForestModel) -> None:
    if is_open(work):
        _member(work, forest, _number(work))
        return
    st.caption("Each tree's regions and first question. Click one to watch it grow.")
    gallery(work, forest, on_pick=lambda picked: state.change(member=picked))


def _number(work: Workspace) -> int:
    return (work.settings.member or 1) - 1


def _member(work: Workspace, forest: ForestModel, number: int) -> None:
    problem, draws, member = work.problem, forest.draws(number), opened(work, forest)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.button(
            "All trees", icon=":material/arrow_back:", on_click=lambda: state.change(member=None)
        )
        controls.number(
            "member",
            max_value=forest.n_estimators,
            width=screen.pixels(9),
            label_visibility="collapsed",
        )
        words = st.container(width="stretch")
        _drawn_rows(work, draws)

    left_out = problem.is_train.copy()
    left_out[problem.is_train] = draws == 0
    shown = player_with_panel(
        member,
        problem,
        work.view,
        key="forest_member",
        height=screen.room(4.3 if work.settings.presenting else 8),
        order=work.settings.order,
        draws=forest.member_weights(number, forest.encode_target(problem.y_train)),
        row_marks={"out of bag: not drawn": left_out} if left_out.any() else None,
    )
    if shown.node is None:
        words.text(f"{draws_sentence(draws)} {features_sentence(forest, number)}")
    else:
        here = node_rows(member, problem, shown.node).reaches[problem.is_train]
        words.text(node_draws_sentence(draws[here]))


def _drawn_rows(work: Workspace, draws: np.ndarray) -> None:
    menu = st.popover("Rows", key="drawn_rows", on_change="rerun")
    if not menu.open:
        return
    problem, first = work.problem, slice(_MOST_ROWS)
    table = problem.X_train.iloc[first].copy()
    table.insert(0, problem.y.name, problem.y_train.iloc[first])
    # In the index, where it cannot clash with a column of the same name.
    table.index = pd.Index(draws[first], name="Times drawn")
    with menu:
        st.dataframe(table, height=360, width=640, row_height=26)
        if len(draws) > _MOST_ROWS:
            st.caption(f"The first {_MOST_ROWS:,} of {counted(len(draws), 'training row')}.")
