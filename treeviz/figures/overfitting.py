"""The curves of overfitting: against complexity, against training size, and bias with variance."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from treeviz.analysis.bias_variance import BiasVariance
from treeviz.analysis.scores import SCORE_NAMES
from treeviz.analysis.tuning import LearningCurve, Tuning, standard_error
from treeviz.data.target import Task
from treeviz.engine.nodes import Floats
from treeviz.figures import palette
from treeviz.figures.overfitting_text import PARAMETERS, value_label

Trace = dict[str, Any]


def complexity_figure(tuning: Tuning, task: Task, place: int, is_noisy: bool = False) -> go.Figure:
    """Values are evenly spaced, simplest first. A point's x is its place among them."""
    places = list(range(len(tuning.values)))
    traces = [
        _line("Train", places, tuning.train, palette.TRAIN_COLOUR),
        *_with_band(places, tuning.by_fold),
    ]
    if not np.isnan(tuning.test).all():
        # Otherwise a test score above the training score is a riddle.
        name = "Test, without label noise" if is_noisy else "Test"
        traces.append(_line(name, places, tuning.test, palette.TEST_COLOUR))
    traces += [
        _mark(tuning, tuning.best, "circle-open", 22),
        _mark(tuning, tuning.recommended, "star", 17),
    ]
    ticks = places[::-1][:: 1 + len(places) // (7 if tuning.over == "ccp_alpha" else 11)]
    labels = [value_label(value) for value in tuning.values]
    for trace in traces:
        trace["text"] = [labels[x] for x in trace["x"]]
    x_axis = palette.axis_layout(
        f"{PARAMETERS[tuning.over]} (simple → complex)",
        tickvals=ticks,
        ticktext=[labels[tick] for tick in ticks],
        range=[-0.04 * len(places), 1.04 * len(places) - 1],
    )
    here: dict[str, Any] = {
        "type": "line",
        "x0": place,
        "x1": place,
        "y0": 0,
        "y1": 1,
        "yref": "paper",
    }
    here |= {"layer": "below", "line": {"color": palette.translucent(palette.ACCENT), "width": 12}}
    more = {"shapes": [here], "annotations": _mark_labels(tuning), "clickmode": "event+select"}
    return _figure(traces, x_axis, _score_axis(task), **more)


def learning_figure(curve: LearningCurve, which: int, task: Task) -> go.Figure:
    """One value's curve, on a scale that suits all of them."""
    train = _line("Train", curve.sizes, curve.train[which].mean(axis=1), palette.TRAIN_COLOUR)
    band = curve.validation.mean(axis=2) - standard_error(curve.validation)
    low = min(curve.train.mean(axis=2).min(), band.min(), 0.95)
    margin = 0.05 * (1 - low)
    return _figure(
        [train, *_with_band(curve.sizes, curve.validation[which])],
        palette.axis_layout("Training rows", type="log", tickvals=curve.sizes, tickformat=",d"),
        _score_axis(task) | {"range": [low - margin, 1 + margin]},
    )


def bias_variance_figure(parts: BiasVariance, task: Task) -> go.Figure:
    traces = [
        _line("Bias²: too simple to fit", parts.depths, parts.bias, palette.CLASS_COLOURS[0]),
        _line(
            "Variance: swayed by the rows drawn",
            parts.depths,
            parts.variance,
            palette.CLASS_COLOURS[1],
        ),
        _line("Their sum", parts.depths, parts.total, palette.ACCENT, "dot"),
    ]
    has_classes = task == "classification"
    y_axis = palette.axis_layout(
        f"{'Wrong answers' if has_classes else 'Squared error'} against the truth",
        rangemode="tozero",
        tickformat="~%" if has_classes else "",
        hoverformat=".1%" if has_classes else ".3g",
    )
    return _figure(traces, palette.axis_layout("Depth", dtick=1), y_axis)


def _line(name: str, x: Sequence[int], y: Floats, colour: str, dash: str = "solid") -> Trace:
    return {
        "name": name,
        "x": x,
        "y": y.tolist(),
        "text": [f"{value:,}" for value in x],
        "mode": "lines+markers",
        "line": {"color": colour, "width": 3, "dash": dash},
        "marker": {"size": 7},
        "unselected": {"marker": {"opacity": 1}},
        "hovertemplate": "%{y} at %{text}",
    }


def _with_band(x: Sequence[int], by_fold: Floats) -> list[Trace]:
    mean, error = by_fold.mean(axis=1), standard_error(by_fold)
    band = {
        "x": [*x, *x[::-1]],
        "y": [*(mean + error), *(mean - error)[::-1]],
        "mode": "none",
        "fill": "toself",
        "fillcolor": palette.translucent(palette.VALIDATION_COLOUR),
        "hoverinfo": "skip",
        "showlegend": False,
    }
    return [band, _line("Cross-validation ± margin", x, mean, palette.VALIDATION_COLOUR)]


def _mark(tuning: Tuning, place: int, symbol: str, size: int) -> Trace:
    outline = {"width": 2.5 if symbol.endswith("open") else 0}
    return {
        "showlegend": False,
        "x": [place],
        "y": [tuning.validation[place]],
        "mode": "markers",
        "marker": {"symbol": symbol, "size": size, "color": palette.ACCENT, "line": outline},
        "unselected": {"marker": {"opacity": 1}},
        "hoverinfo": "skip",
    }


def _mark_labels(tuning: Tuning) -> list[dict[str, Any]]:
    """Below the marks, at two heights so that they never overlap."""
    labels = {tuning.recommended: ("simplest<br>as good", 72), tuning.best: ("best", 36)}
    return [
        {
            "x": place,
            "y": tuning.validation[place],
            "text": text,
            "ax": 0,
            "ay": drop,
            "xanchor": "left" if place < len(tuning.values) / 2 else "right",
            "standoff": 12,
            "arrowwidth": 1,
            "arrowcolor": palette.ACCENT,
            "font": {"color": palette.ACCENT, "size": 15},
        }
        for place, (text, drop) in labels.items()
    ]


def _score_axis(task: Task) -> dict[str, Any]:
    ticks, hover = ("~%", ".1%") if task == "classification" else ("", ".3f")
    return palette.axis_layout(SCORE_NAMES[task], tickformat=ticks, hoverformat=hover)


def _figure(
    traces: list[Trace], x_axis: dict[str, Any], y_axis: dict[str, Any], **more: Any
) -> go.Figure:
    fixed = {"fixedrange": True}  # a slip of the mouse must not zoom in front of a class
    layout = palette.base_layout(xaxis=x_axis | fixed, yaxis=y_axis | fixed, **more)
    layout["legend"] |= {"traceorder": "normal"}
    return go.Figure(traces, layout)
