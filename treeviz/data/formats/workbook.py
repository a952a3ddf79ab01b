"""Excel and OpenDocument workbooks."""

import io
import re
import zipfile
import zlib
from functools import lru_cache, partial
from typing import IO

import pandas as pd

from treeviz.data import limits
from treeviz.data.errors import DataError
from treeviz.data.formats.grid import Grid
from treeviz.data.table import Note
from treeviz.data.wording import listed, quoted

_ZIP = b"PK\x03\x04"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_CELL_WITH_CONTENT = re.compile(rb"""[<:]c\s[^<>]*?\br=["']([A-Z]{1,7})(\d{1,10})[^<>/]*>""")


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def read_workbook(data: bytes, sheet: str | None, notes: list[Note]) -> Grid:
    """Read the named sheet, or else the first one that holds a table."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        if data.startswith(_ZIP):
            _check_size(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
        names = tuple(each.name for each in sheets)
        load = lru_cache(1)(partial(book.get_sheet_by_name, load_merged_cells=False))
        if sheet is None:
            shown = [each.name for each in sheets if each.visible == SheetVisibleEnum.Visible]
            loaded = map(load, shown or names)
            sheet = _first_table({each.name: (each.height, each.width) for each in loaded})
        if sheet not in names:
            raise DataError(f"There is no sheet {quoted(sheet)}. There are {listed(names, 20)}.")
        chosen = load(sheet)
        limits.check_shape(chosen.height, chosen.width, limits.MAX_SHEET_CELLS)
        cells = pd.DataFrame(chosen.to_python(), dtype=object)
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise DataError(
            f"The file cannot be read as a workbook ({error}). It may be damaged, locked with a "
            "password, or an archive to unpack first."
        ) from error
    notes.append(Note(f"Read the sheet {quoted(sheet)}.", "sheet", sheet, names))
    cells.index += 1 + (chosen.start[0] if chosen.start else 0)
    return Grid(cells, "row")


def _first_table(shapes: dict[str, tuple[int, int]]) -> str:
    """Notes are one column wide, or small beside the data."""
    if not shapes:
        raise DataError("The workbook has no sheets.")
    sizes = {name: rows * max(columns - 1, 0) for name, (rows, columns) in shapes.items()}
    return next(name for name, size in sizes.items() if size >= max(sizes.values()) / 4)


def _check_size(data: bytes) -> None:
    """Refuse a workbook that is too large before it is loaded: one far-off cell can make it so."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        limits.check_bytes(sum(member.file_size for member in archive.infolist()))
        for member in archive.infolist():
            if member.filename.endswith(".xml"):
                with archive.open(member) as xml:
                    _check_extent(xml)


def _check_extent(xml: IO[bytes]) -> None:
    rows = columns = 0
    tail = b""  # carried over, as a block can end inside a tag
    while block := xml.read(1 << 22):
        if cells := _CELL_WITH_CONTENT.findall(tail + block):
            letters, numbers = map(set, zip(*cells, strict=True))
            rows = max(rows, *map(int, numbers))
            columns = max(columns, *map(_column_number, letters))
            limits.check_shape(rows, columns, limits.MAX_SHEET_CELLS)
        tail = block[-200:]


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
