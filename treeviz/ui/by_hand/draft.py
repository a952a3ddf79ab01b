"""The controls of a proposed split: its feature, its threshold or categories, and its blanks."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
import streamlit as st

from treeviz.analysis.sketch import Bench
from treeviz.models.conditions import value_text
from treeviz.models.plan import HandSplit
from treeviz.ui import clicker, screen
from treeviz.ui.by_hand.session import Session

_MOST_BRANCHES = 50  # for a branch to each category
_MOST_PRESSES = 10  # of a clicker, from a feature's lowest threshold to its highest


def draft_controls(bench: Bench, draft: HandSplit, own: Session) -> None:
    def bound(
        widget: Callable[..., Any], label: str, shown: Any, edit: Callable[[Any], Any], **more: Any
    ) -> None:
        """A widget that shows a part of the draft, and proposes `edit(its new value)`."""
        key = f"draft_{label.lower().replace(' ', '_')}"
        st.session_state[key] = shown
        more.setdefault("label_visibility", "collapsed")
        widget(label, key=key, on_change=lambda: own.propose(edit(st.session_state[key])), **more)

    row = st.container(
        horizontal=True, wrap=screen.is_narrow(), vertical_alignment="center", gap="xsmall"
    )
    with row:
        bound(st.selectbox, "Feature", draft.column, bench.opening, options=bench.usable)
    if draft.missing != "alone":
        is_categorical = bench.column(draft.column).is_categorical
        (_categories if is_categorical else _threshold)(bound, row, bench, draft)
    with row:
        _missing(bound, bench, draft)
    # At a pure leaf there is nothing to find, and the clicker may as well move on.
    if draft.threshold is not None and bench.has_gaps(draft.column) and bench.impurity > 0:
        _offer_to_clicker(bench, draft, own)


def _offer_to_clicker(bench: Bench, draft: HandSplit, own: Session) -> None:
    column, stops = bench.column(draft.column), bench.stops(draft.column)
    now = float(column.encode([draft.threshold])[0])
    clicker.slides(
        sorted({*stops[:: 1 + len(stops) // _MOST_PRESSES], now}),
        now,
        lambda code: own.propose(replace(draft, threshold=column.decode(code))),
    )


def _threshold(bound: Callable[..., None], row: Any, bench: Bench, draft: HandSplit) -> None:
    column = bench.column(draft.column)
    now = float(column.encode([draft.threshold])[0])

    def moved(code: float | None) -> HandSplit:
        return draft if code is None else replace(draft, threshold=column.decode(code))

    if column.kind == "number":
        step = 10.0 ** -bench.decimals(column.name)
        with row:
            bound(
                st.number_input,
                "Threshold",
                now,
                moved,
                step=step,
                format="%g",
                width=screen.pixels(9.4),
            )
    stops = sorted({*bench.stops(draft.column), now}) if bench.has_gaps(draft.column) else []
    if len(stops) > 1:
        bound(
            st.select_slider,
            "Slide the threshold",
            now,
            moved,
            options=stops,
            format_func=lambda code: value_text(column, code),
        )


def _categories(bound: Callable[..., None], row: Any, bench: Bench, draft: HandSplit) -> None:
    column, levels = bench.column(draft.column), bench.levels(draft.column)

    def chosen(places: list[int]) -> HandSplit:
        return replace(draft, categories=tuple(levels[place] for place in sorted(places)))

    def branched(is_on: bool) -> HandSplit:
        return HandSplit(column.name, categories=None if is_on else (levels[0],), at=draft.at)

    if draft.categories is not None:
        bound(
            st.multiselect,
            "Categories that go left",
            [place for place, level in enumerate(levels) if level in draft.categories],
            chosen,
            options=range(len(levels)),
            format_func=lambda place: str(levels[place]),
            placeholder="Categories that go left",
        )
    if draft.categories is None or 2 < len(levels) <= _MOST_BRANCHES:
        with row:
            is_on = draft.categories is None
            bound(st.toggle, "A branch each", is_on, branched, label_visibility="visible")


def _missing(bound: Callable[..., None], bench: Bench, draft: HandSplit) -> None:
    has_own_branch = draft == HandSplit(draft.column, at=draft.at)
    if has_own_branch or not np.isnan(bench.values(draft.column)).any():
        return

    def sent(side: str) -> HandSplit:
        if side == "alone":
            return HandSplit(draft.column, missing=side, at=draft.at)
        start = bench.in_two(draft.column) if draft.missing == "alone" else draft
        return replace(start, missing=side)

    st.markdown(":gray[Missing]", width="content")
    bound(
        st.segmented_control,
        "Missing values go",
        draft.missing or "right",
        sent,
        options=["left", "right", "alone"],
        required=True,
        disabled=not bench.has_gaps(draft.column),
    )
