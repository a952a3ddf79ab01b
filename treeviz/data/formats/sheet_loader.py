"""Load one sheet of a workbook. `workbook.py` runs this as a process of its own.

It reports each fact as soon as it knows it, since it may be stopped. It imports nothing from
treeviz, so that it starts at once.
"""

import io
import pickle
import sys
from functools import lru_cache, partial
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum


def load_sheet(data: bytes, sheet: str | None, most_cells: int) -> None:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    if not sheets:
        raise CalamineError("it has no sheets")
    names = tuple(each.name for each in sheets)
    report(names=names)
    load = lru_cache(1)(partial(book.get_sheet_by_name, load_merged_cells=False))
    if sheet is None:
        shown = [each.name for each in sheets if each.visible == SheetVisibleEnum.Visible]
        loaded = map(load, shown or names)
        sheet = first_table({each.name: (each.height, each.width) for each in loaded})
    if sheet in names:
        chosen = load(sheet)
        rows = chosen.to_python() if chosen.height * chosen.width <= most_cells else None
        top = chosen.start[0] if chosen.start else 0
        report(sheet=sheet, shape=(chosen.height, chosen.width), top=top, rows=rows)


def first_table(shapes: dict[str, tuple[int, int]]) -> str:
    """Notes are one column wide, or small beside the data."""
    sizes = {name: rows * max(columns - 1, 0) for name, (rows, columns) in shapes.items()}
    return next(name for name, size in sizes.items() if size >= max(sizes.values()) / 4)


def report(**facts: Any) -> None:
    pickler = pickle.Pickler(sys.stdout.buffer)
    pickler.fast = True  # no memory of the millions of cells already written
    pickler.dump(facts)
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    try:
        load_sheet(*pickle.load(sys.stdin.buffer))
    except CalamineError as error:
        report(error=str(error))
