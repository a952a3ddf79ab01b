"""A row for each column: whether it is used, its kind, and what it holds."""

from typing import Any

import pandas as pd
import streamlit as st
from streamlit import column_config as config

from treeviz.analysis.profile import kind_of
from treeviz.data.options import KINDS
from treeviz.data.problem import Problem
from treeviz.data.wording import quoted
from treeviz.figures.palette import CLASS_COLOURS
from treeviz.ui import reading, state
from treeviz.ui.data_page.findings import all_giveaways, profiles, unfit_columns
from treeviz.ui.data_page.target import target_of
from treeviz.ui.data_page.views import grid_size
from treeviz.ui.reading import Attempt
from treeviz.ui.workspace import Workspace

Edits = dict[int, dict[str, Any]]  # by row, then by heading


def column_table(work: Workspace, problem: Problem | None, height: int) -> None:
    rows = _rows(work, problem)
    key = _editor_key(rows)
    kinds = KINDS if Attempt.behind(work.table) else ("number", "category")
    st.data_editor(
        rows,
        key=key,
        on_change=lambda: _apply(work, rows, _edits(key)),
        disabled=rows.columns.difference(["Use", "Kind"]).tolist(),
        column_config={
            "Use": config.CheckboxColumn(width=58),
            "Column": config.TextColumn(width=160),
            "Kind": config.SelectboxColumn(
                options=kinds, required=True, width=90, help="Double-click a kind to change it."
            ),
            "Missing": config.NumberColumn(format="%.3g%%", width=70),
            "Distribution": config.BarChartColumn(y_min=0, width=110, color=CLASS_COLOURS[0]),
            "Values": config.TextColumn(width=230),
            "Note": config.TextColumn(width=315),
        },
        hide_index=True,
        **grid_size(len(rows), height),
        placeholder="",
        alt="The table's columns",
    )


def _rows(work: Workspace, problem: Problem | None) -> pd.DataFrame:
    """The target comes first, then the columns with a note: a wide table would hide them."""
    target, unfit, choices = target_of(work), unfit_columns(work), work.choices
    found = profiles(work)
    if problem:
        used = set(problem.X)
    else:
        usual = set(choices.features or found.keys() - unfit.keys())
        used = usual.union(choices.put_back).difference(choices.left_out)
    telling = all_giveaways(work, problem) if problem else {}
    notes = {name: f"Giveaway? {why.capitalize()}" for name, why in telling.items()}
    notes |= {name: why.capitalize() for name, why in unfit.items()} | {target: "Target"}
    names = sorted(found, key=lambda name: (name != target, name not in notes))
    if choices.features:
        reason = "Not among your features" if work.settings.features else "Not used by default"
        notes = dict.fromkeys(found.keys() - {*choices.features, *used}, reason) | notes
    return pd.DataFrame(
        {
            "Use": [name in used or name == target for name in names],
            "Column": names,
            "Kind": [found[name].kind for name in names],
            "Missing": [100 * found[name].missing or None for name in names],
            "Distribution": [found[name].bars for name in names],
            "Values": [found[name].values for name in names],
            "Note": [notes.get(name, "") for name in names],
        }
    ).astype({"Missing": float})


def _edits(key: str) -> Edits:
    return st.session_state.get(key, {}).get("edited_rows", {})


def _editor_key(rows: pd.DataFrame) -> str:
    """The editor keeps its edits and its scroll position, until an edit is no longer true."""
    version = st.session_state.get("columns_version", 0)
    if _news(rows, _edits(f"columns_{version}")):
        st.session_state["columns_version"] = version = version + 1
    return f"columns_{version}"


def _news(rows: pd.DataFrame, edits: Edits) -> list[tuple[int, str, Any]]:
    return [
        (row, heading, value)
        for row, cells in edits.items()
        for heading, value in cells.items()
        if row >= len(rows) or rows[heading][row] != value
    ]


def _apply(work: Workspace, rows: pd.DataFrame, edits: Edits) -> None:
    changes: dict[str, dict[str, Any]] = {"Use": {}, "Kind": {}}
    for row, heading, value in _news(rows, edits):
        changes[heading][rows["Column"][row]] = value
    changes["Use"].pop(target_of(work), None)
    if changes["Use"]:
        _set_use(changes["Use"])
    if changes["Kind"]:
        _set_kinds(work, changes["Kind"])


def _set_use(used: dict[str, bool]) -> None:
    settings = state.settings()
    chosen = dict.fromkeys(settings.left_out, False) | dict.fromkeys(settings.put_back, True) | used
    state.change(
        left_out=tuple(name for name, use in chosen.items() if not use),
        put_back=tuple(name for name, use in chosen.items() if use),
    )


def _set_kinds(work: Workspace, kinds: dict[str, str]) -> None:
    """A file is read again, as its text decides. A bundled table's numbers can become labels."""
    if attempt := Attempt.behind(work.table):
        reading.request(attempt, kinds={**attempt.options.kinds, **kinds})
        return
    labels = set(work.settings.as_labels) - kinds.keys()
    for name, kind in kinds.items():
        if kind_of(work.table.frame[name]) != "number":
            state.notify(f"{quoted(name)} holds labels, which cannot be read as numbers.")
        elif kind == "category":
            labels.add(name)
    state.change(as_labels=tuple(sorted(labels)))
