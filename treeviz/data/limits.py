"""How large a table may be."""

from treeviz.data.errors import DataError

MAX_BYTES = 500_000_000
MAX_ROWS = 5_000_000
MAX_COLUMNS = 2_000
MAX_CLASSES = 100
# What MAX_BYTES of text can hold, at a character and a separator a cell.
MAX_CELLS = MAX_BYTES // 2
# A sheet is loaded as one block from its first cell to its last, blanks included.
MAX_SHEET_CELLS = 25_000_000


def workbook_memory(unpacked_size: int) -> int:
    """The bytes that loading may take: the largest sheet's block, and the cells' contents."""
    return 44 * MAX_SHEET_CELLS + 4 * unpacked_size


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise DataError(f"The file holds more than the limit of {MAX_BYTES / 1e6:g} MB of data.")


def check_shape(rows: int, columns: int, most_cells: int = MAX_CELLS) -> None:
    for count, limit, what in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, most_cells, "cells"),
    ):
        if count > limit:
            raise DataError(f"The table has more than the limit of {limit:,} {what}.")
