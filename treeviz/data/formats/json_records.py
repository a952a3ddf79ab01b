"""JSON: a list of records, one record a line, or an object of columns."""

import json
import re
from typing import Any

import pandas as pd

from treeviz.data import limits
from treeviz.data.errors import DataError
from treeviz.data.formats.grid import Grid
from treeviz.data.table import Note
from treeviz.data.wording import quoted

_START = re.compile(rb'\s*(\{\s*["}]|\[\s*[\[\]{])')
_SPACE = re.compile(r"\s*")


def is_json(data: bytes, name: str) -> bool:
    suffix = re.search(r"\.(json|jsonl|ndjson)(\.gz)?$", name, re.IGNORECASE)
    return bool(_START.match(data) or (suffix and data.lstrip().startswith((b"{", b"[", b"/"))))


def read_json(data: bytes, notes: list[Note]) -> Grid:
    try:
        documents = _documents(data.decode())
        rows = _rows(documents[0], notes) if len(documents) == 1 else documents
        if all(isinstance(row, list) for row in rows):
            limits.check_shape(len(rows), max(map(len, rows), default=0))
            return Grid(pd.DataFrame(rows, range(1, len(rows) + 1), dtype=object), "record")
        records = [_flat(row, number) for number, row in enumerate(rows, 1)]
    except json.JSONDecodeError as error:
        raise DataError(
            f"The JSON is broken on line {error.lineno:,}, column {error.colno:,}: {error.msg}."
        ) from error
    except RecursionError as error:
        raise DataError("The JSON is nested too deeply to be a table.") from error
    names = list(dict.fromkeys(name for record in records for name in record))
    limits.check_shape(len(records), len(names))
    cells = pd.DataFrame(records, range(1, len(records) + 1), names, dtype=object)
    return Grid(cells.set_axis(range(len(names)), axis="columns"), "record", names)


def _documents(text: str) -> list[Any]:
    """Every JSON value in the text: one, or one a line."""
    if re.search(r"\\u[dD][89a-fA-F]", re.sub(r"\\\\|\\u[dD][89abAB]..\\u[dD][c-fC-F]", "", text)):
        raise DataError("The JSON has a \\u escape that is only half of a character.")
    decoder = json.JSONDecoder(parse_int=lambda digits: int(digits) if len(digits) < 16 else digits)
    documents, position = [], 0
    while (space := _SPACE.match(text, position)) and space.end() < len(text):
        document, position = decoder.raw_decode(text, space.end())
        documents.append(document)
        if len(documents) > limits.MAX_ROWS:
            break
    return documents


def _rows(document: Any, notes: list[Note]) -> list[Any]:
    """The rows of a document, wherever it keeps them."""
    if isinstance(document, list):
        return document
    if not isinstance(document, dict) or not document:
        return [document]
    if isinstance(document.get("columns"), list) and isinstance(document.get("data"), list):
        return [document["columns"], *document["data"]]
    lists = {key: value for key, value in document.items() if isinstance(value, list) and value}
    if tables := [key for key, value in lists.items() if isinstance(value[0], dict)]:
        key = max(tables, key=lambda key: len(lists[key]))
        notes.append(Note(f"Read the records under {quoted(key)}."))
        return lists[key]
    if len(lists) == len(document) and len(set(map(len, lists.values()))) == 1:
        return [dict(zip(lists, row, strict=True)) for row in zip(*lists.values(), strict=True)]
    if all(isinstance(value, dict) for value in document.values()):
        labels = next(iter(document.values()))
        if all(label.isdigit() for label in labels):  # columns, as pandas saves them
            return [{key: cells.get(label) for key, cells in document.items()} for label in labels]
        return list(document.values())
    return [document]


def _flat(record: Any, number: int, prefix: str = "") -> dict[str, Any]:
    """Nested fields become columns named `outer.inner`."""
    if not isinstance(record, dict):
        raise DataError(f"Record {number:,} of the JSON is not an object with named fields.")
    flat = {}
    for key, value in record.items():
        if isinstance(value, dict):
            flat.update(_flat(value, number, f"{prefix}{key}."))
        else:
            flat[prefix + key] = value
    return flat
