"""Weka's ARFF: declarations of the columns, then comma-separated rows."""

import re

import pandas as pd

from treeviz.data import limits
from treeviz.data.errors import DataError
from treeviz.data.formats.delimited import count_lines, in_parts, records
from treeviz.data.formats.grid import Grid

_START = re.compile(rb"(?:\s*+%[^\r\n]*+)*+\s*+@relation\b", re.IGNORECASE)
_DATA = re.compile(rb"^[ \t]*@data\b", re.IGNORECASE | re.MULTILINE)
_ATTRIBUTE = re.compile(
    r"""^[ \t]*@attribute\s+(?:'(.*?)'|"(.*?)"|([^\s{]+))\s*(\{|\w+)""",
    re.IGNORECASE | re.MULTILINE,
)
_KINDS = {"{": "category", "numeric": "number", "real": "number", "integer": "number"}


def is_arff(data: bytes) -> bool:
    return bool(_START.match(data))


def read_arff(data: bytes) -> Grid:
    data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    marker = _DATA.search(data)
    header = data[: marker.end()] if marker else b""
    declared = [("".join(name), kind) for *name, kind in _ATTRIBUTE.findall(header.decode())]
    if not declared:
        raise DataError("An ARFF file needs @attribute lines, followed by a @data line.")
    # Empty lines stand in for the header and the comments, so that lines keep their numbers.
    body = b"\n" * header.count(b"\n") + re.sub(rb"(?m)^[ \t]*%.*", b"", data[len(header) :])
    if body.lstrip().startswith(b"{"):
        raise DataError("The ARFF file is sparse, with rows in braces. Save it as dense ARFF.")
    limits.check_shape(count_lines(body.strip()), len(declared))
    quote = re.search(rb"['\"]", body)
    rows = records(
        body, delimiter=",", quotechar=quote[0].decode() if quote else None, escapechar="\\"
    )
    if not (parts := list(in_parts(rows, len(declared)))):
        raise DataError("The ARFF file has no rows after its @data line.")
    cells, widths = zip(*parts, strict=True)
    kinds = {name: _KINDS[kind.lower()] for name, kind in declared if kind.lower() in _KINDS}
    return Grid(pd.concat(cells), "line", [name for name, _ in declared], kinds, pd.concat(widths))
