"""A problem's rows as a scatter plot: the layer that every picture of regions shares."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from treeviz.analysis.regions import Axis, View, feature_values
from treeviz.data.problem import Problem
from treeviz.data.schema import Column, natural_order
from treeviz.engine.nodes import Floats, Ints
from treeviz.figures import palette
from treeviz.figures.text import plotly_text, shortened
from treeviz.models.conditions import value_text

MAX_POINTS = 5_000
MAX_STILL_POINTS = 1_500  # in a picture of regions that plotly draws row by row, often twice
MAX_KEYS = 16  # classes named in a plotly legend
MAX_TICKS = 25


@dataclass(frozen=True, eq=False)
class Points:
    """The rows that are drawn, training rows first. With one feature, y is the target."""

    problem: Problem
    axes: tuple[Axis, Axis]
    n_features: int
    rows: Ints  # positions in the problem
    codes: tuple[Floats, Floats]
    positions: tuple[Floats, Floats]
    classes: list[Any] | None

    @classmethod
    def of(
        cls,
        problem: Problem,
        view: View,
        classes: Sequence[Any] | None = None,
        limit: int = MAX_POINTS,
        including: Mapping[str, Any] | None = None,
    ) -> "Points":
        """`classes` fixes the colours' order. The axes make room for the row in `including`."""
        if classes is None and problem.task == "classification":
            classes = np.sort(np.asarray(problem.y_train.unique())).tolist()
        random = np.random.default_rng(0)
        rows = np.sort(random.choice(len(problem.y), min(limit, len(problem.y)), replace=False))
        rows = rows[np.argsort(~problem.is_train[rows], kind="stable")]
        plotted = [feature_values(problem, name) for name in view.plotted]
        if len(plotted) == 1:
            plotted.append(problem.y if classes is None else problem.y.astype("category"))
        axes, codes = [], []
        for values in plotted:
            column = _column(values, is_class=values is plotted[-1] and len(view.plotted) == 1)
            encoded = column.encode(values)
            axis = Axis.of(column, encoded)
            if including and column.name in including and column.name in view.plotted:
                axis = axis.including(column.encode([including[column.name]])[0])
            axes.append(axis)
            codes.append(encoded[rows])
        x, y = (
            axis.positions(values, random.uniform(-1, 1, len(rows)))
            for axis, values in zip(axes, codes, strict=True)
        )
        listed = None if classes is None else list(classes)
        pair = (codes[0], codes[1])
        return cls(problem, (axes[0], axes[1]), len(view.plotted), rows, pair, (x, y), listed)

    @property
    def note(self) -> str:
        drawn, total = len(self.rows), len(self.problem.y)
        if drawn == total:
            return ""
        return f"A random {drawn:,} of {total:,} rows are drawn." if drawn else "No rows are drawn."

    @property
    def size(self) -> float:
        return float(np.interp(len(self.rows), (100, 400, 1500, 5000), (10, 8, 5.5, 4)))

    @property
    def target_range(self) -> tuple[float, float]:
        return float(self.problem.y.min()), float(self.problem.y.max())

    def traces(self) -> list[dict[str, Any]]:
        """The training rows, the test rows, and then traces that only make the legend."""
        target = self.problem.y.iloc[self.rows]
        if self.classes is None:
            colours = palette.value_colours(target, *self.target_range)
            labels = [f"{value:.6g}" for value in target.tolist()]
        else:
            colour_of = dict(
                zip(self.classes, palette.class_colours(len(self.classes)), strict=True)
            )
            colours = [colour_of.get(label, palette.NEUTRAL) for label in target.tolist()]
            places, distinct = target.factorize()
            texts = [plotly_text(shortened(label, 60)) for label in distinct.tolist()]
            labels = [texts[place] for place in places.tolist()]
        name = plotly_text(shortened(self.problem.y.name, 40))
        hovers = [f"<b>{name}: {label}</b>" for label in labels]
        for axis, codes in list(zip(self.axes, self.codes, strict=True))[: self.n_features]:
            hovers = _with_values(hovers, axis.column, codes)
        n_train = int(self.problem.is_train[self.rows].sum())
        parts = {"train": slice(n_train), "test": slice(n_train, None)}
        rows = [self._rows(name, part, colours, hovers) for name, part in parts.items()]
        test_key = [key_trace("test row", "diamond-open")] if n_train < len(self.rows) else []
        return [*rows, *self._colour_keys(), *test_key]

    def layout(self, caption: str = "") -> dict[str, Any]:
        x, y = (_axis_layout(axis) for axis in self.axes)
        x["title"]["text"] += caption
        layout = palette.base_layout(xaxis=x, yaxis=y)
        layout["legend"] |= {"itemclick": False, "itemdoubleclick": False}
        return layout

    def _rows(
        self, name: str, part: slice, colours: list[str], hovers: list[str]
    ) -> dict[str, Any]:
        marker = {"color": colours[part], "size": self.size, "opacity": 0.9}
        if name == "test":
            marker |= {"symbol": "diamond-open", "size": self.size * 0.85, "opacity": 1}
            marker["line"] = {"width": self.size / 4.5}
        return {
            "type": "scatter",
            "mode": "markers",
            "name": name,
            "x": self.positions[0][part].tolist(),
            "y": self.positions[1][part].tolist(),
            "hovertext": hovers[part],
            "hoverinfo": "text+name",
            "marker": marker,
            "unselected": {"marker": {"opacity": 0.15}},
            "showlegend": False,
        }

    def _colour_keys(self) -> list[dict[str, Any]]:
        if self.classes is not None:
            named = named_colours(self.classes)
            if len(named) > MAX_KEYS:
                named[MAX_KEYS - 1 :] = [(f"{len(named) - MAX_KEYS + 1} more", palette.NEUTRAL)]
            return [key_trace(label, "circle", colour) for label, colour in named]
        low, high = self.target_range
        title = {"text": plotly_text(shortened(self.problem.y.name, 40)), "side": "right"}
        scale = {"color": [low], "cmin": low, "cmax": high, "colorbar": {"title": title}}
        scale["colorscale"] = palette.regression_colorscale()
        return [key_trace("", "circle") | {"marker": scale, "showlegend": False}]


