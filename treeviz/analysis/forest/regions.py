"""Each of a forest's trees as rectangles with votes. Laid over each other, they are the forest.

A tree's own thresholds cut the plot into cells, within which it cannot change its answer. So one
prediction a cell is exact. Only where that is too many cells does an even grid stand in.
"""

import math
from dataclasses import dataclass

import numpy as np

from treeviz.analysis.regions import Axis
from treeviz.engine.nodes import Floats, Ints
from treeviz.models.forests import ForestModel
from treeviz.models.trees import TreeModel

MAX_SIDE = 4096  # cells along one axis
MAX_CELLS = 6_000_000  # over all trees
MAX_RECTANGLES = 150_000  # likewise
MAX_VALUES = 16_000_000  # one tree's cells times the features


@dataclass(frozen=True, eq=False)
class Patches:
    """One tree's rectangles. With one feature, they run from 0 to 1 in height."""

    boxes: Floats  # a row each: left, bottom, right, top
    votes: Floats  # a row each, as `ForestModel.votes`


@dataclass(frozen=True, eq=False)
class ForestRegions:
    members: list[Patches]
    grid: int | None  # the steps along an axis, where a grid stands in for some tree's thresholds


def forest_regions(forest: ForestModel, axes: list[Axis], held: dict[int, float]) -> ForestRegions:
    """`held` has the encoded value of every feature that the trees use and the axes do not show."""
    features = [forest.schema_.names.index(axis.column.name) for axis in axes]
    edges = [
        [_edges(member, feature, axis) for feature, axis in zip(features, axes, strict=True)]
        for member in forest.estimators_
    ]
    side = _affordable_side(forest, axes, edges)
    row = np.zeros(forest.n_features_in_)
    row[list(held)] = list(held.values())
    members = []
    for member, own in zip(forest.estimators_, edges, strict=True):
        strips = [
            _strips(forest, feature, axis, cuts, side)
            for feature, axis, cuts in zip(features, axes, own, strict=True)
        ]
        members.append(_patches(forest, member, row, features, strips))
    is_exact = all(len(cuts) - 1 <= side for own in edges for cuts in own)
    return ForestRegions(members, None if is_exact else side)


def used_features(forest: ForestModel) -> list[int]:
    """Those that any tree asks about, the most important first."""
    used = np.unique(np.concatenate([member.tree_.feature for member in forest.estimators_]))
    used = used[used >= 0]
    return list(used[np.argsort(-forest.feature_importances_[used], kind="stable")].tolist())


def _edges(member: TreeModel, feature: int, axis: Axis) -> Floats:
    """The places along an axis where a tree's answer may change, and the axis's two ends."""
    if axis.column.is_categorical:
        return np.arange(axis.low, axis.high + 1)
    cuts = member.tree_.threshold[member.tree_.feature == feature]
    return np.unique([axis.low, *cuts[(cuts > axis.low) & (cuts < axis.high)], axis.high])


def _affordable_side(forest: ForestModel, axes: list[Axis], edges: list[list[Floats]]) -> int:
    counts = np.array([[len(cuts) - 1 for cuts in own] for own in edges])
    # A leaf's set of categories can lie in several pieces.
    pieces = math.prod(len(axis.column.levels) // 2 + 1 for axis in axes)
    most_boxes = pieces * np.array([member.get_n_leaves() for member in forest.estimators_])
    side = MAX_SIDE
    while side > 1:
        cells = np.minimum(counts, side).prod(axis=1)
        if (
            cells.sum() <= MAX_CELLS
            and np.minimum(cells, most_boxes).sum() <= MAX_RECTANGLES
            and cells.max() * forest.n_features_in_ <= MAX_VALUES
        ):
            break
        side = side * 3 // 4
    return side


def _strips(
    forest: ForestModel, feature: int, axis: Axis, edges: Floats, side: int
) -> tuple[Floats, Floats]:
    """An axis cut into strips: their edges, and a value in each as the forest encodes it."""
    codes = edges[1:]  # a threshold itself goes left
    if len(codes) > side:
        edges = np.linspace(axis.low, axis.high, side + 1)
        codes = (edges[:-1] + edges[1:]) / 2
    if axis.column.is_categorical:
        # An axis also shows categories that training never met, so it has codes of its own.
        levels = forest.schema_.columns[feature].encode(axis.column.levels)
        codes = levels[np.rint((edges[:-1] + edges[1:]) / 2).astype(np.intp)]
    if axis.has_missing:
        return np.append(axis.missing_span[0], edges), np.append(np.nan, codes)
    return edges, codes


def _patches(
    forest: ForestModel,
    member: TreeModel,
    row: Floats,
    features: list[int],
    strips: list[tuple[Floats, Floats]],
) -> Patches:
    (x, x_codes), (y, y_codes) = [*strips, (np.array([0.0, 1.0]), np.zeros(1))][:2]
    cells = np.tile(row, (len(y_codes), len(x_codes), 1))
    for feature, codes in zip(features, (x_codes, y_codes[:, None]), strict=False):
        cells[:, :, feature] = codes
    leaves = member.tree_.apply(cells.reshape(-1, len(row))).reshape(cells.shape[:2])
    (bottom, left), (top, right) = _corners(leaves, far=False), _corners(leaves, far=True)
    boxes = np.column_stack([x[left], y[bottom], x[right + 1], y[top + 1]])
    return Patches(boxes, forest.votes(member, cells[bottom, left]))


def _corners(leaves: Ints, far: bool) -> tuple[Ints, Ints]:
    """The first (or last) cell of each rectangle of one leaf. Both kinds come in the same order."""
    is_corner = np.ones(leaves.shape, np.bool_)
    inner = slice(None, -1) if far else slice(1, None)
    is_corner[inner] &= leaves[1:] != leaves[:-1]
    is_corner[:, inner] &= leaves[:, 1:] != leaves[:, :-1]
    rows, columns = np.nonzero(is_corner)
    order = np.argsort(leaves[rows, columns], kind="stable")
    return rows[order], columns[order]
