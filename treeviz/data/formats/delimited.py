"""CSV, TSV and other delimited text.

The csv module parses the first lines, where titles and headers make rows uneven. pyarrow, which is
many times faster, parses the rest if it is one row a line, and hands back the few uneven ones.
"""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from statistics import mode
from typing import Any

import pandas as pd
import pyarrow as pa

from treeviz.data import limits
from treeviz.data.errors import DataError
from treeviz.data.formats.grid import Grid
from treeviz.data.options import Options
from treeviz.data.table import Note
from treeviz.data.wording import quoted

# In the order that settles a tie: commas are the likeliest to be part of the values.
SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}
Record = tuple[int, list[str]]  # the line on which a row starts, and its cells
Part = tuple[pd.DataFrame, pd.Series]  # some rows, and the number of cells that each had

_HEAD_ROWS = 1_000
_MOST_UNEVEN = 100_000
_BATCH_CELLS = 500_000
_SAMPLE_BYTES = 500_000


def read_delimited(data: bytes, options: Options, notes: list[Note]) -> Grid:
    """Split UTF-8 text into cells."""
    separator = options.separator or _find_separator(data, options.quote)
    between = SEPARATORS.get(separator, quoted(separator))
    choices = tuple(dict.fromkeys((*SEPARATORS, separator)))
    notes.append(Note(f"Columns are separated by {between}.", "separator", separator, choices))
    n_lines = count_lines(data)
    limits.check_shape(n_lines - _HEAD_ROWS, 0)
    rows = records(data, delimiter=separator, quotechar=options.quote or None)
    head = list(islice(rows, _HEAD_ROWS))
    width = max((len(cells) for _, cells in head), default=0)
    limits.check_shape(n_lines - _HEAD_ROWS, width)
    parts = [as_part(head, width)]
    if (following := next(rows, None)) is not None:
        usual = mode(len(cells) for _, cells in head)
        lines = pd.RangeIndex(following[0], n_lines + 1)
        rest: Iterable[Record] = chain([following], rows)
        if quick := _even_rows(data, lines, usual, separator, options.quote):
            even, rest = quick
            parts.append(even)
        skipped = set(options.skip_rows or ())  # a line that is to be left out may be too wide
        trimmed = ((line, row[:width] if line in skipped else row) for line, row in rest)
        parts += in_parts(trimmed, width)
    cells, widths = (pd.concat(each).sort_index() for each in zip(*parts, strict=True))
    return Grid(cells, "line", widths=widths, separator=separator)


def count_lines(data: bytes) -> int:
    ends = data.count(b"\n")
    if b"\r" in data:
        ends += data.count(b"\r") - data.count(b"\r\n")
    return ends + (not data.endswith((b"\n", b"\r")))


def records(data: bytes, **dialect: Any) -> Iterator[Record]:
    """The rows of a text, without the empty lines. `dialect` goes to `csv.reader`."""
    taken: list[str] = []  # the lines of the row being read

    def lines() -> Iterator[str]:
        for line in io.TextIOWrapper(io.BytesIO(data), "utf-8", errors="ignore", newline=None):
            if dialect["delimiter"] == " ":
                line = line.replace("\t", " ").strip() + "\n"
            if len(line) > _SAMPLE_BYTES:  # too wide a row is refused before it is split
                limits.check_shape(0, line.count(dialect["delimiter"]))
            taken.append(line if line.endswith("\n") else line + "\n")
            yield taken[-1]

    start = 1
    try:
        for cells in csv.reader(lines(), skipinitialspace=True, **dialect):
            if len(taken) > 1 or (cells and cells[-1].endswith("\n")):
                # A line break in a cell is real only if the quotation marks pair up.
                list(csv.reader(taken, skipinitialspace=True, strict=True, **dialect))
            if cells:
                yield start, cells
            start += len(taken)
            taken.clear()
    except csv.Error as error:
        raise DataError(
            f"Line {start:,} has a quotation mark that is never closed, or too long a cell "
            f"({error}). If quotation marks are ordinary text here, set quote to nothing."
        ) from error


