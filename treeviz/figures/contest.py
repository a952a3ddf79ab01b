"""The pictures that set our model beside scikit-learn's."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from numpy.typing import NDArray

from treeviz.analysis.regions import View
from treeviz.analysis.scores import SCORE_NAMES
from treeviz.data.problem import Problem
from treeviz.engine.nodes import Flags
from treeviz.figures import palette
from treeviz.figures.points import MAX_POINTS, MAX_STILL_POINTS, Points, caption_text
from treeviz.figures.text import plotly_text, shortened

MOST_NUMBERED_CLASSES = 15
MOST_KEYS_A_LINE = 5
DISAGREE = "they disagree"
_MARKS = {"diamond-open": "Diamonds are test rows.", "circle-open": "Rings mark disagreements."}


def ring_test_rows(figure: go.Figure, problem: Problem, view: View, marked: Flags) -> go.Figure:
    """Add a ring around the marked test rows to a picture of regions, drawn there or not."""
    points = Points.of(problem, view, limit=MAX_STILL_POINTS)
    of_all = np.zeros(len(problem.y), np.bool_)
    of_all[~problem.is_train] = marked
    x, y = (positions[of_all[points.rows]] for positions in points.positions)
    of_all[points.rows] = False
    if len(undrawn := np.flatnonzero(of_all)[:MAX_POINTS]):
        jitters = np.random.default_rng(0).uniform(-1, 1, (2, len(undrawn)))
        table = problem.X.iloc[undrawn]
        values = [*(table[name] for name in view.plotted), problem.y.iloc[undrawn]]
        x, y = (
            np.append(drawn, axis.positions(axis.column.encode(column), jitter))
            for drawn, axis, column, jitter in zip(
                (x, y), points.axes, values, jitters, strict=False
            )
        )
    marker = {"symbol": "circle-open", "color": palette.ACCENT, "size": points.size + 9}
    marker["line"] = {"width": 2.5 if len(x) < 30 else 1}
    return figure.add_scatter(
        x=x, y=y, mode="markers", name=DISAGREE, marker=marker, hoverinfo="skip"
    )


def for_half_a_page(figure: go.Figure) -> go.Figure:
    """A thin colour bar, and a short legend: plotly makes every entry as wide as the longest."""
    keys = [trace for trace in figure.data if trace.showlegend or trace.name == DISAGREE]
    for trace in keys if len(keys) > MOST_KEYS_A_LINE else ():
        if meaning := _MARKS.get(trace.marker.symbol):
            trace.showlegend = False
            figure.layout.xaxis.title.text += caption_text(meaning)
    return figure.update_traces(marker_colorbar_thickness=12, selector=_has_colour_bar)


def _has_colour_bar(trace: Any) -> bool:
    return trace.type == "scatter" and trace.marker.cmin is not None


def confusion_figure(counts: pd.DataFrame) -> go.Figure:
    """Each row is shaded by its own shares, so that a rare class counts as much as a common one."""
    labels = [plotly_text(shortened(label, 18)) for label in counts.index]
    ticks = {"tickvals": list(range(len(labels))), "ticktext": labels, "showgrid": False}
    numbers = counts.to_numpy()
    shares = numbers / np.maximum(numbers.sum(axis=1, keepdims=True), 1)
    right, wrong = palette.CLASS_COLOURS[0], palette.CLASS_COLOURS[4]
    heatmap = go.Heatmap(
        z=np.sqrt(shares) * np.where(np.eye(len(labels)), 1, -1),
        zmin=-1,
        zmax=1,
        colorscale=[
            [0, palette.translucent(wrong, 0.7)],
            [0.5, palette.translucent(palette.NEUTRAL, 0.06)],
            [1, palette.translucent(right, 0.55)],
        ],
        hovertext=[
            [
                f"{n:,} of {actual}, predicted as {called}"
                for n, called in zip(row, labels, strict=True)
            ]
            for row, actual in zip(numbers, labels, strict=True)
        ],
        hoverinfo="text",
        showscale=False,
        xgap=2,
        ygap=2,
    )
    layout = palette.base_layout(
        xaxis=palette.axis_layout("Predicted", **ticks),
        yaxis=palette.axis_layout("Actual", autorange="reversed", **ticks),
    )
    if len(labels) <= MOST_NUMBERED_CLASSES:
        font = {"size": 20 if len(labels) <= 5 else 13}
        layout["annotations"] = [
            {"x": x, "y": y, "text": f"{numbers[y, x]:,}", "showarrow": False, "font": font}
            for y, x in np.argwhere(numbers).tolist()
        ]
    return go.Figure(heatmap, layout)


def residual_figures(actual: pd.Series, predictions: Sequence[NDArray[Any]]) -> list[go.Figure]:
    """Error against prediction, for each model, on the same axes."""
    drawn = np.random.default_rng(0).permutation(len(actual))[:MAX_POINTS]
    predicted = np.array(predictions)[:, drawn]
    errors = actual.to_numpy()[drawn] - predicted
    margin, reach = 0.05 * np.ptp(predicted) or 1, 1.08 * np.abs(errors).max() or 1
    title = f"Predicted {plotly_text(shortened(actual.name, 40))}"
    if len(drawn) < len(actual):
        title += f" (a random {len(drawn):,} of {len(actual):,} test rows)"
    layout = palette.base_layout(
        xaxis=palette.axis_layout(
            title, range=[predicted.min() - margin, predicted.max() + margin]
        ),
        yaxis=palette.axis_layout("Actual − predicted", range=[-reach, reach]),
    )
    marker = {
        "color": palette.CLASS_COLOURS[0],
        "opacity": 0.7,
        "size": 8 if len(drawn) < 500 else 4,
    }
    return [
        go.Figure(go.Scatter(x=x, y=y, mode="markers", marker=marker), layout).add_hline(
            0, line={"color": palette.NEUTRAL, "width": 1.5}
        )
        for x, y in zip(predicted, errors, strict=True)
    ]


def seeds_figure(problem: Problem, seeds: Mapping[str, pd.DataFrame]) -> go.Figure:
    """Each library's test score under each seed."""
    markers = {"symbol": "circle-open", "size": 22, "line": {"width": 3}}, {"size": 11}
    traces = [
        go.Scatter(
            x=table["seed"].astype(str),
            y=table["score"],
            name=name,
            mode="markers",
            marker=marker,
            hovertemplate="seed %{x}: %{y}",
        )
        for (name, table), marker in zip(seeds.items(), markers, strict=True)
    ]
    scores = pd.concat(seeds.values())["score"]
    margin = max(0.01, 0.1 * (scores.max() - scores.min()))  # so that one row is not a gulf
    digits = ".1%" if problem.task == "classification" else ".3f"
    layout = palette.base_layout(
        xaxis=palette.axis_layout("Seed", type="category"),
        yaxis=palette.axis_layout(
            f"{SCORE_NAMES[problem.task]} on the test rows",
            tickformat=digits,
            range=[scores.min() - margin, scores.max() + margin],
        ),
    )
    return go.Figure(traces, layout)
