"""Find the table in a grid of cells: its header, its rows and its columns."""

import unicodedata
from collections.abc import Collection

import numpy as np
import pandas as pd

from treeviz.data import limits
from treeviz.data.cells.text import as_text
from treeviz.data.errors import DataError
from treeviz.data.formats.delimited import too_many_cells
from treeviz.data.formats.grid import Grid
from treeviz.data.header import Sample, find_header, find_other_rows
from treeviz.data.options import Options
from treeviz.data.table import Note
from treeviz.data.wording import counted, listed, quoted

_SAMPLE_ROWS = 100


def find_table(
    grid: Grid, options: Options, notes: list[Note], expected: Collection[str] = ()
) -> pd.DataFrame:
    """The cells that are data, under unique names. `expected` names help to find the header."""
    cells = _without_empty_rows(grid.cells, notes)
    if cells.empty:
        raise DataError("The file is empty.")
    names = grid.names
    if names is None:
        cells, names = _under_header(cells, grid, options, notes, expected)
    elif options.skip_rows:
        cells = _skip(cells, list(options.skip_rows), grid.unit, notes)
    if cells.empty:
        raise DataError("The file has a header but no rows of data.")
    if grid.widths is not None:
        names = _check_widths(cells, grid.widths[cells.index], names, notes)
    names = [" ".join(name.split()) if "\n" in name else name.strip() for name in names]
    kept = [i for i, name in enumerate(names) if name or not _is_blank(cells.iloc[:, i]).all()]
    if len(kept) < len(names):
        notes.append(Note(f"Left out {counted(len(names) - len(kept), 'empty column')}."))
    limits.check_shape(len(cells), len(kept))
    unique = _unique_names([unicodedata.normalize("NFC", names[i]) for i in kept], notes)
    return cells.iloc[:, kept].set_axis(unique, axis="columns")


def _is_blank(cells: pd.Series) -> pd.Series:
    return as_text(cells) == "" if cells.dtype in (object, "str") else cells.isna()


def _without_empty_rows(cells: pd.DataFrame, notes: list[Note]) -> pd.DataFrame:
    empty = cells.index
    for _, column in cells.items():
        if empty.empty:
            break
        rest = column if len(empty) == len(column) else column[empty]
        empty = empty[_is_blank(rest).to_numpy()]
    if empty.empty:
        return cells
    notes.append(Note(f"Left out {counted(len(empty), 'empty row')}."))
    return cells.drop(empty)


def _under_header(
    cells: pd.DataFrame, grid: Grid, options: Options, notes: list[Note], expected: Collection[str]
) -> tuple[pd.DataFrame, list[str]]:
    """The rows of data, and the names above them."""
    unit, header = grid.unit, options.header
    if header is None:
        header, start = find_header(Sample(cells.iloc[:_SAMPLE_ROWS]), expected)
    elif header == 0 or header in cells.index:
        start = header + 1
    else:
        raise DataError(f"The header cannot be {unit} {header:,}, which is empty or past the end.")
    if header:
        names, text = list(as_text(cells.loc[header])), f"The names are on {unit} {header:,}."
    else:
        names, text = [""] * cells.shape[1], "There is no header, so the columns are numbered."
    if not (above := cells.index[cells.index < (header or start)]).empty:
        first = as_text(cells.loc[above[0]])
        text += f" Left out {counted(len(above), unit)} above the table, from"
        text += f" {quoted(first[first != ''].iloc[0])}."
    choices = tuple(sorted({0, header, *map(int, cells.index[:20])}))
    notes.append(
        Note(text, "header", header, choices, warning=not header and options.header is None)
    )
    body = cells.loc[start:]
    others = options.skip_rows
    if others is None:
        others = find_other_rows(body, names) if header else []
    if grid.widths is not None and header:
        names = names[: grid.widths[header]]
    return _skip(body, list(others), unit, notes), names


def _skip(cells: pd.DataFrame, places: list[int], unit: str, notes: list[Note]) -> pd.DataFrame:
    if not (places := [place for place in places if place in cells.index]):
        return cells
    first = as_text(cells.loc[places[0]])
    text = (
        f"Left out {counted(len(places), unit)} taken for units, repeated names, totals or "
        f"footnotes, from {unit} {places[0]:,}: {listed(first[first != ''], 3)}."
    )
    notes.append(Note(text, "skip_rows", tuple(places), warning=True))
    return cells.drop(places)


def _check_widths(
    cells: pd.DataFrame, widths: pd.Series, names: list[str], notes: list[Note]
) -> list[str]:
    """Refuse lines with too many cells and point out short ones. Return a name for each column."""
    usual = int(np.bincount(widths).argmax())
    last_is_filled = usual > len(names) and not _is_blank(cells.iloc[:, usual - 1]).all()
    one_short = last_is_filled and (widths == len(names) + 1).all()
    if one_short and as_text(cells.iloc[:, 0]).is_unique:  # as R writes a table
        notes.append(Note("The header is one name short: the first column names the rows."))
        names = ["", *names]
    width = max(usual, len(names)) if any(names) else usual
    for position in range(width, cells.shape[1]):
        if not (blank := _is_blank(cells.iloc[:, position])).all():
            line = blank.idxmin()
            raise too_many_cells(line, widths[line], width)
    named = max((i + 1 for i, name in enumerate(names) if name), default=width)
    if not (short := widths[widths < named]).empty:
        text = (
            f"Line {short.index[0]:,} has {counted(short.iloc[0], 'cell')} of {named:,}. "
            f"Made the last cells of {counted(len(short), 'such line')} missing."
        )
        notes.append(Note(text, warning=True))
    return (names + [""] * width)[:width]


def _unique_names(names: list[str], notes: list[Note]) -> list[str]:
    unique: list[str] = []
    taken, seen = set(names), set()
    for position, name in enumerate(names, 1):
        chosen = stem = name or f"column {position}"
        if not name or name in seen:
            copy = 0
            while chosen in taken:
                copy += 1
                chosen = f"{stem}.{copy}"
        taken.add(chosen)
        seen.add(name)
        unique.append(chosen)
    if any(names) and (
        given := [new for old, new in zip(names, unique, strict=True) if old != new]
    ):
        notes.append(Note(f"Columns with no name, or a repeated one, are named {listed(given)}."))
    return unique
