"""How the training file spelled each column, for code that will meet such cells again."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from treeviz.data.cells.labels import BOOLEANS
from treeviz.data.remembered import missing_marks
from treeviz.data.schema import Column
from treeviz.data.table import Note
from treeviz.models.trees import TreeModel

TRUTHS = BOOLEANS | {"1.0": True, "0.0": False}


@dataclass(frozen=True)
class Spelling:
    blanks: tuple[str, ...] = ("",)  # texts that stand for a missing value
    sentinels: tuple[float, ...] = ()  # numbers that do, such as -999
    any_case: bool = False  # `Dark red` and `DARK  RED` are one label
    decimal: str = "."
    formatted: bool = False  # numbers have units, grouped digits or a decimal comma
    strays_are_missing: bool = False  # a cell that is no number was read as missing
    day_first: bool | None = None  # None where no date had its year last
    unhandled: tuple[str, ...] = ()  # what the reader did and exported code does not


def spelling_of(column: Column, notes: Sequence[Note]) -> Spelling:
    own = {note.keyword: note for note in notes if note.column == column.name}
    said = {keyword: note.value for keyword, note in own.items()}
    marks = sorted(missing_marks(notes, column.name))
    is_number = re.compile(r"-?[0-9]+(\.[0-9]+)?").fullmatch
    lower = {folded(level) for level in column.levels}
    merged = "merge_labels" in own
    any_case = merged and len(lower) == len(column.levels)
    return Spelling(
        blanks=tuple(mark for mark in ("", *marks) if mark not in column.levels),
        sentinels=tuple(float(mark) for mark in marks if is_number(mark)),
        any_case=any_case,
        decimal=said.get("decimal", "."),
        formatted="decimal" in said or said.get("kinds") == "number",
        strays_are_missing=said.get("kinds") == "number",
        day_first=said.get("day_first"),
        unhandled=(own["merge_labels"].text,) if merged and not any_case else (),
    )


def folded(label: object) -> str:
    return " ".join(str(label).lower().split())


def used_columns(model: TreeModel) -> dict[int, Column]:
    """The columns that some split asks about, by feature number."""
    features = np.unique(model.tree_.feature[~model.tree_.is_leaf])
    return {feature: model.schema_.columns[feature] for feature in features.tolist()}


def plain(label: Any) -> str | bool | int | float:
    """A label as a type that code can spell. Others, such as intervals, become their text."""
    if isinstance(label, np.generic) and label.dtype.kind in "biufU":
        label = label.item()
    is_finite = isinstance(label, float) and np.isfinite(label)
    return label if is_finite or type(label) in (str, bool, int) else str(label)
