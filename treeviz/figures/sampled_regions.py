"""A forest's regions as a still picture, from its answers on a grid. Either library's will do."""

from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from treeviz.analysis.forest.regions import used_features
from treeviz.analysis.regions import Axis, View, held_codes
from treeviz.data.problem import Problem
from treeviz.data.schema import Column
from treeviz.engine.nodes import Floats
from treeviz.figures import palette
from treeviz.figures.points import MAX_STILL_POINTS, Points, caption_text
from treeviz.figures.regions import slice_note
from treeviz.models.forests import ForestModel

MOST_STEPS = 160
MOST_VALUES = 4_000_000  # cells times features


def sampled_regions_figure(
    model: Any, ours: ForestModel, problem: Problem, view: View
) -> go.Figure:
    """The rows over `model`'s answers. `ours` lends its columns and its colours."""
    points = Points.of(problem, view, getattr(ours, "classes_", None), MAX_STILL_POINTS)
    member = ours.estimators_[0]
    held = held_codes(member, problem, view, range(ours.n_features_in_))
    steps = min(MOST_STEPS, int((MOST_VALUES / ours.n_features_in_) ** 0.5))
    axes = points.axes[: points.n_features]
    edges, codes = zip(*(_cells(axis, steps) for axis in axes), strict=True)

    grid = np.meshgrid(*codes)
    columns = [(axis.column, cells.ravel()) for axis, cells in zip(axes, grid, strict=True)]
    columns += [(ours.schema_.columns[f], np.full(grid[0].size, code)) for f, code in held.items()]
    frame = pd.DataFrame({column.name: _decoded(column, cells) for column, cells in columns})
    answers = ours.encode_target(model.predict(frame)).reshape(-1, len(codes[0]))

    if points.n_features == 1 and points.classes is None:
        layer = _curve(edges[0], answers[0])
    else:
        layer = _shading(edges[0], (*edges, points.axes[1].whole_span)[1], answers, points)
    in_use = {feature: held[feature] for feature in used_features(ours) if feature in held}
    notes = slice_note(member, in_use), f"Sampled at up to {steps} steps a side. {points.note}"
    return go.Figure([layer, *points.traces()], points.layout(caption_text(*notes)))


def _cells(axis: Axis, steps: int) -> tuple[Floats, Floats]:
    """The edges of an axis's cells, and a value from each."""
    is_categorical = axis.column.is_categorical
    count = min(steps, round(axis.high - axis.low)) if is_categorical else steps
    edges = np.linspace(axis.low, axis.high, count + 1)
    codes = (edges[:-1] + edges[1:]) / 2
    codes = np.rint(codes) if is_categorical else codes
    if axis.has_missing:
        return np.append(axis.missing_span[0], edges), np.append(np.nan, codes)
    return edges, codes


def _decoded(column: Column, codes: Floats) -> Any:
    distinct, places = np.unique(codes, return_inverse=True)
    return pd.Series([column.decode(code) for code in distinct]).array.take(places)


def _curve(edges: Floats, heights: Floats) -> go.Scatter:
    x, y, line = edges.repeat(2)[1:-1], heights.repeat(2), {"color": palette.ACCENT, "width": 2.5}
    return go.Scatter(
        x=x, y=y, mode="lines", line=line, hoverinfo="skip", showlegend=False, zorder=1
    )


def _shading(x: Any, y: Any, answers: Floats, points: Points) -> go.Heatmap:
    if points.classes is None:
        low, high = points.target_range
        colours = [palette.translucent(colour, 0.4) for colour in palette.REGRESSION_SCALE]
    else:
        low, high = 0, max(1, len(points.classes) - 1)
        colours = [palette.translucent(colour) for colour in palette.class_colours(high + 1)]
    look = {"colorscale": colours, "showscale": False, "hoverinfo": "skip"}
    return go.Heatmap(x=x, y=y, z=answers.astype(np.float32), zmin=low, zmax=high, **look)
