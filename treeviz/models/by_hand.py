"""Grow a tree whose first splits, or all of them, are chosen by hand."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np
from sklearn.base import clone

from treeviz.data.errors import DataError
from treeviz.data.schema import Schema
from treeviz.engine.grower import Grower
from treeviz.engine.nodes import Flags
from treeviz.engine.pruning import prune_by_cost, prune_by_error
from treeviz.engine.split import Split
from treeviz.engine.tree import Tree
from treeviz.models.plan import SIDES, HandSplit, Path, Plan, branch_labels
from treeviz.models.trees import TreeModel

M = TypeVar("M", bound=TreeModel)


def grow_by_hand(
    model: M,
    X: Any,
    y: Any,
    splits: Mapping[str, Any] | Iterable[Mapping[str, Any] | HandSplit],
    *,
    finish: bool = True,
    sample_weight: Any = None,
) -> M:
    """A fitted copy of `model` that begins with the given split, or list of splits.

        grow_by_hand(DecisionTreeClassifier(max_depth=3), X, y, {"column": "age", "threshold": 17})

    column: the name of the column to ask about.
    threshold: a number or a date. Values up to it go left.
    categories: those that go left. Without them, each category gets a branch.
    missing: missing values go "left" or "right", or "alone" to the right of all the others.
    at: the way from the root to the leaf to split: "left", "right" or a category at each step.

    With `finish`, the algorithm grows the leaves further. The model's limits and pruning apply
    to its splits only: a hand-made one always stays.
    """
    if not isinstance(model, TreeModel):
        raise DataError(
            "grow_by_hand needs treeviz's DecisionTreeClassifier or DecisionTreeRegressor. "
            f"Got {model!r} instead."
        )
    grown = clone(model)
    training, weight = grown.read_training(X, y, sample_weight)
    plan = Plan(grown.schema_, training.values if weight is None else training.values[weight > 0])
    for split in [splits] if isinstance(splits, Mapping | str) else splits:
        plan.add(HandSplit.of(split))
    planned = plan.tree(finish)
    grown.grow(Grower(training, weight), plan=planned)

    if getattr(grown, "algorithm", "cart") == "c4.5":
        spared = _made_by_hand(grown.tree_, planned)
        grown.tree_ = prune_by_error(grown.tree_, grown.confidence, spared)
    grown.tree_ = prune_by_cost(grown.tree_, grown.ccp_alpha, _made_by_hand(grown.tree_, planned))
    return grown


def _made_by_hand(tree: Tree, planned: Tree) -> Flags:
    marked, pairs = np.zeros(len(tree), np.bool_), [(0, 0)]
    while pairs:
        node, twin = pairs.pop()
        if planned.n_children[twin]:
            marked[node] = True
            pairs += zip(tree.children(node), planned.children(twin), strict=True)
    return marked


def node_paths(model: TreeModel) -> list[Path]:
    """For each node, the `at` that leads to it."""
    tree = model.tree_
    paths: list[Path] = [()] * len(tree)
    for node in np.flatnonzero(~tree.is_leaf).tolist():
        split = tree.split(node)
        column = model.schema_.columns[split.feature]
        names = branch_labels(column, split) if split.n_branches > 2 else SIDES
        for child, name in zip(tree.children(node), names, strict=True):
            paths[child] = (*paths[node], name)
    return paths


def hand_splits(model: TreeModel) -> list[HandSplit]:
    """The splits with which `grow_by_hand` gives this tree again, whoever chose them."""
    tree, paths = model.tree_, node_paths(model)
    return [
        as_hand_split(model.schema_, tree.split(node), paths[node])
        for node in tree.split_order("depth").tolist()
    ]


def as_hand_split(schema: Schema, split: Split, at: Path) -> HandSplit:
    column = schema.columns[split.feature]
    bare = HandSplit(column.name, at=at)
    if split.n_branches > 2:
        return bare
    if split.threshold == np.inf or (split.codes and not any(split.branches)):
        return replace(bare, missing="alone")
    missing = SIDES[split.missing_branch] if split.saw_missing else None
    if not column.is_categorical:
        return replace(bare, threshold=column.decode(split.threshold), missing=missing)
    left = (code for code, branch in zip(split.codes, split.branches, strict=True) if not branch)
    return replace(bare, categories=tuple(map(column.decode, left)), missing=missing)
