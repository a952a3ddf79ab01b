"""From a path, bytes or an open file to its content, in memory and within the size limit."""

import codecs
import gzip
import io
import os
import re
import zlib
from pathlib import Path
from typing import IO, Any

from treeviz.data import limits
from treeviz.data.errors import DataError
from treeviz.data.table import Note
from treeviz.data.wording import quoted

Source = str | os.PathLike[str] | bytes | IO[Any]

ENCODINGS = ("utf-8", "utf-16", "cp1252", "cp1250", "cp1251", "cp1253", "cp1254")
_DETECTED = (*ENCODINGS, "utf-8-sig", "utf-16-le", "utf-16-be")


def name_of(source: Source) -> str:
    path = source if isinstance(source, str | os.PathLike) else getattr(source, "name", "table")
    return Path(str(path)).name


def content_of(source: Source) -> bytes:
    """The bytes of a source, unpacked if they are gzipped."""
    try:
        if isinstance(source, str | os.PathLike):
            path = Path(source).expanduser()
            limits.check_bytes(path.stat().st_size)
            with path.open("rb") as file:
                data = _read(file)
        else:
            data = _read(io.BytesIO(source) if isinstance(source, bytes) else source)
    except OSError as error:
        reason = error.strerror or error
        raise DataError(f"Cannot read {quoted(name_of(source))}: {reason}.") from error
    if data.startswith(b"\x1f\x8b"):
        try:
            data = _read(gzip.GzipFile(fileobj=io.BytesIO(data)))
        except (OSError, EOFError, zlib.error) as error:
            raise DataError(f"The gzip file is damaged: {error}.") from error
    return data


def as_utf8(data: bytes, encoding: str | None, notes: list[Note]) -> bytes:
    """Text in any encoding as UTF-8, with no byte-order mark."""
    encoding = encoding or _detect(data)
    try:
        text = data.decode(encoding)
    except LookupError as error:
        raise DataError(f"There is no encoding named {quoted(encoding)}.") from error
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise DataError(f"Line {line:,} is not {encoding} text. Set another encoding.") from error
    except ValueError as error:
        raise DataError(f"The file is not {quoted(encoding)} text.") from error
    if "\0" in text:
        raise DataError(f"The file is not {encoding} text, Excel or Parquet: it has NUL bytes.")
    options = tuple(dict.fromkeys((*ENCODINGS, encoding)))
    notes.append(Note(f"Read the text as {encoding}.", "encoding", encoding, options))
    utf8 = data if encoding == "utf-8" else text.encode(errors="replace")
    return utf8.removeprefix(codecs.BOM_UTF8)


def without_code_fence(data: bytes) -> bytes:
    """Text copied from a README keeps its backticks. Their lines are left empty."""
    return re.sub(rb"(?m)^```\w*(?=\r?$)", b"", data) if data.startswith(b"```") else data


def _read(file: IO[Any] | gzip.GzipFile) -> bytes:
    content = io.BytesIO()
    while block := file.read(1 << 22):
        content.write(block.encode(errors="replace") if isinstance(block, str) else block)
        limits.check_bytes(content.tell())
    return content.getvalue()


def _detect(data: bytes) -> str:
    import chardet

    if data.isascii() and b"\0" not in data:
        return "utf-8"  # every code page fits, and chardet would name any one of them
    found = chardet.detect(
        data, max_bytes=len(data), include_encodings=_DETECTED, compat_names=False
    )["encoding"]
    if found is None:
        raise DataError(
            "The file is not a table in a known format: delimited text, Excel, Parquet, JSON or "
            "ARFF, plain or gzipped."
        )
    return found.removesuffix("-sig")
