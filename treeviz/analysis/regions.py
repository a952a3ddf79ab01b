"""Where each node lies in a plot of one or two features: exact rectangles, never a mesh."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from treeviz.analysis.replay import Excerpt
from treeviz.data.errors import DataError
from treeviz.data.problem import Problem
from treeviz.data.schema import Column
from treeviz.data.wording import quoted
from treeviz.engine.nodes import Flags, Floats
from treeviz.engine.split import Split
from treeviz.models.trees import TreeModel

Span: TypeAlias = tuple[float, float]

MARGIN = 0.05  # left free at each end of a numeric axis, as a share of the values' range
MISSING_BAND = 0.11  # likewise, the width of the band that holds missing values
FURTHEST = 1e300  # an axis ends here, so that its length stays finite


@dataclass(frozen=True)
class View:
    """Which features are plotted. `held` gives values for the others, as a mapping or as pairs.

    A feature without a held value is held at its median or mode; None holds it at "missing".
    """

    x: str
    y: str | None = None
    held: Mapping[str, Any] | Iterable[tuple[str, Any]] = ()

    @property
    def plotted(self) -> list[str]:
        return [self.x] if self.y in (None, self.x) else [self.x, str(self.y)]


def default_view(model: TreeModel) -> View:
    """The two features that matter most, in the table's order."""
    top = np.sort(np.argsort(-model.feature_importances_, kind="stable")[:2])
    names = [model.schema_.names[feature] for feature in top]
    return View(names[0], names[1] if len(names) > 1 else None)


def feature_values(problem: Problem, name: str) -> "pd.Series[Any]":
    if name not in problem.X.columns:
        raise DataError(f"There is no feature {quoted(name)} to plot.")
    return problem.X[name]


def typical_value(values: "pd.Series[Any]") -> Any:
    """The median, or for categories the mode; None if every value is missing."""
    column = Column.of(str(values.name), values)
    codes = column.encode(values)
    codes = codes[~np.isnan(codes)]
    if not len(codes):
        return None
    if column.is_categorical:
        return column.decode(float(np.bincount(codes.astype(np.int64)).argmax()))
    return column.decode(float(np.median(codes)))


def held_codes(
    model: TreeModel, problem: Problem, view: View, features: Iterable[int]
) -> dict[int, float]:
    """For those of the features that are not plotted, the encoded value at which each is held."""
    given, codes = dict(view.held), {}
    for feature in features:
        column = model.schema_.columns[feature]
        if (name := column.name) not in view.plotted:
            value = (
                given[name] if name in given else typical_value(problem.X[name][problem.is_train])
            )
            codes[feature] = float(column.encode([value])[0])
    return codes


@dataclass(frozen=True)
class Axis:
    """One direction of the plot. Categories sit at 0, 1, 2...; missing values have a band below."""

    column: Column
    low: float
    high: float
    has_missing: bool

    @classmethod
    def of(cls, column: Column, codes: Floats) -> "Axis":
        present = codes[~np.isnan(codes)].clip(-FURTHEST, FURTHEST)
        has_missing = len(present) < len(codes)
        if column.levels:
            return cls(column, -0.5, len(column.levels) - 0.5, has_missing)
        if column.is_categorical:  # with every value missing, there is no category to name
            column = Column(column.name)
        low, high = (float(present.min()), float(present.max())) if len(present) else (0.0, 0.0)
        margin = MARGIN * ((high - low) or abs(high) or 1.0)
        return cls(column, low - margin, high + margin, has_missing)

    def including(self, code: float) -> "Axis":
        """The axis, widened if need be to have a place for one more value."""
        if np.isnan(code):
            return replace(self, has_missing=True)
        if self.column.is_categorical or self.low < code < self.high:
            return self
        code = float(np.clip(code, -FURTHEST, FURTHEST))
        margin = MARGIN * (max(self.high, code) - min(self.low, code))
        return replace(self, low=min(self.low, code - margin), high=max(self.high, code + margin))

    @property
    def missing_span(self) -> Span:
        if self.column.is_categorical:
            return self.low - 1, self.low
        width = MISSING_BAND * (self.high - self.low)
        return self.low - width, self.low - width / 5  # a gap sets it apart from the numbers

    @property
    def whole_span(self) -> Span:
        return self.missing_span[0] if self.has_missing else self.low, self.high

    def positions(self, codes: Floats, jitter: Floats | float = 0.0) -> Floats:
        """Where values are drawn. `jitter`, from -1 to 1, spreads those that share a band."""
        start, end = self.missing_span
        spread = 0.36 * (end - start) * jitter
        present = codes + spread if self.column.is_categorical else codes
        return np.where(np.isnan(codes), (start + end) / 2 + spread, present)

    def code_at(self, position: float) -> float:
        if position < self.low and self.has_missing:
            return np.nan
        if self.column.is_categorical:
            return float(np.clip(round(position), 0, len(self.column.levels) - 1))
        return position


@dataclass(frozen=True, eq=False)
class _Extent:
    """The part of an axis that a node covers: an interval, and bands (each level, then missing)."""

    axis: Axis
    interval: Span
    bands: Flags

    @classmethod
    def whole(cls, axis: Axis) -> "_Extent":
        bands = np.append(np.ones(len(axis.column.levels), np.bool_), axis.has_missing)
        return cls(axis, (axis.low, axis.high), bands)

    def narrowed(self, split: Split, branch: int, band_branches: np.ndarray) -> "_Extent":
        low, high = self.interval
        if not self.axis.column.is_categorical:
            cut = split.threshold
            low, high = (max(low, cut), high) if branch else (low, min(high, cut))
        return _Extent(self.axis, (low, high), self.bands & (band_branches == branch))

    @cached_property
    def spans(self) -> list[Span]:
        spans = [self.axis.missing_span] if self.bands[-1] else []
        if not self.axis.column.is_categorical:
            return [*spans, self.interval] if self.interval[0] < self.interval[1] else spans
        edges = np.flatnonzero(np.diff(self.bands[:-1], prepend=False, append=False)) - 0.5
        return spans + list(zip(edges[::2].tolist(), edges[1::2].tolist(), strict=True))


def node_regions(
    model: TreeModel, excerpt: Excerpt, axes: list[Axis], held: Mapping[int, float]
) -> list[list[list[Span]]]:
    """For each node of the excerpt, its spans along each axis; none if the slice misses it."""
    tree, columns = model.tree_, model.schema_.columns
    direction = {axis.column.name: place for place, axis in enumerate(axes)}
    # An axis also shows categories that training never met, so it has codes of its own.
    band_codes = {
        feature: np.append(column.encode(axes[direction[column.name]].column.levels), np.nan)
        for feature, column in enumerate(columns)
        if column.name in direction
    }
    extents = {0: [_Extent.whole(axis) for axis in axes]}
    for node in np.sort(excerpt.splits).tolist():
        if node not in extents:
            continue
        split, children = tree.split(node), tree.children(node)
        if split.feature in held:
            extents[children[split.branch_of(np.array([held[split.feature]]))[0]]] = extents[node]
            continue
        along = direction[columns[split.feature].name]
        band_branches = split.branch_of(band_codes[split.feature])
        for branch, child in enumerate(children):
            narrowed = extents[node][along].narrowed(split, branch, band_branches)
            if narrowed.spans:
                extents[child] = [*extents[node][:along], narrowed, *extents[node][along + 1 :]]
    return [
        [extent.spans for extent in extents[node]] if node in extents else [[] for _ in axes]
        for node in excerpt.nodes.tolist()
    ]