def in_parts(rows: Iterator[Record], width: int) -> Iterator[Part]:
    while batch := list(islice(rows, _BATCH_CELLS // width)):
        yield as_part(batch, width)


def as_part(rows: list[Record], width: int) -> Part:
    """Rows as a frame of `width` columns."""
    for line, cells in rows:
        if len(cells) > width and "".join(cells[width:]).strip():
            raise too_many_cells(line, len(cells), width)
    lines = [line for line, _ in rows]
    even = [cells[:width] + [""] * (width - len(cells)) for _, cells in rows]
    widths = pd.Series([len(cells) for _, cells in rows], lines, dtype=int)
    return pd.DataFrame(even, lines, range(width), dtype="str"), widths


def too_many_cells(line: int, count: int, expected: int) -> DataError:
    return DataError(
        f"Line {line:,} has {count:,} cells, and the table has {expected:,} columns. "
        "A value that contains the separator needs quotation marks around it, or skip the line."
    )


def _even_rows(
    data: bytes, lines: pd.RangeIndex, usual: int, separator: str, quote: str
) -> tuple[Part, list[Record]] | None:
    """The rows on `lines` of the `usual` width, and the others. None unless each is one line."""
    from pyarrow import csv as arrow_csv

    padded_quotes = quote and quote.encode() in data and f"{separator} {quote}".encode() in data
    if separator == " " or padded_quotes or not (separator + quote).isascii():
        return None
    uneven: dict[int, str] = {}

    def set_aside(row: Any) -> str:
        uneven[row.number] = row.text
        return "skip" if len(uneven) <= _MOST_UNEVEN else "error"

    names = list(map(str, range(usual)))
    try:
        table = arrow_csv.read_csv(
            pa.BufferReader(data),
            # Only a single thread knows the numbers of the lines that it sets aside.
            arrow_csv.ReadOptions(
                use_threads=False, block_size=1 << 24, skip_rows=lines.start - 1, column_names=names
            ),
            arrow_csv.ParseOptions(
                delimiter=separator,
                quote_char=quote or False,
                ignore_empty_lines=False,
                invalid_row_handler=set_aside,
            ),
            arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.large_string())),
        )
        text = "\n".join(uneven.values()).encode()
        odd = [cells for _, cells in records(text, delimiter=separator, quotechar=quote or None)]
    except (pa.ArrowInvalid, DataError):
        return None
    if len(table) + len(uneven) != len(lines) or len(odd) != len(uneven):
        return None
    even_lines = lines.drop(list(uneven)) if uneven else lines
    frame = table.to_pandas().set_axis(even_lines).set_axis(range(usual), axis="columns")
    return (frame, pd.Series(usual, even_lines)), list(zip(uneven, odd, strict=True))


def _find_separator(data: bytes, quote: str) -> str:
    """The separator that cuts the most rows into the same number of cells."""
    sample = data[:_SAMPLE_BYTES]
    evenness = {
        mark: _evenness(records(sample, delimiter=mark, quotechar=quote or None))
        for mark in SEPARATORS
        if mark != quote
    }
    # Spaces are also found inside labels, so they count only between numbers, as a last resort.
    by_spaces = evenness.pop(" ") if re.search(rb"\d +[-\d]|\d \D.*\n.*\d \D", sample) else 0
    evenness.pop(" ", None)
    best = max(evenness, key=evenness.__getitem__)
    if evenness[best] < 0.5 and by_spaces > 0.8:
        return " "
    return best if evenness[best] else ","


def _evenness(rows: Iterable[Record]) -> float:
    widths: Counter[int] = Counter()
    try:
        for _, cells in islice(rows, 200):
            widths[len(cells)] += 1
    except DataError:
        widths[1] += 1  # reported in full if this separator is chosen
    return max((n for width, n in widths.items() if width > 1), default=0) / max(widths.total(), 1)
