"""A node's sums, written out as a student would write them."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from treeviz.analysis.node import Candidate, NodeRows
from treeviz.engine.nodes import Floats
from treeviz.engine.tree import Tree
from treeviz.models.conditions import answer, split_condition
from treeviz.models.trees import TreeModel

IMPURITY_NAMES = {
    "gini": "Gini",
    "entropy": "Entropy",
    "squared_error": "Squared error",
    "absolute_error": "Absolute error",
}
_MOST_TERMS = 6


def arithmetic(model: TreeModel, node: int) -> list[str]:
    """The node's impurity, each child's, and the gain."""
    tree = model.tree_
    lines = [f"{IMPURITY_NAMES[tree.criterion]} = {_impurity_sum(tree, node)}"]
    if children := tree.children(node):
        shown = children[:_MOST_TERMS]
        lines += [f"{answer(model, child)}: {_impurity_sum(tree, child)}" for child in shown]
        terms = [
            f"{_count(tree.weight[child])}/{_count(tree.weight[node])}"
            f" × {_amount(tree.impurity[child])}"
            for child in children
        ]
        lines.append(
            f"Gain = {_amount(tree.impurity[node])} − {_minus(terms)} = {_amount(tree.gain[node])}"
        )
    return lines


def _impurity_sum(tree: Tree, node: int) -> str:
    value, total = tree.value[node], _count(tree.weight[node])
    shares = [f"{_count(share * tree.weight[node])}/{total}" for share in value if share > 0]
    if tree.criterion == "gini":
        formula = "1 − " + _minus([f"({share})²" for share in shares])
    elif tree.criterion == "entropy":
        formula = "− " + _minus([f"{share}·log₂({share})" for share in shares])
    else:
        gap = f"y {'+' if value[0] < 0 else '−'} {_amount(abs(value[0]))}"
        formula = (
            f"Σ({gap})² / {total}" if tree.criterion == "squared_error" else f"Σ|{gap}| / {total}"
        )
    return f"{formula} = {_amount(tree.impurity[node])}"


def worked_table(rows: NodeRows, tried: Sequence[Candidate]) -> pd.DataFrame:
    """The ID3 and C4.5 homework: a line for each branch, and each feature's totals on its first."""
    lines = []
    for candidate in tried:
        split = candidate.split
        branches = split.branch_of(rows.values[:, split.feature])
        totals = rows.class_totals(branches, split.n_branches, weighted=True)
        information = _entropy(totals.sum(axis=1))
        of_feature = {
            "Feature": candidate.feature,
            "Gain": candidate.gain,
            "Split information": information,
            "Gain ratio": candidate.gain / information,
        }
        for branch, counts in enumerate(totals):
            labelled = zip(counts, rows.model.classes_, strict=True)
            of_branch = {
                "Branch": str(split_condition(rows.model.schema_, split, branch)),
                "Counts": ", ".join(f"{_count(n)} {label}" for n, label in labelled if n),
                "Entropy": _entropy(counts),
            }
            lines.append(of_branch | ({} if branch else of_feature))
    columns = ["Feature", "Branch", "Counts", "Entropy", "Gain", "Split information", "Gain ratio"]
    return pd.DataFrame(lines, columns=columns)


def _entropy(totals: Floats) -> float:
    shares = totals[totals > 0] / totals.sum()
    return float(np.sum(shares * np.log2(1 / shares)))


def _minus(terms: list[str]) -> str:
    return " − ".join(terms if len(terms) <= _MOST_TERMS else [*terms[:_MOST_TERMS], "…"])


def _count(weight: float) -> str:
    return f"{weight:.2f}".rstrip("0").rstrip(".")


def _amount(value: float) -> str:
    return f"{value:.0f}" if 1000 <= abs(value) < 1e15 else f"{value:.4g}"
