"""A file's cells before any of them is interpreted, for handing them back unchanged."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from treeviz.data.layout import find_table
from treeviz.data.options import Options
from treeviz.data.reading import read_grid


@dataclass(frozen=True)
class Written:
    cells: pd.DataFrame  # by line, from the first under the header to the last that is not empty
    data_rows: pd.Index  # the lines that `read_table` takes as rows, in its order
    separator: str


def read_as_written(data: bytes, name: str, expected: Collection[str], **options: Any) -> Written:
    """`expected` names help to find the header."""
    settings = Options(**options)
    grid = read_grid(data, name, settings, [])
    data_rows = find_table(grid, settings, [], expected).index
    cells = find_table(grid, replace(settings, skip_rows=()), [], expected)
    lines = grid.cells.loc[cells.index[0] : cells.index[-1]].index
    if len(lines) > len(cells):  # empty rows keep their places; as objects, whole numbers stay so
        cells = cells.astype(object).reindex(lines)
    separator = grid.separator if grid.separator in (";", "\t", "|") else ","
    return Written(cells, data_rows, str(separator))
