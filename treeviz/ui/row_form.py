"""One row to predict: picked from the table, and then edited at will."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from treeviz.analysis.paths import members_of
from treeviz.data.errors import DataError
from treeviz.data.problem import Problem
from treeviz.data.schema import Column
from treeviz.data.wording import quoted
from treeviz.models.conditions import value_text
from treeviz.models.forests import ForestModel
from treeviz.models.trees import TreeModel
from treeviz.ui import screen
from treeviz.ui.text import literal
from treeviz.ui.workspace import Workspace

MOST_FIELDS = 64
_FIELD_HEIGHT = 4.8  # in lines
_HINTS = {"number": "a number, such as 1234.5", "date": "a date, such as 2024-01-31"}


@dataclass(frozen=True)
class Row:
    frame: pd.DataFrame
    place: int | None  # among the problem's rows; None once it has been edited or typed


def row_form(work: Workspace, model: TreeModel | ForestModel, height: int) -> Row:
    """A value that does not suit its column raises DataError, after all the fields are drawn."""
    problem, columns = work.problem, model.schema_.columns
    place = _pick(problem, key=f"row_{work.table.digest}")
    cells: dict[str, Any] = dict.fromkeys(model.schema_.names)
    if place is not None:
        cells = {name: problem.X[name].iloc[place] for name in cells}
    label = None if place is None else problem.X.index[place]
    asked = np.concatenate([member.tree_.feature for member in members_of(model)])
    is_unused = ~np.isin(range(len(columns)), asked)
    shown = np.lexsort((-model.feature_importances_, is_unused))[:MOST_FIELDS]
    first_unused = next((feature for feature in shown if is_unused[feature]), None)
    edits = {}
    fits = screen.pixels(_FIELD_HEIGHT * len(shown)) <= height
    with st.container(height="content" if fits else height, border=False, gap="xsmall"):
        if len(columns) > MOST_FIELDS:
            st.caption(f"The {MOST_FIELDS} most important of {len(columns):,} features.")
        for feature in shown:
            column = columns[feature]
            if feature == first_unused:
                st.caption("The model never asks about these:")
            before = _text(column, cells[column.name])
            key = f"cell_{work.table.digest}_{label}_{column.name}"
            if (typed := _field(column, before, key)) != before:
                edits[column] = typed
    cells |= {column.name: _value(column, text) for column, text in edits.items()}
    frame = pd.DataFrame({name: pd.Series([cell], dtype=object) for name, cell in cells.items()})
    return Row(frame, None if edits else place)


def _pick(problem: Problem, key: str) -> int | None:
    """The place of the chosen row. It opens on a test row, which the model has not met."""
    numbers = problem.X.index + 1
    st.session_state.setdefault(key, int(numbers[problem.is_train.argmin()]))
    number = st.number_input(
        "Start from row",
        min_value=1,
        value=None,
        placeholder="None: type a new row",
        key=key,
        persist_state="session",
    )
    if number is not None and number not in numbers:
        st.caption(f"Row {number:,} is not among the rows in use, so the fields start blank.")
    return int(numbers.get_indexer(pd.Index([number]))[0]) if number in numbers else None


def _text(column: Column, cell: Any) -> str:
    if pd.isna(cell):
        return ""
    return str(cell) if column.is_categorical else value_text(column, column.encode([cell])[0])


def _field(column: Column, text: str, key: str) -> str:
    label = literal(column.name)
    if not column.is_categorical:
        return st.text_input(label, text, key=key, placeholder="missing").strip()
    st.session_state.setdefault(key, text or None)
    chosen = st.selectbox(
        label,
        list(dict.fromkeys(filter(None, [*map(str, column.levels), text]))),
        index=None,
        key=key,
        placeholder="missing",
        accept_new_options=column.kind == "category",
    )
    return chosen or ""


def _value(column: Column, text: str) -> Any:
    if not text:
        return None
    if column.is_categorical:
        return next((level for level in column.levels if str(level) == text), text)
    with suppress(DataError):
        if not np.isinf(column.encode([text])).any():
            return text
    raise DataError(f"{quoted(column.name)} must be {_HINTS[column.kind]}, not {quoted(text)}.")
