"""From arrays to a Tree: set up the memory, call growth.grow, and tidy the result."""

from dataclasses import dataclass

import numpy as np

from treeviz.engine.compiling import read_only
from treeviz.engine.growth import grow
from treeviz.engine.nodes import CUT, LEVEL, NODE, NONE, Flags, Floats, Ints, Stop, Structs
from treeviz.engine.queue import TICKET
from treeviz.engine.sampling import keep_weighted_rows
from treeviz.engine.sorting import sort_columns
from treeviz.engine.state import (
    COUNTS,
    UNLIMITED,
    Criterion,
    Features,
    Growing,
    Limits,
    Sweep,
    Target,
    new_scratch,
    new_sweep,
)
from treeviz.engine.tree import Tree, make_leaves, measure_gains


@dataclass(frozen=True)
class Training:
    """The rows to learn from. `y` holds class numbers, or the values of a regression."""

    values: Floats
    is_categorical: Flags
    y: Floats
    n_classes: int
    criterion: Criterion

    def sorted_lists(self) -> Ints:
        """A sorted list for each column, and last a list of the rows."""
        n_rows, n_columns = self.values.shape
        lists = np.empty((n_columns + 1, n_rows), np.int64)
        sort_columns(read_only(self.values), lists[:n_columns])
        if self.criterion == Criterion.ABSOLUTE_ERROR:
            sort_columns(read_only(self.y[:, None]), lists[n_columns:])
        else:
            lists[n_columns] = np.arange(n_rows)
        return lists


class Grower:
    """Grows one tree. A forest passes the `lists` that all its trees share."""

    def __init__(
        self,
        training: Training,
        weight: Floats | None = None,
        allowed: Ints | None = None,
        lists: Ints | None = None,
    ) -> None:
        n_rows, n_columns = training.values.shape
        self.target = _target(training, np.ones(n_rows) if weight is None else weight)
        columns = np.arange(n_columns) if allowed is None else np.array(allowed, np.int64)
        if lists is None and allowed is None and self.target.weight.all():
            lists = training.sorted_lists()
        else:
            shared = training.sorted_lists() if lists is None else lists
            lists = keep_weighted_rows(
                shared, np.append(columns, n_columns), self.target.weight > 0
            )
        flags = np.array(training.is_categorical, np.bool_)
        self.features = Features(
            read_only(training.values), flags, int(flags.sum()), columns, lists
        )
        self.n_rows: int = lists.shape[1]
        self.sweep: Sweep = new_sweep(self.target, self.n_rows)

    def grow(
        self, limits: Limits, seed: int = 0, keep_record: bool = True, plan: Tree | None = None
    ) -> Tree:
        """Call once: growth rearranges the lists. `plan` holds splits that were chosen by hand."""
        tree = self._empty_tree(limits, seed, keep_record, plan)
        levels = np.empty(0, LEVEL) if plan is None else plan.levels.copy()
        counts = tree.counts[0]
        counts.nodes, counts.leaves, counts.levels = 1, 1, len(levels)
        scratch = new_scratch(self.features, self.target, self.n_rows)
        while wanted := grow(self.features, self.target, limits, self.sweep, scratch, tree, levels):
            filled, levels = levels[: counts.levels], np.empty(2 * wanted, LEVEL)
            levels[: len(filled)] = filled

        nodes, totals = _filled(tree.nodes, counts.nodes), _filled(tree.totals, counts.nodes)
        make_leaves(nodes, nodes["first_child"] == 0, Stop.MAX_LEAVES)
        measure_gains(nodes, np.flatnonzero(tree.plan["n_children"]))
        grown = Tree(
            criterion=Criterion(self.target.criterion).name.lower(),
            nodes=nodes,
            value=totals / nodes["weight"][:, None] if self.target.n_classes else totals,
            levels=_filled(levels, counts.levels),
            record=_filled(tree.record, counts.record_rows) if keep_record else None,
        )
        if limits.max_leaves < UNLIMITED or plan is not None:
            return grown.keeping(~grown.is_leaf)  # numbered as if grown depth-first
        return grown

    def _empty_tree(
        self, limits: Limits, seed: int, keep_record: bool, plan: Tree | None
    ) -> Growing:
        most_leaves = min(self.n_rows // limits.min_samples_leaf + 1, limits.max_leaves)
        if not limits.branch_per_level and plan is None:  # every split is in two
            most_leaves = min(most_leaves, 2 ** min(limits.max_depth, 31))
        planned: Structs = np.empty(0, NODE) if plan is None else plan.nodes.copy()
        capacity = 2 * (most_leaves + len(planned))
        most_searched = min(capacity, self.n_rows) if keep_record else 1
        tree = Growing(
            nodes=np.zeros(capacity, NODE),
            totals=np.empty((capacity, max(self.target.n_classes, 1))),
            seeds=np.empty(capacity, np.int64),
            record=np.empty((most_searched, self.features.values.shape[1]), CUT),
            keeps_record=keep_record,
            plan=planned,
            waiting=np.empty(capacity, TICKET),
            counts=np.zeros(1, COUNTS),
        )
        root = tree.nodes[0]
        root.feature, root.threshold = NONE, np.nan
        root.rows, root.parent, root.record_row, tree.seeds[0] = self.n_rows, NONE, NONE, seed
        return tree


def _filled(array: Structs, count: int) -> Structs:
    """The part in use: as a copy, unless that would free little."""
    return array[:count] if count > 0.8 * len(array) else array[:count].copy()


def _target(training: Training, weight: Floats) -> Target:
    table = np.empty(0)
    if training.criterion == Criterion.ENTROPY:
        total = weight.sum()
        if total <= 8 * len(weight) and (weight == np.rint(weight)).all():
            table = np.arange(total + 1)
            table[1:] *= np.log2(table[1:])
    return Target(
        criterion=int(training.criterion),
        n_classes=training.n_classes,
        y=read_only(training.y),
        label=training.y.astype(np.uint16) if training.n_classes else np.empty(0, np.uint16),
        weight=read_only(weight),
        is_weighted=bool(((weight != 1) & (weight != 0)).any()),
        x_log_x=table,
    )
