"""Writing files: whole or not at all, and safe to open in a spreadsheet."""

import re
import secrets
import shutil
from pathlib import Path

import pandas as pd

# A spreadsheet runs a cell that starts with one of these signs, unless it is just a number.
_FORMULA = re.compile(r"\s*[=+\-@]")
_NUMBER = re.compile(r"\s*[-+]+[$€£]?[0-9.,' \u00a0]*(?:[eE][-+]?[0-9]+)?\s*[%$€£]?\s*")


def write_whole(path: str | Path, content: str | bytes) -> None:
    """Write beside the file and then rename, so that a failure leaves the old file as it was."""
    target = Path(path).resolve()
    draft = target.with_name(f".treeviz-{secrets.token_hex(8)}")
    if isinstance(content, str):
        is_sheet = target.suffix.lower() in (".csv", ".tsv")
        content = sheet_bytes(content) if is_sheet else content.encode()
    if target.exists() and not target.is_file():
        raise OSError(f"Cannot write {path}: it is not an ordinary file.")
    try:
        draft.write_bytes(content)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise type(error)(f"Cannot write {path}: {error.strerror}.") from error
    finally:
        draft.unlink(missing_ok=True)


def sheet_bytes(text: str) -> bytes:
    """Excel reads accents only after a byte order mark."""
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def sheet_text(frame: pd.DataFrame, separator: str = ",") -> str:
    """CSV in which a cell or a name such as `=1+1` has an apostrophe before it."""
    safe = frame.rename(columns=_inert)
    for place, (_, cells) in enumerate(frame.items()):
        if cells.dtype.kind == "O":
            safe.isetitem(place, cells.map(_inert, na_action="ignore"))
    # With this line ending, a cell that holds either of its characters is quoted.
    return safe.to_csv(index=False, sep=separator, lineterminator="\r\n")


def _inert(cell: object) -> object:
    is_formula = isinstance(cell, str) and _FORMULA.match(cell) and not _NUMBER.fullmatch(cell)
    return f"'{cell}" if is_formula else cell
