"""The one wording of a condition, for nodes, captions, paths and rules."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Protocol

import numpy as np

from treeviz.data.schema import UNSEEN, Column, Schema
from treeviz.data.wording import counted
from treeviz.engine.nodes import NONE, Flags, Floats, Stop
from treeviz.engine.split import Split
from treeviz.engine.tree import Tree

SECONDS_A_DAY = 86_400


class Fitted(Protocol):
    tree_: Tree
    schema_: Schema


@dataclass(frozen=True)
class Condition:
    """What one column must be: in the interval (low, high], or one of `codes`; or else missing."""

    feature: int
    column: Column
    low: float = -np.inf
    high: float = np.inf
    codes: frozenset[int] = frozenset()  # with UNSEEN if categories unknown to the model pass
    missing: bool = True
    saw_missing: bool = False  # missing values are mentioned only where training met some

    def __and__(self, other: "Condition") -> "Condition":
        return replace(
            self,
            low=max(self.low, other.low),
            high=min(self.high, other.high),
            codes=self.codes & other.codes,
            missing=self.missing and other.missing,
            saw_missing=self.saw_missing or other.saw_missing,
        )

    def holds(self, values: Floats) -> Flags:
        """For each encoded value of the column, whether it passes."""
        if self.column.is_categorical:
            passes = np.isin(values, list(self.codes))
        else:
            passes = (values > self.low) & (values <= self.high)
        return np.where(np.isnan(values), self.missing, passes)

    def __str__(self) -> str:
        text = self._levels_text() if self.column.is_categorical else self._interval_text()
        if text is None:
            return f"{self.column.name} is missing"
        if not text:
            return f"{self.column.name} is {'anything' if self.missing else 'not missing'}"
        return f"{text} or missing" if self.missing and self.saw_missing else text

    def _interval_text(self) -> str | None:
        """None if no value passes; empty if all do."""
        name, low, high = self.column.name, self.low, self.high
        if low >= high:
            return None
        if low == -np.inf:
            return "" if high == np.inf else f"{name} ≤ {value_text(self.column, high)}"
        if high == np.inf:
            return f"{name} > {value_text(self.column, low)}"
        return f"{value_text(self.column, low)} < {name} ≤ {value_text(self.column, high)}"

    def _levels_text(self) -> str | None:
        inside = self.codes - {UNSEEN}
        n_outside = len(self.column.levels) - len(inside)
        if not inside or not n_outside:
            return "" if inside else None
        negated = UNSEEN in self.codes and n_outside < len(inside)
        listed = set(range(len(self.column.levels))) - inside if negated else inside
        names = ", ".join(value_text(self.column, code) for code in sorted(listed))
        if len(listed) == 1:
            return f"{self.column.name} is {'not ' * negated}{names}"
        return f"{self.column.name} {'not ' * negated}in {{{names}}}"


def value_text(column: Column, code: float) -> str:
    """An encoded value as people read it, in full."""
    if np.isnan(code):
        return "missing"
    if column.kind == "number":
        return repr(float(code) + 0.0).removesuffix(".0")
    value = column.decode(code)
    if column.kind == "date":
        return str(value).removesuffix(" 00:00:00")
    return "unseen" if value is None else str(value)


def split_condition(schema: Schema, split: Split, branch: int) -> Condition:
    """What sends a row down one branch of a split."""
    column = schema.columns[split.feature]
    either = Condition(
        split.feature, column, missing=split.missing_branch == branch, saw_missing=split.saw_missing
    )
    if not column.is_categorical:
        return (
            replace(either, low=split.threshold)
            if branch
            else replace(either, high=split.threshold)
        )
    codes = {code for code, to in zip(split.codes, split.branches, strict=True) if to == branch}
    if branch == split.other_branch:
        codes |= set(range(UNSEEN, len(column.levels))).difference(split.codes)
    return replace(either, codes=frozenset(codes))


def asked_branch(split: Split) -> int:
    """The branch that answers yes: the left, unless the right is shorter to say."""
    if split.threshold == np.inf:
        return 1
    if not split.codes:
        return 0
    sizes = [split.branches.count(branch) for branch in (0, 1)]
    return int(sizes[1] < sizes[0])


def split_question(schema: Schema, split: Split) -> str:
    """A split in one line: the condition that answers yes, or the column if it has many answers."""
    column = schema.columns[split.feature]
    if split.n_branches > 2:
        return column.name
    # Only the categories that the node saw are named: the others follow the heavier child.
    return str(split_condition(schema, replace(split, other_branch=NONE), asked_branch(split)))


def question(model: Fitted, node: int, encoded: Floats | None = None) -> str:
    """What a node asks. Given the table's `encoded` rows, the threshold is shortened."""
    return split_question(model.schema_, _split_at(model, node, encoded))


