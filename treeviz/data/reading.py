"""The one reader behind the uploader, the command line and Python."""

import os
from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from treeviz.data.cells.column import ColumnReader
from treeviz.data.cells.habits import Habits
from treeviz.data.cells.text import text_of
from treeviz.data.errors import DataError
from treeviz.data.formats.arff import is_arff, read_arff
from treeviz.data.formats.delimited import read_delimited
from treeviz.data.formats.grid import Grid
from treeviz.data.formats.json_records import is_json, read_json
from treeviz.data.formats.parquet import is_parquet, read_parquet
from treeviz.data.formats.source import Source, as_utf8, content_of, name_of, without_code_fence
from treeviz.data.formats.workbook import is_workbook, read_workbook
from treeviz.data.layout import find_table
from treeviz.data.options import Options
from treeviz.data.remembered import attach_notes
from treeviz.data.table import Note, Table
from treeviz.data.wording import listed

Progress = Callable[[float, str], object]

PASTED = "Pasted cells"
_SHARE_FOR_PARSING = 0.3


def read_table(
    source: Source, name: str | None = None, *, progress: Progress | None = None, **options: Any
) -> Table:
    """Read delimited text, Excel, Parquet, JSON or ARFF, plain or gzipped, into a typed table.

    `source` is a path, bytes or an open file. A `str` is always a path: for text, use
    `read_pasted`. `progress(share, what)` is called as the work advances. What was assumed is in
    the result's `notes`, and these keywords decide it otherwise:

        encoding="cp1252"    separator=";"       quote=""             sheet="Data"
        header=3 (0: none)   skip_rows=[4, 99]   missing=[-999]       not_missing=["NA"]
        decimal=","          day_first=True      merge_labels=False   kinds={"zip": "category"}

    Raises `DataError`, which names the cause, if the file is broken or too large.
    """
    table = read_with(source, name, Options(**options), progress)
    attach_notes(table.frame, table.notes)
    return table


def read_pasted(text: str, *, progress: Progress | None = None, **options: Any) -> Table:
    """Read cells pasted from a spreadsheet, or any other text that `read_table` would read."""
    data = text.encode(errors="replace")
    return read_table(data, PASTED, progress=progress, **{**options, "encoding": "utf-8"})


def read_with(
    source: Source,
    name: str | None,
    options: Options,
    progress: Progress | None = None,
    known: Mapping[str, Collection[str]] | None = None,
    earlier: Sequence[Note] = (),
) -> Table:
    """Read a table that follows an earlier one, with `known` columns and their known labels."""
    report = progress or (lambda share, what: None)
    name = name or name_of(source)
    notes: list[Note] = []
    report(0.0, "Reading the file")
    try:
        grid = read_grid(content_of(source), name, options, notes)
        frame = _typed_frame(grid, options, notes, report, known or {}, earlier)
    except DataError as error:
        error.assumed = tuple(notes)
        raise
    report(1.0, "Done")
    kept = Path(source) if isinstance(source, str | os.PathLike) else source
    return Table(
        frame, tuple(notes), name, kept if isinstance(kept, Path | bytes) else None, options
    )


def _typed_frame(
    grid: Grid,
    options: Options,
    notes: list[Note],
    report: Progress,
    expected: Mapping[str, Collection[str]],
    earlier: Sequence[Note],
) -> pd.DataFrame:
    cells = find_table(grid, options, notes, expected)
    cells = cells.rename(columns=_near_names(list(cells.columns), expected, notes))
    if absent := [column for column in options.kinds if column not in cells.columns]:
        raise DataError(
            f"The file has no column {listed(absent, 20)}. It has {listed(cells.columns, 20)}."
        )
    kinds = {**grid.kinds, **options.kinds}
    habits = Habits(cells, grid.separator, earlier, expected.keys())
    if marks := tuple(text_of(mark).strip() for mark in options.missing):
        notes.append(
            Note(f"In every column, {listed(marks)} stands for missing.", "missing", marks)
        )
    columns = {}
    for done, column in enumerate(cells.columns):
        share = _SHARE_FOR_PARSING + (1 - _SHARE_FOR_PARSING) * done / cells.shape[1]
        report(share, f"Reading column {done + 1:,} of {cells.shape[1]:,}")
        reader = ColumnReader(
            cells[column], options, habits, grid.unit, notes, expected.get(column)
        )
        columns[column] = reader.read(kinds.get(column)).array
    return pd.DataFrame(columns, copy=False)


def read_grid(data: bytes, name: str, options: Options, notes: list[Note]) -> Grid:
    """The content decides the format: files are often misnamed."""
    if is_parquet(data):
        return read_parquet(data, notes)
    if is_workbook(data):
        return read_workbook(data, options.sheet, notes)
    data = without_code_fence(as_utf8(data, options.encoding, notes))
    if is_arff(data):
        return read_arff(data)
    if is_json(data, name):
        return read_json(data, notes)
    if data[:100].lstrip().lower().startswith((b"<!doctype", b"<html", b"<?xml", b"%pdf")):
        raise DataError("The file is a web page or a document. Save its table as CSV or Excel.")
    return read_delimited(data, options, notes)


def _near_names(names: list[str], expected: Collection[str], notes: list[Note]) -> dict[str, str]:
    """Columns that have an expected name but for case or padding."""
    wanted = {name.strip().casefold(): name for name in expected if name not in names}
    renamed = {}
    for name in names:
        if name not in expected and name.casefold() in wanted:
            renamed[name] = wanted.pop(name.casefold())
            notes.append(Note(f"Took the column {listed([name])} for {listed([renamed[name]])}."))
    return renamed
