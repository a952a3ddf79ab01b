"""The hand-made tree in the player, where a click picks a node and places a cut."""

import math

import streamlit as st

from treeviz.analysis.sketch import Bench, Made
from treeviz.data.schema import Column
from treeviz.ui.by_hand.session import Session
from treeviz.ui.player import PlayerState, player
from treeviz.ui.workspace import Workspace

# The editor has these scores, beside the greedy tree's.
_NO_SCORES = "<style>.st-key-by_hand .tv-controls { display: none; }</style>"


def bench_at(work: Workspace, made: Made, own: Session) -> Bench | None:
    """The selected node, if any. A node that is newly selected gets a draft to start from."""
    if (node := own.node) is None:
        return None
    bench = work.cached("bench", made, node, compute=lambda: Bench.of(made, work.problem, node))
    if own.draft is None:
        is_leaf = made.model.tree_.is_leaf[node]
        own.draft = bench.opening((own.feature or work.view.x) if is_leaf else None)
    return bench


def board(work: Workspace, made: Made, own: Session, height: int) -> None:
    def on_click(state: PlayerState) -> None:
        is_same = state.node == own.node
        if not is_same:
            own.select(state.node)
        if state.click and (bench := bench_at(work, made, own)):
            _place_cut(work, bench, own, state.click, is_same)

    bench, cut = bench_at(work, made, own), None
    if bench and own.draft and own.draft.threshold is not None:
        cut = own.draft.column, bench.column(own.draft.column).encode([own.draft.threshold])[0]
    st.html(_NO_SCORES)
    player(
        made.model,
        work.problem,
        work.view,
        key="by_hand",
        height=height,
        controls=False,
        selected=own.node,
        cut=cut,
        on_change=on_click,
    )


def _place_cut(
    work: Workspace, bench: Bench, own: Session, click: tuple[float, float], is_same_node: bool
) -> None:
    """The cut is on the draft's feature if that is plotted, and otherwise on the first that is."""
    codes = dict(zip(work.view.plotted, click, strict=False))
    usable = [name for name in codes if name in bench.usable and not math.isnan(codes[name])]
    if not usable or own.draft is None:
        return
    draft = own.draft if own.draft.column in usable else bench.opening(usable[0])
    if draft:
        # The axis has codes of its own, as it also shows the test rows' categories.
        axis = Column.of(draft.column, work.problem.X[draft.column])
        keep = is_same_node and draft is own.draft
        own.propose(bench.clicked(draft, axis.decode(codes[draft.column]), keep))
