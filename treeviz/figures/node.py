"""One feature at one node: the gain of each threshold, above the rows that it would part."""

from typing import Any

import numpy as np

from treeviz.analysis.node import Candidate, NodeRows
from treeviz.data.schema import Column
from treeviz.engine.nodes import Floats, Ints
from treeviz.figures.palette import ACCENT, NEUTRAL, axis_layout, base_layout, class_colours
from treeviz.figures.text import plotly_text, shortened
from treeviz.models.conditions import value_text

_BINS = 30
_CURVE_POINTS = 1000

Figure = dict[str, Any]


def split_figure(rows: NodeRows, candidate: Candidate, height: int = 300) -> Figure:
    """Bars count a classifier's rows by class, or show a regression's mean target."""
    column = rows.model.schema_.columns[candidate.split.feature]
    draw = _by_category if column.is_categorical else _by_threshold
    traces, axes = draw(rows, candidate, column)
    title = "Rows" if rows.n_classes else "Mean"
    axes["yaxis"] = axis_layout(title, **axes.get("yaxis", {}))
    layout = base_layout(barmode="stack", bargap=0.05, showlegend=False, height=height, **axes)
    return {"data": traces, "layout": layout}


def _by_threshold(
    rows: NodeRows, candidate: Candidate, column: Column
) -> tuple[list[Figure], Figure]:
    values, cut = rows.values[:, candidate.split.feature], candidate.split.threshold
    edges = _bin_edges(values[~np.isnan(values)], cut)
    bins = np.clip(np.searchsorted(edges, values) - 1, 0, len(edges) - 2)
    bins[np.isnan(values)] = len(edges) - 1  # a group of their own, which has no place on the axis
    centres = _on_axis(column, (edges[:-1] + edges[1:]) / 2)
    thresholds, gains = _thinned(*rows.gain_curve(candidate.split))
    curve = {
        "type": "scatter",
        "x": _on_axis(column, thresholds),
        "y": gains,
        "yaxis": "y2",
        "mode": "lines" if len(gains) > 12 else "lines+markers",
        "line": {"color": NEUTRAL, "width": 2.5},
        "hovertemplate": "%{x}: gain %{y:.4g}<extra></extra>",
    }
    axes = {
        "xaxis": axis_layout(_title(column), type="date" if column.kind == "date" else "linear"),
        "yaxis": {"domain": [0, 0.44], "nticks": 3},
        "yaxis2": axis_layout("Gain", domain=[0.6, 1], rangemode="tozero", nticks=3),
        "shapes": [_cut_line(_on_axis(column, np.array([cut]))[0])] if np.isfinite(cut) else [],
    }
    return [*_bars(rows, bins, centres), curve], axes


def _by_category(
    rows: NodeRows, candidate: Candidate, column: Column
) -> tuple[list[Figure], Figure]:
    """The categories stand in the order of their branches, with a cut between branches."""
    codes, groups = np.unique(rows.values[:, candidate.split.feature], return_inverse=True)
    branches = candidate.split.branch_of(codes)
    order = np.argsort(branches, kind="stable")
    labels = [plotly_text(shortened(value_text(column, code), 18)) for code in codes[order]]
    places = np.arange(len(codes), dtype=np.float64)
    axes = {
        "xaxis": axis_layout(_title(column), tickvals=places, ticktext=labels),
        "shapes": [_cut_line(place + 0.5) for place in np.flatnonzero(np.diff(branches[order]))],
    }
    return _bars(rows, np.argsort(order)[groups], places), axes


def _bars(rows: NodeRows, groups: Ints, places: Floats) -> list[Figure]:
    n_groups = len(places) + 1
    heights = rows.class_totals(groups, n_groups)[:-1]
    if rows.n_classes:
        series = zip(rows.model.classes_, class_colours(rows.n_classes), heights.T, strict=True)
        return [
            _bar(name, colour, places, counts) for name, colour, counts in series if counts.any()
        ]
    sums = np.bincount(groups, rows.target, n_groups)[:-1]
    means = sums / np.where(heights[:, 0], heights[:, 0], np.nan)
    return [_bar(rows.model.target_name_, NEUTRAL, places, means)]


def _bar(name: object, colour: str, places: Floats, heights: Floats) -> Figure:
    return {
        "type": "bar",
        "x": places,
        "y": heights,
        "marker": {"color": colour},
        "hovertemplate": f"{plotly_text(name)}: %{{y:,.4~r}}<extra></extra>",
    }


def _bin_edges(values: Floats, cut: float) -> Floats:
    """Equal bins, with an edge on the cut so that no bar straddles it."""
    low, high = values.min(), values.max()
    width = (high - low) / min(_BINS, max(1, len(np.unique(values[:10_000])) - 1)) or 1.0
    anchor = cut if np.isfinite(cut) else low - width / 2
    first, last = np.ceil((low - anchor) / width) - 1, np.ceil((high - anchor) / width)
    return anchor + width * np.arange(first, last + 1)


def _thinned(thresholds: Floats, gains: Floats) -> tuple[Floats, Floats]:
    """The highest point of each stretch of a long curve, so that its peak survives."""
    stretches = np.array_split(np.arange(len(gains)), _CURVE_POINTS)
    kept = [stretch[gains[stretch].argmax()] for stretch in stretches if len(stretch)]
    return thresholds[kept], gains[kept]


def _on_axis(column: Column, codes: Floats) -> Floats:
    return codes * 1000 if column.kind == "date" else codes  # plotly counts milliseconds


def _cut_line(place: float) -> Figure:
    ends = {"x0": place, "x1": place, "y0": 0, "y1": 1, "yref": "paper"}
    return {"type": "line", **ends, "line": {"color": ACCENT, "width": 2, "dash": "dash"}}


def _title(column: Column) -> str:
    return plotly_text(shortened(column.name, 40))
