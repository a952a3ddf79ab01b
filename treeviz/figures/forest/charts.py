"""The Forest page's charts: scores by trees, one row's votes, importances, and majorities."""

from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from treeviz.analysis.forest.importance import Importances
from treeviz.analysis.forest.trace import Trace
from treeviz.analysis.forest.voting import Ballot, Committees, committee_sizes, majority_accuracy
from treeviz.analysis.scores import SCORE_NAMES
from treeviz.figures import palette
from treeviz.figures.palette import axis_layout, base_layout
from treeviz.figures.points import named_colours
from treeviz.figures.text import plotly_text, shortened

MOST_VOTERS = 1001


def trace_figure(scores: Trace, task: str) -> dict[str, Any]:
    """As plain data, with fixed axes, because the player reveals it a tree at a time."""
    trees = np.arange(1, len(scores.train) + 1)
    alone = {"mode": "markers", "marker": {"color": palette.TEST_COLOUR, "size": 6, "opacity": 0.5}}
    lines = [
        _line("one tree", trees, scores.member_test, palette.TEST_COLOUR) | alone,
        _line("train", trees, scores.train, palette.TRAIN_COLOUR),
        _line("out-of-bag", trees, scores.out_of_bag, palette.VALIDATION_COLOUR),
        _line("test", trees, scores.test, palette.TEST_COLOUR),
    ]
    low, high = (
        extreme([scores.member_test, scores.train, scores.out_of_bag, scores.test])
        for extreme in (np.nanmin, np.nanmax)
    )
    margin = 0.05 * (high - low) or 0.01
    y = axis_layout(SCORE_NAMES[task], range=[low - margin, high + margin], fixedrange=True)
    x = axis_layout("Trees", range=[0, len(trees) * 1.02 + 0.5], fixedrange=True, showgrid=False)
    x |= {"dtick": 1} if len(trees) < 8 else {}
    y |= {"tickformat": ".1~%"} if task == "classification" else {}
    data = [line for line in lines if any(value is not None for value in line["y"])]
    layout = base_layout(xaxis=x, yaxis=y, hovermode="x unified")
    layout["legend"] |= {"itemclick": False, "itemdoubleclick": False}
    return {"data": data, "layout": layout}


def class_votes_figure(votes: Ballot, classes: list[Any]) -> go.Figure:
    """Each tree's pick over its probabilities, and on the right what each kind adds up to."""
    trees, bars = np.arange(1, len(votes.values) + 1), []
    for label, colour in named_colours(classes):
        place = classes.index(label)
        if not votes.soft[place]:
            continue
        name, count, share = _label(label), votes.hard[place], votes.soft[place]
        bar = {"type": "bar", "name": name, "legendgroup": str(place), "showlegend": False}
        bar |= {"marker": {"color": colour, "line": {"width": 0}}, "hoverinfo": "x+y+name"}
        total = bar | {"x": ["All trees"], "xaxis": "x2", "textposition": "inside", "textangle": 0}
        total |= {"insidetextanchor": "middle", "textfont": {"size": 16}}
        bars += [
            bar | {"x": trees, "y": (votes.picks == place) * 1, "yaxis": "y2", "showlegend": True},
            bar | {"x": trees, "y": votes.values[:, place]},
            total | {"y": [count / len(trees)], "yaxis": "y2", "text": [f"{count:,}"]},
            total | {"y": [share], "text": [f"{share:.1%}"]},
        ]
    shares = {"range": [0, 1], "tickformat": ".0%", "fixedrange": True}
    layout = base_layout(
        barmode="stack",
        uniformtext={"minsize": 12, "mode": "hide"},
        bargap=0.15 if len(trees) <= 150 else 0,
        xaxis=axis_layout("Tree", domain=[0, 0.86]),
        xaxis2=axis_layout("", domain=[0.89, 1], anchor="y"),
        yaxis=axis_layout("Soft: its probabilities", domain=[0, 0.62], **shares),
        yaxis2=axis_layout("Hard: its pick", domain=[0.68, 1], showticklabels=False, **shares),
    )
    layout["legend"] |= {"traceorder": "normal", "itemclick": False, "itemdoubleclick": False}
    return go.Figure(bars, layout)


