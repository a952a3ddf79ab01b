"""The way from the root to a leaf: for every leaf, and for one row."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from treeviz.engine.nodes import Floats
from treeviz.models.conditions import Condition, branch_condition, value_text
from treeviz.models.forests import ForestModel
from treeviz.models.trees import TreeModel


def leaf_conditions(
    model: TreeModel, first_match: bool = False
) -> Iterator[tuple[int, list[Condition]]]:
    """Each leaf from left to right, with what a row must meet to reach it, merged by column.

    With `first_match`, a row belongs to the first leaf whose conditions it meets. A node's last
    branch is then an "else" that needs no condition, so only upper limits and sets remain.
    """
    tree = model.tree_
    waiting: list[tuple[int, dict[int, Condition]]] = [(0, {})]
    while waiting:
        node, met = waiting.pop()
        children = tree.children(node)
        if not children:
            yield node, list(met.values())
        for child in reversed(children):
            if first_match and child == children[-1]:
                waiting.append((child, met))
            else:
                new = branch_condition(model, child)
                waiting.append((child, met | {new.feature: met.get(new.feature, new) & new}))


@dataclass(frozen=True)
class Step:
    """One question that a row met. `before` and `after` are those of `Explanation.answer`."""

    node: int  # the node that the step leads to
    feature: int
    text: str
    value: str  # the row's own value
    before: float
    after: float


@dataclass(frozen=True)
class Explanation:
    """A prediction as `start` plus what each feature added, which comes to `answer`."""

    prediction: Any
    values: Floats  # the probability of each class, or the one predicted number
    output: int  # the place in `values` that is explained: that of the predicted class
    start: float  # before any question
    moves: Floats  # by feature

    @property
    def answer(self) -> float:
        return float(self.values[self.output])


def explain(model: TreeModel | ForestModel, row: pd.DataFrame) -> Explanation:
    """Credit each step's change to the feature that it asked about; a forest averages its trees."""
    encoded = model.encode(row)
    values = model.predict_encoded(encoded)
    output = int(values[0].argmax())
    members = members_of(model)
    start, moves = 0.0, np.zeros(encoded.shape[1])
    for member in members:
        tree = member.tree_
        path = tree.path(tree.apply(encoded)[0])
        along = tree.value[path, output]
        if getattr(model, "voting", "soft") == "hard":
            along = (tree.value[path].argmax(axis=1) == output).astype(float)
        start += along[0]
        np.add.at(moves, tree.feature[path[:-1]], np.diff(along))
    prediction = model.predictions_from(values)[0]
    return Explanation(prediction, values[0], output, start / len(members), moves / len(members))


def steps(model: TreeModel, row: pd.DataFrame, output: int = 0) -> list[Step]:
    """The questions that one row meets, and how each moved one of the tree's outputs."""
    tree, encoded = model.tree_, model.encode(row)
    found = []
    for parent, child in pairwise(tree.path(tree.apply(encoded)[0])):
        feature = int(tree.feature[parent])
        column, code = model.schema_.columns[feature], encoded[0, feature]
        is_new = column.is_categorical and code < 0
        value = str(row[column.name].iloc[0]) if is_new else value_text(column, code)
        text = _step_text(model, child, code, value)
        found.append(Step(child, feature, text, value, *tree.value[[parent, child], output]))
    return found


def _step_text(model: TreeModel, child: int, code: float, value: str) -> str:
    tree = model.tree_
    split = tree.split(tree.parent[child])
    name = model.schema_.columns[split.feature].name
    larger = "larger" if split.n_branches == 2 else "largest"
    follows = f"so the row follows the {larger} child"
    if np.isnan(code) and not split.saw_missing:
        return f"{name} is missing, as in no training row here, {follows}"
    if split.codes and not np.isnan(code) and code not in split.codes:
        where = "never seen in training" if code < 0 else "which no training row here had"
        return f"{name} is {value}, {where}, {follows}"
    return str(branch_condition(model, child))


def members_of(model: TreeModel | ForestModel) -> list[TreeModel]:
    """A forest's trees, or the one tree."""
    return model.estimators_ if isinstance(model, ForestModel) else [model]
