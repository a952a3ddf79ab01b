"""The sentence for each step of the player, computed from the tree and its record."""

import numpy as np

from treeviz.analysis.replay import Excerpt, Replay
from treeviz.data.wording import counted
from treeviz.engine.nodes import NONE, TIE
from treeviz.figures.cards import Card
from treeviz.figures.text import shortened
from treeviz.models.conditions import stop_reason
from treeviz.models.trees import TreeModel

IMPURITY_NAMES = {"gini": "Gini impurity"}


def sentences(
    model: TreeModel, replay: Replay, excerpt: Excerpt, cards: list[Card]
) -> list[tuple[str, str]]:
    """For each step, what happens and why."""
    steps = []
    for node in excerpt.splits.tolist():
        card = cards[excerpt.places[node]]
        rows = counted(card.rows, "row")
        if replay.backwards:
            headline = f"Prune “{card.question}”: its {rows} become one leaf."
        else:
            headline = f"Split {rows}: {card.question}?"
        steps.append((headline, replay.reason(node) if replay.reason else _why(model, node)))
    if replay.backwards and steps:
        leaves = counted(len(excerpt.nodes) - len(steps), "leaf", "leaves")
        is_whole = len(excerpt.nodes) == len(model.tree_)
        headline = f"Before pruning: {leaves}." if is_whole else f"Already pruned to {leaves}."
        return [(headline, "Each step takes one split away."), *steps[::-1]]
    return [_opening(model, cards[0]), *steps]


def _opening(model: TreeModel, root: Card) -> tuple[str, str]:
    tree = model.tree_
    headline = f"One leaf predicts {root.label} for all {counted(root.rows, 'row')}."
    if len(tree) == 1:
        return headline, f"Nothing was split. {stop_reason(model, 0)}"
    return headline, f"Its {_impurity_name(model)} is {_amount(tree.impurity[0])}."


def _why(model: TreeModel, node: int) -> str:
    impurity, gain = model.tree_.impurity[node], model.tree_.gain[node]
    name = _impurity_name(model)
    if gain <= TIE * impurity:
        return f"It gains nothing: {name} stays at {_amount(impurity)}. {_rival(model, node)}"
    after = impurity - gain if impurity - gain > 1e3 * TIE * impurity else 0
    fall = f"{name[0].upper()}{name[1:]} falls from {_amount(impurity)} to {_amount(after)}"
    if _amount(after) == _amount(impurity):
        fall = f"It barely lowers the {name} of {_amount(impurity)}"
    return f"{fall}, a gain of {_amount(gain)}. {_rival(model, node)}".strip()


def _rival(model: TreeModel, node: int) -> str:
    """How the best of the other features did."""
    tree = model.tree_
    row = tree.nodes["record_row"][node]
    if tree.record is None or row == NONE:
        return ""
    gains = tree.record["gain"][row].copy()
    gains[tree.feature[node]] = -np.inf
    rival = int(gains.argmax())
    if gains[rival] < 0:
        return "No other feature offered a split here." if len(gains) > 1 else ""
    name = shortened(model.schema_.columns[rival].name, 30)
    lead = tree.gain[node] - gains[rival]
    if abs(lead) <= TIE * tree.impurity[node]:
        rule = "; the earlier column wins" if tree.feature[node] < rival else ""
        return f"It ties with {name}{rule}."
    if lead > 0:
        return f"The runner-up, {name}, gains {_amount(gains[rival])}."
    by_ratio = ", but C4.5 goes by gain ratio" if getattr(model, "algorithm", "") == "c4.5" else ""
    return f"A split on {name} would gain more ({_amount(gains[rival])}){by_ratio}."


def _impurity_name(model: TreeModel) -> str:
    criterion = model.tree_.criterion
    return IMPURITY_NAMES.get(criterion, criterion.replace("_", " "))


def _amount(value: float) -> str:
    return f"{value:,.0f}" if 100 <= value < 1e15 else f"{value:.3g}"
