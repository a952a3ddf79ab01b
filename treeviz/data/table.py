"""A typed table, with what was assumed in reading it."""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from treeviz.data.options import Options


@dataclass(frozen=True)
class Note:
    """One thing that was assumed or changed in reading a table.

    Where it can be decided otherwise, `keyword` is the argument of `read_table` that does so,
    `value` is what was used, and `options` are the usual choices. `warning` marks a guess that the
    file could not settle, or a loss of values: the notes that a reader should not miss.
    """

    text: str
    keyword: str | None = None
    value: Any = None
    options: tuple[Any, ...] = ()
    column: str | None = None
    warning: bool = False

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, eq=False)
class Table:
    """A DataFrame of numbers, categories, booleans and dates. Treat it as read-only.

    A table from a path or from bytes keeps its `source` and `options`, to be read again otherwise.
    """

    frame: pd.DataFrame
    notes: tuple[Note, ...] = ()
    name: str = "table"
    source: Path | bytes | None = field(default=None, repr=False)
    options: Options = field(default_factory=Options)

    @cached_property
    def digest(self) -> str:
        """A hash of the names, types and values, for use as a cache key."""
        columns = [(name, str(dtype)) for name, dtype in self.frame.dtypes.items()]
        digest = hashlib.sha256(repr(columns).encode())
        digest.update(pd.util.hash_pandas_object(self.frame, index=False).to_numpy().tobytes())
        return digest.hexdigest()[:32]
