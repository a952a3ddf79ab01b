"""A tree in words: as an indented outline, and as a table of rules."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import is_classifier

from treeviz.analysis.paths import leaf_conditions, members_of
from treeviz.data.schema import natural_order
from treeviz.data.wording import counted
from treeviz.models.conditions import branch_condition
from treeviz.models.forests import ForestModel
from treeviz.models.trees import TreeModel

Rows = tuple[Any, Any]  # X and y


def one_line(text: object) -> str:
    """With line breaks and control characters spelled out, for a terminal or a comment."""
    return "".join(
        sign if sign.isprintable() else sign.encode("unicode_escape").decode() for sign in str(text)
    )


def outline(model: TreeModel | ForestModel) -> str:
    """The indented tree, or each of a forest's."""
    if isinstance(model, TreeModel):
        return _outline(model, "weight")
    weight = "draws" if model.bootstrap and not _balances_samples(model) else "weight"
    return "\n".join(
        f"Tree {number}\n{_outline(member, weight)}"
        for number, member in enumerate(model.estimators_, 1)
    )


def _balances_samples(forest: ForestModel) -> bool:
    return getattr(forest, "class_weight", None) == "balanced_subsample"


def _outline(model: TreeModel, weight_name: str) -> str:
    tree, predictions = model.tree_, model.node_predictions()
    unit = None if (tree.weight == tree.rows).all() else weight_name
    lines, waiting = [], [(0, "", "")]
    while waiting:
        node, twig, indent = waiting.pop()
        children = tree.children(node)
        head = branch_condition(model, node) if node else model.target_name_
        answer = "" if children else f" → {predictions[node]}"
        lines.append(twig + one_line(f"{head}{answer}  ({_contents(model, node, unit)})") + "\n")
        for child in reversed(children):
            twig, below = ("└─ ", "   ") if child == children[-1] else ("├─ ", "│  ")
            waiting.append((child, indent + twig, indent + below))
    return "".join(lines)


def _contents(model: TreeModel, node: int, unit: str | None) -> str:
    tree = model.tree_
    size = counted(tree.rows[node], "row") + (f", {unit} {tree.weight[node]:.8g}" if unit else "")
    if not is_classifier(model):
        return size
    amounts = dict(zip(model.classes_, tree.value[node] * tree.weight[node], strict=True))
    present = natural_order(label for label, amount in amounts.items() if amount)
    return f"{size}; " + ", ".join(f"{label}: {amounts[label]:.8g}" for label in present)


def rules(
    model: TreeModel | ForestModel, train: Rows | None = None, test: Rows | None = None
) -> pd.DataFrame:
    """A row for each leaf, scored on whichever rows are given."""
    parts = {
        name: (model.encode(rows[0]), model.encode_target(rows[1]))
        for name, rows in (("train", train), ("test", test))
        if rows is not None and len(rows[1])
    }
    tables = [_rules(member, parts) for member in members_of(model)]
    if isinstance(model, TreeModel):
        return tables[0]
    return pd.concat(dict(enumerate(tables, 1)), names=["tree"]).reset_index("tree")


def _rules(model: TreeModel, parts: dict[str, Rows]) -> pd.DataFrame:
    tree = model.tree_
    texts = {
        leaf: " and ".join(map(str, conditions)) or "every row"
        for leaf, conditions in leaf_conditions(model)
    }
    columns = {"prediction": model.node_predictions()}
    if is_classifier(model):
        columns["probability"] = tree.value.max(axis=1)
    columns |= {"rows": tree.rows, "support": tree.rows / tree.rows[0]}
    for name, (encoded, y) in parts.items():
        leaves = tree.apply(encoded)
        count = np.bincount(leaves, minlength=len(tree))
        if is_classifier(model):
            measure, each = "accuracy", tree.value.argmax(axis=1)[leaves] == y
        else:
            measure, each = "mean_absolute_error", np.abs(tree.value[leaves, 0] - y)
        if name == "test":
            columns["test_rows"] = count
        total = np.bincount(leaves, each, len(tree))
        columns[f"{name}_{measure}"] = total / np.where(count, count, np.nan)
    chosen = {name: values[list(texts)] for name, values in columns.items()}
    return pd.DataFrame({"leaf": list(texts), "conditions": list(texts.values()), **chosen})
