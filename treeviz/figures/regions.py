"""A tree's decision regions, for the player and as a still figure."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import numpy as np
import plotly.graph_objects as go

from treeviz.analysis.regions import Span, View, held_codes, node_regions
from treeviz.analysis.replay import Excerpt
from treeviz.data.problem import Problem
from treeviz.figures import palette
from treeviz.figures.points import MAX_STILL_POINTS, Points, caption_text
from treeviz.figures.text import number_text, shortened
from treeviz.models.conditions import value_text
from treeviz.models.trees import TreeModel

MAX_STILL_NODES = 10_000
SHADES = 32  # of a regression's regions; those of one shade are drawn as one shape
HELD_VALUES_NAMED = 4


@dataclass(frozen=True)
class Box:
    """A node's region: the rectangles made by each span along x with each span along y."""

    x: list[Span]
    y: list[Span]
    fill: str
    level: float  # the height of a regression's step


@dataclass(frozen=True)
class Regions:
    boxes: list[Box]  # by place in the excerpt
    is_curve: bool
    slice_note: str

    @classmethod
    def of(cls, model: TreeModel, excerpt: Excerpt, view: View, points: Points) -> "Regions":
        used = dict.fromkeys(model.tree_.feature[excerpt.splits].tolist())
        held = held_codes(model, points.problem, view, used)
        spans = node_regions(model, excerpt, list(points.axes[: points.n_features]), held)
        values = model.tree_.value[excerpt.nodes]
        full_height = [points.axes[1].whole_span]
        boxes = [
            Box(along[0], along[1] if len(along) > 1 else full_height, fill, level)
            for along, fill, level in zip(
                spans, _fills(values, points), values[:, 0].tolist(), strict=True
            )
        ]
        is_curve = points.n_features == 1 and points.classes is None
        return cls(boxes, is_curve, slice_note(model, held))


def regions_figure(model: TreeModel, problem: Problem, view: View) -> go.Figure:
    """The rows over the tree's regions; for a regression on one feature, over its step curve."""
    tree = model.tree_
    excerpt = Excerpt.of(tree, tree.split_order(), MAX_STILL_NODES)
    points = Points.of(problem, view, getattr(model, "classes_", None), MAX_STILL_POINTS)
    regions = Regions.of(model, excerpt, view, points)
    is_leaf = ~np.isin(excerpt.nodes, excerpt.splits)
    leaves = [box for box, kept in zip(regions.boxes, is_leaf, strict=True) if kept and box.x]
    layout = points.layout(caption_text(regions.slice_note, points.note, excerpt_note(excerpt)))
    layout["shapes"] = [_curve(leaves)] if regions.is_curve else _filled(leaves)
    return go.Figure(points.traces(), layout)


def excerpt_note(excerpt: Excerpt) -> str:
    shown, beyond = len(excerpt.splits), int(excerpt.splits_beyond.sum())
    return f"Only {shown:,} of the tree's {shown + beyond:,} splits are shown." if beyond else ""


def _fills(values: np.ndarray, points: Points) -> list[str]:
    if points.classes is not None:
        colours = [palette.translucent(c) for c in palette.class_colours(len(points.classes))]
        return [colours[winner] for winner in values.argmax(axis=1)]
    low, high = points.target_range
    shades = np.rint((values[:, 0] - low) / ((high - low) or 1) * SHADES).clip(0, SHADES)
    scale = palette.value_colours(range(SHADES + 1), 0, SHADES)
    colours = [palette.translucent(colour, 0.32) for colour in scale]
    return [colours[shade] for shade in shades.astype(int)]


def slice_note(model: TreeModel, held: dict[int, float]) -> str:
    if not held:
        return ""
    named = []
    for feature, code in list(held.items())[:HELD_VALUES_NAMED]:
        column = model.schema_.columns[feature]
        is_number = column.kind == "number" and not np.isnan(code)
        value = number_text(code) if is_number else value_text(column, code)
        named.append(f"{shortened(column.name, 24)} = {shortened(value, 24)}")
    more = f" and {len(held) - len(named)} more" if len(held) > len(named) else ""
    return f"Regions are a slice at {', '.join(named)}{more}; rows keep their own values."


def _filled(leaves: list[Box]) -> list[dict[str, Any]]:
    paths: dict[str, list[str]] = defaultdict(list)
    for box in leaves:
        paths[box.fill] += [f"M{a},{c}H{b}V{d}H{a}Z" for a, b in box.x for c, d in box.y]
    line = {"color": palette.translucent(palette.NEUTRAL, 0.55), "width": 1}
    return [
        {"type": "path", "path": "".join(path), "fillcolor": fill, "line": line, "layer": "below"}
        for fill, path in paths.items()
    ]


def _curve(leaves: list[Box]) -> dict[str, Any]:
    treads = sorted((*span, box.level) for box in leaves for span in box.x)
    path, reached = [], None
    for start, end, level in treads:
        path.append(f"V{level}H{end}" if start == reached else f"M{start},{level}H{end}")
        reached = end
    line = {"color": palette.ACCENT, "width": 2.5}
    return {"type": "path", "path": "".join(path), "line": line}
