"""What every format is read into."""

from dataclasses import dataclass, field

import pandas as pd


@dataclass
class Grid:
    """Cells as the file has them. The index is each row's place there, counted from 1."""

    cells: pd.DataFrame
    unit: str  # what the index counts: "line", "row" or "record"
    names: list[str] | None = None  # None where the names, if any, are among the cells
    kinds: dict[str, str] = field(default_factory=dict)  # those that the file declares
    widths: pd.Series | None = None  # how many cells each line of text had
    separator: str | None = None
