"""A tree as a Python module that needs nothing installed."""

import math
from collections.abc import Sequence
from typing import Any

from sklearn.base import is_classifier

from treeviz.data.schema import Column
from treeviz.data.table import Note
from treeviz.exporters.python_cells import reading_code
from treeviz.exporters.spelling import TRUTHS, folded, plain, spelling_of, used_columns
from treeviz.exporters.text import one_line
from treeviz.models.conditions import value_text
from treeviz.models.trees import TreeModel

_DATE_ORDERS = {True: "%d/%m", False: "%m/%d", None: None}

_HEADING = '''"""A decision tree from treeviz. Call predict(row) with a dict of column to value.

None, NaN and empty text are missing. Numbers and dates may be text, written as the training
file wrote them; dates also in the ISO way. One that cannot be read raises ValueError.
"""

import re
from contextlib import suppress
from datetime import datetime, timedelta, timezone
from itertools import product
from math import inf

'''

_PREDICT = '''

def predict(row):
    """The prediction for one row."""
    return LEAVES[leaf(row)]


def leaf(row):
    """The number of the leaf that a row reaches."""
    node = 0
    while node in SPLITS:
        column, test, if_missing, otherwise = SPLITS[node]
        value = _read(row[column], *COLUMNS[column])
        if value is None:
            node = if_missing
        elif isinstance(test, dict):
            node = test.get(value, otherwise)
        else:
            limit, if_at_most = test
            node = if_at_most if value <= limit else otherwise
    return node
'''

_PREDICT_PROBA = '''

def predict_proba(row):
    """The probability of each class, for one row."""
    return dict(zip(CLASSES, SHARES[leaf(row)]))
'''


def python_module(model: TreeModel, notes: Sequence[Note] | None = None) -> str:
    """With the `notes` of the training file, it takes cells as that file spells them."""
    tree, columns = model.tree_, used_columns(model)
    reading = {column.name: _reading(column, notes) for column in columns.values()}
    leaves = [node for node in range(len(tree)) if not tree.n_children[node]]
    answers = model.node_predictions()
    splits = (_split(model, node, reading) for node in range(len(tree)) if tree.n_children[node])
    parts = [
        _HEADING,
        *(
            f"# CHECK: the training file needed this, which is not done here: {one_line(text)}\n"
            for column in columns.values()
            for text in spelling_of(column, notes or ()).unhandled
        ),
        f"TARGET = {model.target_name_!r}\nTRUTHS = {TRUTHS!r}\n",
        "\n# column: (kind, marks for missing, decimal mark or date order, words are missing)\n",
        _table("COLUMNS", [f"{name!r}: {how!r}," for name, how in reading.items()]),
        "\n# node: (column, (limit, next if up to it) or {label: next}, next if missing, else)\n",
        _table("SPLITS", list(splits)),
        "\n",
        _table("LEAVES", [f"{leaf}: {plain(answers[leaf])!r}," for leaf in leaves]),
    ]
    helpers = reading_code([column.kind for column in columns.values()])
    if not is_classifier(model):
        return "".join([*parts, _PREDICT, helpers])
    classes = f"\nCLASSES = {[plain(label) for label in model.classes_]!r}\n"
    shares = _table("SHARES", [f"{leaf}: {tree.value[leaf].tolist()!r}," for leaf in leaves])
    return "".join([*parts, classes, shares, _PREDICT, _PREDICT_PROBA, helpers])


def _table(name: str, lines: list[str]) -> str:
    return f"{name} = {{\n" + "".join(f"    {line}\n" for line in lines) + "}\n"


def _reading(column: Column, notes: Sequence[Note] | None) -> tuple[Any, ...]:
    spelling = spelling_of(column, notes or ())
    if column.kind == "number":
        missing = spelling.blanks + spelling.sentinels
        return "number", missing, spelling.decimal, spelling.strays_are_missing
    if column.kind == "date":
        return "date", spelling.blanks, _DATE_ORDERS[spelling.day_first]
    if column.kind == "boolean":
        return "boolean", spelling.blanks
    if notes is None or not all(isinstance(level, str) for level in column.levels):
        return "label", spelling.blanks
    return "text in any case" if spelling.any_case else "text", spelling.blanks


def _split(model: TreeModel, node: int, reading: dict[str, tuple[Any, ...]]) -> str:
    split, first = model.tree_.split(node), int(model.tree_.first_child[node])
    column = model.schema_.columns[split.feature]
    test: Any = (split.threshold, first)
    otherwise, remark = first + 1, ""
    if split.codes:
        labels: list[Any] = [plain(column.levels[code]) for code in split.codes]
        if reading[column.name][0] == "text in any case":
            labels = [folded(label) for label in labels]
        test = {label: first + to for label, to in zip(labels, split.branches, strict=True)}
        otherwise = first + split.other_branch
    elif column.kind == "date" and split.threshold < math.inf:
        remark = f"  # {value_text(column, split.threshold)}"
    return f"{node}: {(column.name, test, first + split.missing_branch, otherwise)!r},{remark}"
