"""A grown tree: frozen, flat arrays. Nothing recurses over it, so any depth works."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from treeviz.engine.compiling import kernel, read_only
from treeviz.engine.nodes import NONE, Flags, Floats, Ints, Stop, Structs
from treeviz.engine.queue import best_first
from treeviz.engine.routing import find_leaves, signposts_of
from treeviz.engine.split import Split, levels_of
from treeviz.engine.thresholds import thresholds_between

ReplayOrder: TypeAlias = Literal["best", "level", "depth"]


class _Field:
    """Lets `tree.depth` mean `tree.nodes["depth"]`."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, tree: "Tree", owner: type) -> NDArray[Any]:
        return self if tree is None else tree.nodes[self.name]


@dataclass(frozen=True, eq=False)
class Tree:
    """Node 0 is the root, and a parent's number is below its children's. See nodes.NODE."""

    criterion: str
    nodes: Structs
    value: Floats  # by node: the share of each class, or the one predicted number
    levels: Structs
    record: Structs | None = None  # record[node's record_row, column] is a nodes.CUT

    parent = _Field()
    depth = _Field()
    first_child = _Field()
    n_children = _Field()
    feature = _Field()
    threshold = _Field()
    missing_branch = _Field()
    saw_missing = _Field()
    start = _Field()
    rows = _Field()
    weight = _Field()
    impurity = _Field()
    gain = _Field()
    stop = _Field()

    def __post_init__(self) -> None:
        for array in (self.nodes, self.value, self.levels, self.record):
            if array is not None:
                array.flags.writeable = False

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        return Tree, (self.criterion, self.nodes, self.value, self.levels, self.record)

    def __len__(self) -> int:
        return len(self.nodes)

    @property
    def is_leaf(self) -> Flags:
        return np.equal(self.n_children, 0)

    def children(self, node: int) -> range:
        return range(self.first_child[node], self.first_child[node] + self.n_children[node])

    def split(self, node: int) -> Split:
        held = self.nodes[node]
        return Split(
            int(held.feature),
            float(held.threshold),
            *levels_of(held, self.levels),
            int(held.missing_branch),
            bool(held.saw_missing),
            int(held.heavier_branch),
        )

    def candidates(self, node: int) -> list[tuple[Split, float]]:
        """Each tried feature's best split and its gain, in column order; none without a record."""
        if self.record is None or self.nodes[node].record_row == NONE:
            return []
        cuts = self.record[self.nodes[node].record_row]
        found = np.flatnonzero(cuts["gain"] >= 0)
        thresholds = thresholds_between(cuts["below"][found], cuts["above"][found])
        return [
            (
                Split(
                    feature,
                    np.nan if cut.n_levels else threshold,
                    *levels_of(cut, self.levels),
                    int(cut.missing_branch),
                    bool(cut.missing_branch != NONE),
                ),
                float(cut.gain),
            )
            for feature, cut, threshold in zip(
                found.tolist(), cuts[found], thresholds.tolist(), strict=True
            )
        ]

    def path(self, node: int) -> list[int]:
        """The nodes from the root down to this one."""
        parent, upwards = self.parent, [int(node)]
        while upwards[-1]:
            upwards.append(int(parent[upwards[-1]]))
        return upwards[::-1]

    def under(self, node: int) -> Flags:
        """Marks a node and everything below it."""
        start = self.start - self.start[node]
        return np.asarray(
            (start >= 0) & (start < self.rows[node]) & (self.depth >= self.depth[node])
        )

    def apply(self, values: Floats) -> Ints:
        """The leaf of each encoded row."""
        return find_leaves(self._signposts, self.nodes, self.levels, read_only(values))

    @cached_property
    def _signposts(self) -> Structs:
        return signposts_of(self.nodes)

    def totals(self, amounts: ArrayLike) -> Floats:
        """For each node, the sum of the amounts (one a node, or a row each) at and below it."""
        sums = np.array(amounts, np.float64, order="C")
        _add_to_parents(self.parent.copy(), sums.reshape(len(self), -1))
        return sums

    def split_order(self, order: ReplayOrder = "best") -> Ints:
        """The split nodes in replay order: best first, level by level, or depth-first."""
        if order == "best":
            return best_first(self.nodes)
        splits = np.flatnonzero(self.n_children)
        keys = self.start[splits], self.depth[splits]
        return splits[np.lexsort(keys if order == "level" else keys[::-1])]

    def reached(self, splits: Flags) -> Flags:
        """The nodes that remain when only the marked splits are made."""
        return _reached(self.parent.copy(), np.array(splits, np.bool_))

    def keeping(self, splits: Flags, why: Stop | Ints = Stop.PRUNED) -> "Tree":
        """The tree with only the marked splits, numbered afresh in depth-first order."""
        old = self.nodes_kept(splits)
        new = np.zeros(len(self) + 1, np.int32)
        new[old], new[NONE] = np.arange(len(old)), NONE
        nodes = self.nodes[old]
        nodes["parent"], nodes["first_child"] = new[nodes["parent"]], new[nodes["first_child"]]
        make_leaves(nodes, ~np.asarray(splits)[old], np.broadcast_to(why, len(self))[old])
        return replace(self, nodes=nodes, value=self.value[old])

    def nodes_kept(self, splits: Flags) -> Ints:
        """For each node of `keeping(splits)`, its number in this tree."""
        below_root = np.flatnonzero(self.reached(splits))[1:]
        parent = self.parent[below_root]
        return np.append(0, below_root[np.lexsort((self.depth[parent], self.start[parent]))])


def make_leaves(nodes: Structs, marked: Flags, why: Stop | Ints) -> None:
    """Forget the marked nodes' splits. Those that had no reason to stop get `why`."""
    had_split = np.flatnonzero(marked & (nodes["n_children"] > 0))
    unexplained = had_split[nodes["stop"][had_split] == Stop.NOT_STOPPED]
    nodes["stop"][unexplained] = np.broadcast_to(why, len(nodes))[unexplained]
    for name in ("first_child", "n_children", "gain", "first_level", "n_levels"):
        nodes[name][had_split] = 0
    for name in ("missing_branch", "heavier_branch", "saw_missing"):
        nodes[name][had_split] = 0
    nodes["feature"][had_split], nodes["threshold"][had_split] = NONE, np.nan


def measure_gains(nodes: Structs, splits: Ints) -> None:
    """Set the gain of splits that no search here found, from the children that they made."""
    if len(splits):
        mixed = np.bincount(nodes["parent"][1:], (nodes["impurity"] * nodes["weight"])[1:])
        gain = nodes["impurity"][splits] - mixed[splits] / nodes["weight"][splits]
        nodes["gain"][splits] = np.maximum(gain, 0)


@kernel
def _add_to_parents(parent: Ints, sums: Floats) -> None:
    for node in range(len(parent) - 1, 0, -1):
        for column in range(sums.shape[1]):
            sums[parent[node], column] += sums[node, column]


@kernel
def _reached(parent: Ints, splits: Flags) -> Flags:
    reached = np.empty(len(parent), np.bool_)
    for node in range(len(parent)):
        reached[node] = node == 0 or (reached[parent[node]] and splits[parent[node]])
    return reached
