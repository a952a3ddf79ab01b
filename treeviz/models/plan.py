"""Splits that someone chose by name, checked against the rows and laid out for the grower."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from typing import Any, TypeAlias

import numpy as np

from treeviz.data.errors import DataError
from treeviz.data.schema import UNSEEN, Column, Schema
from treeviz.data.wording import counted, listed, quoted
from treeviz.engine.nodes import LEVEL, NONE, Floats, Ints, Stop, blank_nodes
from treeviz.engine.split import Split
from treeviz.engine.tree import Tree

Path: TypeAlias = tuple[Any, ...]  # the branches taken from the root

SIDES = ("left", "right")


@dataclass(frozen=True)
class HandSplit:
    """One split in the table's own terms. `grow_by_hand` describes the fields."""

    column: str
    threshold: Any = None
    categories: tuple[Any, ...] | None = None
    missing: str | None = None
    at: Path = ()

    @classmethod
    def of(cls, given: "HandSplit | Mapping[str, Any]") -> "HandSplit":
        if isinstance(given, HandSplit):
            return given
        keys = [field.name for field in fields(cls)]
        if not isinstance(given, Mapping) or "column" not in given or set(given) - set(keys):
            raise DataError(
                f"A split is a dict with {quoted(keys[0])} and any of {listed(keys[1:])}. "
                f"Got {given!r} instead."
            )
        stated = {key: value for key, value in given.items() if value is not None}
        for key in stated.keys() & {"categories", "at"}:
            stated[key] = _as_tuple(stated[key])
        stated["column"] = str(given["column"])
        return cls(**stated)


def _as_tuple(value: Any) -> tuple[Any, ...]:
    return tuple(value) if isinstance(value, Iterable) and not isinstance(value, str) else (value,)


class Plan:
    """Grows split by split. The kernel trusts it, so every branch must receive a row."""

    def __init__(self, schema: Schema, encoded: Floats) -> None:
        self.schema, self.encoded = schema, encoded
        self.splits: dict[int, Split] = {}  # by node, in the order made
        self._leaves: dict[Path, tuple[int, Ints]] = {(): (0, np.arange(len(encoded)))}
        self._n_nodes = 1

    def add(self, hand: HandSplit) -> None:
        """Split a leaf. A refusal leaves the plan as it was."""
        if hand.at not in self._leaves:
            leaves = ", ".join(repr(list(path)) for path in list(self._leaves)[:8])
            raise DataError(f"There is no leaf at {list(hand.at)!r}. There are leaves at {leaves}.")
        if hand.column not in self.schema.names:
            raise DataError(
                f"There is no column {quoted(hand.column)} among {listed(self.schema.names, 10)}."
            )
        (node, rows), feature = self._leaves[hand.at], self.schema.names.index(hand.column)
        column, values = self.schema.columns[feature], self.encoded[rows, feature]
        split = _encoded_split(hand, feature, column, values)
        branches = split.branch_of(values)
        if (branches == branches[0]).all():
            raise DataError(
                f"This split on {quoted(column.name)} parts nothing: it sends "
                f"{counted(len(rows), 'training row')} one way and none the other."
            )
        is_many_way = hand.categories is None and hand.missing != "alone" and split.codes
        del self._leaves[hand.at]
        for branch, name in enumerate(branch_labels(column, split) if is_many_way else SIDES):
            self._leaves[(*hand.at, name)] = self._n_nodes + branch, rows[branches == branch]
        self.splits[node] = split
        self._n_nodes += split.n_branches

    def tree(self, finish: bool) -> Tree:
        """With `finish`, the leaves are left to the algorithm."""
        nodes, first_child = blank_nodes(self._n_nodes), 1
        levels: list[tuple[int, int]] = []
        nodes["stop"] = Stop.NOT_STOPPED if finish else Stop.BY_HAND
        for number, split in self.splits.items():
            node = nodes[number]
            node.feature, node.threshold = split.feature, split.threshold
            node.missing_branch, node.saw_missing = split.missing_branch, split.saw_missing
            node.first_child, node.n_children = first_child, split.n_branches
            node.first_level, node.n_levels = len(levels), len(split.codes)
            levels += list(zip(split.codes, split.branches, strict=True))
            first_child += split.n_branches
        return Tree("", nodes, np.empty((len(nodes), 0)), np.array(levels, LEVEL))


def branch_labels(column: Column, split: Split) -> list[Any]:
    """The category of each branch of a many-way split; None for the branch of missing values."""
    return [*map(column.decode, split.codes), None][: split.n_branches]


def _encoded_split(hand: HandSplit, feature: int, column: Column, values: Floats) -> Split:
    _check_fields(hand, column)
    is_missing = np.isnan(values)
    saw_missing = bool(is_missing.any()) or hand.missing is not None
    side = int(hand.missing != "left") if saw_missing else NONE
    if not column.is_categorical:
        threshold = np.inf if hand.missing == "alone" else _threshold(column, hand.threshold)
        return Split(feature, threshold, missing_branch=side, saw_missing=saw_missing)

    codes = np.unique(values[~is_missing]).astype(np.int64).tolist()
    if hand.missing == "alone":
        branches = [0] * len(codes)
    elif hand.categories is None:
        branches, side = list(range(len(codes))), len(codes) if saw_missing else NONE
    else:
        left = _codes(column, hand.categories)
        codes = sorted(left.union(codes))
        branches = [int(code not in left) for code in codes]
    return Split(feature, np.nan, tuple(codes), tuple(branches), side, saw_missing)


def _check_fields(hand: HandSplit, column: Column) -> None:
    needed, other = ("threshold", "categories")[:: -1 if column.is_categorical else 1]
    name, is_given = quoted(column.name), getattr(hand, needed) is not None
    if hand.missing not in (None, *SIDES, "alone"):
        raise DataError(f"missing must be 'left', 'right' or 'alone'. Got {hand.missing!r}.")
    if getattr(hand, other) is not None:
        raise DataError(f"{name} is a {column.kind} column: give {needed!r}, not {other!r}.")
    if hand.missing == "alone" and is_given:
        raise DataError(f"With missing values alone, the split on {name} takes no {needed!r}.")
    if hand.missing != "alone" and not is_given and (hand.missing or not column.is_categorical):
        raise DataError(f"The split on {name} needs {needed!r}.")


def _threshold(column: Column, value: Any) -> float:
    refusal = DataError(
        f"The threshold on {quoted(column.name)} must be a {column.kind}. Got {value!r} instead."
    )
    try:
        threshold = float(column.encode([value])[0])
    except DataError as error:
        raise refusal from error
    if not np.isfinite(threshold):
        raise refusal
    return threshold


def _codes(column: Column, categories: tuple[Any, ...]) -> set[int]:
    codes = column.encode(np.fromiter(categories, object))
    if np.isnan(codes).any():
        raise DataError("To send missing values with the categories, give missing='left'.")
    if (codes == UNSEEN).any():
        unknown = categories[int(np.argmax(codes == UNSEEN))]
        raise DataError(
            f"{quoted(column.name)} has no category {quoted(unknown)}, "
            f"only {listed(column.levels, 10)}."
        )
    return set(codes.astype(np.int64).tolist())
