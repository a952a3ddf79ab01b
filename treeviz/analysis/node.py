"""One node in detail: its rows, the splits that competed for it, and each one's numbers."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from treeviz.data.problem import Problem
from treeviz.engine.inspection import gain_curve
from treeviz.engine.nodes import TIE, Flags, Floats, Ints
from treeviz.engine.split import Split
from treeviz.models.conditions import split_question
from treeviz.models.trees import TreeModel


@dataclass(frozen=True)
class Candidate:
    """One feature's best split at a node."""

    feature: str
    rule: str
    split: Split
    gain: float
    is_chosen: bool
    is_tied: bool  # with the best gain, and not alone in that


@dataclass(frozen=True, eq=False)
class NodeRows:
    """The rows that reach a node. `values`, `target` and `weight` are of those it was grown on."""

    model: TreeModel
    node: int
    reaches: Flags  # over all the problem's rows
    n_test: int
    values: Floats
    target: Floats
    weight: Floats

    @property
    def n_classes(self) -> int:
        return len(getattr(self.model, "classes_", ()))

    def gain_curve(self, split: Split) -> tuple[Floats, Floats]:
        """The gain at each threshold of a split's feature, with missing values on its side."""
        return gain_curve(
            self.values[:, split.feature],
            self.target,
            self.n_classes,
            self.model.tree_.criterion,
            self.weight,
            missing_left=split.missing_branch == 0,
        )

    def class_totals(self, groups: Ints, n_groups: int, weighted: bool = False) -> Floats:
        """Groups by classes: how many rows, or how much weight. A regression has one column."""
        width = max(1, self.n_classes)
        cells = groups * width + (self.target.astype(np.intp) if self.n_classes else 0)
        totals = np.bincount(cells, self.weight if weighted else None, n_groups * width)
        return totals.reshape(n_groups, width).astype(np.float64)


def node_rows(
    model: TreeModel, problem: Problem, node: int, draws: Floats | None = None
) -> NodeRows:
    """`draws` are the training rows' weights for a forest's member."""
    encoded = model.encode(problem.X)
    reaches = model.tree_.under(node)[model.tree_.apply(encoded)]
    target = model.encode_target(problem.y_train)
    weight = model.row_weights(target) if draws is None else draws
    weight = np.ones(len(target)) if weight is None else np.asarray(weight, np.float64)
    here = reaches[problem.is_train] & (weight > 0)
    values = encoded[np.flatnonzero(problem.is_train)[here]]
    n_test = int(np.count_nonzero(reaches & ~problem.is_train))
    return NodeRows(model, node, reaches, n_test, values, target[here], weight[here])


def candidates(model: TreeModel, node: int) -> list[Candidate]:
    """Best first. A tree with no record offers only the split that it made."""
    tree = model.tree_
    by_feature = {split.feature: (split, gain) for split, gain in tree.candidates(node)}
    if not tree.is_leaf[node]:
        by_feature[int(tree.feature[node])] = tree.split(node), float(tree.gain[node])
    best = max((gain for _, gain in by_feature.values()), default=0.0) - TIE * tree.impurity[node]
    n_best = sum(gain >= best for _, gain in by_feature.values())
    return [
        Candidate(
            model.schema_.columns[split.feature].name,
            split_question(model.schema_, split),
            split,
            gain,
            is_chosen=bool(split.feature == tree.feature[node]),
            is_tied=bool(gain >= best and n_best > 1),
        )
        for split, gain in sorted(
            by_feature.values(), key=lambda pair: (-min(pair[1], best), pair[0].feature)
        )
    ]


def rows_table(rows: NodeRows, problem: Problem, most: int) -> pd.DataFrame:
    """The node's first rows with their target, indexed by "train" or "test"."""
    places = np.flatnonzero(rows.reaches)[:most]
    table = pd.concat([problem.y.iloc[places], problem.X.iloc[places]], axis="columns")
    return table.set_axis(np.where(problem.is_train[places], "train", "test"))
