"""The panel in which a split is chosen, tried and made."""

from dataclasses import replace

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from treeviz.analysis.arithmetic import IMPURITY_NAMES
from treeviz.analysis.node import Candidate
from treeviz.analysis.sketch import Bench, Made, Sketch
from treeviz.data.errors import DataError
from treeviz.data.wording import counted
from treeviz.figures.node import split_figure
from treeviz.figures.text import number_text, shortened
from treeviz.models.conditions import asked_branch
from treeviz.models.plan import HandSplit
from treeviz.ui import screen
from treeviz.ui.by_hand.draft import draft_controls
from treeviz.ui.by_hand.session import Session
from treeviz.ui.plot import plot


def editor(made: Made, bench: Bench | None, own: Session, height: int) -> DeltaGenerator:
    """Returns the free space beside the buttons."""
    draft, tried = own.draft, None
    if bench is None:
        verdict = "Click a leaf to split it, or a split to change or prune it."
    elif draft is None:
        verdict = f"No split can part this leaf's {counted(len(bench.rows.target), 'row')}."
    else:
        tried, verdict = _try(bench, draft)
    with st.container(key="editor", border=True, gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            _node_buttons(made, bench, own, can_split=tried is not None)
            st.space("small")
            _tree_buttons(made, own)
            st.space("stretch")
            corner = st.container(width="content")
        choices, picture = st.columns([5, 4], gap="medium")
        with choices, screen.box(height):
            st.text(verdict)
            if bench and draft:
                draft_controls(bench, draft, own)
        if bench and tried:
            with picture:
                plot(
                    split_figure(bench.rows, tried, height),
                    height=height,
                    key="draft_figure",
                    alt="The gain at each threshold, above the node's rows with the proposed cut",
                )
    return corner


def _try(bench: Bench, draft: HandSplit) -> tuple[Candidate | None, str]:
    try:
        tried, sizes = bench.trial(draft)
    except DataError as error:
        return None, str(error)
    name = IMPURITY_NAMES[bench.rows.model.tree_.criterion]
    before, after = map(number_text, (bench.impurity, bench.impurity_after(tried.gain)))
    if len(sizes) == 2:
        yes = sizes[asked_branch(tried.split)]
        parts = f"yes for {counted(yes, 'row')}, no for {sum(sizes) - yes:,}"
    else:
        parts = f"{len(sizes):,} branches, the smallest with {counted(min(sizes), 'row')}"
    return tried, (
        f"{shortened(tried.rule, 40)}: {parts}.\n"
        f"{name} goes from {before} to {after}, a gain of {number_text(tried.gain)}."
    )


def _node_buttons(made: Made, bench: Bench | None, own: Session, can_split: bool) -> None:
    draft, hint = own.draft, bench.hint if bench else None
    is_split = bench is not None and not made.model.tree_.is_leaf[bench.rows.node]
    st.button(
        "Replace" if is_split else "Split",
        key="split",
        type="primary",
        icon=":material/content_cut:",
        disabled=not can_split,
        on_click=lambda: own.edit(made.with_split(draft), draft.at) if draft else None,
    )
    st.button(
        "Hint",
        key="hint",
        help="Show the split that the algorithm would make here.",
        disabled=hint is None,
        on_click=own.propose,
        args=[hint],
    )
    st.button(
        "Prune",
        key="prune",
        help="Make the selected split a leaf again.",
        disabled=not is_split,
        on_click=lambda: own.edit(made.pruned(bench.at), bench.at) if bench else None,
    )


def _tree_buttons(made: Made, own: Session) -> None:
    st.button("Undo", key="undo", disabled=len(own.history) == 1, on_click=own.undo)
    st.button(
        "Finish",
        key="finish",
        help="Let the algorithm grow the leaves, within the sidebar's limits.",
        disabled=made.sketch.finish,
        on_click=own.edit,
        args=[replace(made.sketch, finish=True)],
    )
    is_blank = own.history[-1] == Sketch()
    st.button("Clear", key="clear", disabled=is_blank, on_click=own.edit, args=[Sketch()])