def points_figure(problem: Problem, view: View, classes: Sequence[Any] | None = None) -> go.Figure:
    """The rows alone. Pass a model's `classes_` to be sure of its colours."""
    points = Points.of(problem, view, classes)
    return go.Figure(points.traces(), points.layout(caption_text(points.note)))


def named_colours(classes: Sequence[Any]) -> list[tuple[Any, str]]:
    """Each class with its colour, in the order that people would list them."""
    colour_of = dict(zip(classes, palette.class_colours(len(classes)), strict=True))
    return [(label, colour_of[label]) for label in natural_order(classes)]


def key_trace(label: object, symbol: str, colour: str = palette.NEUTRAL) -> dict[str, Any]:
    """A trace without points, to explain a mark in the legend."""
    line = {"width": 0 if symbol == "circle" else 2, "color": colour}
    marker = {"symbol": symbol, "color": colour, "size": 10, "line": line}
    name = plotly_text(shortened(label, 40))
    return {"type": "scatter", "mode": "markers", "x": [None], "y": [None], "name": name} | {
        "marker": marker,
        "showlegend": True,
    }


def caption_text(*notes: str) -> str:
    """Caveats as small lines to go under the x axis's title."""
    return "".join(f'<br><span style="font-size:12px">{plotly_text(n)}</span>' for n in notes if n)


def _column(values: "pd.Series[Any]", is_class: bool) -> Column:
    if is_class and isinstance(values.dtype, pd.CategoricalDtype):
        return Column(str(values.name), "category", tuple(natural_order(values.unique().tolist())))
    return Column.of(str(values.name), values)


def _with_values(hovers: list[str], column: Column, codes: Floats) -> list[str]:
    name = plotly_text(shortened(column.name, 40))
    distinct, places = np.unique(codes, return_inverse=True)
    if column.kind == "number":
        texts = [f"{code:.10g}".replace("nan", "missing") for code in distinct.tolist()]
    else:
        texts = [plotly_text(shortened(value_text(column, code), 60)) for code in distinct]
    return [f"{hover}<br>{name}: {texts[at]}" for hover, at in zip(hovers, places, strict=True)]


def _axis_layout(axis: Axis) -> dict[str, Any]:
    """Every axis is linear underneath, so that one kind of rectangle serves all kinds of column."""
    title = plotly_text(shortened(axis.column.name, 48))
    layout = palette.axis_layout(title, type="linear", range=list(axis.whole_span), showgrid=False)
    layout |= {"ticks": "outside", "ticklen": 4, "tickcolor": palette.NEUTRAL}
    if axis.column.kind == "number" and not axis.has_missing:
        return layout | {"exponentformat": "power", "minexponent": 6}
    codes = _tick_codes(axis)
    texts = [plotly_text(shortened(value_text(axis.column, code), 19)) for code in codes]
    if axis.has_missing:
        codes, texts = [sum(axis.missing_span) / 2, *codes], ["<i>missing</i>", *texts]
    return layout | {"tickvals": codes, "ticktext": texts}


def _tick_codes(axis: Axis) -> list[float]:
    if axis.column.is_categorical:
        count = len(axis.column.levels)
        return list(range(0, count, 1 + count // MAX_TICKS))
    # The lowest part of the axis is left bare, to keep clear of the word "missing".
    low = axis.low + 0.08 * axis.has_missing * (axis.high - axis.low)
    if axis.column.kind == "date":
        return _date_ticks(low, axis.high)
    rough = (axis.high - low) / 6
    unit = 10 ** np.floor(np.log10(rough))
    step = next(unit * size for size in (1, 2, 5, 10) if unit * size >= rough)
    return [
        float(f"{k * step:.15g}")
        for k in range(int(np.ceil(low / step)), int(axis.high // step) + 1)
    ]


def _date_ticks(low: float, high: float) -> list[float]:
    """A few starts of years, or else of months, days, hours, minutes or seconds."""
    ends = np.array([low, high]).astype("datetime64[s]")
    for unit in "YMDhms":
        first, last = ends.astype(f"datetime64[{unit}]")
        if (count := int((last - first).astype(int))) >= 2:
            break
    starts = np.arange(first + 1, last + 1, 1 + count // 4)
    return list(starts.astype("datetime64[s]").astype(float).tolist())
