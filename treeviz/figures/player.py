"""Everything that the player shows of one tree, computed once. The script in web/ reveals it."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import numpy as np

from treeviz.analysis.regions import View
from treeviz.analysis.replay import Excerpt, Order, Replay, RoutedRows, replay_of, replay_scores
from treeviz.analysis.scores import Scores, score_text
from treeviz.data.problem import Problem
from treeviz.figures import palette
from treeviz.figures.cards import Card, node_cards, value_range
from treeviz.figures.narration import sentences
from treeviz.figures.points import MAX_POINTS, Points, caption_text, key_trace, named_colours
from treeviz.figures.regions import Regions, excerpt_note
from treeviz.figures.text import number_text, shortened
from treeviz.figures.tree import horizontal_positions
from treeviz.models.trees import TreeModel

Panes: TypeAlias = Literal["both", "tree", "plot"]

MAX_NODES = 1_000  # a larger tree is replayed only this far


@dataclass(frozen=True)
class Display:
    panes: Panes = "both"
    stacked: bool = False
    height: int = 560
    controls: bool = True
    presenting: bool = False


@dataclass(frozen=True, eq=False)
class Scene:
    excerpt: Excerpt
    backwards: bool
    points: Points | None
    token: str  # differs when the tree or its replay does
    texts: dict[str, str]  # the tree, the points and the regions, as JSON

    def payload(self) -> dict[str, str]:
        return {"token": self.token, **self.texts}

    def opening_step(self, wanted: int | None = None) -> int:
        """The nearest step to the one wanted; by default, the one with every split made."""
        last = len(self.excerpt.splits)
        if wanted is None:
            return 0 if self.backwards else last
        return min(max(wanted, 0), last)

    def index_of(self, node: int | None) -> int | None:
        """The script's number for a node, or for the ancestor that stands in for it."""
        places = self.excerpt.places
        return int(places[node]) if node is not None and 0 <= node < len(places) else None

    def encoded_point(self, x: float, y: float) -> tuple[float, float] | None:
        """A position in the plot as encoded values; NaN in the band of missing values."""
        if self.points is None:
            return None
        return self.points.axes[0].code_at(x), self.points.axes[1].code_at(y)


def build_scene(
    model: TreeModel,
    problem: Problem | None,
    view: View | None,
    order: Order | Replay = "best",
    reach: int | None = None,
    star: Mapping[str, Any] | None = None,
    max_points: int = MAX_POINTS,
) -> Scene:
    """Without a view there is no plot; without a problem, no scores either.

    However large the tree, the path to the node `reach` is kept. The axes make room for `star`.
    """
    replay = replay_of(model.tree_, order)
    excerpt = Excerpt.of(model.tree_, replay.splits, MAX_NODES, reach)
    rows = None if problem is None else RoutedRows.of(model, problem)
    tree = _json(_tree_part(model, replay, excerpt, rows))
    points, texts = None, {"tree": tree, "points": "null", "regions": "null"}
    if problem and rows and view:
        points = Points.of(problem, view, getattr(model, "classes_", None), max_points, star)
        texts["points"] = _json({"data": points.traces(), "layout": points.layout()})
        texts["regions"] = _json(_regions_part(model, excerpt, view, points, rows))
    token = hashlib.sha256(tree.encode()).hexdigest()[:16]
    return Scene(excerpt, replay.backwards, points, token, texts)


