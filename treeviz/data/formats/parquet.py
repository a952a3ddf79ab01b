"""Parquet."""

import pandas as pd
import pyarrow as pa

from treeviz.data import limits
from treeviz.data.errors import DataError
from treeviz.data.formats.grid import Grid
from treeviz.data.table import Note


def is_parquet(data: bytes) -> bool:
    return data.startswith(b"PAR1")


def read_parquet(data: bytes, notes: list[Note]) -> Grid:
    try:
        table = _within_limits(data)
        if row_labels := [name for name in table.column_names if name.startswith("__index_level_")]:
            table = table.drop_columns(row_labels)
            notes.append(Note("Left out the unnamed index that pandas saved with the table."))
        cells = pd.DataFrame(dict(enumerate(map(_as_series, table.columns))))
    except (pa.ArrowException, OSError, UnicodeDecodeError, OverflowError) as error:
        raise DataError(f"The Parquet file is damaged: {error}") from error
    cells.index += 1
    labelled = [field.name for field in table.schema if pa.types.is_dictionary(field.type)]
    return Grid(cells, "row", table.column_names, dict.fromkeys(labelled, "category"))


def _as_series(column: pa.ChunkedArray) -> pd.Series:
    """With blanks, integers turn into floats, which would round the longest of them."""
    series = column.to_pandas()
    if pa.types.is_integer(column.type) and series.abs().max() > 2**53:
        return column.cast(pa.string()).to_pandas()
    return series


def _within_limits(data: bytes) -> pa.Table:
    from pyarrow import parquet

    file = parquet.ParquetFile(pa.BufferReader(data))
    about = file.metadata
    limits.check_shape(about.num_rows, about.num_columns)
    limits.check_bytes(sum(about.row_group(i).total_byte_size for i in range(about.num_row_groups)))
    # A repeated value is stored once, so the true size shows only as the rows are unpacked.
    batches, size = [], 0
    for batch in file.iter_batches(batch_size=1_000):
        size += batch.nbytes
        limits.check_bytes(size)
        batches.append(batch)
    return pa.Table.from_batches(batches, file.schema_arrow)
