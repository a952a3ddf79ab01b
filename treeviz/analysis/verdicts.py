"""A comparison's findings as a sentence and as tables."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from treeviz.analysis.partings import Parting, Verdict, Walk
from treeviz.data.wording import counted
from treeviz.engine.nodes import NONE, Floats
from treeviz.models.base import Model
from treeviz.models.conditions import question, split_question
from treeviz.models.trees import TreeModel

_COLUMNS = [
    *("node", "sklearn_node", "depth", "rows", "reason"),
    *("rule", "gain", "sklearn_rule", "sklearn_gain"),
]
_LONGEST_RULE = 70
_CAUSES = {
    "tie": "a tie between equally good splits",
    "precision": "rounding",
    "encoding": "the encoding of the columns",
    "different": "a real difference",
}


def no_partings() -> pd.DataFrame:
    return pd.DataFrame(columns=_COLUMNS)


def parting_table(walk: Walk, partings: list[Parting]) -> pd.DataFrame:
    tree = walk.model.tree_
    lines = [
        (
            *(p.ours, p.theirs, tree.depth[p.ours], tree.rows[p.ours], p.reason),
            *(_rule(walk.model, p.ours), p.our_gain),
            *(_their_rule(walk.theirs.model, p.theirs), p.their_gain),
        )
        for p in partings
    ]
    return pd.DataFrame(lines, columns=_COLUMNS)


def row_table(walk: Walk, partings: list[Parting]) -> pd.DataFrame:
    """Where each test row's two paths part, and why; the reason is "" where they never do.

    A split that both trees share can still part a new row: by "precision" if the row lies on the
    threshold, or as "unseen" if no training row there had its category or a blank.
    """
    tree, test = walk.model.tree_, slice(len(walk.y), None)
    nodes = walk.parted_at[test]
    features = tree.feature[nodes]
    values = walk.values[test][np.arange(len(nodes)), features]
    is_unseen = np.isnan(values) | walk.model.schema_.is_categorical[features]
    at_shared = np.where(features == NONE, "", np.where(is_unseen, "unseen", "precision"))
    reasons = pd.Series(nodes).map({parting.ours: parting.reason for parting in partings})
    return pd.DataFrame({"reason": np.where(reasons.isna(), at_shared, reasons), "node": nodes})


def settings_text(settings: dict[str, tuple[Any, Any]]) -> str:
    pairs = (f"{name} {ours!r} against {theirs!r}" for name, (ours, theirs) in settings.items())
    return f"The settings differ: {', '.join(pairs)} in scikit-learn"


def only_cart(model: Model) -> str:
    algorithm = model.get_params()["algorithm"].upper()
    return f"scikit-learn offers CART only, and this tree is {algorithm}"


def sentence(verdict: Verdict, walk: Walk, partings: list[Parting], mismatch: str) -> str:
    tree = walk.model.tree_
    if not partings and verdict == "algorithm":
        return f"{only_cart(walk.model)}, but on these rows both grow the same tree."
    if not partings:
        n_leaves = walk.model.get_n_leaves()
        if n_leaves == 1:
            return "Both trees are the same single leaf."
        return f"Both trees make the same {counted(n_leaves - 1, 'split')} of the training rows."

    first = min(
        partings, key=lambda p: (p.reason != verdict, tree.impurity[p.ours] == 0, p.is_knock_on)
    )
    depth, rows = tree.depth[first.ours], counted(tree.rows[first.ours], "row")
    where = f"at depth {depth} ({rows})" if depth else "at the root"
    facts = f"{where}, {_both_choices(walk, first)}"
    if verdict == "algorithm":
        return f"{only_cart(walk.model)}: {facts}."
    if mismatch:
        return f"{mismatch}; {facts}."
    return f"{facts[0].upper()}{facts[1:]}: {_why(verdict, walk, first)}."


def _both_choices(walk: Walk, parting: Parting) -> str:
    if np.isnan([parting.our_gain, parting.their_gain]).all():
        one, other = _answer(walk.model, parting.ours), _answer(walk.theirs.model, parting.theirs)
        return f"treeviz predicts {one} and scikit-learn {other}"
    ours = _short_rule(walk.model, parting.ours, walk.values)
    theirs = _short_rule(walk.theirs.model, parting.theirs, walk.theirs.values)
    if parting.reason == "tie" and not parting.is_one_sided:
        gain = format(parting.our_gain, ",.0f" if 1e3 <= parting.our_gain < 1e15 else ".4g")
        return f"treeviz asks “{ours}” and scikit-learn “{theirs}”, both gaining {gain}"
    our_gain, their_gain = _told_apart(parting.our_gain, parting.their_gain)
    return " and ".join(
        f"{who} stops" if gain == "nan" else f"{who} asks “{rule}” (gain {gain})"
        for who, rule, gain in (("treeviz", ours, our_gain), ("scikit-learn", theirs, their_gain))
    )


def _why(verdict: Verdict, walk: Walk, parting: Parting) -> str:
    feature = walk.model.tree_.feature[parting.ours]
    if parting.is_knock_on:
        return f"the limit on size falls differently because of {_CAUSES[verdict]}"
    if verdict == "random":
        return "features are drawn at random, and each library makes its own draws"
    if verdict == "tie" and not np.isnan([parting.our_gain, parting.their_gain]).any():
        return "scikit-learn breaks such ties at random"
    if verdict == "tie":
        return "the two are equally good"
    if verdict == "precision" and walk.model.tree_.impurity[parting.ours] == 0:
        return "these rows share one answer, but rounding makes them look mixed to scikit-learn"
    if verdict == "precision":
        return "scikit-learn's rounding hides the difference"
    if verdict == "encoding" and feature != NONE and walk.model.schema_.is_categorical[feature]:
        return "scikit-learn cannot split categories as sets"
    if verdict == "encoding":
        return "scikit-learn sees the columns only as they were encoded"
    return "no tie, rounding or encoding explains it"


def _answer(model: TreeModel, node: int) -> Any:
    return model.predictions_from(model.tree_.value[node : node + 1])[0]


def _rule(model: TreeModel, node: int, values: Floats | None = None) -> str:
    is_split = model.tree_.n_children[node]
    return question(model, node, values) if is_split else f"leaf: {_answer(model, node)}"


def _short_rule(model: TreeModel, node: int, values: Floats) -> str:
    rule = _rule(model, node, values)
    return f"{rule[: _LONGEST_RULE - 1]}…" if len(rule) > _LONGEST_RULE else rule


def _their_rule(model: TreeModel, node: int) -> str:
    """With only the digits of the threshold that float32 holds."""
    if not model.tree_.n_children[node]:
        return _rule(model, node)
    split = model.tree_.split(node)
    threshold = float(str(np.float32(split.threshold)))
    return split_question(model.schema_, replace(split, threshold=threshold))


def _told_apart(one: float, other: float) -> tuple[str, str]:
    """Four digits, or as many as show that the numbers differ."""
    texts = [(f"{one:.{digits}g}", f"{other:.{digits}g}") for digits in range(4, 13)]
    return next((pair for pair in texts if pair[0] != pair[1]), texts[0])