def _tree_part(
    model: TreeModel, replay: Replay, excerpt: Excerpt, rows: RoutedRows | None
) -> dict[str, Any]:
    has_classes = hasattr(model, "classes_")
    low, high = (rows.target.min(), rows.target.max()) if rows else value_range(model)
    cards = node_cards(model, excerpt, rows.encoded if rows else None, (low, high))
    told = sentences(model, replay, excerpt, cards)
    *scores, whole = (
        [_score_texts(has_classes, pair) for pair in replay_scores(model, excerpt, rows)]
        if rows
        else [{}] * (len(told) + 1)
    )
    scores = scores[::-1] if replay.backwards else scores
    metric = "accuracy" if has_classes else "R²"
    return {
        "nodes": _nodes(excerpt, cards),
        "splits": excerpt.places[excerpt.splits].tolist(),
        "backwards": replay.backwards,
        "steps": [
            {"headline": headline, "reason": reason, "scores": pair}
            for (headline, reason), pair in zip(told, scores, strict=True)
        ],
        "metric": metric,
        "keys": class_keys(model) if has_classes else [],
        "scale": None if has_classes else scale_key(model, low, high),
        "note": _size_note(excerpt, metric, whole),
    }


def _nodes(excerpt: Excerpt, cards: list[Card]) -> list[dict[str, Any]]:
    tree, parents = excerpt.tree, excerpt.parents.tolist()
    fields = {
        "id": excerpt.nodes.tolist(),
        "parent": parents,
        "depth": tree.depth[excerpt.nodes].tolist(),
        "prediction": tree.value[excerpt.nodes].argmax(axis=1).tolist(),
        "beyond": excerpt.splits_beyond.tolist(),
        "x": horizontal_positions(parents, [card.width for card in cards]),
    }
    nodes = [
        {**vars(card), **{name: values[place] for name, values in fields.items()}, "children": []}
        for place, card in enumerate(cards)
    ]
    for place, parent in enumerate(parents[1:], start=1):
        nodes[parent]["children"].append(place)
    return nodes


def _score_texts(has_classes: bool, scores: Scores) -> dict[str, str]:
    return {
        part: score_text("classification" if has_classes else "regression", value)
        for part, value in (("Train", scores.train), ("Test", scores.test))
        if not np.isnan(value)
    }


def _size_note(excerpt: Excerpt, metric: str, whole: dict[str, str]) -> str:
    note = excerpt_note(excerpt)
    scores = ", ".join(f"{part.lower()} {metric} {value}" for part, value in whole.items())
    if note and scores:
        return f"{note} Regions and scores are those of this part; the whole tree has {scores}."
    return note


def class_keys(model: TreeModel) -> list[dict[str, str]]:
    return [
        {"label": shortened(label, 40), "colour": colour, "shape": "dot"}
        for label, colour in named_colours(model.classes_.tolist())
    ]


def scale_key(model: TreeModel, low: float, high: float) -> dict[str, Any]:
    return {
        "label": shortened(model.target_name_, 40),
        "low": number_text(low, high - low),
        "high": number_text(high, high - low),
        "colours": palette.REGRESSION_SCALE,
    }


def _regions_part(
    model: TreeModel, excerpt: Excerpt, view: View, points: Points, rows: RoutedRows
) -> dict[str, Any]:
    regions = Regions.of(model, excerpt, view, points)
    marks_errors = points.classes is not None and len(points.rows) > 0
    legend = []
    if not rows.is_train[points.rows].all():
        legend += [{"label": "train", "shape": "dot"}, {"label": "test", "shape": "diamond"}]
    if marks_errors:
        legend.append({"label": "misclassified", "shape": "glyph", "sign": "×"})
    x, y = (axis.column.name for axis in points.axes)
    kind = "step curve" if regions.is_curve else "regions"
    return {
        "boxes": [vars(box) for box in regions.boxes],
        "isCurve": regions.is_curve,
        "rowNodes": excerpt.places[rows.leaves[points.rows]].tolist(),
        "rowClasses": rows.target[points.rows].astype(int).tolist() if marks_errors else None,
        "legend": legend,
        "keys": [key_trace("misclassified", "x-thin", "#22252e")] if marks_errors else [],
        "note": f"{regions.slice_note} {points.note}".strip(),
        "caption": caption_text(regions.slice_note, points.note, excerpt_note(excerpt)),
        "description": f"{y} against {x} for {len(points.rows):,} rows, with the tree's {kind}.",
    }


def _json(content: Any) -> str:
    return json.dumps(content, separators=(",", ":"), allow_nan=False)