def answer(model: Fitted, child: int) -> str:
    """The label of the edge into a node."""
    parent, branch = _parent_and_branch(model.tree_, child)
    split = model.tree_.split(parent)
    if split.n_branches > 2:
        code = split.codes[branch] if branch < len(split.codes) else np.nan
        return value_text(model.schema_.columns[split.feature], code)
    if branch == asked_branch(split):
        return "yes"
    return "no, or missing" if split.saw_missing and split.missing_branch == branch else "no"


def branch_condition(model: Fitted, child: int, encoded: Floats | None = None) -> Condition:
    """What sends a row from a node's parent to the node."""
    parent, branch = _parent_and_branch(model.tree_, child)
    return split_condition(model.schema_, _split_at(model, parent, encoded), branch)


def path_conditions(model: Fitted, node: int, encoded: Floats | None = None) -> list[Condition]:
    """What a row must meet to reach a node: one condition a column, in the order first asked."""
    merged: dict[int, Condition] = {}
    for child in model.tree_.path(node)[1:]:
        condition = branch_condition(model, child, encoded)
        merged[condition.feature] = merged.get(condition.feature, condition) & condition
    return list(merged.values())


def _parent_and_branch(tree: Tree, child: int) -> tuple[int, int]:
    parent = int(tree.parent[child])
    return parent, int(child - tree.first_child[parent])


def _split_at(model: Fitted, node: int, encoded: Floats | None) -> Split:
    split = model.tree_.split(node)
    if encoded is None or not np.isfinite(split.threshold):
        return split
    column = model.schema_.columns[split.feature]
    return replace(split, threshold=shortened(column, split.threshold, encoded[:, split.feature]))


def shortened(column: Column, threshold: float, values: Floats) -> float:
    """The threshold in as few digits, four at least, as send every one of the values the same way.

    Whole numbers keep all their digits, and dates lose only their time of day.
    """
    if column.kind == "date":
        shorter = [threshold // unit * unit for unit in (SECONDS_A_DAY, 60, 1)]
    else:
        fewest = max(4, len(f"{abs(threshold):.0f}"))
        shorter = [float(f"{threshold:.{digits}g}") for digits in range(fewest, 17)]
    if not shorter or shorter[0] == threshold:
        return threshold
    values = np.ascontiguousarray(values)
    n_left = np.count_nonzero(values <= threshold)
    return next((t for t in shorter if np.count_nonzero(values <= t) == n_left), threshold)


_STOP_REASONS: dict[Stop, Callable[[Any], str]] = {
    Stop.NOT_STOPPED: lambda node: "It is split further.",
    Stop.PURE: lambda node: (
        "It holds a single row."
        if node.rows == 1
        else f"All its {node.rows:,} rows have the same answer."
    ),
    Stop.MAX_DEPTH: lambda node: f"It is at depth {node.depth}, the deepest allowed.",
    Stop.MIN_SAMPLES_SPLIT: lambda node: (
        f"It has {counted(node.rows, 'row')}, fewer than a split needs."
    ),
    Stop.MIN_LEAF: lambda node: (
        f"Every split of its {counted(node.rows, 'row')} would leave too small a leaf."
    ),
    Stop.IDENTICAL_ROWS: lambda node: (
        f"Its {counted(node.rows, 'row')} are alike in every feature."
    ),
    Stop.SMALL_GAIN: lambda node: "Its best split gains less than the least gain allowed.",
    Stop.MAX_LEAVES: lambda node: "The tree reached its limit on leaves before this one's turn.",
    Stop.PRUNED: lambda node: "Its splits were pruned: they gained too little for their leaves.",
    Stop.BY_HAND: lambda node: "It has not been split by hand.",
    Stop.UNRECORDED: lambda node: "scikit-learn does not record why it stopped here.",
}


def stop_reason(model: Fitted, node: int) -> str:
    """Why growth stopped at a leaf, as a sentence."""
    held = model.tree_.nodes[node]
    return _STOP_REASONS[Stop(held.stop)](held)
