"""What a model keeps of how its training file was read, to read later files the same way."""

import json
from collections.abc import Collection, Iterable
from typing import Any

import pandas as pd

from treeviz.data.table import Note

KEYWORDS = ("missing", "decimal", "day_first", "merge_labels", "kinds")
_ATTRIBUTE = "treeviz notes"


def attach_notes(frame: pd.DataFrame, notes: Iterable[Note]) -> None:
    """pandas carries `attrs` through selections of rows and columns, and so as far as `fit`."""
    kept = [(n.text, n.keyword, n.value, n.column) for n in notes if n.keyword in KEYWORDS]
    frame.attrs[_ATTRIBUTE] = json.dumps(kept)  # as text, which is cheap to copy and can be saved


def attached_notes(X: Any, columns: Collection[str]) -> tuple[Note, ...] | None:
    """The notes on these columns, or None if X did not come from `read_table`."""
    if not isinstance(X, pd.DataFrame) or _ATTRIBUTE not in X.attrs:
        return None
    wanted = {None, *columns}
    return tuple(
        Note(text, keyword, tuple(value) if keyword == "missing" else value, column=column)
        for text, keyword, value, column in json.loads(X.attrs[_ATTRIBUTE])
        if column in wanted
    )


def missing_marks(notes: Iterable[Note], column: str) -> set[str]:
    """Those found in the column, and those that the user added for the whole file."""
    return {
        mark
        for note in notes
        if note.keyword == "missing" and note.column in (None, column)
        for mark in note.value
    }
