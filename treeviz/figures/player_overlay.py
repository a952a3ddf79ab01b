"""What a page adds to the player's picture: marks, a lit path, a starred row, a proposed cut."""

from collections.abc import Mapping
from itertools import cycle
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from treeviz.figures import palette
from treeviz.figures.player import Scene
from treeviz.figures.points import Points
from treeviz.figures.text import plotly_text

# Marks differ in sign or shape as well as in colour.
NODE_MARKS = ((palette.ACCENT, "!"), ("#7048e8", "↓"), ("#0b7285", "?"))
ROW_MARKS = ((palette.ACCENT, "ring", "circle-open"), ("#845ef7", "square", "square-open"))


def build_overlay(
    scene: Scene,
    node_marks: Mapping[str, ArrayLike] | None = None,
    row_marks: Mapping[str, ArrayLike] | None = None,
    path_to: int | None = None,
    star: Mapping[str, Any] | None = None,
    cut: tuple[str, float] | None = None,
) -> dict[str, Any]:
    marks = [
        _node_mark(scene, label, nodes, *look)
        for (label, nodes), look in zip((node_marks or {}).items(), cycle(NODE_MARKS))
    ]
    layers = []
    if points := scene.points:
        layers = [
            _row_mark(points, label, mask, *look)
            for (label, mask), look in zip((row_marks or {}).items(), cycle(ROW_MARKS))
        ]
        layers += [] if star is None else [_star(points, star, _height(scene, path_to))]
    used = [mark for mark in marks if mark["nodes"]]
    badges = [{name: mark[name] for name in ("label", "colour", "sign")} for mark in used]
    return {
        "nodeMarks": marks,
        "traces": [trace for trace, _ in layers],
        "keys": [badge | {"shape": "badge"} for badge in badges] + [key for _, key in layers],
        "lit": scene.index_of(path_to),
        "cut": _cut(points, *cut) if points and cut else None,
    }


def _node_mark(scene: Scene, label: str, ids: ArrayLike, colour: str, sign: str) -> dict[str, Any]:
    places = np.flatnonzero(np.isin(scene.excerpt.nodes, np.asarray(ids)))
    return {"label": label, "colour": colour, "sign": sign, "nodes": places.tolist()}


def _row_mark(
    points: Points, label: str, mask: ArrayLike, colour: str, shape: str, symbol: str
) -> tuple[dict[str, Any], dict[str, Any]]:
    marked = np.asarray(mask, np.bool_)[points.rows]
    x, y = (positions[marked].tolist() for positions in points.positions)
    width = 2 if len(x) < 100 else 1
    marker = {"symbol": symbol, "color": colour, "size": points.size + 6, "line": {"width": width}}
    return _trace(label, x, y, marker), {"label": label, "colour": colour, "shape": shape}


def _height(scene: Scene, node: int | None) -> np.ndarray | None:
    return None if node is None else scene.excerpt.tree.value[node]


def _star(
    points: Points, row: Mapping[str, Any], value: np.ndarray | None
) -> tuple[dict[str, Any], dict[str, Any]]:
    """With one feature plotted, the star stands at the height of its prediction."""
    place = [
        float(axis.positions(axis.column.encode([row.get(axis.column.name)]))[0])
        for axis in points.axes[: points.n_features]
    ]
    upright = points.axes[1]
    if points.n_features == 1 and value is None:
        place.append((upright.low + upright.high) / 2)
    elif points.n_features == 1 and value is not None:
        predicted = value[0] if points.classes is None else points.classes[value.argmax()]
        place.append(float(upright.column.encode([predicted])[0]))
    outline = {"width": 1.5, "color": "white"}
    marker = {"symbol": "star", "color": palette.ACCENT, "size": 24, "line": outline}
    key = {"label": "this row", "colour": palette.ACCENT, "shape": "glyph", "sign": "★"}
    return _trace("this row", place[:1], place[1:], marker), key


def _trace(label: str, x: list[float], y: list[float], marker: dict[str, Any]) -> dict[str, Any]:
    look = {"type": "scatter", "mode": "markers", "hoverinfo": "skip", "marker": marker}
    return {"name": plotly_text(label), "x": x, "y": y, **look}


def _cut(points: Points, feature: str, threshold: float) -> dict[str, Any] | None:
    for direction, axis in zip("xy", points.axes[: points.n_features], strict=False):
        if axis.column.name == feature and np.isfinite(threshold):
            return {"axis": direction, "at": float(threshold)}
    return None