def number_votes_figure(votes: Ballot, actual: float, target: object) -> go.Figure:
    values = votes.values[:, 0]
    trees = np.arange(1, len(values) + 1)
    dots = {"mode": "markers", "marker": {"color": palette.NEUTRAL, "size": 9}}
    lines = [
        _line("one tree", trees, values, palette.NEUTRAL) | dots,
        _line("mean of the trees so far", trees, values.cumsum() / trees, palette.CLASS_COLOURS[0]),
        _line("actual", [0.5, len(trees) + 0.5], [actual] * 2, palette.ACCENT, dash="dash"),
    ]
    return go.Figure(
        lines, base_layout(xaxis=axis_layout("Tree"), yaxis=axis_layout(_label(target)))
    )


def importance_figure(found: Importances, task: str) -> go.Figure:
    table, places = found.table, list(range(len(found.table)))
    names = [f"{'⚠ ' * bool(why)}{_label(name)}" for name, why in table.warning.items()]
    bar = {"type": "bar", "orientation": "h", "y": places, "showlegend": False}
    bar |= {"hovertext": names, "hoverinfo": "x+text"}
    spread = {"array": table.spread, "color": palette.ACCENT}
    bars = [
        bar | {"x": table.impurity, "marker": {"color": palette.TRAIN_COLOUR}},
        bar
        | {"x": table.permutation, "marker": {"color": palette.TEST_COLOUR}}
        | {"xaxis": "x2", "error_x": spread},
    ]
    is_share = task == "classification"
    fall = f"<b>Permutation</b><br>fall in test {'accuracy' if is_share else 'R²'}"
    top = {"side": "top", "zeroline": True, "zerolinecolor": palette.NEUTRAL, "showgrid": True}
    gain = "<b>Impurity</b><br>share of the gain"
    layout = base_layout(
        xaxis=axis_layout(gain, domain=[0, 0.47], tickformat=".1~%", **top),
        xaxis2=axis_layout(fall, domain=[0.53, 1], tickformat=".1~%" * is_share, **top),
        yaxis=axis_layout(
            "", tickvals=places, ticktext=names, autorange="reversed", showgrid=False
        ),
    )
    return go.Figure(bars, layout)


def majority_figure(accuracy: float) -> go.Figure:
    voters = committee_sizes(MOST_VOTERS)
    name = f"independent voters, each right {accuracy:.0%}"
    line = _line(name, voters, majority_accuracy(accuracy, voters), palette.NEUTRAL)
    y = axis_layout("Majority is right", tickformat=".0%", range=[-0.02, 1.02])
    return go.Figure([line], base_layout(xaxis=_log_axis("Voters"), yaxis=y, showlegend=True))


def committee_figure(found: Committees, task: str) -> go.Figure:
    if task == "classification":
        ideal = majority_accuracy(found.reached[0], found.sizes)
        y = axis_layout("Hard vote is right", tickformat=".1~%")
    else:
        ideal = found.reached[0] / found.sizes
        y = axis_layout("Mean squared error", rangemode="tozero")
    lines = [
        _line("if they were independent", found.sizes, ideal, palette.NEUTRAL, dash="dash"),
        _line("this forest's trees", found.sizes, found.reached, palette.TEST_COLOUR),
    ]
    return go.Figure(lines, base_layout(xaxis=_log_axis("Trees"), yaxis=y))


def _line(name: str, x: ArrayLike, y: ArrayLike, colour: str, **style: Any) -> dict[str, Any]:
    heights = [None if np.isnan(value) else value for value in np.asarray(y, float).tolist()]
    line = {"type": "scatter", "name": name, "x": np.asarray(x).tolist(), "y": heights}
    mode = "lines" if len(heights) > 1 else "markers"
    return line | {"mode": mode, "line": {"color": colour, "width": 3, **style}}


def _log_axis(title: str) -> dict[str, Any]:
    return axis_layout(title, type="log", tickvals=[1, 3, 10, 30, 100, 300, 1000])


def _label(text: object) -> str:
    return plotly_text(shortened(text, 40))
