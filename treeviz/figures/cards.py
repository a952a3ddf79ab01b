"""What each node says and shows, whether the player or Graphviz draws it."""

import unicodedata
from dataclasses import dataclass
from functools import cache

import numpy as np

from treeviz.analysis.replay import Excerpt
from treeviz.data.wording import counted
from treeviz.engine.nodes import Floats
from treeviz.figures import palette
from treeviz.figures.text import number_text, shortened
from treeviz.models.conditions import answer, question
from treeviz.models.trees import TreeModel

QUESTION_LENGTH = 40
LABEL_LENGTH = 20
BAR_SEGMENTS = 12
HALF_SURE_ROWS = 10  # a pure leaf of this many rows gets half the full tint


@dataclass(frozen=True)
class Card:
    question: str  # empty at a leaf
    label: str  # what the node would predict
    answer: str  # on the edge that leads to it
    about: str
    rows: int
    colour: str
    shares: list[tuple[str, float]]  # the bar: colours and their lengths, of 1 in all at most
    sureness: float  # from 0 to 1, by purity and by rows
    width: int  # in pixels, at the player's type size


def node_cards(
    model: TreeModel,
    excerpt: Excerpt,
    encoded: Floats | None = None,
    target_range: tuple[float, float] | None = None,
) -> list[Card]:
    """A card for each node of the excerpt. With `encoded` rows, thresholds are shortened."""
    tree, nodes = model.tree_, excerpt.nodes
    values = tree.value[nodes]
    if hasattr(model, "classes_"):
        looks = _class_looks(model, values)
    else:
        looks = _value_looks(values[:, 0], *(target_range or value_range(model)))
    questions = _questions(model, nodes[~tree.is_leaf[nodes]], encoded)
    cards = []
    for node, look, rows in zip(nodes.tolist(), looks, tree.rows[nodes].tolist(), strict=True):
        label, colour, shares, purity, detail = look
        asked = shortened(questions.get(node, ""), QUESTION_LENGTH)
        answered = shortened(answer(model, node), LABEL_LENGTH) if node else ""
        count, short = counted(rows, "row"), shortened(label, LABEL_LENGTH)
        width = max(_width(asked), _width(short), 0.88 * _width(count), 0.9 * _width(answered) - 8)
        about = f"{count}; predicts {shortened(label, 80)}{detail}."
        sureness = round(purity * rows / (rows + HALF_SURE_ROWS), 3)
        cards.append(
            Card(asked, short, answered, about, rows, colour, shares, sureness, round(width) + 13)
        )
    return cards


def value_range(model: TreeModel) -> tuple[float, float]:
    return float(model.tree_.value.min()), float(model.tree_.value.max())


_Look = tuple[str, str, list[tuple[str, float]], float, str]


def _class_looks(model: TreeModel, values: Floats) -> list[_Look]:
    labels = [str(label) for label in model.classes_.tolist()]
    colours = palette.class_colours(len(labels))
    ranked = np.argsort(-values, axis=1, kind="stable")[:, :BAR_SEGMENTS]
    looks = []
    for shares, ranks in zip(values.tolist(), ranked.tolist(), strict=True):
        present = [rank for rank in ranks if shares[rank] > 0] or ranks[:1]
        bar = [(colours[rank], round(shares[rank], 4)) for rank in sorted(present)]
        mix = ", ".join(f"{shortened(labels[rank], 30)} {shares[rank]:.0%}" for rank in present[:4])
        winner = ranks[0]
        looks.append((labels[winner], colours[winner], bar, shares[winner] ** 2, f" ({mix})"))
    return looks


def _value_looks(values: Floats, low: float, high: float) -> list[_Look]:
    """A regression's bar is as long as the prediction is high."""
    colours = palette.value_colours(values, low, high)
    lengths = ((values - low) / ((high - low) or 1)).clip(0.03, 1).round(4).tolist()
    return [
        (number_text(value, spread=high - low), colour, [(colour, length)], 1.0, "")
        for value, colour, length in zip(values.tolist(), colours, lengths, strict=True)
    ]


def _questions(model: TreeModel, splits: np.ndarray, encoded: Floats | None) -> dict[int, str]:
    """Only the values on either side of a threshold decide how far it can be shortened."""
    tree = model.tree_
    if encoded is None:
        return {node: question(model, node) for node in splits.tolist()}
    questions = {}
    for feature in np.unique(tree.feature[splits]):
        column = np.sort(encoded[:, feature])
        for node in splits[tree.feature[splits] == feature].tolist():
            above = np.searchsorted(column, tree.threshold[node], side="right")
            neighbours = column[max(above - 1, 0) : above + 1, None].repeat(feature + 1, axis=1)
            questions[node] = question(model, node, neighbours)
    return questions


def _width(text: str) -> float:
    """Roughly, in pixels of 13 px bold type."""
    return sum(map(_character_width, text))


@cache
def _character_width(character: str) -> float:
    if unicodedata.east_asian_width(character) in "WF":
        return 13.0
    if character in "mwMW%@…":
        return 11.0
    if character in " iljtfrI.,:;'!|(){}-":
        return 4.1
    return 8.3 if character.isupper() else 6.9
