"""Read rows to predict, so that each column means what it meant in training."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import pandas as pd

from treeviz.data.cells.labels import spelling_keys
from treeviz.data.cells.numbers import parse_numbers
from treeviz.data.cells.text import VALUE_MARKS, as_text
from treeviz.data.formats.source import Source
from treeviz.data.options import Options
from treeviz.data.reading import Progress, read_with
from treeviz.data.remembered import missing_marks
from treeviz.data.schema import Column, Schema
from treeviz.data.table import Note, Table
from treeviz.data.wording import counted, listed, quoted


def read_new_rows(
    source: Source,
    schema: Schema,
    name: str | None = None,
    *,
    training_notes: Iterable[Note] = (),
    progress: Progress | None = None,
    **options: Any,
) -> Table:
    """Like `read_table`, with the kinds and labels of a fitted model's `schema_`.

    Other columns are kept, and a missing one is a `DataError`. `training_notes`, the notes of the
    training table, supply its marks for missing values, and its decimal mark and order of dates
    where the new file does not show its own.
    """
    earlier = tuple(training_notes)
    given = Options(**options)
    labelled = [column for column in schema.columns if column.kind == "category"]
    marks = {column.name: missing_marks(earlier, column.name) for column in schema.columns}
    added = set().union(*marks.values()) - VALUE_MARKS
    settings = replace(
        given,
        merge_labels=False,  # they are matched to the model's, which may keep Red and RED apart
        kinds={**given.kinds, **{column.name: column.kind for column in schema.columns}},
        missing=(*given.missing, *sorted(added)),
    )
    levels = {column.name: set(map(str, column.levels)) for column in schema.columns}
    table = read_with(source, name, settings, progress, levels, earlier)
    notes = list(table.notes)
    for column in labelled:
        labels = table.frame[column.name]
        blanks = (marks[column.name] - levels[column.name]).intersection(labels.cat.categories)
        table.frame[column.name] = _as_levels(
            labels.cat.remove_categories(list(blanks)), column, notes
        )
    return replace(table, notes=tuple(notes))


def _as_levels(labels: pd.Series, column: Column, notes: list[Note]) -> pd.Series:
    """Match each label to a level: as written, or else by its spelling, or else as a number."""
    written = pd.Series(labels.cat.categories, dtype="str")
    texts = pd.concat([as_text(pd.Series(column.levels, dtype=object)), written], ignore_index=True)
    n_levels = len(column.levels)
    matched: dict[str, Any] = {}
    for keys in (
        texts,
        spelling_keys(texts),
        parse_numbers(texts, ".").where(texts.str.len() < 16),
    ):
        known = keys.iloc[:n_levels].dropna().drop_duplicates(keep=False)
        level_of = {key: column.levels[place] for place, key in known.items()}
        for text, key in zip(written, keys.iloc[n_levels:], strict=True):
            if key in level_of:
                matched.setdefault(text, level_of[key])
    name = quoted(column.name)
    if changed := [text for text, level in matched.items() if text != str(level)]:
        text = f"{name}: read {listed(changed)} as {listed(map(matched.get, changed))}."
        notes.append(Note(text, column=column.name))
    if unseen := [text for text in written if text not in matched]:
        rows = counted(labels.isin(unseen).sum(), "row")
        text = f"{name}: the model never saw {listed(unseen)}, in {rows}."
        notes.append(Note(text, column=column.name, warning=True))
    return labels.astype(object).map(lambda text: matched.get(text, text)).astype("category")
