"""Excel and OpenDocument workbooks.

A sheet is loaded as one block from its first cell to its last, so a tiny file with one far-off cell
can ask for more memory than there is. It is therefore loaded by another process, under watch.
"""

import io
import pickle
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import Any

import pandas as pd
import psutil

from treeviz.data import limits
from treeviz.data.errors import DataError
from treeviz.data.formats.grid import Grid
from treeviz.data.table import Note
from treeviz.data.wording import listed, quoted

_ZIP = b"PK\x03\x04"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_LOADER = Path(__file__).with_name("sheet_loader.py")


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def read_workbook(data: bytes, sheet: str | None, notes: list[Note]) -> Grid:
    """Read the named sheet, or else the first one that holds a table."""
    size = _unpacked_size(data)
    limits.check_bytes(size)
    found = _load((data, sheet, limits.MAX_SHEET_CELLS), limits.workbook_memory(size))
    if "error" in found and not found["error"].startswith("Cell limit"):
        raise _unreadable(found["error"])
    if names := found.get("names"):
        sheet = found.get("sheet", sheet)
        notes.append(Note(f"Read the sheet {quoted(sheet)}.", "sheet", sheet, names))
    if names and sheet is not None and sheet not in names:
        raise DataError(f"There is no sheet {quoted(sheet)}. There are {listed(names, 20)}.")
    if "shape" not in found:
        raise DataError(
            "The workbook is damaged or too large to load: a sheet can span "
            f"{limits.MAX_SHEET_CELLS:,} cells. Look for a stray cell far from the table."
        )
    height, width = found["shape"]
    limits.check_shape(height, width, limits.MAX_SHEET_CELLS)
    cells = pd.DataFrame(found["rows"], dtype=object)
    cells.index += 1 + found["top"]
    return Grid(cells, "row")


def _unpacked_size(data: bytes) -> int:
    if not data.startswith(_ZIP):
        return len(data)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise _unreadable(error) from error


def _load(request: tuple[Any, ...], most_memory: int) -> dict[str, Any]:
    """What the loader reported before it finished, or was stopped for using too much memory."""
    command = [sys.executable, "-P", str(_LOADER)]
    pipe = subprocess.PIPE
    with psutil.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe) as loader:
        with ThreadPoolExecutor(1) as thread, suppress(psutil.NoSuchProcess):
            talk = thread.submit(loader.communicate, pickle.dumps(request))
            while wait([talk], timeout=0.01).not_done:
                # On Windows, a virtual environment's python is a launcher with a child.
                family = [loader, *loader.children()]
                if sum(each.memory_info().rss for each in family) > most_memory:
                    loader.kill()
        reports = io.BytesIO(talk.result()[0])
    found: dict[str, Any] = {}
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            found |= pickle.load(reports)
    return found


def _unreadable(cause: object) -> DataError:
    return DataError(
        f"The file cannot be read as a workbook ({cause}). It may be damaged, too large, locked "
        "with a password, or an archive to unpack first."
    )
